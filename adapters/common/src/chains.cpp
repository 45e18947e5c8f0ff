#include "common/chains.hpp"

#include <algorithm>
#include <cstddef>

#include "scenarios/vec2.hpp"

namespace physbench {
namespace {

bool coincide(Vec2 a, Vec2 b) { return length(b - a) <= 3e-7 * std::max(1.0, length(a)); }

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

Shape reversed(Shape chain) {
  std::reverse(chain.vertices.begin(), chain.vertices.end());
  return chain;
}

}  // namespace physbench
