# Box2D 2.4.1 or 2.4.2. For a build of your own, set Box2D2_ROOT to the prefix that it is installed in.
include("${CMAKE_CURRENT_LIST_DIR}/PeerBuild.cmake")
physbench_find_peer(Box2D2 HEADER box2d/b2_fixture.h HEADER_TEXT restitutionThreshold
  LIBRARY box2d ASSERTION_TEXT "IsLocked.. == false")

# The library's own b2_version stayed at 2.4.0, so the release is read from its CMake package.
set(Box2D2_VERSION 2.4)
cmake_path(GET Box2D2_LIBRARY PARENT_PATH Box2D2_LIBRARY_DIR)
set(Box2D2_VERSION_FILE "${Box2D2_LIBRARY_DIR}/cmake/box2d/box2dConfigVersion.cmake")
if(EXISTS "${Box2D2_VERSION_FILE}")
  file(READ "${Box2D2_VERSION_FILE}" Box2D2_VERSION_TEXT)
  if(Box2D2_VERSION_TEXT MATCHES "PACKAGE_VERSION \"(2[.]4[.][0-9]+)\"")
    set(Box2D2_VERSION ${CMAKE_MATCH_1})
  endif()
endif()
