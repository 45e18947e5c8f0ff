# What the dedicated engines for pendulums, ropes and cloth share.
physbench_add_library(physbench_linkage OPTIMIZE 2 PUBLIC physbench_adapter_common physbench_dedicated)
target_compile_definitions(physbench_linkage PRIVATE PHYSBENCH_VERSION="${PROJECT_VERSION}")

physbench_add_tests(linkage_tests LINK physbench_adapters
  NEEDS worker_double-pendulum worker_rope worker_cloth)
