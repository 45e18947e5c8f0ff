# Shows that the native peers' failures in the scorecard are theirs, and not our adapters'. Each
# engine has a program of its own, as the versions of Box2D cannot share one.
function(add_findings engine source package)
  if(NOT TARGET ${package}::${package} OR NOT PHYSBENCH_BUILD_TESTS)
    return()
  endif()
  set(target ${engine}_findings_tests)
  physbench_add_tests(${target} LINK physbench_adapters ${package}::${package} NEEDS worker_${engine})
  target_sources(${target} PRIVATE bare/${source})
  target_include_directories(${target} PRIVATE bare)
  target_compile_definitions(${target} PRIVATE PHYSBENCH_PEER_NAME="${engine}")
endfunction()

add_findings(box2d bare_box2d.cpp Box2D2)
add_findings(chipmunk bare_chipmunk.cpp Chipmunk)
add_findings(box2d3 bare_box2d3.cpp Box2D3)
add_findings(box2d3-next bare_box2d3.cpp Box2D3Next)
