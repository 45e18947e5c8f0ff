# The registry of engines. A call of physbench_add_engine is an engine's one line in it.

add_custom_target(physbench_workers)

# Puts a program where the harness looks for it, in the build tree and in an installation.
function(physbench_add_to_workers target file_name)
  physbench_set_defaults(${target})
  set_target_properties(${target} PROPERTIES
    OUTPUT_NAME ${file_name} RUNTIME_OUTPUT_DIRECTORY "${PHYSBENCH_WORKER_DIR}"
    INSTALL_RPATH_USE_LINK_PATH ON)
  add_dependencies(physbench_workers ${target})
  install(TARGETS ${target} DESTINATION ${PHYSBENCH_WORKER_SUBDIR})
endfunction()

# Defines PHYSBENCH_COMPILE_FLAGS as the target's flags, less the warnings.
function(physbench_record_flags target)
  string(TOUPPER "${CMAKE_BUILD_TYPE}" type)
  string(STRIP "${CMAKE_CXX_FLAGS} ${CMAKE_CXX_FLAGS_${type}}" flags)
  string(REGEX REPLACE "[\"\\\\#;]" "" flags "${flags}")
  set(options "$<JOIN:$<FILTER:$<TARGET_PROPERTY:${target},COMPILE_OPTIONS>,EXCLUDE,^-W>, >")
  target_compile_definitions(${target} PRIVATE "PHYSBENCH_COMPILE_FLAGS=\"${flags} ${options}\"")
endfunction()

# physbench_add_engine(<name> ORDER <n> ROLE General|Optional|Dedicated DESCRIPTION <text>
#                      [LINK <libs>...] [MISSING <how to get it>])
# Registers an engine and builds its worker, the target worker_<name>, from the folder's .cpp files.
# With MISSING it is only listed.
function(physbench_add_engine name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "ORDER;ROLE;DESCRIPTION;MISSING" "LINK")
  set_property(GLOBAL APPEND_STRING PROPERTY PHYSBENCH_ENGINES
    "{${arg_ORDER}, \"${name}\", EngineRole::${arg_ROLE}, R\"~(${arg_DESCRIPTION})~\", R\"~(${arg_MISSING})~\"},\n")
  if(arg_MISSING)
    return()
  endif()
  file(GLOB sources CONFIGURE_DEPENDS *.cpp)
  add_executable(worker_${name} ${sources})
  physbench_add_to_workers(worker_${name} ${name})
  physbench_record_flags(worker_${name})
  target_link_libraries(worker_${name} PRIVATE physbench_worker ${arg_LINK})
endfunction()

function(physbench_write_engine_registry file)
  get_property(lines GLOBAL PROPERTY PHYSBENCH_ENGINES)
  file(CONFIGURE OUTPUT "${file}" CONTENT "@lines@" @ONLY)
endfunction()
