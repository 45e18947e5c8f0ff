#include <chipmunk/chipmunk.h>

#include <cmath>

#include "direct.hpp"

namespace physbench {

/// The bodies must share one restitution, and the static ones have none. Square roots then turn
/// Chipmunk's products into the scene's rules, at no cost.
Frame run_directly(const World& scene, int steps) {
  cpSpace* space = cpSpaceNew();
  cpSpaceSetGravity(space, cpv(scene.gravity.x, scene.gravity.y));
  cpSpaceSetCollisionSlop(space, 0.005);
  if (scene.sleep) cpSpaceSetSleepTimeThreshold(space, 0.5);
  const double restitution = scene.bodies[0].shapes[0].restitution;
  const double root = std::sqrt(restitution);
  std::vector<cpBody*> bodies;
  std::vector<cpShape*> shapes;
  for (const Body& given : scene.bodies) {
    const bool dynamic = given.type == BodyType::Dynamic;
    cpBody* body =
        bodies.emplace_back(dynamic ? cpBodyNew(given.mass, given.inertia) : cpBodyNewStatic());
    cpBodySetPosition(body, cpv(given.position.x, given.position.y));
    cpBodySetVelocity(body, cpv(given.velocity.x, given.velocity.y));
    cpSpaceAddBody(space, body);

    const Shape& outline = given.shapes[0];
    cpShape* shape = shapes.emplace_back(
        outline.kind == ShapeKind::Circle
            ? cpCircleShapeNew(body, outline.radius, cpvzero)
            : cpBoxShapeNew(body, 2 * half_size(outline).x, 2 * half_size(outline).y, 0));
    cpShapeSetFriction(shape, std::sqrt(outline.friction));
    cpShapeSetElasticity(shape, dynamic || root == 0 ? root : restitution / root);
    cpSpaceAddShape(space, shape);
  }
  counted_steps(steps, [&] { cpSpaceStep(space, scene.dt); });
  Frame frame;
  for (const cpBody* body : bodies) {
    const cpVect at = cpBodyGetPosition(body);
    BodyState& state = frame.emplace_back(
        BodyState{static_cast<BodyId>(frame.size()), {at.x, at.y}, cpBodyGetAngle(body)});
    if (cpBodyIsSleeping(body)) continue;
    state.velocity = {cpBodyGetVelocity(body).x, cpBodyGetVelocity(body).y};
    state.angular_velocity = cpBodyGetAngularVelocity(body);
  }
  cpSpaceFree(space);
  for (cpShape* shape : shapes) cpShapeFree(shape);
  for (cpBody* body : bodies) cpBodyFree(body);
  return frame;
}

}  // namespace physbench
