# Shared by the tests of every folder.
physbench_add_library(physbench_test_support OPTIMIZE 0)
set_source_files_properties(src/paths.cpp PROPERTIES COMPILE_DEFINITIONS
  "SOURCE_DIR=\"${PROJECT_SOURCE_DIR}\";BUILD_DIR=\"${PROJECT_BINARY_DIR}\"")
