# physbench_add_engine(<name> ORDER <n> ROLE General|Optional|Dedicated DESCRIPTION <text>
#                      [LINK <libs>...] [MISSING <how to get it>])
# Registers an engine and builds its worker, the target worker_<name>, from the folder's .cpp files.
# With MISSING it is only listed.
function(physbench_add_engine name)
  cmake_parse_arguments(arg "" "ORDER;ROLE;DESCRIPTION;MISSING" "LINK" ${ARGN})
  if(arg_MISSING)
    return()
  endif()
  file(GLOB sources CONFIGURE_DEPENDS *.cpp)
  add_executable(worker_${name} ${sources})
  physbench_set_defaults(worker_${name})
  set_target_properties(worker_${name} PROPERTIES
    OUTPUT_NAME ${name} RUNTIME_OUTPUT_DIRECTORY "${PHYSBENCH_WORKER_DIR}")
  target_link_libraries(worker_${name} PRIVATE physbench_worker ${arg_LINK})
  add_dependencies(physbench_workers worker_${name})
  install(TARGETS worker_${name} DESTINATION ${PHYSBENCH_WORKER_SUBDIR})
endfunction()

add_library(physbench_worker INTERFACE)
target_include_directories(physbench_worker INTERFACE include)
target_link_libraries(physbench_worker INTERFACE physbench_world)

if(NOT PHYSBENCH_BUILD_PROGRAM)
  return()
endif()

add_library(physbench_adapters INTERFACE)
target_link_libraries(physbench_adapters INTERFACE physbench_worker physbench_scenarios)

add_custom_target(physbench_workers)
physbench_add_subdirectories()
