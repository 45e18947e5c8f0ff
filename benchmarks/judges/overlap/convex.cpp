#include "convex.hpp"

#include "overlap_finder.hpp"

namespace physbench {

double penetration(const Shape& a, const BodyState& at_a, const Shape& b, const BodyState& at_b) {
  double deepest = -kInfinity;
  std::vector<Vec2> points_a;
  std::vector<Vec2> points_b;
  for_each_part(a, [&](const Convex& part_a) {
    const Convex first = placed(part_a, at_a, points_a);
    for_each_part(b, [&](const Convex& part_b) {
      if (part_a.is_segment() && part_b.is_segment()) return;
      deepest = std::max(deepest, depth_between(first, placed(part_b, at_b, points_b)));
    });
  });
  return deepest;
}

double penetration(const Body& a, const BodyState& at_a, const Body& b, const BodyState& at_b) {
  double deepest = -kInfinity;
  for (const Shape& first : a.shapes) {
    for (const Shape& second : b.shapes) {
      deepest = std::max(deepest, penetration(first, at_a, second, at_b));
    }
  }
  return deepest;
}

}  // namespace physbench
