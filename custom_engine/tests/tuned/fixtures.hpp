// Short ways to set up small worlds.
#pragma once

#include <gtest/gtest.h>

#include <cmath>

#include "physbench/tuned.hpp"

namespace physbench::tuned {

inline constexpr double kDt = 1.0 / 60;
inline constexpr double kPi = 3.141592653589793;
inline const Settings kEarth{.gravity = {0, -10}, .sleep = false, .report_contacts = true};
inline const Settings kSpace{.gravity = {}, .sleep = false, .report_contacts = true};
inline const Settings kSleepy{.gravity = {0, -10}, .report_contacts = true};

inline void run(World& world, int steps) {
  for (int i = 0; i < steps; ++i) world.step(kDt);
}

inline ShapeDef smooth(ShapeDef shape, double restitution = 0) {
  shape.friction = 0;
  shape.restitution = restitution;
  return shape;
}

inline BodyId add(World& world, const ShapeDef& shape, Vec2 position, Vec2 velocity = {}) {
  return world.add_body({.position = position, .velocity = velocity, .shapes = {shape}});
}

inline BodyId add_static(World& world, const ShapeDef& shape, Vec2 position = {}) {
  return world.add_body({.type = BodyType::Static, .position = position, .shapes = {shape}});
}

/// Its top is at y = 0.
inline BodyId add_floor(World& world) { return add_static(world, {box(2000, 2)}, {0, -1}); }

inline double speed(const World& world, BodyId body) {
  return std::hypot(world.state(body).velocity.x, world.state(body).velocity.y);
}

inline int count_events(const World& world, ContactPhase phase) {
  int count = 0;
  for (const ContactEvent& event : world.contacts()) count += event.phase == phase ? 1 : 0;
  return count;
}

}  // namespace physbench::tuned
