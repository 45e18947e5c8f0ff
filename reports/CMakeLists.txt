find_package(nlohmann_json REQUIRED)
find_package(pugixml REQUIRED)
find_package(ZLIB REQUIRED)

physbench_add_library(physbench_reports record summary views document OPTIMIZE 1
  PUBLIC physbench_scenarios PRIVATE nlohmann_json::nlohmann_json pugixml::pugixml)
target_include_directories(physbench_reports SYSTEM PRIVATE ${UTFCPP_INCLUDE_DIR})

physbench_add_library(physbench_recording recording OPTIMIZE 1 PUBLIC physbench_scenarios PRIVATE ZLIB::ZLIB)

physbench_add_library(physbench_html html svg OPTIMIZE 1 PUBLIC physbench_reports physbench_recording)
physbench_embed(physbench_html page_sources page *.js *.css *.html)

physbench_add_library(physbench_formats formats OPTIMIZE 1 PUBLIC physbench_reports PRIVATE physbench_html)
physbench_add_registry(physbench_formats formats formats)

if(NOT PHYSBENCH_BUILD_TESTS)
  return()
endif()

physbench_add_tests(reports_tests tests/*_test.cpp LINK physbench_formats physbench_html pugixml::pugixml)
set(fixtures "${CMAKE_CURRENT_SOURCE_DIR}/tests/fixtures")
physbench_add_fuzzer(results_fuzzer SOURCE tests/results_fuzzer.cpp SEEDS "${fixtures}" LINK physbench_formats)
physbench_add_fuzzer(recording_fuzzer SOURCE tests/recording_fuzzer.cpp SEEDS "${fixtures}" LINK physbench_html)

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
# It runs every suite first, so it starts early and may take long.
set_tests_properties(html_failures PROPERTIES TIMEOUT 1800 COST 1000)
