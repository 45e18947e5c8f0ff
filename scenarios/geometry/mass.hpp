#pragma once

#include <span>

#include "physbench/world.hpp"

namespace physbench {

/// Sets mass, inertia and center of mass, with one density in kg/m² for each of the body's shapes.
/// Returns false, and sets 1 kg and 1 kg·m² at the origin, if the shapes weigh nothing.
bool set_mass_from_densities(Body& body, std::span<const double> densities);

/// Positive for a counterclockwise outline.
double signed_area(std::span<const Vec2> outline);

}  // namespace physbench
