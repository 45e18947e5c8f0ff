# Short code for one job each, the alternative to a general engine. Headers only, to be copied.
add_library(physbench_dedicated INTERFACE)
target_include_directories(physbench_dedicated INTERFACE include)
target_compile_features(physbench_dedicated INTERFACE cxx_std_20)

physbench_add_tests(dedicated_tests LINK physbench_dedicated)
