#include "version.hpp"

#if !PHYSBENCH_BOX2D_3_2

#include <numbers>

#include "task_pool.hpp"

namespace physbench::box2d3 {
namespace {

float wrapped(double angle) { return narrow(std::remainder(angle, 2 * std::numbers::pi)); }

template <class Definition>
const Definition* joining(const Frames& frames, Definition& definition) {
  definition.bodyIdA = frames.a;
  definition.bodyIdB = frames.b;
  definition.localAnchorA = to_engine(frames.anchor_a);
  definition.localAnchorB = to_engine(frames.anchor_b);
  definition.collideConnected = frames.collide;
  if constexpr (requires { definition.localAxisA; }) definition.localAxisA = to_engine(frames.axis);
  if constexpr (requires { definition.referenceAngle; }) {
    definition.referenceAngle = wrapped(frames.reference_angle);
  }
  return &definition;
}

const b2ShapeProxy* moved(b2ShapeProxy& shape, Vec2 origin) {
  for (int i = 0; i < shape.count; ++i) shape.points[i] += to_engine(origin);
  return &shape;
}

/// Also called in the continuous pass, when b's body is already at the end of its step. Only the
/// manifold, whose anchors are still from the bodies' origins, tells where they meet.
bool pre_solve(b2ShapeId a, b2ShapeId b, b2Manifold* manifold, void* screen) {
  // The continuous pass may find no point, and so no normal.
  if (manifold->pointCount == 0) return true;
  const b2ManifoldPoint& first = manifold->points[0];
  return static_cast<Screen*>(screen)->admits(
      {a, b, manifold->normal, depth_of(*manifold), first.point - first.anchorB});
}

}  // namespace

float& push_speed_of(b2WorldDef& world) { return world.maxContactPushSpeed; }

std::shared_ptr<void> use_threads(int count, b2WorldDef& world) {
  if (count == 1) return nullptr;
  auto pool = std::make_shared<TaskPool>(count);
  world.workerCount = count;
  world.enqueueTask = TaskPool::enqueue;
  world.finishTask = TaskPool::finish;
  world.userTaskContext = pool.get();
  return pool;
}

std::vector<SettingInfo> version_settings() { return {}; }
void apply_version_settings(const Settings& /*settings*/, b2WorldId /*world*/) {}
void apply_version_settings(const Settings& /*settings*/, bool /*screened*/, b2BodyDef& /*body*/) {}

Vec2 center_of(b2BodyId body) { return from_engine(b2Body_GetWorldCenterOfMass(body)); }

Vec2 point_of(const b2ContactData& /*touch*/, const b2ManifoldPoint& point) {
  return from_engine(point.point);
}

void fetch_visitors(b2ShapeId sensor, std::vector<b2ShapeId>& visitors) {
  const int capacity = b2Shape_GetSensorCapacity(sensor);
  visitors.resize(static_cast<std::size_t>(capacity));
  b2Shape_GetSensorOverlaps(sensor, visitors.data(), capacity);
}

void set_screen(b2WorldId world, Screen& screen) {
  b2World_SetPreSolveCallback(world, pre_solve, &screen);
}

b2JointId create_joint(b2WorldId world, const Frames& frames, b2DistanceJointDef definition) {
  return b2CreateDistanceJoint(world, joining(frames, definition));
}
b2JointId create_joint(b2WorldId world, const Frames& frames, b2PrismaticJointDef definition) {
  return b2CreatePrismaticJoint(world, joining(frames, definition));
}
b2JointId create_joint(b2WorldId world, const Frames& frames, b2RevoluteJointDef definition) {
  // The spring alone leaves the reference angle out.
  definition.targetAngle = wrapped(definition.targetAngle + frames.reference_angle);
  return b2CreateRevoluteJoint(world, joining(frames, definition));
}
b2JointId create_joint(b2WorldId world, const Frames& frames, b2WeldJointDef definition) {
  return b2CreateWeldJoint(world, joining(frames, definition));
}
b2JointId create_joint(b2WorldId world, const Frames& frames, b2WheelJointDef definition) {
  return b2CreateWheelJoint(world, joining(frames, definition));
}

b2JointId create_target(b2WorldId world, const Frames& frames, Softness spring, float max_force) {
  b2MouseJointDef definition = b2DefaultMouseJointDef();
  definition.bodyIdA = frames.a;
  definition.bodyIdB = frames.b;
  // A mouse joint takes hold where its first target is.
  definition.target = b2Body_GetWorldPoint(frames.b, to_engine(frames.anchor_b));
  definition.hertz = spring.hertz;
  definition.dampingRatio = spring.damping_ratio;
  definition.maxForce = max_force;
  const b2JointId joint = b2CreateMouseJoint(world, &definition);
  move_target(joint, frames.anchor_a);
  return joint;
}

void move_target(b2JointId joint, Vec2 target) { b2MouseJoint_SetTarget(joint, to_engine(target)); }

void cast_shape(b2WorldId world, Vec2 origin, b2ShapeProxy shape, Vec2 way, b2QueryFilter filter,
                b2CastResultFcn* report, void* context) {
  b2World_CastShape(world, moved(shape, origin), to_engine(way), filter, report, context);
}

void overlap_shape(b2WorldId world, Vec2 origin, b2ShapeProxy shape, b2QueryFilter filter,
                   b2OverlapResultFcn* report, void* context) {
  b2World_OverlapShape(world, moved(shape, origin), filter, report, context);
}

void overlap_bounds(b2WorldId world, Vec2 point, b2QueryFilter filter, b2OverlapResultFcn* report,
                    void* context) {
  b2World_OverlapAABB(world, {to_engine(point), to_engine(point)}, filter, report, context);
}

void save_world(b2WorldId /*world*/, std::vector<std::uint8_t>& /*image*/) {
  throw Unsupported("Box2D 3.1 has no snapshots");
}

void restore_world(b2WorldId /*world*/, const std::vector<std::uint8_t>& /*image*/) {
  throw Unsupported("Box2D 3.1 has no snapshots");
}

}  // namespace physbench::box2d3

#endif
