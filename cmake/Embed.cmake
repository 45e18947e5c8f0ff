# physbench_embed(<target> <name> <folder> <glob>...)
# Writes <name>.inc at build time, with one line {"relative/path", std::string_view(...)}, for each
# file under <folder> that matches a glob, in name order. Include it inside an array's braces.
if(NOT CMAKE_SCRIPT_MODE_FILE)
  function(physbench_embed target name folder)
    cmake_path(ABSOLUTE_PATH folder)
    list(TRANSFORM ARGN PREPEND "${folder}/" OUTPUT_VARIABLE globs)
    file(GLOB_RECURSE files CONFIGURE_DEPENDS ${globs})
    set(generated "${CMAKE_CURRENT_BINARY_DIR}/generated")
    file(CONFIGURE OUTPUT "${generated}/${name}.list" CONTENT "${files}")
    add_custom_command(OUTPUT "${generated}/${name}.inc"
      COMMAND ${CMAKE_COMMAND} "-Dfolder=${folder}" "-Dstem=${generated}/${name}"
              -P "${CMAKE_CURRENT_FUNCTION_LIST_FILE}"
      DEPENDS ${files} "${generated}/${name}.list" "${CMAKE_CURRENT_FUNCTION_LIST_FILE}"
      COMMENT "Embedding ${name}" VERBATIM)
    add_custom_target(${target}_${name} DEPENDS "${generated}/${name}.inc")
    add_dependencies(${target} ${target}_${name})
    add_dependencies(physbench_generated ${target}_${name})
    target_include_directories(${target} PRIVATE "${generated}")
    target_compile_options(${target} PRIVATE -Wno-overlength-strings)
  endfunction()
  # Everything that must exist before a linter can parse the sources.
  add_custom_target(physbench_generated)
  return()
endif()

file(READ "${stem}.list" files)
set(lines "")
foreach(file IN LISTS files)
  file(RELATIVE_PATH path "${folder}" "${file}")
  file(SIZE "${file}" size)
  file(READ "${file}" bytes HEX)
  string(REGEX REPLACE "(..)" "\\\\x\\1" bytes "${bytes}")
  string(APPEND lines "{\"${path}\", std::string_view(\"${bytes}\", ${size})},\n")
endforeach()
file(WRITE "${stem}.inc" "${lines}")
