// Shapes and their mass.
#pragma once

#include <vector>

#include "physbench/world.hpp"
#include "vec2.hpp"

namespace physbench {

Shape circle_shape(double radius);
/// Full width and height, centered on the origin.
Shape box_shape(double width, double height);
Shape capsule_shape(Vec2 from, Vec2 to, double radius);

double area(const Shape& shape);

/// Sets mass, inertia and center of mass from the body's shapes, at one density in kg/m².
void set_mass_from_shapes(Body& body, double density);

bool filters_collide(const Filter& a, const Filter& b);
double mix(Mixing rule, double a, double b);

/// A point of the body's frame, in the world.
inline Vec2 to_world(const BodyState& state, Vec2 local) {
  return state.position + rotated(local, state.angle);
}

}  // namespace physbench
