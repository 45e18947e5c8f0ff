# physbench_file_has_text(<variable> <file> <regex>)
# Whether a file holds matching text. Assertions leave theirs in a library, which tells how one that
# someone else compiled was built.
function(physbench_file_has_text variable file regex)
  file(STRINGS "${file}" found REGEX "${regex}" LIMIT_COUNT 1)
  if(found)
    set(${variable} 1 PARENT_SCOPE)
  else()
    set(${variable} 0 PARENT_SCOPE)
  endif()
endfunction()

# physbench_find_peer(<name> HEADER <file> HEADER_TEXT <regex>... LIBRARY <names>... ASSERTION_TEXT <regex>)
# The body of Find<name>.cmake. Defines <name>::<name>, <name>_FOUND and <name>_ASSERTIONS (0 or 1).
# HEADER_TEXT tells the versions that the adapter is written for from others.
# The library must come from the header's own prefix, as two versions of Box2D share a file name.
macro(physbench_find_peer name)
  cmake_parse_arguments(peer "" "HEADER;ASSERTION_TEXT" "HEADER_TEXT;LIBRARY" ${ARGN})
  find_path(${name}_INCLUDE_DIR ${peer_HEADER})
  set(${name}_LIBRARY "${name}_LIBRARY-NOTFOUND" CACHE FILEPATH "The library of ${name}")
  set(${name}_SUPPORTED_VERSION 0)
  if(EXISTS "${${name}_INCLUDE_DIR}/${peer_HEADER}")
    foreach(peer_text IN LISTS peer_HEADER_TEXT)
      physbench_file_has_text(${name}_SUPPORTED_VERSION "${${name}_INCLUDE_DIR}/${peer_HEADER}" "${peer_text}")
      if(NOT ${name}_SUPPORTED_VERSION)
        break()
      endif()
    endforeach()
    cmake_path(GET ${name}_INCLUDE_DIR PARENT_PATH peer_prefix)
    find_library(${name}_LIBRARY NAMES ${peer_LIBRARY} PATHS "${peer_prefix}" NO_DEFAULT_PATH
      PATH_SUFFIXES lib/${CMAKE_LIBRARY_ARCHITECTURE} lib64 lib)
  endif()
  include(FindPackageHandleStandardArgs)
  find_package_handle_standard_args(${name}
    REQUIRED_VARS ${name}_LIBRARY ${name}_INCLUDE_DIR ${name}_SUPPORTED_VERSION)
  if(${name}_FOUND)
    physbench_file_has_text(${name}_ASSERTIONS "${${name}_LIBRARY}" "${peer_ASSERTION_TEXT}")
    if(NOT TARGET ${name}::${name})
      add_library(${name}::${name} UNKNOWN IMPORTED GLOBAL)
      set_target_properties(${name}::${name} PROPERTIES
        IMPORTED_LOCATION "${${name}_LIBRARY}"
        INTERFACE_INCLUDE_DIRECTORIES "${${name}_INCLUDE_DIR}"
        INTERFACE_LINK_LIBRARIES m)
    endif()
  endif()
endmacro()
