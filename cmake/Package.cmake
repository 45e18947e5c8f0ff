# What find_package reads, the installed docs, the Debian package and the relocatable archive.

include(CMakePackageConfigHelpers)
write_basic_package_version_file(physbenchConfigVersion.cmake COMPATIBILITY AnyNewerVersion)
install(FILES cmake/physbenchConfig.cmake "${PROJECT_BINARY_DIR}/physbenchConfigVersion.cmake"
  DESTINATION ${CMAKE_INSTALL_LIBDIR}/cmake/physbench)

if(NOT PHYSBENCH_BUILD_PROGRAM)
  return()
endif()

install(FILES README.md LICENSE TYPE DOC)
install(DIRECTORY docs examples TYPE DOC PATTERN update_figures.py EXCLUDE PATTERN __pycache__ EXCLUDE)
install(PROGRAMS action/gate.sh DESTINATION ${CMAKE_INSTALL_DATADIR}/physbench)

set(CPACK_GENERATOR DEB TGZ)
set(CPACK_PRE_BUILD_SCRIPTS "${CMAKE_CURRENT_LIST_DIR}/BundleLibraries.cmake")
set(CPACK_PACKAGE_CONTACT "The physbench developers")
set(CPACK_STRIP_FILES OFF)  # `check` names the functions that grew, which takes their symbols.
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION devel)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS valgrind)
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "libhwy-dev, nodejs, npm")
include(CPack)

if(PHYSBENCH_BUILD_TESTS AND NOT PHYSBENCH_BUILD_FUZZERS)
  foreach(part IN ITEMS minimal tuned worker)  # Here they get the warnings and the linter.
    physbench_add_tool(consumer_${part} SOURCES cmake/tests/consumer/${part}.cpp LINK physbench::${part})
  endforeach()
  foreach(way IN ITEMS prefix deb archive find_package add_subdirectory)
    add_test(NAME install.${way} COMMAND "${PROJECT_SOURCE_DIR}/cmake/tests/install_test.sh" ${way}
      "${PROJECT_SOURCE_DIR}" "${PROJECT_BINARY_DIR}")
    set_tests_properties(install.${way} PROPERTIES RESOURCE_LOCK install_manifest)
  endforeach()
  add_test(NAME install.action COMMAND "${PROJECT_SOURCE_DIR}/cmake/tests/action_test.sh"
    "${PROJECT_SOURCE_DIR}" "${PROJECT_BINARY_DIR}")
  set_tests_properties(install.action PROPERTIES RESOURCE_LOCK install_manifest)
endif()
