physbench_add_tool(faulty_worker SOURCES workers/faulty_worker.cpp LINK physbench_worker)
physbench_add_tool(protocol_overhead SOURCES bench/protocol_overhead.cpp LINK physbench_adapters)
physbench_add_tool(released_example SOURCES examples-1.0/main.cpp LINK physbench_worker)
# Only so that it is held to our warnings and linted. A test builds it as its own project.
physbench_add_tool(example_engine SOURCES "${PROJECT_SOURCE_DIR}/examples/cpp-engine/main.cpp"
  LINK physbench_worker)

# The two ends' private headers.
add_library(physbench_protocol_internals INTERFACE)
target_include_directories(physbench_protocol_internals INTERFACE ../src .)
target_link_libraries(physbench_protocol_internals INTERFACE physbench_adapters)

physbench_add_tests(adapters_tests FOLDER . LINK physbench_protocol_internals
  NEEDS faulty_worker released_example)
physbench_add_fuzzer(protocol_fuzzer SOURCE fuzz/protocol_fuzzer.cpp
  SEEDS "${CMAKE_CURRENT_SOURCE_DIR}/transcript-1" LINK physbench_protocol_internals)
