# Makes `physbench check` one of a project's CTest tests:
#
#   cmake -B build                                # add -DPHYSBENCH=PATH if it is not installed
#   cmake --build build --target update_baseline  # once, and to accept a change; commit the file
#   ctest --test-dir build --output-on-failure
cmake_minimum_required(VERSION 3.25)
project(my_game LANGUAGES NONE)
enable_testing()

find_program(PHYSBENCH physbench REQUIRED)

# For an engine of your own: --engine-cmd "mine='$<TARGET_FILE:my_engine>'".
set(check "${PHYSBENCH}" check scenes --engine box2d --baseline baseline.json)

add_test(NAME physics COMMAND ${check} --out "${PROJECT_BINARY_DIR}/physics"
  WORKING_DIRECTORY "${PROJECT_SOURCE_DIR}")
add_custom_target(update_baseline COMMAND ${check} --update
  WORKING_DIRECTORY "${PROJECT_SOURCE_DIR}" VERBATIM)
