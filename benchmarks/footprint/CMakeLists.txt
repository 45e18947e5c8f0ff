physbench_add_library(physbench_footprint OPTIMIZE 1 PUBLIC physbench_adapters)

physbench_add_probe(empty empty/probe.cpp)
add_executable(empty_worker empty/worker.cpp)
physbench_add_to_workers(empty_worker empty)
target_link_libraries(empty_worker PRIVATE physbench_worker)

include(SourceLines.cmake)
physbench_count_source_lines(physbench_footprint
  minimal=minimal/include/physbench/minimal.hpp
  minimal-fixed=minimal/include/physbench/*.hpp
  tuned=tuned/include/*,tuned/src/*
  aabb=dedicated/include/aabb.hpp
  grid=dedicated/include/grid_mover.hpp
  raycast=dedicated/include/raycast_character.hpp
  rope=dedicated/include/spring_mesh.hpp
  cloth=dedicated/include/spring_mesh.hpp
  double-pendulum=dedicated/include/double_pendulum.hpp)

physbench_add_tests(footprint_tests LINK physbench_footprint NEEDS physbench_workers faulty_worker)
