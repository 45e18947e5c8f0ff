// What Box2D 3.1 and 3.2 do differently. version_3_1.cpp and version_3_2.cpp each define all of it.
#pragma once

#include <box2d/box2d.h>

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <memory>
#include <optional>
#include <vector>

#include "adapters/common/single_precision.hpp"

namespace physbench::box2d3 {

/// Only 3.2 has snapshots, and a true total of each contact's impulse.
constexpr bool kIs32 = PHYSBENCH_BOX2D_3_2;

/// A point of the world: in doubles if 3.2 was built with BOX2D_DOUBLE_PRECISION.
using Position = decltype(b2BodyDef::position);
using MaterialId = decltype(b2SurfaceMaterial::userMaterialId);
constexpr bool kPositionsInDoubles = sizeof(Position::x) == sizeof(double);

inline b2Vec2 to_engine(Vec2 v) { return {narrow(v.x), narrow(v.y)}; }
inline Position to_position(Vec2 v) {
  using Real = decltype(Position::x);
  if constexpr (kPositionsInDoubles) return {static_cast<Real>(v.x), static_cast<Real>(v.y)};
  return {narrow(v.x), narrow(v.y)};
}
/// Of a b2Vec2 or a Position.
template <class Point>
Vec2 from_engine(Point v) {
  return {v.x, v.y};
}

// Box2D's own conversions of angles are approximate.
inline b2Rot rotation_of(double angle) {
  return {narrow(std::cos(angle)), narrow(std::sin(angle))};
}
inline double angle_of(b2Rot rotation) {
  return std::atan2(double{rotation.s}, double{rotation.c});
}

/// The cap on the speed at which contacts undo an overlap, and its name in b2WorldDef.
float& push_speed_of(b2WorldDef& world);
constexpr const char* kPushSpeedName = kIs32 ? "contactSpeed" : "maxContactPushSpeed";

/// Returns what must outlive the world.
std::shared_ptr<void> use_threads(int count, b2WorldDef& world);

std::vector<SettingInfo> version_settings();
void apply_version_settings(const Settings& settings, b2WorldId world);
/// `screened` is for a body that needs a pre-solve callback in every step.
void apply_version_settings(const Settings& settings, bool screened, b2BodyDef& body);

Vec2 center_of(b2BodyId body);
Vec2 point_of(const b2ContactData& touch, const b2ManifoldPoint& point);
void fetch_visitors(b2ShapeId sensor, std::vector<b2ShapeId>& visitors);

inline double depth_of(const b2Manifold& manifold) {
  return -std::min(manifold.points[0].separation,
                   manifold.points[manifold.pointCount - 1].separation);
}

/// Decides whether two shapes that are about to collide do.
class Screen {
 public:
  struct Meeting {
    b2ShapeId a;
    b2ShapeId b;
    b2Vec2 normal;     ///< From a to b.
    double depth = 0;  ///< Of their overlap, m.
    /// Where b's body is as they meet; unknown in the continuous pass of 3.2.
    std::optional<Position> origin_b;
  };
  virtual bool admits(const Meeting& meeting) = 0;

 protected:
  ~Screen() = default;
};
void set_screen(b2WorldId world, Screen& screen);

/// Where a joint holds its two bodies.
struct Frames {
  b2BodyId a;
  b2BodyId b;
  Vec2 anchor_a;
  Vec2 anchor_b;
  Vec2 axis{1, 0};  ///< In a's frame.
  double reference_angle = 0;
  bool collide = false;
};
b2JointId create_joint(b2WorldId world, const Frames& frames, b2DistanceJointDef definition);
b2JointId create_joint(b2WorldId world, const Frames& frames, b2PrismaticJointDef definition);
b2JointId create_joint(b2WorldId world, const Frames& frames, b2RevoluteJointDef definition);
b2JointId create_joint(b2WorldId world, const Frames& frames, b2WeldJointDef definition);
b2JointId create_joint(b2WorldId world, const Frames& frames, b2WheelJointDef definition);

/// A spring as Box2D takes it.
struct Softness {
  float hertz = 0;
  float damping_ratio = 0;
};
/// Drags b's anchor to `anchor_a`. Body a is static, at the origin.
b2JointId create_target(b2WorldId world, const Frames& frames, Softness spring, float max_force);
void move_target(b2JointId joint, Vec2 target);

// Queries of a shape that is given relative to `origin`.
void cast_shape(b2WorldId world, Vec2 origin, b2ShapeProxy shape, Vec2 way, b2QueryFilter filter,
                b2CastResultFcn* report, void* context);
void overlap_shape(b2WorldId world, Vec2 origin, b2ShapeProxy shape, b2QueryFilter filter,
                   b2OverlapResultFcn* report, void* context);
/// Reports the shapes whose boxes hold the point.
void overlap_bounds(b2WorldId world, Vec2 point, b2QueryFilter filter, b2OverlapResultFcn* report,
                    void* context);

void save_world(b2WorldId world, std::vector<std::uint8_t>& image);
void restore_world(b2WorldId world, const std::vector<std::uint8_t>& image);

}  // namespace physbench::box2d3
