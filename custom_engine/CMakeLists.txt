set(headers $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>)
set(installed_headers ${CMAKE_INSTALL_INCLUDEDIR}/physbench)

add_library(physbench_minimal INTERFACE)
target_include_directories(physbench_minimal INTERFACE ${headers})
target_compile_features(physbench_minimal INTERFACE cxx_std_20)
physbench_export(physbench_minimal minimal)
install(FILES include/physbench/minimal.hpp include/physbench/fixed.hpp DESTINATION ${installed_headers})

# A game that wants only the other libraries does not need Highway.
if(PHYSBENCH_BUILD_PROGRAM)
  find_package(hwy 1.0 REQUIRED)
else()
  find_package(hwy 1.0 QUIET)
  if(NOT hwy_FOUND)
    return()
  endif()
endif()

physbench_add_library(physbench_tuned tuned PRIVATE hwy::hwy -pthread)
# Highway includes each SIMD source again, by its name alone.
target_include_directories(physbench_tuned PUBLIC ${headers} PRIVATE tuned)
# These let the compiler vectorize and inline more, and change no result.
target_compile_options(physbench_tuned PRIVATE -fno-math-errno -fno-trapping-math -fno-semantic-interposition)
if(PHYSBENCH_BUILD_FUZZERS)
  # No fuzzer calls it, and tracing its comparisons only slows its tests.
  target_compile_options(physbench_tuned PRIVATE -fno-sanitize=fuzzer-no-link)
endif()
physbench_export(physbench_tuned tuned)
install(FILES include/physbench/tuned.hpp DESTINATION ${installed_headers})

if(NOT PHYSBENCH_BUILD_TESTS)
  return()
endif()

physbench_add_tests(small_engines_tests tests/*.cpp LINK physbench_minimal)
physbench_add_tests(tuned_tests tests/tuned/*.cpp LINK physbench_tuned hwy::hwy)

include(HashAcrossCompilers)
# Arm always has fused multiply-add; x86-64 is told to use it.
set(fused -ffp-contract=fast)
if(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64")
  string(APPEND fused " -mfma")
endif()
physbench_add_tool(fixed_hashes SOURCES tests/hashes/minimal.cpp LINK physbench_minimal)
physbench_add_hash_tests(fixed_hashes SOURCES tests/hashes/minimal.cpp INCLUDES include
  VARIANTS "gcc_O0 gcc -O0" "gcc_O3 gcc -O3" "gcc_fma gcc -O3 ${fused}"
           "clang_O0 clang -O0" "clang_O3 clang -O3" "clang_fma clang -O3 ${fused}"
           "arm arm -O3 -ffp-contract=fast")
physbench_add_tool(minimal_hashes SOURCES tests/hashes/minimal.cpp LINK physbench_minimal)
target_compile_definitions(minimal_hashes PRIVATE WITH_DOUBLES)
physbench_add_hash_tests(minimal_hashes SOURCES tests/hashes/minimal.cpp INCLUDES include FLAGS -DWITH_DOUBLES
  VARIANTS "clang clang -O3" "arm arm -O3")

set(hash_sources tests/hashes/tuned.cpp tests/tuned/random_world.cpp)
physbench_add_tool(tuned_hashes SOURCES ${hash_sources} LINK physbench_tuned hwy::hwy)
get_target_property(library_sources physbench_tuned SOURCES)
# With one instruction set, Highway needs only its headers, so no build of it for Arm is needed.
physbench_add_hash_tests(tuned_hashes SOURCES ${hash_sources} ${library_sources} INCLUDES .. include tuned
  FLAGS "-idirafter$<JOIN:$<TARGET_PROPERTY:hwy::hwy,INTERFACE_INCLUDE_DIRECTORIES>, -idirafter>"
  VARIANTS "clang clang -O2 -fsanitize=thread $<TARGET_LINKER_FILE:hwy::hwy>"
    "arm arm -O1 -DHWY_COMPILE_ONLY_STATIC")
