find_package(Box2D2 QUIET)
set(description "Box2D 2.4: sequential impulses with continuous collision")
if(NOT Box2D2_FOUND)
  physbench_add_engine(box2d ORDER 20 ROLE General DESCRIPTION "${description}"
    MISSING "needs Box2D 2.4: install libbox2d-dev or set Box2D2_ROOT, then build again")
  return()
endif()
physbench_add_engine(box2d ORDER 20 ROLE General DESCRIPTION "${description}"
  LINK physbench_adapter_common Box2D2::Box2D2)
target_compile_definitions(worker_box2d PRIVATE ${Box2D2_BUILD} PHYSBENCH_PEER_VERSION="${Box2D2_VERSION}")
