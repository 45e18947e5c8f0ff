// From any outline to polygons that every engine takes.
#pragma once

#include <stdexcept>
#include <vector>

#include "physbench/world.hpp"

namespace physbench {

using Outline = std::vector<Vec2>;

/// Holds the cause alone; the caller knows the place.
class ShapeError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// Whether two vertices stay apart in an engine, even as 32-bit floats.
bool far_enough(Vec2 a, Vec2 b);

/// Splits a simple polygon, in either direction, into convex counterclockwise parts of 3 to 8
/// corners. A sliver that the cuts leave, too thin for an engine, is dropped. Throws ShapeError if
/// the outline is degenerate or crosses itself.
std::vector<Outline> convex_parts(Outline outline);

}  // namespace physbench
