# A game that links only the tuned engine, from an installed physbench:
#
#   cmake -B build && cmake --build build && build/platformer game.sav
cmake_minimum_required(VERSION 3.25)
project(platformer LANGUAGES CXX)

find_package(physbench 1.1 REQUIRED COMPONENTS tuned)
add_executable(platformer main.cpp)
target_link_libraries(platformer PRIVATE physbench::tuned)
target_compile_features(platformer PRIVATE cxx_std_20)
