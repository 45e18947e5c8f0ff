# Each native engine driven directly, to show that its adapter changes neither results nor cost.
if(NOT PHYSBENCH_BUILD_TESTS)
  return()
endif()

add_custom_target(direct_drivers)
function(add_direct_driver engine library)
  if(TARGET ${library})
    physbench_add_tool(direct_${engine} SOURCES direct/main.cpp direct/${engine}.cpp
      LINK physbench_scenarios ${library})
    add_dependencies(direct_drivers direct_${engine} worker_${engine})
  endif()
endfunction()
add_direct_driver(minimal physbench_minimal)
add_direct_driver(box2d Box2D2::Box2D2)
add_direct_driver(chipmunk Chipmunk::Chipmunk)
add_direct_driver(box2d3 Box2D3::Box2D3)

physbench_add_tool(adapter_overhead SOURCES bench/adapter_overhead.cpp
  LINK physbench_timing physbench_test_support)
physbench_optimize(adapter_overhead 0)
add_dependencies(adapter_overhead direct_drivers)

physbench_add_tool(box2d_same_work SOURCES bench/box2d_same_work.cpp
  LINK physbench_runner physbench_test_support)
physbench_optimize(box2d_same_work 1)

physbench_add_tests(direct_tests LINK physbench_adapters NEEDS direct_drivers)
