# The project's benchmarks of itself. They measure targets of speed and size, which are never tests.

# Each native engine driven directly, to show that its adapter changes neither results nor cost.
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

function(add_benchmark name)
  physbench_add_tool(${name} SOURCES ${name}.cpp LINK ${ARGN})
  physbench_optimize(${name} 1)
endfunction()
add_benchmark(adapter_overhead physbench_timing physbench_test_support)
add_dependencies(adapter_overhead direct_drivers)
add_benchmark(box2d_same_work physbench_runner physbench_test_support)
add_benchmark(protocol_overhead physbench_adapters)
add_benchmark(solver_sweep physbench_solver)
add_benchmark(tuned_scaling physbench_tuned)
