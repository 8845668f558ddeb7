cmake_minimum_required(VERSION 4.4)
project(Spindrift VERSION 0.1.0 DESCRIPTION "A particle and fluid simulator" LANGUAGES C CXX)

if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 16)
    message(FATAL_ERROR "Spindrift needs GCC 16 or later, and ${CMAKE_CXX_COMPILER} is ${CMAKE_CXX_COMPILER_VERSION}. "
                        "Set CC and CXX to a later one, and delete ${PROJECT_BINARY_DIR}.")
endif()

option(SPINDRIFT_CUDA "Build the CUDA back end where nvcc is found" ON)
option(SPINDRIFT_VDB "Export volumes where OpenVDB is found" ON)
option(SPINDRIFT_MPI "Run on several ranks where MPI is found" ON)
option(SPINDRIFT_PROGRAM "Build the program as well as the library" ${PROJECT_IS_TOP_LEVEL})
option(SPINDRIFT_TESTS "Build the tests" ${PROJECT_IS_TOP_LEVEL})
option(SPINDRIFT_FUZZ "Build the fuzzer, as scripts/fuzz does" OFF)
option(SPINDRIFT_WERROR "Treat warnings as errors" OFF)

if(NOT CMAKE_BUILD_TYPE AND PROJECT_IS_TOP_LEVEL)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "" FORCE)
endif()
set(CMAKE_C_STANDARD 23)
set(CMAKE_CXX_STANDARD 23)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_CUDA_STANDARD 20) # The newest that nvcc 13.0 has, so headers that a .cu file includes keep to it.
set(CMAKE_COMPILE_WARNING_AS_ERROR ${SPINDRIFT_WERROR})
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
# The shared library shows only what include/ declares.
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_C_VISIBILITY_PRESET hidden)
set(CMAKE_CXX_VISIBILITY_PRESET hidden)

