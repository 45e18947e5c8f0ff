#include "surroundings.hpp"

#include <algorithm>
#include <optional>

#include "scenarios/geometry/convex.hpp"
#include "scenarios/geometry/geometry.hpp"

namespace physbench {
namespace {

/// Gaps and overlaps under this share of the character's size count as touching. At 1 m it is wider
/// than any engine's skin and slop.
constexpr double kMargin = 0.05;

struct Edge {
  Vec2 a;
  Vec2 b;
};

Bounds box_of(const Body& body, const BodyState& state) {
  Bounds box{state.position.x, state.position.y, state.position.x, state.position.y};
  for (const Shape& shape : body.shapes) {
    if (!shape.sensor) box = including(box, shape, state);
  }
  return box;
}

std::vector<Edge> edges_around(const Moment& moment, BodyId character) {
  std::vector<Edge> edges;
  for (const BodyState& state : moment.frame) {
    if (state.id == character) continue;
    for (const Shape& shape : moment.bodies[state.id].body.shapes) {
      if (shape.sensor) continue;
      for_each_part(shape, [&](const Convex& part) {
        const std::vector<Vec2> points = boundary_of(part);
        for (std::size_t i = part.is_segment() ? 1 : 0; i < points.size(); ++i) {
          const Vec2 before = i == 0 ? points.back() : points[i - 1];
          // Only the top of a one-way shape is ever in the way.
          const Vec2 along = points[i] - before;
          if (shape.one_way &&
              std::abs(along.y) >= (part.is_segment() ? std::abs(along.x) : -along.x))
            continue;
          edges.push_back({to_world(state, before), to_world(state, points[i])});
        }
      });
    }
  }
  return edges;
}

/// The part of an edge between two values of one coordinate, if it is not square to that axis.
std::optional<Edge> clipped(Edge edge, double Vec2::*axis, double low, double high) {
  if (edge.a.*axis > edge.b.*axis) std::swap(edge.a, edge.b);
  const double from = edge.a.*axis;
  const double to = edge.b.*axis;
  if (to <= low || from >= high || from == to) return std::nullopt;
  const Vec2 rate = (edge.b - edge.a) / (to - from);
  return Edge{edge.a + rate * (std::max(from, low) - from),
              edge.a + rate * (std::min(to, high) - from)};
}

}  // namespace

Surroundings surroundings_of(const Moment& moment, BodyId character, double heading) {
  const Bounds box = box_of(moment.bodies[character].body, *find_body(moment.frame, character));
  const Vec2 middle{(box.left + box.right) / 2, (box.bottom + box.top) / 2};
  const Vec2 margin = Vec2{box.right - box.left, box.top - box.bottom} * kMargin;
  const double reach = box.right - middle.x + margin.x;

  Surroundings found;
  for (const Edge& edge : edges_around(moment, character)) {
    const Vec2 along = edge.b - edge.a;
    // Narrower than the box, so that a wall which it leans on is no floor.
    const double inset = margin.x / 2;
    if (const auto floor = clipped(edge, &Vec2::x, box.left + inset, box.right - inset)) {
      const double slope = along.y / along.x;
      const double height = std::max(floor->a.y, floor->b.y);
      const double gap = box.bottom - height - inset * std::min(std::abs(slope), 1.0);
      if (height < middle.y && gap < found.floor_gap) {
        found.floor_gap = gap;
        found.floor_slope = slope;
      }
    }
    if (std::abs(along.y) <= std::abs(along.x)) continue;
    if (const auto wall = clipped(edge, &Vec2::y, box.bottom + margin.y, box.top - margin.y)) {
      const double ahead =
          std::min((wall->a.x - middle.x) * heading, (wall->b.x - middle.x) * heading);
      // A wall that leans away meets the feet before it meets the ankles.
      found.wall_ahead = found.wall_ahead || (ahead > 0 && ahead < reach + margin.y);
    }
  }
  found.supported = found.floor_gap < margin.y;
  return found;
}

}  // namespace physbench
