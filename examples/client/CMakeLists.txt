# A project of its own. It finds an installed Spindrift, or else fetches one from -DSPINDRIFT_URL=...
cmake_minimum_required(VERSION 4.4)
project(Client LANGUAGES CXX)

include(FetchContent)
FetchContent_Declare(Spindrift GIT_REPOSITORY "${SPINDRIFT_URL}" GIT_TAG main FIND_PACKAGE_ARGS 0.1)
FetchContent_MakeAvailable(Spindrift)

add_executable(client client.cpp)
target_link_libraries(client PRIVATE Spindrift::Spindrift)
