find_package(GTest REQUIRED)
include(GoogleTest)

file(GLOB_RECURSE test_sources CONFIGURE_DEPENDS *.cpp)
add_executable(spindrift_tests ${test_sources})
# The tests look for the program beside themselves.
set_target_properties(spindrift_tests PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
add_dependencies(spindrift_tests spindrift)
target_compile_definitions(spindrift_tests PRIVATE SPINDRIFT_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
target_link_libraries(spindrift_tests
    PRIVATE spindrift_render GTest::gmock GTest::gtest_main nlohmann_json::nlohmann_json PkgConfig::spng)
gtest_discover_tests(spindrift_tests NO_PRETTY_VALUES DISCOVERY_MODE PRE_TEST PROPERTIES TIMEOUT 900)
