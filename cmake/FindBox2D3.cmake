# Box2D 3.1.1 or 3.2. Set Box2D3_ROOT to the prefix that it is installed in.
include("${CMAKE_CURRENT_LIST_DIR}/PeerBuild.cmake")
physbench_find_box2d3(Box2D3)
