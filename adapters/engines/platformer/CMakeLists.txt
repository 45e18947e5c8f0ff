# The platformer's three dedicated engines, and what they share.
physbench_add_library(physbench_platformer_adapter OPTIMIZE 1
  PUBLIC physbench_adapter_common physbench_dedicated)
target_compile_definitions(physbench_platformer_adapter PRIVATE PHYSBENCH_VERSION="${PROJECT_VERSION}")

physbench_add_subdirectories()
