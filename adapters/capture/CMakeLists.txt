# Headers that save a running game's world as a scene. The game supplies the engine.
add_library(physbench_capture INTERFACE)
target_include_directories(physbench_capture INTERFACE $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>)
install(DIRECTORY include/physbench TYPE INCLUDE)

find_package(Box2D2 QUIET)
find_package(Chipmunk QUIET)
if(Box2D2_FOUND AND Chipmunk_FOUND)
  physbench_add_tests(capture_tests LINK physbench_capture physbench_scenarios Box2D2::Box2D2 Chipmunk::Chipmunk)
endif()

# Box2D 3 shares its header's name with 2.4, so each version has a program of its own.
function(add_box2d3_capture_tests engine package)
  find_package(${package} QUIET)
  if(NOT ${package}_FOUND OR NOT PHYSBENCH_BUILD_TESTS)
    return()
  endif()
  set(target capture_${engine}_tests)
  physbench_add_tests(${target} FOLDER tests/box2d3 NEEDS physbench worker_${engine}
    LINK physbench_capture physbench_scenarios ${package}::${package})
  target_sources(${target} PRIVATE tests/box2d3/from_c.c)
  set_target_properties(${target} PROPERTIES C_STANDARD 17 C_EXTENSIONS OFF)
  target_compile_definitions(${target} PRIVATE ${${package}_BUILD} PHYSBENCH_PEER_NAME="${engine}")
endfunction()

add_box2d3_capture_tests(box2d3 Box2D3)
add_box2d3_capture_tests(box2d3-next Box2D3Next)
