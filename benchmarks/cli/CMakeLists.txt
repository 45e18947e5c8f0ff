find_package(CLI11 REQUIRED)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS src/*.cpp)
add_executable(physbench ${sources})
physbench_set_defaults(physbench)
# The linker keeps this target's copy of each template, so at -O0 all strings and maps would be slow.
physbench_optimize(physbench 1)
physbench_add_registry(physbench commands src/commands)
target_include_directories(physbench PRIVATE src)
target_link_libraries(physbench PRIVATE CLI11::CLI11 physbench_runner physbench_judges
  physbench_formats physbench_html
  $<TARGET_NAME_IF_EXISTS:physbench_gate> $<TARGET_NAME_IF_EXISTS:physbench_footprint>
  $<TARGET_NAME_IF_EXISTS:physbench_conformance> $<TARGET_NAME_IF_EXISTS:physbench_solver>
  $<TARGET_NAME_IF_EXISTS:physbench_recommend> physbench_cures physbench_reference
  physbench_exporter physbench_hunt)
set_target_properties(physbench PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${PHYSBENCH_BIN_DIR}")
add_dependencies(physbench physbench_workers)
install(TARGETS physbench)

physbench_add_tests(cli_tests LINK physbench_reports physbench_adapters NEEDS physbench faulty_worker wrong_worker)
