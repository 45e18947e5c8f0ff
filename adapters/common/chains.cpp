#include "chains.hpp"

#include <algorithm>
#include <cstddef>

#include "scenarios/geometry/vec2.hpp"

namespace physbench {
namespace {

bool coincide(Vec2 a, Vec2 b) { return length(b - a) <= 3e-7 * std::max(1.0, length(a)); }

/// Where an edge is nearest to a point: 0 at its start and 1 at its end.
double nearest_share(const Edge& edge, Vec2 point) {
  const Vec2 along = edge.to - edge.from;
  return std::clamp(dot(point - edge.from, along) / dot(along, along), 0.0, 1.0);
}

Vec2 offset_from(const Edge& edge, Vec2 point) {
  return point - edge.from - nearest_share(edge, point) * (edge.to - edge.from);
}

Vec2 right_normal(Vec2 from, Vec2 to) { return perpendicular(from - to) / length(to - from); }

}  // namespace

std::vector<Edge> edges_of(const Shape& chain) {
  std::vector<Vec2> points = chain.vertices;
  points.erase(std::unique(points.begin(), points.end(), coincide), points.end());
  while (chain.loop && points.size() > 1 && coincide(points.front(), points.back())) {
    points.pop_back();
  }
  const std::size_t count = points.size();
  const bool loop = chain.loop && count > 2;
  std::vector<Edge> edges;
  for (std::size_t i = 0; i + (loop ? 0 : 1) < count; ++i) {
    const Vec2 from = points[i];
    const Vec2 to = points[(i + 1) % count];
    edges.push_back({loop || i > 0 ? points[(i + count - 1) % count] : to, from, to,
                     loop || i + 2 < count ? points[(i + 2) % count] : from});
  }
  return edges;
}

double side_of(const std::vector<Edge>& edges, std::size_t start, Vec2 point) {
  const std::size_t count = edges.size();
  const bool loop = edges.back().to == edges.front().from;
  const auto distance = [&](std::size_t i) { return length(offset_from(edges[i], point)); };
  std::size_t at = start;
  while ((loop || at + 1 < count) && distance((at + 1) % count) < distance(at)) {
    at = (at + 1) % count;
  }
  while ((loop || at > 0) && distance((at + count - 1) % count) < distance(at)) {
    at = (at + count - 1) % count;
  }
  // At a corner, both of its edges have a say.
  const Edge& edge = edges[at];
  const double share = nearest_share(edge, point);
  Vec2 normal = right_normal(edge.from, edge.to);
  if (share == 0 && edge.before != edge.to) normal += right_normal(edge.before, edge.from);
  if (share == 1 && edge.after != edge.from) normal += right_normal(edge.to, edge.after);
  return dot(offset_from(edge, point), normal);
}

Shape reversed(Shape chain) {
  std::reverse(chain.vertices.begin(), chain.vertices.end());
  return chain;
}

}  // namespace physbench
