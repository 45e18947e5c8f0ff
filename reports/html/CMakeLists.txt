# Recordings, plots and the page are part of the reports library.
find_package(ZLIB REQUIRED GLOBAL)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS src/*.cpp)
target_sources(physbench_reports PRIVATE ${sources})
target_include_directories(physbench_reports PUBLIC include PRIVATE src)
target_link_libraries(physbench_reports PRIVATE ZLIB::ZLIB)
physbench_embed(physbench_reports page_sources page *.js *.css *.html)

physbench_add_tests(html_tests LINK physbench_reports pugixml::pugixml)
physbench_add_fuzzer(recording_fuzzer SOURCE tests/fuzz/recording_fuzzer.cpp
  SEEDS "${CMAKE_CURRENT_SOURCE_DIR}/tests/fuzz/seeds" LINK physbench_reports)

if(PHYSBENCH_BUILD_TESTS)
  target_include_directories(recording_fuzzer PRIVATE src)
  # Needs Node.js, Chromium, and `npm ci` in this folder.
  add_test(NAME html_browser COMMAND node --test --test-reporter=spec tests/browser/report.test.js
    WORKING_DIRECTORY "${CMAKE_CURRENT_SOURCE_DIR}")
  set_tests_properties(html_browser PROPERTIES LABELS browser
    ENVIRONMENT "PHYSBENCH=${PHYSBENCH_BIN_DIR}/physbench")
endif()
