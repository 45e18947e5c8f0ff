add_library(physbench_minimal INTERFACE)
target_include_directories(physbench_minimal INTERFACE $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>)
target_compile_features(physbench_minimal INTERFACE cxx_std_20)
physbench_export(physbench_minimal minimal)
install(DIRECTORY include/physbench TYPE INCLUDE)

physbench_add_tests(minimal_tests LINK physbench_minimal)
