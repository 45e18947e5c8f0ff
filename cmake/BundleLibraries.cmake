# CPack runs this on the staged files. Into the archive, but not the Debian package, it copies every
# shared library that the programs need, apart from the C and C++ run-time libraries.
if(NOT CPACK_GENERATOR STREQUAL "TGZ")
  return()
endif()

file(GLOB_RECURSE main "${CPACK_TEMPORARY_DIRECTORY}/*/physbench")
list(FILTER main INCLUDE REGEX "/bin/physbench$")
cmake_path(GET main PARENT_PATH prefix)
cmake_path(GET prefix PARENT_PATH prefix)
file(GLOB workers LIST_DIRECTORIES false "${prefix}/libexec/physbench/*")
file(GET_RUNTIME_DEPENDENCIES EXECUTABLES ${main} ${workers} RESOLVED_DEPENDENCIES_VAR libraries
  PRE_EXCLUDE_REGEXES "^ld-" "^lib(c|m|dl|rt|pthread|gcc_s|stdc\\+\\+)\\.so")

# Each keeps its license beside it, where a Debian package has one.
find_program(dpkg_query dpkg-query)
foreach(library IN LISTS libraries)
  file(COPY "${library}" DESTINATION "${prefix}/lib/physbench" FOLLOW_SYMLINK_CHAIN)
  cmake_path(GET library FILENAME name)
  set(owner "")
  if(dpkg_query)
    execute_process(COMMAND "${dpkg_query}" --search "*/${name}" OUTPUT_VARIABLE owner ERROR_QUIET)
  endif()
  if(owner MATCHES "^([^:]+):" AND EXISTS "/usr/share/doc/${CMAKE_MATCH_1}/copyright")
    file(COPY_FILE "/usr/share/doc/${CMAKE_MATCH_1}/copyright" "${prefix}/lib/physbench/${name}.copyright")
  endif()
endforeach()
