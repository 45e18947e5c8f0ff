# Box2D 3.1. Set Box2D3_ROOT to the prefix that it is installed in.
include("${CMAKE_CURRENT_LIST_DIR}/PeerBuild.cmake")
physbench_find_peer(Box2D3 HEADER box2d/types.h HEADER_TEXT b2SurfaceMaterial "bool fixedRotation"
  LIBRARY box2d box2dd ASSERTION_TEXT "world->locked == false")
