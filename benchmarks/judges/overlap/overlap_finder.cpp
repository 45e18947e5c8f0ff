#include <algorithm>
#include <utility>

#include "box_tree.hpp"
#include "overlap_finder.hpp"
#include "scenarios/geometry/geometry.hpp"

namespace physbench {
namespace {

constexpr double kFatShare = 0.1;  // Of a part's size, added on each side.
constexpr double kStepsAhead = 3;
// A packed pile has about 4 pairs a part, and bodies on one spot have pairs without end.
constexpr std::size_t kPairsPerPart = 48;
constexpr std::size_t kSparePairs = 20000;

bool changes_parts(const Command& command) {
  return command.kind == CommandKind::SetType || command.kind == CommandKind::SetShapes ||
         command.kind == CommandKind::SetFilter;
}

}  // namespace

// Each part has a fat box, and the pairs whose fat boxes meet are kept from frame to frame. Only a
// part that leaves its fat box looks for new ones. Static parts have a tree of their own.
struct OverlapFinder::State {
  /// A convex part in the world. Its corners are among `points`.
  struct Part {
    Box box;  ///< With its path and half the margin.
    double radius = 0;
    double travel = 0;
    BodyId body = 0;
    std::uint32_t first_point = 0;
    std::uint32_t moved_at = 0;  ///< The last frame in which it did.
    std::uint16_t point_count = 0;
    bool one_sided = false;
    bool one_way = false;
    bool strayed = false;  ///< It has a new fat box, and its pairs are to be found again.
  };
  struct Placed {
    BodyId id = 0;
    std::uint32_t first_part = 0;
    std::uint32_t end_part = 0;
    Vec2 position;
    double angle = 0;
    bool still = false;  ///< It had no path when it was last placed.
  };
  struct Layer {
    std::vector<const BodyState*> living;
    std::vector<Placed> bodies;
    BoxTree tree;
    bool strayed = false;

    bool is_current() const {
      return std::equal(living.begin(), living.end(), bodies.begin(), bodies.end(),
                        [](const BodyState* a, const Placed& b) { return a->id == b.id; });
    }
  };
  struct Candidate {
    std::uint32_t a = 0;
    std::uint32_t b = 0;
    double depth = kInfinity;  ///< Until it is worked out.
  };

  Convex convex(const Part& part) const {
    return {{&points[part.first_point], part.point_count}, part.radius, part.one_sided};
  }
  double depth_of(const Part& a, const Part& b) const {
    if (a.point_count > 1 || b.point_count > 1) return depth_between(convex(a), convex(b));
    return a.radius + b.radius - length(points[a.first_point] - points[b.first_point]);
  }
  bool take_stock(const Moment& moment);
  void add_parts(Layer& layer, const Moment& moment);
  bool update_exemptions(const Moment& moment);
  void place(Layer& layer, const Moment& moment, double margin, std::span<const Path> paths);
  bool fatten(std::uint32_t index, Vec2 ahead);
  void find_candidates(bool afresh);

