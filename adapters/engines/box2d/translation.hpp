// From physbench's bodies, shapes and joints to those of Box2D 2.4.
#pragma once

// Not box2d/box2d.h, which an installed Box2D 3 may hide.
#include <box2d/b2_body.h>
#include <box2d/b2_world.h>

#include "common/single_precision.hpp"

namespace physbench::box2d {

inline b2Vec2 to_engine(Vec2 v) { return {narrow(v.x), narrow(v.y)}; }
inline Vec2 from_engine(b2Vec2 v) { return {v.x, v.y}; }
b2BodyType to_engine(BodyType type);

/// Box2D takes the inertia about the origin, and subtracts m·c² from it in floats.
b2MassData mass_data(const Body& body);
/// Whether that subtraction leaves the inertia more than 1% off.
bool loses_inertia(const Body& body);

void add_shape(b2Body& body, const Shape& shape, float bounce_threshold);
void add_joint(b2World& world, const Joint& joint, b2Body* a, b2Body* b);

}  // namespace physbench::box2d
