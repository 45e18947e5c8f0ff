# A stranger's project that takes one part of physbench.
cmake_minimum_required(VERSION 3.25)
project(game LANGUAGES CXX)

if(PHYSBENCH_SOURCE)
  add_subdirectory("${PHYSBENCH_SOURCE}" physbench EXCLUDE_FROM_ALL)
else()
  find_package(physbench 1.0 REQUIRED COMPONENTS ${PART})
endif()
add_executable(game ${PART}.cpp)
target_link_libraries(game PRIVATE physbench::${PART})
