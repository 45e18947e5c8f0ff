# The registry of engines. A call of physbench_add_engine is an engine's one line in it.

add_custom_target(physbench_workers)

# Puts a program where the harness looks for it, in the build tree and in an installation.
function(physbench_add_to_workers target file_name)
  physbench_set_defaults(${target})
  set_target_properties(${target} PROPERTIES
    OUTPUT_NAME ${file_name} RUNTIME_OUTPUT_DIRECTORY "${PHYSBENCH_WORKER_DIR}")
  add_dependencies(physbench_workers ${target})
  physbench_install_program(${target} ${PHYSBENCH_WORKER_SUBDIR})
endfunction()

# Defines PHYSBENCH_COMPILE_FLAGS as the target's flags, less the warnings.
function(physbench_record_flags target)
  string(TOUPPER "${CMAKE_BUILD_TYPE}" type)
  string(STRIP "${CMAKE_CXX_FLAGS} ${CMAKE_CXX_FLAGS_${type}}" flags)
  string(REGEX REPLACE "[\"\\\\#;]" "" flags "${flags}")
  set(options "$<JOIN:$<FILTER:$<TARGET_PROPERTY:${target},COMPILE_OPTIONS>,EXCLUDE,^-W>, >")
  target_compile_definitions(${target} PRIVATE "PHYSBENCH_COMPILE_FLAGS=\"${flags} ${options}\"")
endfunction()

# A small program that steps a scene with one engine alone, for `physbench footprint` to weigh. It
# takes a peer's static library where there is one beside the shared one.
function(physbench_add_probe name source)
  add_executable(probe_${name} probes/${source}.cpp)
  physbench_add_to_workers(probe_${name} ${name}.probe)
  target_compile_options(probe_${name} PRIVATE -ffunction-sections -fdata-sections)
  target_link_options(probe_${name} PRIVATE LINKER:--gc-sections LINKER:--as-needed)
  foreach(library IN LISTS ARGN)
    set(location "")
    if(TARGET ${library})
      get_target_property(location ${library} IMPORTED_LOCATION)
    endif()
    string(REGEX REPLACE "\\.so$" ".a" archive "${location}")
    if(EXISTS "${archive}")
      target_link_libraries(probe_${name} PRIVATE "${archive}")
    endif()
    target_link_libraries(probe_${name} PRIVATE ${library})
  endforeach()
endfunction()

# physbench_add_engine(<name> ORDER <n> ROLE General|Optional|Dedicated DESCRIPTION <text>
#   [SOURCES <globs>...] [PROBE <name>] [LINK <libs>...] [MISSING <how to get it>] [NPM <package>] [OURS])
# Registers an engine and builds its worker, the target worker_<name>, by default of <name>/*.cpp,
# and its probe of probes/<name>.cpp if there is one. With MISSING it is only listed. With NPM its
# worker is web/src/<name>/engine.js. OURS marks it as this project's own in every table.
function(physbench_add_engine name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "OURS" "ORDER;ROLE;DESCRIPTION;MISSING;NPM;PROBE" "SOURCES;LINK")
  string(TOLOWER ${arg_OURS} ours)
  set_property(GLOBAL APPEND_STRING PROPERTY PHYSBENCH_ENGINES
    "{${arg_ORDER}, \"${name}\", EngineRole::${arg_ROLE}, R\"~(${arg_DESCRIPTION})~\",
      R\"~(${arg_MISSING})~\", \"${arg_NPM}\", ${ours}},\n")
  if(arg_MISSING OR arg_NPM)
    return()
  endif()
  if(NOT arg_SOURCES)
    set(arg_SOURCES ${name}/*.cpp)
  endif()
  if(NOT arg_PROBE)
    set(arg_PROBE ${name})
  endif()
  file(GLOB sources CONFIGURE_DEPENDS ${arg_SOURCES})
  add_executable(worker_${name} ${sources})
  physbench_add_to_workers(worker_${name} ${name})
  physbench_record_flags(worker_${name})
  target_link_libraries(worker_${name} PRIVATE physbench_worker ${arg_LINK})
  file(GLOB probe CONFIGURE_DEPENDS probes/${arg_PROBE}.cpp)
  if(probe)
    physbench_add_probe(${name} ${arg_PROBE} ${arg_LINK})
  endif()
endfunction()

function(physbench_write_engine_registry file)
  get_property(lines GLOBAL PROPERTY PHYSBENCH_ENGINES)
  file(CONFIGURE OUTPUT "${file}" CONTENT "@lines@" @ONLY)
endfunction()
