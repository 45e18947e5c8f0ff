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

# physbench_instruction_set(<variable> <library>)
# The processor that a library was compiled for, and AVX2 if its code uses those registers.
function(physbench_instruction_set variable library)
  string(REPLACE "x86_64" "x86-64" name "${CMAKE_SYSTEM_PROCESSOR}")
  execute_process(COMMAND "${CMAKE_OBJDUMP}" -d "${library}" COMMAND grep -m1 -c "%ymm"
    OUTPUT_VARIABLE wide OUTPUT_STRIP_TRAILING_WHITESPACE ERROR_QUIET)
  if(wide)
    string(APPEND name " AVX2")
  endif()
  set(${variable} "${name}" PARENT_SCOPE)
endfunction()

# physbench_find_peer(<name> HEADER <file> HEADER_TEXT <regex>... LIBRARY <names>... ASSERTION_TEXT <regex>)
# The body of Find<name>.cmake. Defines <name>::<name>, <name>_FOUND, and <name>_BUILD: the
# definitions of PHYSBENCH_PEER_ASSERTIONS (0 or 1) and PHYSBENCH_PEER_INSTRUCTION_SET.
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
    physbench_instruction_set(${name}_INSTRUCTION_SET "${${name}_LIBRARY}")
    set(${name}_BUILD PHYSBENCH_PEER_ASSERTIONS=${${name}_ASSERTIONS}
      "PHYSBENCH_PEER_INSTRUCTION_SET=\"${${name}_INSTRUCTION_SET}\"")
    if(NOT TARGET ${name}::${name})
      add_library(${name}::${name} UNKNOWN IMPORTED GLOBAL)
      set_target_properties(${name}::${name} PROPERTIES
        IMPORTED_LOCATION "${${name}_LIBRARY}"
        INTERFACE_INCLUDE_DIRECTORIES "${${name}_INCLUDE_DIR}"
        INTERFACE_LINK_LIBRARIES m)
    endif()
  endif()
endmacro()

# physbench_find_box2d3(<name>)
# The same for Box2D 3.1.1 or 3.2. The target also tells its users which, and in what precision.
macro(physbench_find_box2d3 name)
  physbench_find_peer(${name} HEADER box2d/box2d.h HEADER_TEXT b2Joint_SetConstraintTuning
    "b2World_Snapshot|b2Body_SetFixedRotation" LIBRARY box2d box2dd ASSERTION_TEXT "world->locked == false")
  if(${name}_FOUND)
    physbench_file_has_text(${name}_IS_3_2 "${${name}_INCLUDE_DIR}/box2d/box2d.h" b2World_Snapshot)
    physbench_file_has_text(${name}_DOUBLES "${${name}_LIBRARY}" b2CreateWorldDoublePrecision)
    find_package(Threads REQUIRED)
    set_property(TARGET ${name}::${name} PROPERTY INTERFACE_LINK_LIBRARIES m ${CMAKE_THREAD_LIBS_INIT})
    set_property(TARGET ${name}::${name} PROPERTY INTERFACE_COMPILE_DEFINITIONS
      PHYSBENCH_BOX2D_3_2=${${name}_IS_3_2} $<${${name}_DOUBLES}:BOX2D_DOUBLE_PRECISION>)
  endif()
endmacro()
