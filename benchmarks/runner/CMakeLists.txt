physbench_add_library(physbench_runner OPTIMIZE 1
  PUBLIC physbench_adapters physbench_reports physbench_rules physbench_timing
  PRIVATE physbench_judges physbench_recording)

string(TOUPPER "${CMAKE_BUILD_TYPE}" config)
string(STRIP "${CMAKE_CXX_FLAGS} ${CMAKE_CXX_FLAGS_${config}}" flags)
string(TOLOWER "${CMAKE_BUILD_TYPE}" build_type)
set(compiler "${CMAKE_CXX_COMPILER_ID} ${CMAKE_CXX_COMPILER_VERSION}")
file(CONFIGURE OUTPUT generated/build_facts.hpp CONTENT [[
#pragma once
namespace physbench::build_facts {
constexpr const char* kVersion = "@PROJECT_VERSION@";
constexpr const char* kCompiler = "@compiler@";
constexpr const char* kFlags = R"flags(@flags@)flags";
constexpr const char* kBuildType = "@build_type@";
}
]] @ONLY)
target_include_directories(physbench_runner SYSTEM PRIVATE "${CMAKE_CURRENT_BINARY_DIR}/generated")

physbench_add_tests(runner_tests LINK physbench_runner NEEDS physbench_workers faulty_worker)
