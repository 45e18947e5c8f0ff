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
find_package(pugixml REQUIRED)
find_package(tomlplusplus REQUIRED)
find_package(xxHash REQUIRED)
find_package(ZLIB REQUIRED)
find_package(zstd REQUIRED)
find_path(UTFCPP_INCLUDE_DIR utf8.h PATH_SUFFIXES utf8cpp REQUIRED)

physbench_add_library(physbench_scenarios document draft format formula geometry import support
  OPTIMIZE 1 PUBLIC physbench_world fmt::fmt
  PRIVATE muparser::muparser nlohmann_json::nlohmann_json pugixml::pugixml tomlplusplus::tomlplusplus
          xxHash::xxhash ZLIB::ZLIB zstd::libzstd_shared)
physbench_embed(physbench_scenarios built_in_scenes scenes *.toml)
target_include_directories(physbench_scenarios SYSTEM PRIVATE ${UTFCPP_INCLUDE_DIR})

physbench_embed(physbench_scenarios scene_schema format *.json)
install(FILES format/scene.schema.json DESTINATION ${CMAKE_INSTALL_DATADIR}/physbench)

physbench_add_tests(scenarios_tests tests/*.cpp LINK physbench_scenarios pugixml::pugixml ZLIB::ZLIB zstd::libzstd_shared)
if(PHYSBENCH_BUILD_TESTS)
  find_package(Python3 3.11 REQUIRED COMPONENTS Interpreter)
  add_test(NAME scene_schema COMMAND Python3::Interpreter "${CMAKE_CURRENT_SOURCE_DIR}/tests/schema_test.py")
endif()

set(fixtures "${CMAKE_CURRENT_SOURCE_DIR}/tests/fixtures")
physbench_add_fuzzer(fuzz_scene SOURCE fuzz/scene.cpp LINK physbench_scenarios
  SEEDS "${fixtures}/scenes" "${CMAKE_CURRENT_SOURCE_DIR}/scenes/core")
foreach(format IN ITEMS tiled ldtk rube planck)
  physbench_add_fuzzer(fuzz_${format} SOURCE fuzz/${format}.cpp LINK physbench_scenarios
    SEEDS "${fixtures}/${format}")
endforeach()
