# physbench_add_hash_tests(<target> SOURCES <files>... [INCLUDES <folders>...] [FLAGS <flags>...]
#                          VARIANTS "<label> <gcc|clang|arm> [<flag>...]"...)
# <target> is a program that prints state hashes. Each variant is a test, <target>.<label>, that
# compiles the sources again with that compiler and must print the same. `arm` cross-compiles for
# 64-bit Arm and runs under qemu-user. Every variant gets -std=c++20 -ffp-contract=off, then FLAGS,
# then its own flags, which may name libraries. The tests are labeled "compilers".
# Run with `cmake -P`, this file is the test.

if(NOT CMAKE_SCRIPT_MODE_FILE)
  function(physbench_add_hash_tests target)
    cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "SOURCES;INCLUDES;FLAGS;VARIANTS")
    if(NOT PHYSBENCH_BUILD_TESTS)
      return()
    endif()
    set(arguments -std=c++20 -ffp-contract=off ${arg_FLAGS})
    foreach(folder IN LISTS arg_INCLUDES)
      cmake_path(ABSOLUTE_PATH folder)
      list(APPEND arguments "-I${folder}")
    endforeach()
    foreach(source IN LISTS arg_SOURCES)
      cmake_path(ABSOLUTE_PATH source)
      list(APPEND arguments "${source}")
    endforeach()
    foreach(variant IN LISTS arg_VARIANTS)
      separate_arguments(words UNIX_COMMAND "${variant}")
      list(POP_FRONT words label toolchain)
      add_test(NAME ${target}.${label} COMMAND "${CMAKE_COMMAND}"
        "-DREFERENCE=$<TARGET_FILE:${target}>" "-DTOOLCHAIN=${toolchain}"
        "-DARGUMENTS=${arguments};${words}" "-DPROGRAM=${CMAKE_CURRENT_BINARY_DIR}/${target}.${label}"
        -P "${CMAKE_CURRENT_FUNCTION_LIST_FILE}")
      set_tests_properties(${target}.${label} PROPERTIES LABELS compilers)
    endforeach()
  endfunction()
  return()
endif()

function(need variable program package)
  find_program(${variable} ${program})
  if(NOT ${variable})
    message(FATAL_ERROR "${program} is missing: install the package ${package}")
  endif()
endfunction()

if(TOOLCHAIN STREQUAL "gcc")
  need(compiler g++ g++)
elseif(TOOLCHAIN STREQUAL "clang")
  need(compiler clang++ clang)
elseif(TOOLCHAIN STREQUAL "arm")
  need(compiler aarch64-linux-gnu-g++ g++-aarch64-linux-gnu)
  need(emulator qemu-aarch64 qemu-user)
  list(APPEND ARGUMENTS -static)
else()
  message(FATAL_ERROR "Unknown toolchain '${TOOLCHAIN}': use gcc, clang or arm")
endif()

execute_process(COMMAND "${compiler}" ${ARGUMENTS} -o "${PROGRAM}" COMMAND_ERROR_IS_FATAL ANY)
execute_process(COMMAND "${REFERENCE}" OUTPUT_VARIABLE expected COMMAND_ERROR_IS_FATAL ANY)
execute_process(COMMAND ${emulator} "${PROGRAM}" OUTPUT_VARIABLE found COMMAND_ERROR_IS_FATAL ANY)
if(expected STREQUAL "")
  message(FATAL_ERROR "${REFERENCE} printed nothing to compare")
elseif(NOT found STREQUAL expected)
  message(FATAL_ERROR "The hashes differ.\nThis build:\n${expected}\n${PROGRAM}:\n${found}")
endif()
message(STATUS "Both builds print:\n${found}")
