# Headers that save a running game's world as a scene. The game supplies the engine.
add_library(physbench_capture INTERFACE)
target_include_directories(physbench_capture INTERFACE $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>)
install(DIRECTORY include/physbench TYPE INCLUDE)

find_package(Box2D2 QUIET)
find_package(Chipmunk QUIET)
if(Box2D2_FOUND AND Chipmunk_FOUND)
  physbench_add_tests(capture_tests LINK physbench_capture physbench_scenarios Box2D2::Box2D2 Chipmunk::Chipmunk)
endif()
