find_package(GTest REQUIRED)
include(GoogleTest)

file(GLOB_RECURSE test_sources CONFIGURE_DEPENDS *.cpp)
add_executable(spindrift_tests ${test_sources})
# The tests look for the program beside themselves.
set_target_properties(spindrift_tests PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
add_dependencies(spindrift_tests spindrift)
target_compile_definitions(spindrift_tests PRIVATE SPINDRIFT_SOURCE_DIR="${PROJECT_SOURCE_DIR}"
                                                   SPINDRIFT_HAS_MPI=$<BOOL:${SPINDRIFT_HAS_MPI}>)
target_link_libraries(spindrift_tests
    PRIVATE spindrift_render Spindrift::Spindrift GTest::gmock GTest::gtest_main nlohmann_json::nlohmann_json PkgConfig::spng)
spindrift_precompile(spindrift_tests <gmock/gmock.h>)
gtest_discover_tests(spindrift_tests NO_PRETTY_VALUES DISCOVERY_MODE PRE_TEST TEST_FILTER -*/gl_fragment
    PROPERTIES TIMEOUT 1800)
# On Mesa, the fragment back end gets no more than the GL that it asks for.
gtest_discover_tests(spindrift_tests NO_PRETTY_VALUES DISCOVERY_MODE PRE_TEST TEST_FILTER */gl_fragment
    PROPERTIES TIMEOUT 1800 ENVIRONMENT MESA_GL_VERSION_OVERRIDE=3.3)

# Every kernel must be valid for both GL back ends, by the Khronos reference compiler.
find_program(GLSLANG glslangValidator REQUIRED)
file(GLOB_RECURSE dialect_files CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR}/kernels ${PROJECT_SOURCE_DIR}/kernels/*.glsl)
foreach(file IN LISTS dialect_files)
    file(STRINGS ${PROJECT_SOURCE_DIR}/kernels/${file} entry REGEX "^(FUNC void run|void main)\\(")
    if(NOT entry)
        continue()
    endif()
    foreach(target IN ITEMS "330;fragment;frag" "430;compute;comp")
        list(POP_FRONT target version prelude stage)
        set(definitions "")
        if(file MATCHES "^gl/" AND version EQUAL 330)
            continue()
        elseif(file MATCHES "^gl/")
            set(definitions -DOWN_MAIN)
        endif()
        set(shader ${CMAKE_CURRENT_BINARY_DIR}/glsl/${file}.${stage})
        file(CONFIGURE OUTPUT ${shader} CONTENT "#version ${version} core
#extension GL_GOOGLE_include_directive : require
#define ROW_BITS 10
#define FEATURE_BITS -1
#include \"common.glsl\"
#include \"${prelude}.glsl\"
#include \"${file}\"
")
        add_test(NAME Glsl${version}.Accepts/${file}
                 COMMAND ${GLSLANG} -l ${definitions} -I${PROJECT_SOURCE_DIR}/shaders/prelude -I${PROJECT_SOURCE_DIR}/kernels ${shader})
    endforeach()
endforeach()
