// Chains in the forms that engines take.
#pragma once

#include <cstddef>
#include <vector>

#include "physbench/world.hpp"

namespace physbench {

/// One edge of a chain, with the points on either side that let a body slide across the joins.
/// At a free end the chain folds back on itself: the neighbor is the edge's own other point.
struct Edge {
  Vec2 before;
  Vec2 from;
  Vec2 to;
  Vec2 after;
};

/// In order. A point that a 32-bit float cannot tell from the one before it is passed over.
std::vector<Edge> edges_of(const Shape& chain);

/// Positive if a point is to the right of a chain and negative if to its left, judged where the
/// chain comes nearest to it in the stretch around the edge `start`.
double side_of(const std::vector<Edge>& edges, std::size_t start, Vec2 point);

/// The same chain, walked from its end to its start.
Shape reversed(Shape chain);

}  // namespace physbench
