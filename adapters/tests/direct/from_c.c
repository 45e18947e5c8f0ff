// The header as a game in C sees it.
#include "physbench/capture_box2d3.h"

bool save_from_c(b2WorldId world, const char* path) {
  const physbench_capture_result saved =
      physbench_save_scene(world, path, &(physbench_capture_options){.seconds = 1});
  return saved.error[0] == '\0';
}
