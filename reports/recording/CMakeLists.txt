find_package(ZLIB REQUIRED GLOBAL)

physbench_add_library(physbench_recording OPTIMIZE 1 PUBLIC physbench_scenarios PRIVATE ZLIB::ZLIB)
physbench_add_tests(recording_tests LINK physbench_recording)
