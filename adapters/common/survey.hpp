// Questions that an adapter asks about a world before it builds it.
#pragma once

#include <algorithm>

#include "physbench/engine.hpp"
#include "scenarios/geometry/vec2.hpp"

namespace physbench {

inline bool may_command(const World& world, CommandKind kind) {
  return std::find(world.commands.begin(), world.commands.end(), kind) != world.commands.end();
}

/// Whether `test` holds for any body, present or still to come.
template <class Test>
bool any_body(const World& world, Test test) {
  return std::any_of(world.bodies.begin(), world.bodies.end(), test) ||
         std::any_of(world.arrivals.begin(), world.arrivals.end(), test);
}

/// The first dynamic body that has shapes, present or still to come. Null if there is none.
inline const Body* first_dynamic(const World& world) {
  const Body* first = nullptr;
  any_body(world, [&first](const Body& body) {
    if (body.type == BodyType::Dynamic && !body.shapes.empty()) first = &body;
    return first != nullptr;
  });
  return first;
}

template <class Test>
bool any_shape(const Body& body, Test test) {
  return std::any_of(body.shapes.begin(), body.shapes.end(), test);
}

template <class Test>
bool any_shape(const World& world, Test test) {
  return any_body(world, [&test](const Body& body) { return any_shape(body, test); });
}

/// Whether `test` holds for any joint, present or still to come.
template <class Test>
bool any_joint(const World& world, Test test) {
  return std::any_of(world.joints.begin(), world.joints.end(), test) ||
         std::any_of(world.joint_arrivals.begin(), world.joint_arrivals.end(), test);
}

inline bool has_joint(const World& world, JointKind kind) {
  return any_joint(world, [kind](const Joint& joint) { return joint.kind == kind; });
}

/// Whether one of the world's joints is a sample of those to come, whose ids mean nothing.
inline bool is_arrival(const World& world, const Joint& joint) {
  return std::ranges::any_of(world.joint_arrivals,
                             [&](const Joint& other) { return &other == &joint; });
}

/// Whether a joint at this anchor could turn the body.
inline bool has_lever(const Body& body, Vec2 anchor) {
  return body.type == BodyType::Dynamic && !body.fixed_rotation &&
         length(anchor - body.center_of_mass) > 1e-6;
}

/// Whether the body is dynamic, or a command could make it so.
inline bool may_be_dynamic(const World& world, const Body& body) {
  return body.type == BodyType::Dynamic || (!body.wall && may_command(world, CommandKind::SetType));
}

inline bool is_rounded(const Shape& shape) {
  return shape.kind == ShapeKind::Capsule || shape.corner_radius > 0;
}

/// For an engine whose mouse joint damps the spin of the body that it drags.
void declare_dragged_spin(const World& world, Differences& differences);

/// For an engine that lengthens any rod or spring to `shortest` meters.
void declare_shortest_length(const World& world, double shortest, Differences& differences);

/// For an engine in which a joint wakes its bodies.
void declare_jointed_awake(const World& world, Differences& differences);

/// The velocity that a body of this type can have: none if it is static.
inline Vec2 allowed_velocity(BodyType type, Vec2 velocity) {
  return type == BodyType::Static ? Vec2{} : velocity;
}

/// Likewise for spin. Engines only stop torques from turning a body of fixed rotation.
inline double allowed_spin(BodyType type, bool fixed_rotation, double spin) {
  return type == BodyType::Static || (type == BodyType::Dynamic && fixed_rotation) ? 0 : spin;
}

/// The acceleration at a point, m/s²; none at the very center. Every engine gets it the same way:
/// as an impulse of mass × acceleration × dt before each call of its step. A force would be held
/// over the substeps within that call while the body moves on, which adds energy to an orbit.
inline Vec2 central_acceleration(const CentralForce& force, Vec2 position) {
  const Vec2 inward = force.center - position;
  const double distance = length(inward);
  const double cube = distance * distance * distance;
  return cube > 0 ? inward * (force.strength / cube) : Vec2{};
}

}  // namespace physbench
