// From physbench's shapes and joints to those of Box2D 3.1.
#pragma once

#include <box2d/box2d.h>

#include <cmath>

#include "common/single_precision.hpp"

namespace physbench::box2d3 {

/// Box2D's linear slop, m. It allows no shorter rod or segment.
constexpr double kShortest = 0.005;

inline b2Vec2 to_engine(Vec2 v) { return {narrow(v.x), narrow(v.y)}; }
inline Vec2 from_engine(b2Vec2 v) { return {v.x, v.y}; }

// Box2D's own conversions of angles are approximate.
inline b2Rot rotation_of(double angle) {
  return {narrow(std::cos(angle)), narrow(std::sin(angle))};
}
inline double angle_of(b2Rot rotation) {
  return std::atan2(double{rotation.s}, double{rotation.c});
}

/// `definition` has everything but the geometry, the material's values and the filter.
void add_shape(b2BodyId body, const Shape& shape, b2ShapeDef definition);
void add_joint(b2WorldId world, const Joint& joint, b2BodyId a, b2BodyId b);

/// Adds what add_joint changes in this world's joints.
void declare_joints(const World& world, Differences& differences);

}  // namespace physbench::box2d3
