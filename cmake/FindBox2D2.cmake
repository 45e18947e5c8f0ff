# Box2D 2.4. For a build of your own, set Box2D2_ROOT to the prefix that it is installed in.
include("${CMAKE_CURRENT_LIST_DIR}/PeerBuild.cmake")
physbench_find_peer(Box2D2 HEADER box2d/b2_world.h LIBRARY box2d ASSERTION_TEXT "IsLocked.. == false")
