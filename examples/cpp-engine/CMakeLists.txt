cmake_minimum_required(VERSION 3.25)
project(my_engine LANGUAGES CXX)

find_package(physbench REQUIRED COMPONENTS worker)

add_executable(my_engine main.cpp)
target_link_libraries(my_engine PRIVATE physbench::worker)
