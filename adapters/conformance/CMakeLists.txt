physbench_add_library(physbench_conformance OPTIMIZE 0 PUBLIC physbench_adapters)

find_package(Box2D2 QUIET)
if(NOT Box2D2_FOUND OR NOT PHYSBENCH_BUILD_TESTS)
  return()
endif()
physbench_add_tool(wrong_worker LINK physbench_adapter_common Box2D2::Box2D2
  SOURCES tests/tools/wrong_worker.cpp ../engines/box2d/contacts.cpp ../engines/box2d/joints.cpp
      ../engines/box2d/queries.cpp ../engines/box2d/shapes.cpp ../engines/box2d/world.cpp)
target_include_directories(wrong_worker PRIVATE ../engines)
physbench_optimize(wrong_worker 0)
physbench_add_tests(conformance_tests LINK physbench_conformance
  NEEDS physbench_workers wrong_worker faulty_worker)
