// What an adapter keeps for each of an engine's shapes.
#pragma once

#include <cstddef>
#include <memory>
#include <vector>

#include "chains.hpp"

namespace physbench {

/// One of the engine's shapes. A chain or a rounded shape may take several.
struct Piece {
  BodyId body = 0;
  ShapeIndex shape = 0;
  bool one_way = false;
  bool twin = false;  ///< The back of an edge whose front is another piece.
  Vec2 centroid;      ///< In the body's frame.
  /// For an edge of a two-sided chain that bends: all the edges of its side, and its own index.
  std::shared_ptr<const std::vector<Edge>> side;
  std::size_t edge = 0;

  /// Whether its contacts need a look before they are solved.
  bool screened() const { return one_way || side; }
  /// Box2D has only one-sided chains, so a two-sided one is two of them back to back. An edge takes
  /// a shape whose centroid is before its line to be on its side, and would throw back a sled that
  /// noses over a crest on the other. This tells them apart, for a centroid in the chain's frame.
  bool faces(Vec2 other_centroid) const {
    return !side || side_of(*side, edge, other_centroid) >= 0;
  }
};

Piece piece_of(BodyId body, ShapeIndex index, const Shape& shape);

/// One of the one-sided chains that make up a chain.
struct ChainSide {
  std::shared_ptr<const std::vector<Edge>> edges;
  Piece piece;  ///< Of its first edge.
};

/// The chain itself, and its reverse if it is two-sided.
std::vector<ChainSide> sides_of(const Shape& chain, const Piece& whole);

}  // namespace physbench
