#include "pieces.hpp"

#include <algorithm>
#include <cmath>

#include "polygons.hpp"

namespace physbench {
namespace {

bool bends(const Edge& edge) {
  return std::abs(cross(edge.to - edge.from, edge.after - edge.to)) > 1e-12;
}

Vec2 centroid_of(const Shape& shape) {
  switch (shape.kind) {
    case ShapeKind::Circle:
      return shape.center;
    case ShapeKind::Polygon:
      return polygon_centroid(shape.vertices);
    case ShapeKind::Chain:
    case ShapeKind::Capsule:
      break;
  }
  return (shape.vertices.front() + shape.vertices.back()) / 2;
}

}  // namespace

Piece piece_of(BodyId body, ShapeIndex index, const Shape& shape) {
  return {.body = body, .shape = index, .one_way = shape.one_way, .centroid = centroid_of(shape)};
}

std::vector<ChainSide> sides_of(const Shape& chain, const Piece& whole) {
  const auto side_along = [&](const Shape& path, bool twin) {
    ChainSide side{std::make_shared<const std::vector<Edge>>(edges_of(path)), whole};
    side.piece.twin = twin;
    if (!chain.one_sided && std::ranges::any_of(*side.edges, bends)) side.piece.side = side.edges;
    return side;
  };
  if (chain.one_sided) return {side_along(chain, false)};
  return {side_along(chain, false), side_along(reversed(chain), true)};
}

}  // namespace physbench
