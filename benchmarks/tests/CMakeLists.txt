physbench_add_tests(judges_tests judges/*.cpp LINK physbench_judges)
physbench_add_tests(rules_tests rules/*.cpp LINK physbench_rules)
physbench_add_tests(cli_tests cli/*.cpp LINK physbench_reports physbench_adapters
  NEEDS physbench faulty_worker wrong_worker)
physbench_add_tests(benchmarks_tests *_test.cpp LINK ${parts}
  NEEDS physbench faulty_worker direct_drivers physbench_transcribers)
physbench_add_fuzzer(baseline_fuzzer SOURCE baseline_fuzzer.cpp
  SEEDS "${CMAKE_CURRENT_SOURCE_DIR}/fixtures/released" LINK physbench_compare)

# The tests of export compile its programs against the libraries that the workers use.
set(flags "{\"tuned\", {\"-I${PROJECT_SOURCE_DIR}/custom_engine/include\",
  \"$<TARGET_FILE:physbench_tuned>\", \"-lhwy\"}},\n")
foreach(pair IN ITEMS "box2d;Box2D2" "box2d3;Box2D3" "box2d3-next;Box2D3Next" "chipmunk;Chipmunk")
  list(POP_FRONT pair name package)
  if(TARGET worker_${name})
    set(peer ${package}::${package})
    string(APPEND flags "{\"${name}\", {\"-I$<TARGET_PROPERTY:${peer},INTERFACE_INCLUDE_DIRECTORIES>\",
      \"$<TARGET_FILE:${peer}>\"}},\n")
  endif()
endforeach()
file(GENERATE OUTPUT generated/engine_flags.inc CONTENT "${flags}")
target_include_directories(benchmarks_tests PRIVATE "${CMAKE_CURRENT_BINARY_DIR}/generated")
target_compile_definitions(benchmarks_tests PRIVATE "COMPILER=\"${CMAKE_CXX_COMPILER}\"")
