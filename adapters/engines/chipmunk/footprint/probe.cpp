// Balls fall to a floor. `physbench footprint` weighs this program.
#include <chipmunk/chipmunk.h>

int main(int balls, char**) {
  cpSpace* space = cpSpaceNew();
  cpSpaceSetGravity(space, {0, -9.8});
  cpBody* last = cpSpaceGetStaticBody(space);
  cpSpaceAddShape(space, cpBoxShapeNew(last, 20, 1, 0));
  for (int i = 0; i < balls; ++i) {
    last = cpSpaceAddBody(space, cpBodyNew(1, 1));
    cpBodySetPosition(last, {0, 2.0 + i});
    cpSpaceAddShape(space, cpCircleShapeNew(last, 0.25, cpvzero));
  }
  for (int i = 0; i < 600; ++i) cpSpaceStep(space, 1.0 / 60);
  const bool landed = cpBodyGetPosition(last).y < 1;
  cpSpaceFree(space);
  return landed ? 0 : 1;
}
