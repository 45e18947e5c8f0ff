physbench_add_engine(matter ORDER 60 ROLE Optional NPM matter-js
  DESCRIPTION "Matter.js: Verlet bodies in JavaScript, with no continuous collision")
physbench_add_engine(planck ORDER 61 ROLE Optional NPM planck
  DESCRIPTION "planck: Box2D 2 rewritten in JavaScript")
physbench_add_engine(rapier ORDER 62 ROLE Optional NPM @dimforge/rapier2d-compat
  DESCRIPTION "Rapier: Rust compiled to Wasm, with exact snapshots")
physbench_add_engine(box2d3-wasm ORDER 63 ROLE Optional NPM box2d3-wasm
  DESCRIPTION "Box2D 3 compiled to Wasm with SIMD")

# The build tree uses this folder itself, and so finds what `npm ci` puts here.
file(MAKE_DIRECTORY "${PHYSBENCH_WORKER_DIR}")
file(CREATE_LINK "${CMAKE_CURRENT_SOURCE_DIR}" "${PHYSBENCH_WORKER_DIR}/web" SYMBOLIC)
install(DIRECTORY src DESTINATION ${PHYSBENCH_WORKER_SUBDIR}/web PATTERN "*.d.ts" EXCLUDE)
install(FILES package.json package-lock.json DESTINATION ${PHYSBENCH_WORKER_SUBDIR}/web)
install(FILES capture.mjs DESTINATION ${CMAKE_INSTALL_DATADIR}/physbench)

if(PHYSBENCH_BUILD_TESTS)
  file(GLOB tests CONFIGURE_DEPENDS tests/*.test.js)
  foreach(test IN LISTS tests)
    get_filename_component(name "${test}" NAME_WE)
    add_test(NAME web_${name} COMMAND node "${test}")
    set_tests_properties(web_${name} PROPERTIES ENVIRONMENT "PHYSBENCH=${PHYSBENCH_BIN_DIR}/physbench")
  endforeach()
endif()
