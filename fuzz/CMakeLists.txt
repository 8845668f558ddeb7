# The readers alone, without the solvers, which take long to compile.
file(GLOB reader_sources CONFIGURE_DEPENDS ../sim/geometry/*.cpp ../sim/io/*.cpp ../sim/scene/*.cpp)
list(APPEND reader_sources ../sim/parallel/absent.cpp ../sim/parallel/ranks.cpp)
add_executable(spindrift_fuzz readers.cpp ${reader_sources} ${PROJECT_BINARY_DIR}/embedded.cpp)
add_dependencies(spindrift_fuzz spindrift_embedded)
target_include_directories(spindrift_fuzz PRIVATE .. ../include ../kernels)
target_compile_definitions(spindrift_fuzz PRIVATE GLM_FORCE_XYZW_ONLY)
target_compile_options(spindrift_fuzz PRIVATE -w -O1 -g1 -fsanitize=fuzzer,address,undefined -fno-sanitize-recover=all)
target_link_options(spindrift_fuzz PRIVATE -fsanitize=fuzzer,address,undefined)
target_link_libraries(spindrift_fuzz PRIVATE fmt::fmt glm::glm PkgConfig::muparser PkgConfig::spng PkgConfig::xxhash TBB::tbb
                                             tinyobjloader::tinyobjloader tomlplusplus::tomlplusplus)
