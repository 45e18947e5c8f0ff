#include "probe.hpp"

#include <chipmunk/chipmunk.h>

int main(int, char** arguments) {
  using namespace physbench::probe;
  static cpSpace* const space = cpSpaceNew();
  cpSpaceSetGravity(space, {0, -9.8});
  cpBody* last = cpSpaceGetStaticBody(space);
  cpSpaceAddShape(space, cpBoxShapeNew(last, 20, 1, 0));
  for (int i = 0, count = body_count(arguments); i < count; ++i) {
    last = cpSpaceAddBody(space, cpBodyNew(1, 1));
    cpBodySetPosition(last, {x_of(i), y_of(i)});
    cpSpaceAddShape(space, cpCircleShapeNew(last, kRadius, cpvzero));
  }
  for (int i = 0; i < kSteps; ++i) cpSpaceStep(space, kDt);
  return wait_to_be_measured(cpBodyGetVelocity(last).y < 0);
}
