#include "version.hpp"

#if PHYSBENCH_BOX2D_3_2

#include <stdexcept>

#include "adapters/common/settings.hpp"

namespace physbench::box2d3 {
namespace {

/// What b2CreateWorld sets, m.
constexpr double kShippedRecycleDistance = 0.05;

template <class Definition>
const Definition* joining(const Frames& frames, Definition& definition) {
  const double axis_angle = std::atan2(frames.axis.y, frames.axis.x);
  b2JointDef& base = definition.base;
  base.bodyIdA = frames.a;
  base.bodyIdB = frames.b;
  base.localFrameA = {to_engine(frames.anchor_a), rotation_of(axis_angle)};
  base.localFrameB = {to_engine(frames.anchor_b), rotation_of(axis_angle - frames.reference_angle)};
  base.collideConnected = frames.collide;
  return &definition;
}

void pre_solve(b2ShapeId a, b2ShapeId b, b2Manifold* manifold, void* screen) {
  const Screen::Meeting meeting{a, b, manifold->normal, depth_of(*manifold),
                                b2Body_GetPosition(b2Shape_GetBody(b))};
  if (!static_cast<Screen*>(screen)->admits(meeting)) manifold->pointCount = 0;
}

bool pre_continuous(b2ShapeId a, b2ShapeId b, b2Pos /*point*/, b2Vec2 normal, void* screen) {
  return static_cast<Screen*>(screen)->admits({a, b, normal});
}

}  // namespace

float& push_speed_of(b2WorldDef& world) { return world.contactSpeed; }

std::shared_ptr<void> use_threads(int count, b2WorldDef& world) {
  world.workerCount = count;
  return nullptr;
}

std::vector<SettingInfo> version_settings() {
  SettingInfo safety = number_setting(
      {"safety_factor", "A body is swept if a step moves it by this share of its thickness",
       "bodyDef.safetyFactor = {};"},
      b2DefaultBodyDef().safetyFactor, {0.1, 0.5});
  safety.min = 0.01;
  return {number_setting({"contact_recycling",
                          "Contact points are kept until shapes move this far, m; 0 is off",
                          "b2World_SetContactRecycleDistance(worldId, {});"},
                         kShippedRecycleDistance, {0, kShippedRecycleDistance}),
          safety};
}

void apply_version_settings(const Settings& settings, b2WorldId world) {
  b2World_SetContactRecycleDistance(world, narrow(number_of(settings, "contact_recycling")));
}

void apply_version_settings(const Settings& settings, bool screened, b2BodyDef& body) {
  body.safetyFactor = narrow(number_of(settings, "safety_factor"));
  // A recycled contact gets no callback.
  body.enableContactRecycling = !screened;
}

Vec2 center_of(b2BodyId body) { return from_engine(b2Body_GetWorldCenter(body)); }

/// The anchor is as of the step's start, and so is a static body's center.
Vec2 point_of(const b2ContactData& touch, const b2ManifoldPoint& point) {
  const b2BodyId a = b2Shape_GetBody(touch.shapeIdA);
  const b2BodyId b = b2Shape_GetBody(touch.shapeIdB);
  const bool from_b = b2Body_GetType(b) == b2_staticBody;
  const Vec2 center = center_of(from_b ? b : a);
  const Vec2 anchor = from_engine(from_b ? point.anchorB : point.anchorA);
  return {center.x + anchor.x, center.y + anchor.y};
}

void fetch_visitors(b2ShapeId sensor, std::vector<b2ShapeId>& visitors) {
  const int capacity = b2Shape_GetSensorCapacity(sensor);
  visitors.resize(static_cast<std::size_t>(capacity));
  b2Shape_GetSensorData(sensor, visitors.data(), capacity);
}

void set_screen(b2WorldId world, Screen& screen) {
  b2World_SetPreSolveCallback(world, pre_solve, pre_continuous, &screen);
}

b2JointId create_joint(b2WorldId world, const Frames& frames, b2DistanceJointDef definition) {
  return b2CreateDistanceJoint(world, joining(frames, definition));
}
b2JointId create_joint(b2WorldId world, const Frames& frames, b2PrismaticJointDef definition) {
  return b2CreatePrismaticJoint(world, joining(frames, definition));
}
b2JointId create_joint(b2WorldId world, const Frames& frames, b2RevoluteJointDef definition) {
  return b2CreateRevoluteJoint(world, joining(frames, definition));
}
b2JointId create_joint(b2WorldId world, const Frames& frames, b2WeldJointDef definition) {
  return b2CreateWeldJoint(world, joining(frames, definition));
}
b2JointId create_joint(b2WorldId world, const Frames& frames, b2WheelJointDef definition) {
  return b2CreateWheelJoint(world, joining(frames, definition));
}

b2JointId create_target(b2WorldId world, const Frames& frames, Softness spring, float max_force) {
  b2MotorJointDef definition = b2DefaultMotorJointDef();
  definition.linearHertz = spring.hertz;
  definition.linearDampingRatio = spring.damping_ratio;
  definition.maxSpringForce = max_force;
  return b2CreateMotorJoint(world, joining(frames, definition));
}

void move_target(b2JointId joint, Vec2 target) {
  b2Joint_SetLocalFrameA(joint, {to_engine(target), b2Rot_identity});
}

void cast_shape(b2WorldId world, Vec2 origin, b2ShapeProxy shape, Vec2 way, b2QueryFilter filter,
                b2CastResultFcn* report, void* context) {
  b2World_CastShape(world, to_position(origin), &shape, to_engine(way), filter, report, context);
}

void overlap_shape(b2WorldId world, Vec2 origin, b2ShapeProxy shape, b2QueryFilter filter,
                   b2OverlapResultFcn* report, void* context) {
  b2World_OverlapShape(world, to_position(origin), &shape, filter, report, context);
}

void overlap_bounds(b2WorldId world, Vec2 point, b2QueryFilter filter, b2OverlapResultFcn* report,
                    void* context) {
  b2World_OverlapAABB(world, to_position(point), {}, filter, report, context);
}

/// A slot's buffer is kept, so that most snapshots are written in one pass.
void save_world(b2WorldId world, std::vector<std::uint8_t>& image) {
  const auto write = [&] {
    return static_cast<std::size_t>(
        b2World_Snapshot(world, image.data(), static_cast<int>(image.size())));
  };
  const std::size_t needed = write();
  const bool fitted = needed <= image.size();
  image.resize(needed);
  if (!fitted) write();
}

void restore_world(b2WorldId world, const std::vector<std::uint8_t>& image) {
  if (!b2World_Restore(world, image.data(), static_cast<int>(image.size()))) {
    throw std::runtime_error("Box2D refused its own snapshot");
  }
}

}  // namespace physbench::box2d3

#endif
