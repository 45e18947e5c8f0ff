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

if(PHYSBENCH_BUILD_TESTS)
  add_test(NAME web_engines_match_direct_use COMMAND node "${CMAKE_CURRENT_SOURCE_DIR}/tests/direct.test.js")
  add_test(NAME web_engine_findings COMMAND node "${CMAKE_CURRENT_SOURCE_DIR}/tests/findings.test.js")
endif()
