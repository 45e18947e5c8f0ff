physbench_add_library(physbench_solver OPTIMIZE 1 PUBLIC physbench_runner)

physbench_add_tests(solver_tests LINK physbench_solver)
physbench_add_tool(solver_sweep SOURCES bench/sweep.cpp LINK physbench_solver)
