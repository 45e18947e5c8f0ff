# The plain types that engines see. They need no library, and are installed for engine authors.
add_library(physbench_world INTERFACE)
target_include_directories(physbench_world INTERFACE $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>)
target_compile_features(physbench_world INTERFACE cxx_std_20)
install(DIRECTORY include/physbench TYPE INCLUDE)

if(NOT PHYSBENCH_BUILD_PROGRAM)
  return()
endif()

find_package(fmt REQUIRED GLOBAL)
find_package(muparser REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(tomlplusplus REQUIRED)
find_package(xxHash REQUIRED)
find_path(UTFCPP_INCLUDE_DIR utf8.h PATH_SUFFIXES utf8cpp REQUIRED)

physbench_add_library(physbench_scenarios OPTIMIZE 1 PUBLIC physbench_world fmt::fmt
  PRIVATE muparser::muparser nlohmann_json::nlohmann_json tomlplusplus::tomlplusplus xxHash::xxhash)
physbench_embed(physbench_scenarios built_in_scenes scenes *.toml)
target_include_directories(physbench_scenarios SYSTEM PRIVATE ${UTFCPP_INCLUDE_DIR})

physbench_add_tests(scenarios_tests LINK physbench_scenarios)
