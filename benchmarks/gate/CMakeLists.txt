# compare/ judges old figures against new ones and runs nothing; this library gets the new ones.
add_subdirectory(compare)

physbench_add_library(physbench_gate OPTIMIZE 1
  PUBLIC physbench_compare physbench_runner
  PRIVATE physbench_judges physbench_footprint)
