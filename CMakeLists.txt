cmake_minimum_required(VERSION 3.25)
project(physbench VERSION 1.1.0 LANGUAGES C CXX
  DESCRIPTION "Runs identical scenes on 2D physics engines and reports speed and behavior")

option(PHYSBENCH_BUILD_PROGRAM "Build the physbench program, not only the libraries for games and engine authors"
  ${PROJECT_IS_TOP_LEVEL})
option(PHYSBENCH_BUILD_TESTS "Build the tests and the project's own benchmarks" OFF)
option(PHYSBENCH_BUILD_FUZZERS "Build the libFuzzer targets (needs Clang)" OFF)
option(PHYSBENCH_UNITY_BUILD "Compile each untimed target as one file: faster from clean, slower after an edit" ON)

if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()

list(APPEND CMAKE_MODULE_PATH "${PROJECT_SOURCE_DIR}/cmake")
include(GNUInstallDirs)
include(cmake/Targets.cmake)
include(cmake/Registry.cmake)
include(cmake/Embed.cmake)
include(cmake/Testing.cmake)

add_subdirectory(custom_engine)
add_subdirectory(scenarios)
add_subdirectory(adapters)
if(PHYSBENCH_BUILD_PROGRAM)
  add_subdirectory(reports)
  add_subdirectory(benchmarks)
endif()
include(cmake/Package.cmake)
