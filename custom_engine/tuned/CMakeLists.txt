# A game that wants only the other libraries does not need Highway.
if(PHYSBENCH_BUILD_PROGRAM)
  find_package(hwy 1.0 REQUIRED)
else()
  find_package(hwy 1.0 QUIET)
  if(NOT hwy_FOUND)
    return()
  endif()
endif()

physbench_add_library(physbench_tuned PRIVATE hwy::hwy)
target_compile_options(physbench_tuned PRIVATE -fno-math-errno -fno-semantic-interposition)
physbench_export(physbench_tuned tuned)
install(DIRECTORY include/ DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})

physbench_add_tests(tuned_tests LINK physbench_tuned hwy::hwy)
if(TARGET tuned_tests)
  target_include_directories(tuned_tests PRIVATE src)
endif()
