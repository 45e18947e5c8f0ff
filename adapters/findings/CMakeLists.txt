# Shows that the failures of Box2D and Chipmunk in the scorecard are theirs, and not our adapters'.
find_package(Box2D2 QUIET)
find_package(Chipmunk QUIET)
if(Box2D2_FOUND AND Chipmunk_FOUND)
  physbench_add_tests(findings_tests LINK physbench_adapters Box2D2::Box2D2 Chipmunk::Chipmunk
    NEEDS worker_box2d worker_chipmunk)
endif()
