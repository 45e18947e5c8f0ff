#include <algorithm>
#include <utility>

#include "judges/overlap.hpp"
#include "overlap/box_tree.hpp"
#include "scenarios/geometry.hpp"

namespace physbench {

struct OverlapFinder::State {
  /// A convex part in the world. Its corners are among `points`.
  struct Part {
    BodyId body = 0;
    std::uint32_t first_point = 0;
    std::uint32_t point_count = 0;
    bool one_sided = false;
    double radius = 0;
  };

  void place(const Body& body, const BodyState& state, double margin);
  Convex convex(const Part& part) const {
    return {{&points[part.first_point], part.point_count}, part.radius, part.one_sided};
  }

  std::vector<std::pair<BodyId, BodyId>> exempt;  ///< Sorted; the lower id first.
  std::vector<Vec2> points;
  std::vector<Part> parts;
  std::vector<BoxTree::Volume> volumes;  ///< One for each part.
  BoxTree tree;
  std::size_t comparisons = 0;
};

void OverlapFinder::State::place(const Body& body, const BodyState& state, double margin) {
  for (const Shape& shape : body.shapes) {
    if (shape.sensor) continue;
    const bool turns = shape.kind != ShapeKind::Circle || shape.center != Vec2{};
    const Vec2 x_axis = turns ? rotated({1, 0}, state.angle) : Vec2{1, 0};
    for_each_part(shape, [&](const Convex& part) {
      parts.push_back({state.id, static_cast<std::uint32_t>(points.size()),
                       static_cast<std::uint32_t>(part.points.size()), part.one_sided,
                       part.radius});
      Box box;
      for (const Vec2 local : part.points) {
        points.push_back(state.position + local.x * x_axis + local.y * perpendicular(x_axis));
        box.grow(points.back(), part.radius + margin / 2);
      }
      volumes.push_back(
          {box, shape.filter, shape.filter.group > 0, body.type == BodyType::Dynamic});
    });
  }
}

OverlapFinder::OverlapFinder(const std::vector<Joint>& joints) : state_(std::make_unique<State>()) {
  for (const Joint& joint : joints) {
    if (!joint.collide) state_->exempt.emplace_back(std::minmax(joint.a, joint.b));
  }
  std::sort(state_->exempt.begin(), state_->exempt.end());
}

OverlapFinder::~OverlapFinder() = default;

void OverlapFinder::find(const Moment& moment, double margin,
                         const std::function<void(const Overlap&)>& visit) {
  State& s = *state_;
  s.points.clear();
  s.parts.clear();
  s.volumes.clear();
  for (const BodyState& state : moment.frame) s.place(moment.bodies[state.id].body, state, margin);
  s.tree.update(s.volumes);
  s.comparisons = s.tree.for_each_pair([&](std::uint32_t i, std::uint32_t j) {
    if (i > j) std::swap(i, j);
    const State::Part& a = s.parts[i];
    const State::Part& b = s.parts[j];
    if (a.body == b.body) return;
    const double depth = depth_between(s.convex(a), s.convex(b));
    if (depth > -margin && filters_collide(s.volumes[i].filter, s.volumes[j].filter) &&
        !std::binary_search(s.exempt.begin(), s.exempt.end(), std::pair(a.body, b.body))) {
      visit({a.body, b.body, depth});
    }
  });
}

std::size_t OverlapFinder::comparisons() const { return state_->comparisons; }

}  // namespace physbench
