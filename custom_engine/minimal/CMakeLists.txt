add_library(physbench_minimal INTERFACE)
target_include_directories(physbench_minimal INTERFACE $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>)
target_compile_features(physbench_minimal INTERFACE cxx_std_20)
physbench_export(physbench_minimal minimal)
install(DIRECTORY include/physbench TYPE INCLUDE)

physbench_add_tests(minimal_tests LINK physbench_minimal)

physbench_add_tool(fixed_hashes SOURCES tests/hashes/main.cpp LINK physbench_minimal)
# Arm always has fused multiply-add; x86-64 is told to use it.
set(fused -ffp-contract=fast)
if(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64")
  string(APPEND fused " -mfma")
endif()
include(HashAcrossCompilers)
physbench_add_hash_tests(fixed_hashes SOURCES tests/hashes/main.cpp INCLUDES include
  VARIANTS "gcc_O0 gcc -O0" "gcc_O3 gcc -O3" "gcc_fma gcc -O3 ${fused}"
           "clang_O0 clang -O0" "clang_O3 clang -O3" "clang_fma clang -O3 ${fused}"
           "arm arm -O3 -ffp-contract=fast")
physbench_add_tool(minimal_hashes SOURCES tests/hashes/main.cpp LINK physbench_minimal)
if(TARGET minimal_hashes)
  target_compile_definitions(minimal_hashes PRIVATE WITH_DOUBLES)
endif()
physbench_add_hash_tests(minimal_hashes SOURCES tests/hashes/main.cpp INCLUDES include FLAGS -DWITH_DOUBLES
  VARIANTS "clang clang -O3" "arm arm -O3")
