# physbench_add_registry(<target> <name> <folder>)
# Writes <name>.inc with one line PHYSBENCH_ENTRY(stem) for each .cpp file in <folder> but
# registry.cpp, in name order. A metric, rule, report format or command is thereby registered
# by existing.
function(physbench_add_registry target name folder)
  file(GLOB files CONFIGURE_DEPENDS "${folder}/*.cpp")
  list(FILTER files EXCLUDE REGEX "/registry\\.cpp$")
  set(lines "")
  foreach(file IN LISTS files)
    cmake_path(GET file STEM stem)
    string(APPEND lines "PHYSBENCH_ENTRY(${stem})\n")
  endforeach()
  set(generated "${CMAKE_CURRENT_BINARY_DIR}/generated")
  file(CONFIGURE OUTPUT "${generated}/${name}.inc" CONTENT "${lines}")
  target_include_directories(${target} PRIVATE "${generated}")
endfunction()
