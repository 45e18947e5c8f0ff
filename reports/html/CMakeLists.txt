physbench_add_library(physbench_html OPTIMIZE 1 PUBLIC physbench_reports physbench_recording)
physbench_embed(physbench_html page_sources page *.js *.css *.html)

physbench_add_tests(html_tests LINK physbench_html pugixml::pugixml)
physbench_add_fuzzer(recording_fuzzer SOURCE tests/fuzz/recording_fuzzer.cpp
  SEEDS "${CMAKE_CURRENT_SOURCE_DIR}/tests/fuzz/seeds" LINK physbench_html)

if(PHYSBENCH_BUILD_TESTS)
  target_include_directories(recording_fuzzer PRIVATE src)
  target_include_directories(html_tests PRIVATE ../recording/tests)

  # These need Node.js, the browser, and `npm ci` at the root.
  function(add_browser_test name browser file)
    add_test(NAME ${name} COMMAND node --test --test-reporter=spec tests/browser/${file}
      WORKING_DIRECTORY "${CMAKE_CURRENT_SOURCE_DIR}")
    set_tests_properties(${name} PROPERTIES LABELS browser
      ENVIRONMENT "PHYSBENCH=${PHYSBENCH_BIN_DIR}/physbench;PHYSBENCH_BROWSER=${browser}")
  endfunction()
  add_browser_test(html_browser chromium report.test.js)
  add_browser_test(html_firefox firefox report.test.js)
  add_browser_test(html_failures chromium failures.test.js)
endif()
