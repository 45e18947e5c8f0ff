find_package(benchmark REQUIRED)
find_path(BOOST_MATH_INCLUDE_DIR boost/math/special_functions/binomial.hpp REQUIRED)

physbench_add_library(physbench_timing OPTIMIZE 1
  PUBLIC physbench_adapters physbench_reports physbench_rules
  PRIVATE benchmark::benchmark)
target_include_directories(physbench_timing SYSTEM PRIVATE ${BOOST_MATH_INCLUDE_DIR})

physbench_add_tests(timing_tests LINK physbench_timing)
