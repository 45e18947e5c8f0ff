physbench_add_tool(faulty_worker SOURCES workers/faulty_worker.cpp LINK physbench_worker)
file(GLOB box2d_adapter CONFIGURE_DEPENDS ../engines/box2d/*.cpp)
list(FILTER box2d_adapter EXCLUDE REGEX "/main\\.cpp$")
physbench_add_tool(wrong_worker SOURCES workers/wrong_worker.cpp ${box2d_adapter}
  LINK physbench_adapter_common Box2D2::Box2D2)
physbench_optimize(wrong_worker 0)
physbench_add_tool(released_example SOURCES examples-1.0/main.cpp LINK physbench_worker)
# Only so that it is held to our warnings and linted. A test builds it as its own project.
physbench_add_tool(example_engine SOURCES "${PROJECT_SOURCE_DIR}/examples/cpp-engine/main.cpp"
  LINK physbench_worker)

physbench_add_tests(adapters_tests *_test.cpp LINK physbench_conformance physbench_adapter_common
  NEEDS physbench_workers faulty_worker wrong_worker released_example)
physbench_add_fuzzer(protocol_fuzzer SOURCE protocol_fuzzer.cpp
  SEEDS "${CMAKE_CURRENT_SOURCE_DIR}/transcript-1" LINK physbench_adapters)

# Those in direct/ drive an engine themselves. The versions of Box2D cannot share a program.
physbench_add_tests(capture_tests direct/capture_test.cpp
  LINK physbench_worker physbench_scenarios Box2D2::Box2D2 Chipmunk::Chipmunk)

# Shows that a native peer's failures in the scorecard are its own, and not our adapter's.
function(add_findings engine bare package)
  set(target ${engine}_findings_tests)
  physbench_add_tests(${target} direct/findings_test.cpp direct/bare_${bare}.cpp
    LINK physbench_adapters ${package}::${package} NEEDS worker_${engine})
  target_compile_definitions(${target} PRIVATE PHYSBENCH_PEER_NAME="${engine}")
endfunction()
add_findings(box2d box2d Box2D2)
add_findings(chipmunk chipmunk Chipmunk)

function(add_box2d3_tests engine package)
  find_package(${package} QUIET)
  if(NOT ${package}_FOUND)
    return()
  endif()
  add_findings(${engine} box2d3 ${package})
  set(target capture_${engine}_tests)
  physbench_add_tests(${target} direct/capture_box2d3_test.cpp direct/from_c.c
    LINK physbench_worker physbench_scenarios ${package}::${package} NEEDS physbench worker_${engine})
  set_target_properties(${target} PROPERTIES C_STANDARD 17 C_EXTENSIONS OFF)
  target_compile_definitions(${target} PRIVATE ${${package}_BUILD} PHYSBENCH_PEER_NAME="${engine}")
endfunction()
add_box2d3_tests(box2d3 Box2D3)
add_box2d3_tests(box2d3-next Box2D3Next)
