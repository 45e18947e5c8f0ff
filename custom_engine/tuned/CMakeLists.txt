# A game that wants only the other libraries does not need Highway.
if(PHYSBENCH_BUILD_PROGRAM)
  find_package(hwy 1.0 REQUIRED)
else()
  find_package(hwy 1.0 QUIET)
  if(NOT hwy_FOUND)
    return()
  endif()
endif()

physbench_add_library(physbench_tuned PRIVATE hwy::hwy -pthread)
# These let the compiler vectorize and inline more, and change no result.
target_compile_options(physbench_tuned PRIVATE -fno-math-errno -fno-trapping-math -fno-semantic-interposition)
physbench_export(physbench_tuned tuned)
install(DIRECTORY include/ DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})

physbench_add_tests(tuned_tests LINK physbench_tuned hwy::hwy)
if(TARGET tuned_tests)
  target_include_directories(tuned_tests PRIVATE src)
endif()

physbench_add_tool(tuned_scaling SOURCES bench/scaling.cpp LINK physbench_tuned)

set(hash_sources tests/hashes/main.cpp tests/random_world.cpp)
physbench_add_tool(tuned_hashes SOURCES ${hash_sources} LINK physbench_tuned hwy::hwy)
file(GLOB library_sources CONFIGURE_DEPENDS src/*.cpp)
include(HashAcrossCompilers)
# With one instruction set, Highway needs only its headers, so no build of it for Arm is needed.
physbench_add_hash_tests(tuned_hashes SOURCES ${hash_sources} ${library_sources} INCLUDES include src
  FLAGS "-idirafter$<JOIN:$<TARGET_PROPERTY:hwy::hwy,INTERFACE_INCLUDE_DIRECTORIES>, -idirafter>"
  VARIANTS "clang clang -O2 -fsanitize=thread $<TARGET_LINKER_FILE:hwy::hwy>"
    "arm arm -O1 -DHWY_COMPILE_ONLY_STATIC")
