# The adapter is generic in its number type, and minimal-fixed uses it too.
physbench_add_library(physbench_minimal_adapter OPTIMIZE 2 PUBLIC physbench_adapter_common physbench_minimal)
target_compile_definitions(physbench_minimal_adapter PRIVATE PHYSBENCH_VERSION="${PROJECT_VERSION}")

physbench_add_engine(minimal OURS ORDER 10 ROLE General LINK physbench_minimal_adapter
  DESCRIPTION "Write your own: 200 lines for circles, with no friction or rotation")