  Layer scenery;
  Layer movers;
  std::uint32_t first_mover = 0;  ///< The scenery's parts come first.
  std::vector<Vec2> points;
  std::vector<Vec2> local_points;  ///< The same, in their bodies' frames.
  std::vector<char> is_static;     ///< By id.
  std::vector<Part> parts;
  std::vector<BoxTree::Volume> fat;               ///< One for each part.
  std::vector<std::pair<BodyId, BodyId>> exempt;  ///< Sorted; the lower id first.
  std::pair<std::size_t, std::size_t> joint_counts;
  std::vector<Candidate> candidates;
  std::vector<Overlap> found;
  std::uint32_t frame = 0;
  std::size_t comparisons = 0;
  bool crowded = false;
};

/// Returns whether the parts were numbered anew.
bool OverlapFinder::State::take_stock(const Moment& moment) {
  const bool remade = std::ranges::any_of(moment.commands, changes_parts);
  if (remade) is_static.clear();
  while (is_static.size() < moment.bodies.size())
    is_static.push_back(moment.bodies[is_static.size()].body.type == BodyType::Static ? 1 : 0);
  scenery.living.clear();
  movers.living.clear();
  for (const BodyState& state : moment.frame)
    (is_static[state.id] != 0 ? scenery : movers).living.push_back(&state);
  const bool all = remade || !scenery.is_current();
  if (!all && movers.is_current()) return false;
  if (all) first_mover = 0;
  if (first_mover < parts.size()) points.resize(parts[first_mover].first_point);
  local_points.resize(points.size());
  parts.resize(first_mover);
  fat.resize(first_mover);
  if (all) add_parts(scenery, moment);
  first_mover = static_cast<std::uint32_t>(parts.size());
  add_parts(movers, moment);
  return true;
}

void OverlapFinder::State::add_parts(Layer& layer, const Moment& moment) {
  layer.bodies.clear();
  layer.strayed = true;
  for (const BodyState* state : layer.living) {
    const Body& body = moment.bodies[state->id].body;
    layer.bodies.push_back({state->id, static_cast<std::uint32_t>(parts.size())});
    for (const Shape& shape : body.shapes) {
      if (shape.sensor) continue;
      for_each_part(shape, [&](const Convex& part) {
        parts.push_back({.radius = part.radius,
                         .body = state->id,
                         .first_point = static_cast<std::uint32_t>(points.size()),
                         .point_count = static_cast<std::uint16_t>(part.points.size()),
                         .one_sided = part.one_sided,
                         .one_way = shape.one_way});
        points.resize(points.size() + part.points.size());
        local_points.insert(local_points.end(), part.points.begin(), part.points.end());
        fat.push_back({{}, shape.filter, shape.filter.group > 0, body.type == BodyType::Dynamic});
      });
    }
    layer.bodies.back().end_part = static_cast<std::uint32_t>(parts.size());
  }
}

/// Returns whether they changed.
bool OverlapFinder::State::update_exemptions(const Moment& moment) {
  if (std::exchange(joint_counts, count_joints(moment)) == joint_counts) return false;
  exempt.clear();
  for (const LabeledJoint& each : moment.joints) {
    const Joint& joint = each.joint;
    if (each.alive && !joint.collide) exempt.emplace_back(std::minmax(joint.a, joint.b));
  }
  std::sort(exempt.begin(), exempt.end());
  return true;
}

void OverlapFinder::State::place(Layer& layer, const Moment& moment, double margin,
                                 std::span<const Path> paths) {
  for (std::size_t i = 0; i < layer.bodies.size(); ++i) {
    const BodyState& state = *layer.living[i];
    Placed& placed = layer.bodies[i];
    const Path path = paths.empty() ? Path{} : paths[state.id];
    const bool moved = placed.position != state.position || placed.angle != state.angle;
    if (!moved && placed.still && path.length == 0) continue;
    std::optional<Vec2> x_axis;
    for (std::uint32_t index = placed.first_part; index < placed.end_part; ++index) {
      Part& part = parts[index];
      Box box;
      for (std::uint32_t k = part.first_point; k < part.first_point + part.point_count; ++k) {
        const Vec2 corner = local_points[k];
        Vec2 point = state.position;
        if (corner != Vec2{}) {
          if (!x_axis) x_axis = rotated({1, 0}, state.angle);
          point = point + corner.x * *x_axis + corner.y * perpendicular(*x_axis);
        }
        box.grow(points[k] = point, part.radius + margin / 2);
      }
      part.box = {box.low + path.low, box.high + path.high};
      part.travel = path.length;
      part.moved_at = frame;
      layer.strayed |= fatten(index, kStepsAhead * moment.dt * state.velocity);
    }
    placed.position = state.position;
    placed.angle = state.angle;
    placed.still = path.length == 0;
  }
}

/// Gives the part a new fat box, and returns true, unless the old one still suits it.
bool OverlapFinder::State::fatten(std::uint32_t index, Vec2 ahead) {
  const Box& box = parts[index].box;
  Box& outer = fat[index].box;
  if (outer.holds(box) && outer.half_perimeter() <= 2 * box.half_perimeter()) return false;
  const Vec2 size = box.high - box.low;
  const double pad = index < first_mover ? 0 : kFatShare * std::min(size.x, size.y);
  outer = {box.low - Vec2{pad, pad}, box.high + Vec2{pad, pad}};
  const double most = box.half_perimeter() / 2;
  ahead = ahead * std::min(1.0, most / (std::abs(ahead.x) + std::abs(ahead.y) + 1e-30));
  outer.grow({outer.low + ahead, outer.high + ahead});
  return parts[index].strayed = true;
}

void OverlapFinder::State::find_candidates(bool afresh) {
  const std::span<const BoxTree::Volume> all(fat);
  afresh |= scenery.strayed || crowded;
  if (scenery.strayed) scenery.tree.update(all.first(first_mover));
  if (movers.strayed) movers.tree.update(all.subspan(first_mover));
  comparisons = 0;
  crowded = false;
  if (!afresh && !movers.strayed) return;
  if (std::exchange(scenery.strayed, false)) {
    for (std::uint32_t i = 0; i < first_mover; ++i) parts[i].strayed = false;
  }
  movers.strayed = false;
  std::erase_if(candidates, [&](const Candidate& pair) {
    return afresh || parts[pair.a].strayed || parts[pair.b].strayed;
  });
  // Pairs that turn out to be exempt are work too.
  std::size_t budget = kPairsPerPart * parts.size() + kSparePairs - candidates.size();
  for (std::uint32_t i = first_mover; i < parts.size(); ++i) {
    if (!std::exchange(parts[i].strayed, false) && !afresh) continue;
    const auto consider = [&](std::uint32_t j) {
      // A later part that looks for its own pairs will find this one.
      if (j == i || (j > i && (afresh || parts[j].strayed))) return;
      crowded |= budget == 0;
      if (crowded) return;
      --budget;
      const std::pair<BodyId, BodyId> bodies = std::minmax(parts[i].body, parts[j].body);
      if (bodies.first == bodies.second || !filters_collide(fat[i].filter, fat[j].filter) ||
          std::binary_search(exempt.begin(), exempt.end(), bodies)) {
        return;
      }
      candidates.push_back(parts[i].body == bodies.first ? Candidate{i, j} : Candidate{j, i});
    };
    if (crowded) continue;
    comparisons += scenery.tree.query(fat[i], consider);
    comparisons += movers.tree.query(fat[i], [&](std::uint32_t j) { consider(first_mover + j); });
  }
}

OverlapFinder::OverlapFinder() : state_(std::make_unique<State>()) {}

OverlapFinder::~OverlapFinder() = default;

const std::vector<Overlap>& OverlapFinder::find(const Moment& moment, double margin,
                                                std::span<const Path> paths) {
  State& s = *state_;
  ++s.frame;
  const bool renumbered = s.take_stock(moment);
  s.place(s.scenery, moment, margin, {});
  s.place(s.movers, moment, margin, paths);
  s.find_candidates(s.update_exemptions(moment) || renumbered);

  s.found.clear();
  for (State::Candidate& pair : s.candidates) {
    const State::Part& a = s.parts[pair.a];
    const State::Part& b = s.parts[pair.b];
    if (a.moved_at == s.frame || b.moved_at == s.frame) pair.depth = kInfinity;
    if (!a.box.meets(b.box)) continue;
    if (pair.depth == kInfinity) pair.depth = s.depth_of(a, b);
    const double travel = a.travel + b.travel;
    // What is behind a one-sided chain may have come through it.
    if (pair.depth > -margin - travel || (pair.depth == -kInfinity && travel > 0)) {
      s.found.push_back({a.body, b.body, pair.depth, pair.a, pair.b, a.one_way || b.one_way});
    }
  }
  return s.found;
}

Convex OverlapFinder::part(std::uint32_t index) const {
  return state_->convex(state_->parts[index]);
}

bool OverlapFinder::crowded() const { return state_->crowded; }

std::size_t OverlapFinder::comparisons() const { return state_->comparisons; }

std::pair<std::size_t, std::size_t> count_joints(const Moment& moment) {
  return {moment.joints.size(),
          std::count_if(moment.joints.begin(), moment.joints.end(),
                        [](const LabeledJoint& joint) { return joint.alive; })};
}

}  // namespace physbench
