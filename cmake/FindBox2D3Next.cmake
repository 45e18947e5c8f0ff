# A second build of Box2D 3, to run beside the first. It is looked for only in Box2D3Next_ROOT.
include("${CMAKE_CURRENT_LIST_DIR}/PeerBuild.cmake")
if(Box2D3Next_ROOT)
  set(Box2D3Next_INCLUDE_DIR "${Box2D3Next_ROOT}/include")
  unset(Box2D3Next_LIBRARY CACHE)
  physbench_find_box2d3(Box2D3Next)
endif()
