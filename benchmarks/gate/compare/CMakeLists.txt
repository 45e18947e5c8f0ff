physbench_add_library(physbench_compare OPTIMIZE 0 PUBLIC physbench_reports)

physbench_add_tests(compare_tests LINK physbench_compare)
physbench_add_fuzzer(baseline_fuzzer SOURCE fuzz/baseline_fuzzer.cpp
  SEEDS "${CMAKE_CURRENT_SOURCE_DIR}/tests/fixtures" LINK physbench_compare)
