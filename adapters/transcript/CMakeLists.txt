# A transcriber is an engine's adapter built a second time, with a header in front of it that
# writes down every call that changes the engine. `physbench export` makes programs of those.
physbench_add_library(physbench_transcript . OPTIMIZE 0 PRIVATE fmt::fmt)
add_custom_target(physbench_transcribers)

# Writes a line MACRO(name) for each first group of `pattern` in the headers, but for those that
# match `except`. So a call or a field that an adapter starts to use is covered with no edit here.
function(list_names file macro headers pattern except)
  set(names "")
  foreach(header IN LISTS headers)
    file(READ "${header}" text)
    # A CMake list would split at these, or fail to.
    string(REPLACE ";" "@" text "${text}")
    string(REGEX REPLACE "\\[[^]\n]*\\]|//[^\n]*" "" text "${text}")
    string(REGEX REPLACE "[][]" "" text "${text}")
    string(REGEX MATCHALL "${pattern}" matches "${text}")
    list(FILTER matches EXCLUDE REGEX "${except}")
    list(TRANSFORM matches REPLACE "${pattern}" "\\1")
    list(APPEND names ${matches})
  endforeach()
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${headers})
  list(REMOVE_DUPLICATES names)
  list(TRANSFORM names REPLACE "(.+)" "${macro}\n")
  list(JOIN names "" lines)
  file(CONFIGURE OUTPUT "${file}" CONTENT "@lines@" @ONLY)
endfunction()

# `headers` declare the structs that the engine takes. Sets `generated` to the folder for lists.
function(add_transcriber name header headers)
  set(target transcriber_${name})
  get_target_property(sources worker_${name} SOURCES)
  add_executable(${target} ${sources})
  physbench_set_defaults(${target})
  physbench_optimize(${target} 0)
  set_target_properties(${target} PROPERTIES OUTPUT_NAME ${name}.transcriber
    RUNTIME_OUTPUT_DIRECTORY "${PHYSBENCH_WORKER_DIR}")
  physbench_install_program(${target} ${PHYSBENCH_WORKER_SUBDIR})
  add_dependencies(physbench_transcribers ${target})
  get_target_property(libraries worker_${name} LINK_LIBRARIES)
  target_link_libraries(${target} PRIVATE physbench_transcript ${libraries})
  target_compile_definitions(${target} PRIVATE "$<TARGET_PROPERTY:worker_${name},COMPILE_DEFINITIONS>")
  target_compile_options(${target} PRIVATE "SHELL:-include adapters/transcript/${header}")
  set(generated "${CMAKE_CURRENT_BINARY_DIR}/${name}")
  target_include_directories(${target} PRIVATE "${generated}")
  list_names("${generated}/fields.inc" "FIELD(\\1)" "${headers}"
    "\n[ \t]+[A-Za-z][A-Za-z0-9_:<>,* ]*[ *]([A-Za-z_][A-Za-z0-9_]*)( = [^@\n]*|{[^@\n]*})?@"
    "^\n[ \t]+(return|using|friend|typedef) | (userData|userMaterialId|tag)[ @]")
  set(generated "${generated}" PARENT_SCOPE)
endfunction()

if(TARGET worker_box2d)
  set(folder "${Box2D2_INCLUDE_DIR}/box2d")
  file(GLOB headers "${folder}/b2_*joint.h")
  list(APPEND headers "${folder}/b2_body.h" "${folder}/b2_fixture.h" "${folder}/b2_contact.h"
    "${folder}/b2_world.h")
  add_transcriber(box2d box2d.hpp "${headers}")
  list_names("${generated}/calls.inc" "#define \\1(...) METHOD(\\1)(__VA_ARGS__)" "${headers}"
    "\n\t[A-Za-z0-9]+\\*? ((Set|Apply|Create|Destroy|Clear|Enable|Reset|Refilter|Step)[A-Za-z]*) ?\\("
    "CreateFixture|SetContactListener| (Create|Destroy)\\(")
endif()

foreach(pair IN ITEMS "box2d3;Box2D3" "box2d3-next;Box2D3Next")
  list(POP_FRONT pair name package)
  if(TARGET worker_${name})
    get_target_property(folder ${package}::${package} INTERFACE_INCLUDE_DIRECTORIES)
    string(APPEND folder /box2d)
    add_transcriber(${name} box2d3.hpp
      "${folder}/types.h;${folder}/collision.h;${folder}/math_functions.h;${folder}/id.h")
    list_names("${generated}/calls.inc" "CALL(\\1)" "${folder}/box2d.h"
      "\nB2_API [A-Za-z0-9_* ]*[ *](b2[A-Za-z0-9_]+)\\("
      "_(Get|Is|Are|Compute|Cast|RayCast|Overlap|Test|Collide|Snapshot|Restore|SetUserData)")
    list_names("${generated}/defaults.inc" "DEFAULT(\\1)" "${folder}/types.h"
      "b2Default([A-Za-z]+Def)\\( ?void" "^$")
  endif()
endforeach()

if(TARGET worker_chipmunk)
  set(folder "${Chipmunk_INCLUDE_DIR}/chipmunk")
  add_transcriber(chipmunk chipmunk.hpp "${folder}/cpShape.h")
  file(GLOB headers "${folder}/cp*.h")
  list(FILTER headers EXCLUDE REGEX "cp(Hasty|March|Polyline|Robust|Spatial)[A-Za-z]*\\.h")
  list_names("${generated}/calls.inc" "CALL(\\1)" "${headers}"
    "\nCP_EXPORT [A-Za-z0-9_* ]*[ *](cp[A-Za-z0-9]+)\\("
    "Get|Is[A-Z]|Query|Each|Total|ToWorld|ToLocal|Init|Alloc|Destroy|ShapeUpdate|UserData")
endif()

add_transcriber(tuned tuned.hpp "${PROJECT_SOURCE_DIR}/custom_engine/include/physbench/tuned.hpp")
