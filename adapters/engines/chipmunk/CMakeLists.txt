find_package(Chipmunk QUIET)
set(description "Chipmunk2D 7: sequential impulses in doubles, with no continuous collision")
if(NOT Chipmunk_FOUND)
  physbench_add_engine(chipmunk ORDER 30 ROLE General DESCRIPTION "${description}"
    MISSING "needs Chipmunk2D 7: install libchipmunk-dev or set Chipmunk_ROOT, then build again")
  return()
endif()
physbench_add_engine(chipmunk ORDER 30 ROLE General DESCRIPTION "${description}"
  LINK physbench_adapter_common Chipmunk::Chipmunk)
target_compile_definitions(worker_chipmunk PRIVATE ${Chipmunk_BUILD})
