find_package(Box2D3 QUIET)
set(description "Box2D 3.1: soft substeps with SIMD and speculative contacts")
if(NOT Box2D3_FOUND)
  physbench_add_engine(box2d3 ORDER 40 ROLE Optional DESCRIPTION "${description}"
    MISSING "needs Box2D 3.1: install it, then build again with -DBox2D3_ROOT=PREFIX")
  return()
endif()
physbench_add_engine(box2d3 ORDER 40 ROLE General DESCRIPTION "${description}"
  LINK physbench_adapter_common Box2D3::Box2D3)
target_compile_definitions(worker_box2d3 PRIVATE PHYSBENCH_PEER_ASSERTIONS=${Box2D3_ASSERTIONS})
