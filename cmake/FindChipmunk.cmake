# Chipmunk2D 7. For a build of your own, set Chipmunk_ROOT to the prefix that it is installed in.
include("${CMAKE_CURRENT_LIST_DIR}/PeerBuild.cmake")
physbench_find_peer(Chipmunk HEADER chipmunk/chipmunk.h HEADER_TEXT "CP_VERSION_MAJOR 7"
  LIBRARY chipmunk ASSERTION_TEXT "Debug Enabled")
