find_package(nlohmann_json REQUIRED)
find_package(pugixml REQUIRED)

physbench_add_library(physbench_reports OPTIMIZE 1
  PUBLIC physbench_scenarios
  PRIVATE nlohmann_json::nlohmann_json pugixml::pugixml)
target_include_directories(physbench_reports SYSTEM PRIVATE ${UTFCPP_INCLUDE_DIR})

physbench_add_tests(reports_tests LINK physbench_formats pugixml::pugixml)
physbench_add_fuzzer(results_fuzzer SOURCE fuzz/results_fuzzer.cpp
  SEEDS "${CMAKE_CURRENT_SOURCE_DIR}/tests/fixtures" "${CMAKE_CURRENT_SOURCE_DIR}/fuzz/seeds"
  LINK physbench_formats)
physbench_add_subdirectories()
