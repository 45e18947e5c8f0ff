// From physbench's shapes, joints and queries to those of Box2D 2.4.
#pragma once

// Not box2d/box2d.h, which an installed Box2D 3 may hide.
#include <box2d/b2_body.h>
#include <box2d/b2_fixture.h>
#include <box2d/b2_joint.h>
#include <box2d/b2_world.h>

#include <forward_list>

#include "adapters/common/links.hpp"
#include "adapters/common/pieces.hpp"
#include "adapters/common/single_precision.hpp"

namespace physbench::box2d {

inline b2Vec2 to_engine(Vec2 v) { return {narrow(v.x), narrow(v.y)}; }
inline Vec2 from_engine(b2Vec2 v) { return {v.x, v.y}; }

/// The user data of a fixture.
struct Part : Piece {
  float surface_speed = 0;
  /// A rounded shape is this many fixtures, which follow one another in their body's list.
  int sibling_count = 0;
  b2Fixture* first_sibling = nullptr;
};

inline const Part& part_of(b2Fixture* fixture) {
  return *reinterpret_cast<const Part*>(fixture->GetUserData().pointer);
}

/// Box2D takes the inertia about the origin, and subtracts m·c² from it in floats.
b2MassData mass_data(const Body& body);
/// Whether that subtraction leaves the inertia more than 1% off.
bool loses_inertia(const Body& body);

b2Filter filter_of(const Filter& filter);
/// Returns the user data of the new fixtures, which must outlive them.
std::forward_list<Part> add_shapes(b2Body& body, BodyId id, const std::vector<Shape>& shapes,
                                   float bounce_threshold);

struct JointParts {
  b2Joint* main = nullptr;
  b2Joint* spring = nullptr;  ///< Of a hinge, which has none of its own.
};

/// For a target joint, `a` is a static body. `links` has the joints that drive a gear.
JointParts add_joint(b2World& world, const Joint& joint, b2Body* a, b2Body* b,
                     const Links<JointParts>& links);
void set_motor(b2Joint& handle, JointKind kind, const JointMotor& motor);
void move_target(b2Joint& handle, Vec2 target);
/// Adds what add_joint changes in this world's joints, or declines them.
void declare_joints(const World& world, Differences& differences);

void answer_query(const b2World& world, const Query& query, std::vector<Hit>& hits);

}  // namespace physbench::box2d
