#pragma once

#include <span>
#include <vector>

#include "physbench/world.hpp"

namespace physbench {

/// Indices into an outline, counterclockwise.
using Piece = std::vector<std::size_t>;

/// Splits a simple counterclockwise outline along diagonals, into convex pieces of at most
/// `most_corners`. Returns nothing if the outline is too tangled for that.
std::vector<Piece> split_along_diagonals(std::span<const Vec2> outline, std::size_t most_corners);

}  // namespace physbench
