# Chipmunk2D 7. For a build of your own, set Chipmunk_ROOT to the prefix that it is installed in.
include("${CMAKE_CURRENT_LIST_DIR}/PeerBuild.cmake")
physbench_find_peer(Chipmunk HEADER chipmunk/chipmunk.h LIBRARY chipmunk ASSERTION_TEXT "Debug Enabled")
