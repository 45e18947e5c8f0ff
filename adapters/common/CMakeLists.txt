# What the native adapters share.
physbench_add_library(physbench_adapter_common OPTIMIZE 2 PUBLIC physbench_worker physbench_scenarios)
