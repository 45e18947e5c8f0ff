physbench_add_library(physbench_exporter OPTIMIZE 0 PUBLIC physbench_shrink
  PRIVATE physbench_formats physbench_judges)

physbench_add_tests(export_tests LINK physbench_exporter NEEDS physbench physbench_transcribers)
if(TARGET export_tests)
  # The tests compile what is exported against the libraries that the workers use.
  set(flags "{\"tuned\", {\"-I${PROJECT_SOURCE_DIR}/custom_engine/tuned/include\",
    \"$<TARGET_FILE:physbench_tuned>\", \"-lhwy\"}},\n")
  foreach(pair IN ITEMS "box2d;Box2D2" "box2d3;Box2D3" "box2d3-next;Box2D3Next" "chipmunk;Chipmunk")
    list(POP_FRONT pair name package)
    if(TARGET worker_${name})
      set(peer ${package}::${package})
      string(APPEND flags "{\"${name}\", {\"-I$<TARGET_PROPERTY:${peer},INTERFACE_INCLUDE_DIRECTORIES>\",
        \"$<TARGET_FILE:${peer}>\"}},\n")
    endif()
  endforeach()
  file(GENERATE OUTPUT generated/engine_flags.inc CONTENT "${flags}")
  target_include_directories(export_tests PRIVATE "${CMAKE_CURRENT_BINARY_DIR}/generated")
  target_compile_definitions(export_tests PRIVATE "COMPILER=\"${CMAKE_CXX_COMPILER}\"")
endif()
