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
file(GLOB worker_sources CONFIGURE_DEPENDS src/wire/*.cpp src/serve/*.cpp)
add_library(physbench_worker STATIC ${worker_sources})
# Its start-up code takes over the standard streams, so only a caller of serve() may link it.
set_source_files_properties(src/serve/serve.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
physbench_set_defaults(physbench_worker)
physbench_optimize(physbench_worker 2)
target_include_directories(physbench_worker
  PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include> PRIVATE src)
target_link_libraries(physbench_worker
  PUBLIC $<BUILD_INTERFACE:physbench_world> PRIVATE $<BUILD_INTERFACE:nlohmann_json::nlohmann_json>)
physbench_export(physbench_worker worker)
install(DIRECTORY include/physbench TYPE INCLUDE)

if(NOT PHYSBENCH_BUILD_PROGRAM)
  return()
endif()

include(Engines.cmake)

add_executable(physbench_supervise src/supervise/main.cpp)
physbench_add_to_workers(physbench_supervise supervise)
target_include_directories(physbench_supervise PRIVATE include src)
target_link_libraries(physbench_supervise PRIVATE physbench_world)

# The harness's end, and the registry.
file(GLOB harness_sources CONFIGURE_DEPENDS src/harness/*.cpp)
add_library(physbench_adapters STATIC ${harness_sources})
physbench_set_defaults(physbench_adapters)
physbench_optimize(physbench_adapters 2)
target_include_directories(physbench_adapters PRIVATE src "${CMAKE_CURRENT_BINARY_DIR}/generated")
target_compile_definitions(physbench_adapters PRIVATE
  WORKER_SUBDIR="${PHYSBENCH_WORKER_SUBDIR}" PHYSBENCH_VERSION="${PROJECT_VERSION}")
target_link_libraries(physbench_adapters
  PUBLIC physbench_worker physbench_scenarios PRIVATE nlohmann_json::nlohmann_json)
# Whatever links the library can start workers, and the library itself need not wait.
add_library(physbench_supervision INTERFACE)
add_dependencies(physbench_supervision physbench_supervise)
target_link_libraries(physbench_adapters INTERFACE physbench_supervision)

physbench_add_subdirectories()
physbench_write_engine_registry("${CMAKE_CURRENT_BINARY_DIR}/generated/engines.inc")