find_package(fmt REQUIRED) # std::format takes 3 s longer to compile in each file that uses it.
find_package(glm REQUIRED)
find_package(OpenGL REQUIRED COMPONENTS EGL)
find_package(TBB REQUIRED)
find_package(Threads REQUIRED)
find_package(tinyobjloader REQUIRED)
find_package(tomlplusplus REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(muparser REQUIRED IMPORTED_TARGET muparser)
pkg_check_modules(spng REQUIRED IMPORTED_TARGET spng)
pkg_check_modules(xxhash REQUIRED IMPORTED_TARGET libxxhash)

include(cmake/cuda.cmake)
include(cmake/flags.cmake)
include(cmake/glad.cmake)
include(cmake/kernel_text.cmake)

file(GLOB_RECURSE embedded CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR} scenes/*.toml app/cases/*.toml
     sim/scene/keys.toml shaders/*.glsl shaders/draw/* kernels/*.glsl)
list(REMOVE_DUPLICATES embedded)
add_custom_command(
    OUTPUT embedded.cpp
    COMMAND ${CMAKE_COMMAND} "-DFILES=${embedded}" -DOUTPUT=${PROJECT_BINARY_DIR}/embedded.cpp -P cmake/embed.cmake
    DEPENDS ${embedded} cmake/embed.cmake
    WORKING_DIRECTORY ${PROJECT_SOURCE_DIR}
    VERBATIM)

file(GLOB_RECURSE sim_sources CONFIGURE_DEPENDS sim/*.cpp kernels/*.cpp sim/*.cu kernels/*.cu)
if(SPINDRIFT_HAS_CUDA)
    list(FILTER sim_sources EXCLUDE REGEX "/sim/device/cuda/absent.cpp$")
else()
    list(FILTER sim_sources EXCLUDE REGEX "(\\.cu|/sim/device/cuda/cuda_[a-z_]*.cpp)$")
endif()
if(SPINDRIFT_MPI)
    set(MPI_CXX_SKIP_MPICXX ON)
    find_package(MPI COMPONENTS CXX)
endif()
if(SPINDRIFT_MPI AND MPI_FOUND)
    set(SPINDRIFT_HAS_MPI ON)
    list(FILTER sim_sources EXCLUDE REGEX "/sim/parallel/absent.cpp$")
else()
    list(FILTER sim_sources EXCLUDE REGEX "/sim/parallel/mpi.cpp$")
endif()
add_library(spindrift_sim STATIC ${sim_sources} ${PROJECT_BINARY_DIR}/embedded.cpp)
target_include_directories(spindrift_sim PUBLIC . include kernels)
spindrift_precompile(spindrift_sim)
if(CMAKE_CXX_FLAGS MATCHES "-fsanitize=")
    # These checks keep every vector of a kernel in memory, which makes it ten times slower. Buffers are still checked.
    list(FILTER sim_sources INCLUDE REGEX "/(kernels/cpu|sim/solvers|sim/surface)/")
    set_source_files_properties(${sim_sources} PROPERTIES SKIP_PRECOMPILE_HEADERS ON COMPILE_OPTIONS
        "-O2;-fno-sanitize=null,alignment,object-size,pointer-overflow;-fno-sanitize-address-use-after-scope")
endif()
# glm's unions of member names keep compilers from vectorising.
target_compile_definitions(spindrift_sim PUBLIC GLM_FORCE_XYZW_ONLY $<$<BOOL:${SPINDRIFT_HAS_CUDA}>:SPINDRIFT_CUDA>)
target_link_libraries(spindrift_sim
    PUBLIC fmt::fmt glm::glm spindrift_glad
    PRIVATE OpenGL::EGL PkgConfig::muparser PkgConfig::spng PkgConfig::xxhash TBB::tbb tinyobjloader::tinyobjloader
            tomlplusplus::tomlplusplus $<$<BOOL:${SPINDRIFT_HAS_CUDA}>:CUDA::cudart_static>
            $<$<BOOL:${SPINDRIFT_HAS_MPI}>:MPI::MPI_CXX>)

if(SPINDRIFT_VDB)
    find_path(VDB_INCLUDE_DIR openvdb/openvdb.h)
    find_library(VDB_LIBRARY openvdb)
    find_package(Imath CONFIG QUIET)
endif()
if(SPINDRIFT_VDB AND VDB_INCLUDE_DIR AND VDB_LIBRARY)
    set_source_files_properties(sim/io/export/vdb.cpp PROPERTIES COMPILE_DEFINITIONS SPINDRIFT_VDB)
    target_include_directories(spindrift_sim SYSTEM PRIVATE ${VDB_INCLUDE_DIR})
    target_link_libraries(spindrift_sim PRIVATE ${VDB_LIBRARY} $<TARGET_NAME_IF_EXISTS:Imath::Imath>)
endif()

add_library(spindrift_library SHARED library/run.cpp)
add_library(Spindrift::Spindrift ALIAS spindrift_library)
set_target_properties(spindrift_library PROPERTIES OUTPUT_NAME spindrift EXPORT_NAME Spindrift VERSION ${PROJECT_VERSION}
                                                   SOVERSION ${PROJECT_VERSION_MAJOR}.${PROJECT_VERSION_MINOR})
target_sources(spindrift_library PUBLIC FILE_SET HEADERS BASE_DIRS include
                                 FILES include/spindrift/errors.hpp include/spindrift/spindrift.hpp)
target_compile_features(spindrift_library INTERFACE cxx_std_20)
target_link_libraries(spindrift_library PRIVATE spindrift_sim)
target_link_options(spindrift_library PRIVATE LINKER:--exclude-libs,ALL)

if(SPINDRIFT_PROGRAM)
    find_package(CLI11 REQUIRED)
    find_package(glfw3 REQUIRED)
    find_package(nlohmann_json REQUIRED)
    pkg_check_modules(imgui REQUIRED IMPORTED_TARGET imgui)

    file(GLOB render_sources CONFIGURE_DEPENDS render/*.cpp)
    add_library(spindrift_render STATIC ${render_sources})
    target_link_libraries(spindrift_render PUBLIC spindrift_sim PRIVATE PkgConfig::imgui Threads::Threads)
    spindrift_precompile(spindrift_render)

    file(GLOB_RECURSE app_sources CONFIGURE_DEPENDS app/*.cpp)
    add_executable(spindrift ${app_sources})
    target_compile_definitions(spindrift PRIVATE SPINDRIFT_VERSION="${PROJECT_VERSION}")
    target_link_libraries(spindrift PRIVATE spindrift_render CLI11::CLI11 PkgConfig::imgui glfw nlohmann_json::nlohmann_json)
    spindrift_precompile(spindrift)
endif()
include(cmake/install.cmake)

if(SPINDRIFT_FUZZ)
    add_custom_target(spindrift_embedded DEPENDS embedded.cpp)
    add_subdirectory(fuzz)
endif()
if(SPINDRIFT_TESTS)
    enable_testing()
    add_subdirectory(examples)
    add_subdirectory(tests)
endif()
