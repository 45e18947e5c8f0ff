# Tests, fuzzers and the project's own benchmarks. Each helper does nothing unless they are on.

if(PHYSBENCH_BUILD_TESTS)
  enable_testing()
  include(GoogleTest)
  find_package(GTest REQUIRED)
  find_package(rapidcheck REQUIRED)
endif()

# physbench_add_tests(<target> <glob>... [LINK <libs>...] [NEEDS <targets>...])
# One GoogleTest program of the files that match. NEEDS names programs that the tests start.
function(physbench_add_tests target)
  cmake_parse_arguments(arg "" "" "LINK;NEEDS" ${ARGN})
  if(NOT PHYSBENCH_BUILD_TESTS)
    return()
  endif()
  file(GLOB sources CONFIGURE_DEPENDS ${arg_UNPARSED_ARGUMENTS})
  add_executable(${target} ${sources})
  physbench_set_defaults(${target})
  physbench_optimize(${target} 0)
  # Beside the program, so that a test finds the workers as the program does.
  set_target_properties(${target} PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/tests")
  target_link_libraries(${target} PRIVATE ${arg_LINK} physbench_test_support GTest::gmock_main rapidcheck)
  if(arg_NEEDS)
    add_dependencies(${target} ${arg_NEEDS})
  endif()
  gtest_discover_tests(${target} DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60 TEST_PREFIX "${target}."
    NO_PRETTY_VALUES PROPERTIES ENVIRONMENT "RC_PARAMS=seed=1")
endfunction()

# physbench_add_tool(<target> SOURCES <files>... [LINK <libs>...])
# An optimized program that is never installed: a benchmark, or a worker made for a test.
function(physbench_add_tool target)
  cmake_parse_arguments(arg "" "" "SOURCES;LINK" ${ARGN})
  if(NOT PHYSBENCH_BUILD_TESTS)
    return()
  endif()
  add_executable(${target} ${arg_SOURCES})
  physbench_set_defaults(${target})
  set_target_properties(${target} PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/tools")
  target_link_libraries(${target} PRIVATE ${arg_LINK})
endfunction()

# physbench_add_fuzzer(<target> SOURCE <file> SEEDS <folders>... [LINK <libs>...])
# A libFuzzer program, and a short seeded run of it as a test labeled "fuzz". Other builds compile
# the source only, so that it is linted and cannot rot.
function(physbench_add_fuzzer target)
  cmake_parse_arguments(arg "" "SOURCE" "SEEDS;LINK" ${ARGN})
  if(PHYSBENCH_BUILD_FUZZERS)
    physbench_add_tool(${target} SOURCES ${arg_SOURCE} LINK ${arg_LINK})
    target_link_options(${target} PRIVATE -fsanitize=fuzzer)
    add_dependencies(physbench_fuzzers ${target})
    set(corpus "${PROJECT_BINARY_DIR}/corpus/${target}")
    file(MAKE_DIRECTORY "${corpus}")
    add_test(NAME ${target} COMMAND ${target} -seed=1 -runs=2000 "${corpus}" ${arg_SEEDS})
    set_tests_properties(${target} PROPERTIES LABELS fuzz)
  elseif(PHYSBENCH_BUILD_TESTS)
    add_library(${target} OBJECT ${arg_SOURCE})
    physbench_set_defaults(${target})
    physbench_optimize(${target} 0)
    target_link_libraries(${target} PRIVATE ${arg_LINK})
  endif()
endfunction()

if(PHYSBENCH_BUILD_FUZZERS)
  add_custom_target(physbench_fuzzers)
endif()

if(PHYSBENCH_BUILD_TESTS)
  physbench_add_library(physbench_test_support scenarios/testing OPTIMIZE 0)
  target_compile_definitions(physbench_test_support PRIVATE
    "SOURCE_DIR=\"${PROJECT_SOURCE_DIR}\"" "BUILD_DIR=\"${PROJECT_BINARY_DIR}\"")
endif()
