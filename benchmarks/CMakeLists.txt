# One library for each folder. A folder's own tests/ has its tests, and cli/tests/ drives the program.
physbench_add_subdirectories()
