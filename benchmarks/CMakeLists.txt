# One library for each folder, each after those that it uses.
find_package(benchmark REQUIRED)
find_package(CLI11 REQUIRED)
find_path(BOOST_MATH_INCLUDE_DIR boost/math/special_functions/binomial.hpp REQUIRED)
set(generated "${CMAKE_CURRENT_BINARY_DIR}/generated")

physbench_add_library(physbench_judges judges OPTIMIZE 2 PUBLIC physbench_scenarios)
target_compile_options(physbench_judges PRIVATE -fno-math-errno)  # A square root needs no call.
physbench_add_registry(physbench_judges judges judges/metrics)

physbench_add_library(physbench_rules rules OPTIMIZE 1 PUBLIC physbench_adapters)
physbench_add_registry(physbench_rules rule_kinds rules/kinds)

physbench_add_library(physbench_timing timing OPTIMIZE 1
  PUBLIC physbench_adapters physbench_reports physbench_rules PRIVATE benchmark::benchmark)
target_include_directories(physbench_timing SYSTEM PRIVATE ${BOOST_MATH_INCLUDE_DIR})

physbench_add_library(physbench_runner runner OPTIMIZE 1
  PUBLIC physbench_timing PRIVATE physbench_judges physbench_recording)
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
target_include_directories(physbench_runner SYSTEM PRIVATE "${generated}")

physbench_add_library(physbench_footprint footprint OPTIMIZE 1 PUBLIC physbench_adapters)
include(SourceLines)
physbench_count_source_lines(physbench_footprint
  minimal=include/physbench/minimal.hpp
  minimal-fixed=include/physbench/minimal.hpp,include/physbench/fixed.hpp
  tuned=include/physbench/tuned.hpp,tuned/*
  aabb=dedicated/aabb.hpp
  grid=dedicated/grid_mover.hpp
  raycast=dedicated/raycast_character.hpp
  rope=dedicated/spring_mesh.hpp
  cloth=dedicated/spring_mesh.hpp
  double-pendulum=dedicated/double_pendulum.hpp)

# compare judges old figures against new ones and runs nothing; gate gets the new ones.
physbench_add_library(physbench_compare compare OPTIMIZE 0 PUBLIC physbench_reports)
target_include_directories(physbench_compare SYSTEM PRIVATE ${BOOST_MATH_INCLUDE_DIR})
physbench_add_library(physbench_gate gate OPTIMIZE 1
  PUBLIC physbench_compare physbench_runner PRIVATE physbench_footprint)

physbench_add_library(physbench_solver solver OPTIMIZE 1 PUBLIC physbench_runner)
physbench_add_library(physbench_reference reference OPTIMIZE 1 PUBLIC physbench_runner PRIVATE physbench_judges)
physbench_add_library(physbench_recommend recommend OPTIMIZE 1
  PUBLIC physbench_runner PRIVATE physbench_footprint physbench_reference)
physbench_add_library(physbench_cures cures OPTIMIZE 1 PUBLIC physbench_runner PRIVATE physbench_recommend)
physbench_add_library(physbench_shrink shrink OPTIMIZE 1 PUBLIC physbench_runner PRIVATE physbench_judges)
physbench_add_library(physbench_exporter export OPTIMIZE 0
  PUBLIC physbench_shrink PRIVATE physbench_formats physbench_judges)
physbench_add_library(physbench_hunt hunt OPTIMIZE 1
  PUBLIC physbench_shrink PRIVATE physbench_exporter physbench_html physbench_judges)

set(parts physbench_gate physbench_footprint physbench_solver physbench_reference physbench_recommend
  physbench_cures physbench_exporter physbench_hunt physbench_judges)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS cli/*.cpp)
add_executable(physbench ${sources})
physbench_set_defaults(physbench)
# The linker keeps this target's copy of each template, so at -O0 all strings and maps would be slow.
physbench_optimize(physbench 1)
physbench_add_registry(physbench commands cli/commands)
target_link_libraries(physbench PRIVATE CLI11::CLI11 ${parts} physbench_formats physbench_html physbench_conformance)
set_target_properties(physbench PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${PHYSBENCH_BIN_DIR}")
add_dependencies(physbench physbench_workers)
physbench_install_program(physbench ${CMAKE_INSTALL_BINDIR})

if(PHYSBENCH_BUILD_TESTS)
  add_subdirectory(bench)
  add_subdirectory(tests)
endif()
