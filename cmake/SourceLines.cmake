# physbench_count_source_lines(<target> <engine>=<glob>[,<glob>...] ...)
# Writes source_lines.inc at build time, with a line {"engine", count}, for each of our engines.
# Globs are relative to custom_engine/.
# Blank lines, and lines of only a comment, do not count.
if(NOT CMAKE_SCRIPT_MODE_FILE)
  function(physbench_count_source_lines target)
    set(root "${PROJECT_SOURCE_DIR}/custom_engine")
    set(output "${CMAKE_CURRENT_BINARY_DIR}/generated/source_lines.inc")
    file(GLOB_RECURSE sources CONFIGURE_DEPENDS "${root}/*.hpp" "${root}/*.cpp")
    add_custom_command(OUTPUT "${output}"
      COMMAND ${CMAKE_COMMAND} "-Droot=${root}" "-Dengines=${ARGN}" "-Doutput=${output}"
              -P "${CMAKE_CURRENT_FUNCTION_LIST_FILE}"
      DEPENDS ${sources} "${CMAKE_CURRENT_FUNCTION_LIST_FILE}"
      COMMENT "Counting the source lines of our engines" VERBATIM)
    add_custom_target(${target}_source_lines DEPENDS "${output}")
    add_dependencies(${target} ${target}_source_lines)
    add_dependencies(physbench_generated ${target}_source_lines)
    target_include_directories(${target} PRIVATE "${CMAKE_CURRENT_BINARY_DIR}/generated")
  endfunction()
  return()
endif()

set(lines "")
foreach(engine IN LISTS engines)
  string(REGEX REPLACE "[=,]" ";" globs "${engine}")
  list(POP_FRONT globs name)
  set(count 0)
  foreach(glob IN LISTS globs)
    file(GLOB files "${root}/${glob}")
    if(NOT files)
      message(FATAL_ERROR "Engine ${name} has no source at ${root}/${glob}")
    endif()
    foreach(file IN LISTS files)
      file(READ "${file}" text)
      string(REGEX REPLACE "//[^\n]*" "" text "${text}")
      string(REGEX REPLACE "[^\n]*[^ \t\r\n][^\n]*" "x" text "${text}")
      string(REGEX REPLACE "[^x]" "" text "${text}")
      string(LENGTH "${text}" more)
      math(EXPR count "${count} + ${more}")
    endforeach()
  endforeach()
  string(APPEND lines "{\"${name}\", ${count}},\n")
endforeach()
file(WRITE "${output}" "${lines}")
