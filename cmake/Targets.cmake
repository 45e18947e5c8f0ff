# Settings and helpers that every physbench target shares.

# The build tree mirrors an installation, so the program finds its workers the same way in both.
set(PHYSBENCH_BIN_DIR "${PROJECT_BINARY_DIR}/bin")
set(PHYSBENCH_WORKER_SUBDIR "libexec/physbench")
set(PHYSBENCH_WORKER_DIR "${PROJECT_BINARY_DIR}/${PHYSBENCH_WORKER_SUBDIR}")

set(CMAKE_CXX_EXTENSIONS OFF)

# C++20, includes by their path from the root, warnings, and no fused multiply-add, which would make
# state hashes depend on the CPU.
function(physbench_set_defaults target)
  target_compile_features(${target} PUBLIC cxx_std_20)
  target_include_directories(${target} PRIVATE "${PROJECT_SOURCE_DIR}")
  target_compile_options(${target} PRIVATE
    -Wall -Wextra -Wpedantic -Wshadow -Wno-missing-field-initializers -ffp-contract=off)
endfunction()

# Code that is never on the clock builds at a lower level, and as one file, which keeps the whole
# build short. File-level names must therefore be unique within such a target.
function(physbench_optimize target level)
  set_target_properties(${target} PROPERTIES
    UNITY_BUILD "${PHYSBENCH_UNITY_BUILD}" UNITY_BUILD_BATCH_SIZE 0)
  # GCC takes a .cpp file that a unity file includes for a header, and warns as it would of one.
  target_compile_options(${target} PRIVATE
    $<$<CONFIG:Release>:-O${level}> $<$<CXX_COMPILER_ID:GNU>:-Wno-subobject-linkage>)
endfunction()

# Installs a program, which then also looks for libraries in lib/physbench, where the archive has its
# own. An RPATH, unlike a RUNPATH, also serves the libraries that those need.
function(physbench_install_program target folder)
  file(RELATIVE_PATH bundled "/${folder}" /lib/physbench)
  set_target_properties(${target} PROPERTIES
    INSTALL_RPATH "$ORIGIN/${bundled}" INSTALL_RPATH_USE_LINK_PATH ON)
  target_link_options(${target} PRIVATE LINKER:--disable-new-dtags)
  install(TARGETS ${target} DESTINATION ${folder})
endfunction()

# physbench_add_library(<target> <folder>... [OPTIMIZE <level>] [PUBLIC <libs>...] [PRIVATE <libs>...])
# A static library of every .cpp file in and below the folders.
function(physbench_add_library target)
  cmake_parse_arguments(arg "" "OPTIMIZE" "PUBLIC;PRIVATE" ${ARGN})
  list(TRANSFORM arg_UNPARSED_ARGUMENTS APPEND /*.cpp OUTPUT_VARIABLE globs)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${globs})
  add_library(${target} STATIC ${sources})
  physbench_set_defaults(${target})
  if(DEFINED arg_OPTIMIZE)
    physbench_optimize(${target} ${arg_OPTIMIZE})
  endif()
  target_link_libraries(${target} PUBLIC ${arg_PUBLIC} PRIVATE ${arg_PRIVATE})
endfunction()

# Makes <target> available as physbench::<name>, to add_subdirectory and find_package alike.
# Each is an export set of its own, so that using one needs none of the others' dependencies.
function(physbench_export target name)
  add_library(physbench::${name} ALIAS ${target})
  set_target_properties(${target} PROPERTIES EXPORT_NAME ${name} POSITION_INDEPENDENT_CODE ON)
  install(TARGETS ${target} EXPORT physbench-${name} INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
  install(EXPORT physbench-${name} NAMESPACE physbench::
    DESTINATION ${CMAKE_INSTALL_LIBDIR}/cmake/physbench)
endfunction()
