# Every engine that physbench knows. cmake/Engines.cmake explains the arguments.

# Our own.
add_compile_definitions(PHYSBENCH_VERSION="${PROJECT_VERSION}")

# A library of the files that several of our engines share.
function(add_shared_sources target)
  add_library(${target} STATIC ${ARGN})
  physbench_set_defaults(${target})
  physbench_optimize(${target} 2)
  target_link_libraries(${target} PUBLIC physbench_adapter_common physbench_minimal)
endfunction()

add_shared_sources(physbench_minimal_adapter minimal/circles.cpp minimal/description.cpp)
physbench_add_engine(minimal OURS ORDER 10 ROLE General
  SOURCES minimal/main.cpp LINK physbench_minimal_adapter
  DESCRIPTION "Write your own: 200 lines for circles, with no friction or rotation")
if(CMAKE_SIZEOF_VOID_P LESS 8)
  set(too_narrow MISSING "needs a 64-bit target, for its 128-bit products")
endif()
physbench_add_engine(minimal-fixed OURS ORDER 11 ROLE Optional ${too_narrow}
  SOURCES minimal/main_fixed.cpp LINK physbench_minimal_adapter
  DESCRIPTION "The minimal engine in 64-bit fixed point: the same bits on every platform")
physbench_add_engine(tuned OURS ORDER 40 ROLE General LINK physbench_adapter_common physbench_tuned
  DESCRIPTION "Our own full engine: soft substeps in SIMD batches, with exact snapshots")

add_shared_sources(physbench_linkage dedicated/linkage.cpp dedicated/mesh_engine.cpp)
add_shared_sources(physbench_platformer_adapter dedicated/structure.cpp)
function(add_dedicated name order library description)
  physbench_add_engine(${name} OURS ORDER ${order} ROLE Dedicated
    SOURCES dedicated/${name}.cpp LINK ${library} DESCRIPTION "${description}")
endfunction()
add_dedicated(double-pendulum 100 physbench_linkage
  "For a double pendulum only: its Lagrangian equations in two angles")
add_dedicated(rope 101 physbench_linkage "For ropes only: point masses in a line, joined by damped springs")
add_dedicated(cloth 102 physbench_linkage "For cloth only: a net of point masses, joined by damped springs")
add_dedicated(aabb 120 physbench_platformer_adapter "One box among upright boxes, by overlap tests")
add_dedicated(raycast 121 physbench_platformer_adapter "A character controller that casts rays and walks slopes")
add_dedicated(grid 122 physbench_platformer_adapter "A box-pushing puzzle on whole cells")

# Native peers. One that is not found is listed with the way to get it.
function(add_peer name folder package order role_if_missing description advice)
  find_package(${package} QUIET)
  if(NOT ${package}_FOUND)
    physbench_add_engine(${name} ORDER ${order} ROLE ${role_if_missing} DESCRIPTION "${description}"
      MISSING "${advice}")
    return()
  endif()
  physbench_add_engine(${name} ORDER ${order} ROLE General DESCRIPTION "${description}"
    SOURCES ${folder}/*.cpp PROBE ${folder} LINK physbench_adapter_common ${package}::${package})
  target_compile_definitions(worker_${name} PRIVATE ${${package}_BUILD}
    PHYSBENCH_PEER_NAME="${name}" PHYSBENCH_PEER_VERSION="${${package}_VERSION}")
endfunction()

add_peer(box2d box2d Box2D2 20 General "Box2D 2.4: sequential impulses with continuous collision"
  "needs Box2D 2.4: install libbox2d-dev or set Box2D2_ROOT, then build again")
add_peer(chipmunk chipmunk Chipmunk 30 General
  "Chipmunk2D 7: sequential impulses in doubles, with no continuous collision"
  "needs Chipmunk2D 7: install libchipmunk-dev or set Chipmunk_ROOT, then build again")
# One source makes both, so that two versions or two builds of Box2D 3 can share a run.
add_peer(box2d3 box2d3 Box2D3 40 Optional "Box2D 3: soft substeps with SIMD and speculative contacts"
  "needs Box2D 3.1.1 or 3.2: install it, then build again with -DBox2D3_ROOT=PREFIX")
add_peer(box2d3-next box2d3 Box2D3Next 41 Optional "A second build of Box2D 3, such as 3.2 beside 3.1"
  "needs Box2D 3.2: install it, then build again with -DBox2D3Next_ROOT=PREFIX")

add_subdirectory(web)

# `physbench footprint` takes what these weigh off what the engines do.
physbench_add_probe(empty empty)
add_executable(empty_worker probes/empty_worker.cpp)
physbench_add_to_workers(empty_worker empty)
target_link_libraries(empty_worker PRIVATE physbench_worker)
