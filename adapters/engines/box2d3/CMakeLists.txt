# One source makes both engines, so that two versions or two builds of Box2D 3 can share a run.
function(add_box2d3 name package order description wanted)
  find_package(${package} QUIET)
  if(NOT ${package}_FOUND)
    physbench_add_engine(${name} ORDER ${order} ROLE Optional DESCRIPTION "${description}"
      MISSING "needs ${wanted}: install it, then build again with -D${package}_ROOT=PREFIX")
    return()
  endif()
  physbench_add_engine(${name} ORDER ${order} ROLE General DESCRIPTION "${description}"
    LINK physbench_adapter_common ${package}::${package})
  target_compile_definitions(worker_${name} PRIVATE ${${package}_BUILD} PHYSBENCH_PEER_NAME="${name}")
endfunction()

add_box2d3(box2d3 Box2D3 40 "Box2D 3: soft substeps with SIMD and speculative contacts"
  "Box2D 3.1.1 or 3.2")
add_box2d3(box2d3-next Box2D3Next 41 "A second build of Box2D 3, such as 3.2 beside 3.1" "Box2D 3.2")
