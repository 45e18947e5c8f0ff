# Recordings, plots and the page are part of the reports library.
find_package(ZLIB REQUIRED GLOBAL)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS src/*.cpp)
target_sources(physbench_reports PRIVATE ${sources})
target_include_directories(physbench_reports PUBLIC include PRIVATE src)
target_link_libraries(physbench_reports PRIVATE ZLIB::ZLIB)
physbench_embed(physbench_reports page_sources page *.js *.css *.html)

physbench_add_tests(html_tests LINK physbench_reports)
