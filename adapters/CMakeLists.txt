if(PHYSBENCH_BUILD_PROGRAM)
  find_package(nlohmann_json 3.11 REQUIRED GLOBAL)
else()
  find_package(nlohmann_json 3.11 QUIET)
  if(NOT nlohmann_json_FOUND)
    message(STATUS "physbench::worker is skipped: it needs nlohmann-json 3.11 to build")
    return()
  endif()
endif()

# The worker's end of the protocol: serve(). Once built, it needs only the standard library.
physbench_add_library(physbench_worker wire serve OPTIMIZE 2
  PUBLIC $<BUILD_INTERFACE:physbench_world> PRIVATE $<BUILD_INTERFACE:nlohmann_json::nlohmann_json>)
# Its start-up code takes over the standard streams, so only a caller of serve() may link it.
set_source_files_properties(serve/serve.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
target_include_directories(physbench_worker PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>)
physbench_export(physbench_worker worker)
install(FILES include/physbench/engine.hpp DESTINATION ${CMAKE_INSTALL_INCLUDEDIR}/physbench)

if(NOT PHYSBENCH_BUILD_PROGRAM)
  return()
endif()

# Headers that save a running game's world as a scene. The game supplies the engine.
install(DIRECTORY include/physbench TYPE INCLUDE)

include(Engines)

add_executable(physbench_supervise supervise/main.cpp)
physbench_add_to_workers(physbench_supervise supervise)
target_include_directories(physbench_supervise PRIVATE include)
target_link_libraries(physbench_supervise PRIVATE physbench_world)

# The harness's end, and the registry.
physbench_add_library(physbench_adapters harness OPTIMIZE 2
  PUBLIC physbench_worker physbench_scenarios PRIVATE nlohmann_json::nlohmann_json)
target_include_directories(physbench_adapters PRIVATE "${CMAKE_CURRENT_BINARY_DIR}/generated")
target_compile_definitions(physbench_adapters PRIVATE
  WORKER_SUBDIR="${PHYSBENCH_WORKER_SUBDIR}" PHYSBENCH_VERSION="${PROJECT_VERSION}")
# Whatever links the library can start workers, and the library itself need not wait.
add_library(physbench_supervision INTERFACE)
add_dependencies(physbench_supervision physbench_supervise)
target_link_libraries(physbench_adapters INTERFACE physbench_supervision)

# What the native adapters share.
physbench_add_library(physbench_adapter_common common OPTIMIZE 2 PUBLIC physbench_worker physbench_scenarios)
physbench_add_library(physbench_conformance conformance OPTIMIZE 0 PUBLIC physbench_adapters)

add_subdirectory(engines)
add_subdirectory(transcript)
physbench_write_engine_registry("${CMAKE_CURRENT_BINARY_DIR}/generated/engines.inc")
if(PHYSBENCH_BUILD_TESTS)
  add_subdirectory(tests)
endif()
