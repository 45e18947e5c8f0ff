// Nothing passes through a solid static shape. A part has passed when its center goes in at one
// side and comes out at the opposite one, in one step or in many. To clip a corner is not to pass.
#include <map>
#include <set>
#include <tuple>

#include "benchmarks/judges/bodies.hpp"
#include "benchmarks/judges/judge.hpp"
#include "benchmarks/judges/overlap/convex.hpp"
#include "scenarios/geometry/geometry.hpp"

namespace physbench {
namespace {

constexpr double kOpposite = -0.5;    // The cosine between the two sides' normals.
constexpr double kSeam = 1e-3;        // m between static shapes that make one solid.
constexpr double kLeastDepth = 0.01;  // m: a smaller part may sink to its center by slop alone.
constexpr double kStraight = 0.98;    // The cosine between a path and a velocity that explains it.

/// The stretch of a path that lies inside a solid, in shares of the path: below 0 if it began
/// inside, and above 1 if it ended there.
struct Passage {
  double in = -kInfinity;
  double out = kInfinity;
  Vec2 entry;  ///< Outward normals.
  Vec2 exit;
  BodyId solid = 0;
};

std::optional<Passage> through_circle(Vec2 from, Vec2 way, Vec2 center, double radius) {
  const Vec2 offset = from - center;
  const double along = dot(offset, way);
  const double room = along * along - dot(way, way) * (dot(offset, offset) - radius * radius);
  if (room <= 0) return std::nullopt;
  const double in = (-along - std::sqrt(room)) / dot(way, way);
  const double out = (-along + std::sqrt(room)) / dot(way, way);
  return Passage{in, out, (offset + in * way) / radius, (offset + out * way) / radius};
}

std::optional<Passage> through_segment(Vec2 from, Vec2 way, Vec2 a, Vec2 b) {
  const double slant = cross(way, b - a);
  if (slant == 0) return std::nullopt;
  const double on_segment = cross(a - from, way) / slant;
  if (on_segment < 0 || on_segment > 1) return std::nullopt;
  const double at = cross(a - from, b - a) / slant;
  const Vec2 normal = (slant > 0 ? 1 : -1) / length(b - a) * perpendicular(b - a);
  return Passage{at, at, normal, -normal};
}

std::optional<Passage> through_polygon(Vec2 from, Vec2 way, std::span<const Vec2> corners) {
  Passage passage;
  Vec2 last = corners.back();
  for (const Vec2 corner : corners) {
    const Vec2 normal = -perpendicular(corner - last);
    const double outside = dot(from - corner, normal);
    const double rate = dot(way, normal);
    last = corner;
    if (rate == 0 && outside > 0) return std::nullopt;
    if (rate < 0 && -outside / rate > passage.in)
      passage.in = -outside / rate, passage.entry = normal;
    if (rate > 0 && -outside / rate < passage.out)
      passage.out = -outside / rate, passage.exit = normal;
  }
  if (passage.in > passage.out) return std::nullopt;
  passage.entry = passage.entry / length(passage.entry);
  passage.exit = passage.exit / length(passage.exit);
  return passage;
}

// A capsule or a rounded polygon counts by its core.
std::optional<Passage> through(Vec2 from, Vec2 way, const Convex& solid) {
  const std::span<const Vec2> points = solid.points;
  const auto passage = points.size() == 1   ? through_circle(from, way, points[0], solid.radius)
                       : points.size() == 2 ? through_segment(from, way, points[0], points[1])
                                            : through_polygon(from, way, points);
  return passage && passage->out > 0 && passage->in <= 1 ? passage : std::nullopt;
}

Vec2 middle_of(const Convex& part) {
  Vec2 sum;
  for (const Vec2 point : part.points) sum += point;
  return sum / static_cast<double>(part.points.size());
}

class SolidJudge : public Judge {
 public:
  SolidJudge(const Scene& /*scene*/, const Evidence& evidence) : evidence_(evidence) {}

  void observe(const Moment& moment, FrameMarks& /*marks*/) override {
    crossings_.clear();
    Pairs above;
    for (const Overlap& pair : evidence_.near()) {
      if (evidence_.is_dynamic(pair.a) && evidence_.is_dynamic(pair.b)) continue;
      if (pair.one_way && !comes_from_above(moment, pair, above)) continue;
      if (evidence_[pair.a].type == BodyType::Static) {
        add_crossing(pair.b, pair.part_b, pair.a, pair.part_a, pair.depth);
      } else if (evidence_[pair.b].type == BodyType::Static) {
        add_crossing(pair.a, pair.part_a, pair.b, pair.part_b, pair.depth);
      }
    }
    above_ = std::move(above);
    std::sort(crossings_.begin(), crossings_.end(), [](const Crossing& a, const Crossing& b) {
      return std::tie(a.part, a.passage.in) < std::tie(b.part, b.passage.in);
    });
    std::map<PartName, Passage> inside;
    for (std::size_t i = 0; i < crossings_.size();) {
      Crossing whole = crossings_[i];
      Passage& passage = whole.passage;
      const double seam = kSeam / length(whole.way);
      for (++i; i < crossings_.size() && crossings_[i].part == whole.part &&
                crossings_[i].passage.in <= passage.out + seam;
           ++i) {
        const Passage& next = crossings_[i].passage;
        if (next.out > passage.out) passage.out = next.out, passage.exit = next.exit;
      }
      conclude_crossing(whole, inside, moment.step);
    }
    // A part that lies still inside has no crossing, and keeps its way in.
    for (const auto& [part, passage] : inside_) {
      const Trace& trace = evidence_[part.first];
      if (trace.center == trace.launch_center && !trace.placed) inside.emplace(part, passage);
    }
    inside_ = std::move(inside);
  }

  Measurements conclude(const Moment& /*last*/) override { return {{"passed_through", count_}}; }

 private:
  /// A body, and where the part's center is on it, to the millimeter.
  using PartName = std::pair<BodyId, std::pair<long, long>>;
  struct Crossing {
    PartName part;
    Vec2 way;
    Passage passage;
  };

  /// A dynamic body, and where a one-way part's center is, to the millimeter.
  using Pairs = std::set<PartName>;

  // Whether the whole body has been above the one-way part, and has not been below it since. If so,
  // it is noted for the next step.
  bool comes_from_above(const Moment& moment, const Overlap& pair, Pairs& above) const {
    const bool a_is_solid = !evidence_[pair.a].is_dynamic();
    const Trace& solid = evidence_[a_is_solid ? pair.a : pair.b];
    const Trace& trace = evidence_[a_is_solid ? pair.b : pair.a];
    if (solid.type != BodyType::Static) return false;
    const Convex part = evidence_.finder().part(a_is_solid ? pair.part_a : pair.part_b);
    const Vec2 up = rotated({0, 1}, solid.now.angle);
    const Vec2 middle = middle_of(part);
    const PartName name{trace.now.id, {std::lround(middle.x * 1e3), std::lround(middle.y * 1e3)}};
    const double feet = -support(moment.bodies[trace.now.id].body, trace.launch, -up);
    if (feet < support(part, up) && (trace.placed || !above_.contains(name))) return false;
    if (dot(trace.center, up) > -support(part, -up)) above.insert(name);
    return dot(trace.center - trace.launch_center, up) < 0;
  }

  void add_crossing(BodyId id, std::uint32_t part_index, BodyId solid_id, std::uint32_t solid_index,
                    double depth) {
    const Trace& trace = evidence_[id];
    if (trace.given_overlap > 0 || evidence_[solid_id].placed) return;
    const Convex part = evidence_.finder().part(part_index);
    const double turn = trace.now.angle - trace.launch.angle;
    const double travel = length(trace.center - trace.launch_center) + std::abs(turn) * trace.reach;
    const double half_width = width_of(part) / 2;
    // Most contacts are shallow and slow, and the center was never near.
    if (travel == 0 || (depth > -kInfinity && depth + travel < half_width / 2)) return;

    const Vec2 to = middle_of(part);
    const Vec2 local = rotated(to - trace.now.position, -trace.now.angle);
    const Vec2 from = to_world(trace.launch, local);
    const Convex solid = evidence_.finder().part(solid_index);
    auto passage = to == from ? std::nullopt : through(from, to - from, solid);
    if (!passage) return;
    if (solid.one_sided) {
      // It must have come from clear of the solid side: what rose from behind may fall back.
      const Vec2 edge = solid.points[1] - solid.points[0];
      if (cross(from - solid.points[0], edge) / length(edge) < half_width / 2) return;
    }
    if (half_width < kLeastDepth && (1 - passage->in) * length(to - from) < kLeastDepth &&
        solid.is_segment()) {
      return;
    }
    passage->solid = solid_id;
    const PartName name{id, {std::lround(local.x * 1e3), std::lround(local.y * 1e3)}};
    crossings_.push_back({name, to - from, *passage});
  }

  // A long path that neither velocity explains was bent by a bounce, and may have gone around.
  bool went_straight(const Trace& trace, Vec2 way) const {
    const auto along = [&](Vec2 v) { return dot(v, way) > kStraight * length(v) * length(way); };
    return length(way) < 2 * trace.reach || along(trace.launch.velocity) ||
           along(trace.now.velocity) || trace.pace() == 0;
  }

  void conclude_crossing(Crossing crossing, std::map<PartName, Passage>& inside, int step) {
    Passage& passage = crossing.passage;
    const BodyId id = crossing.part.first;
    if (passage.in <= 0) {
      const auto earlier = inside_.find(crossing.part);
      if (earlier == inside_.end() || evidence_[id].placed) return;
      passage.entry = earlier->second.entry;
      passage.solid = earlier->second.solid;
    }
    if (passage.out > 1) {
      inside[crossing.part] = passage;
    } else if (dot(passage.entry, passage.exit) < kOpposite &&
               (passage.in <= 0 || went_straight(evidence_[id], crossing.way)) &&
               passed_.insert(id).second) {
      if (count_.value == 0) count_ = {0, step, id, passage.solid};
      ++count_.value;
    }
  }

  const Evidence& evidence_;
  std::vector<Crossing> crossings_;
  std::map<PartName, Passage> inside_;
  Pairs above_;
  std::set<BodyId> passed_;
  Measurement count_;
};

}  // namespace

JudgeKind solid_judge() {
  return {.metrics = {{"passed_through", "bodies through a solid", "",
                       "Bodies that went in at one side of a static shape and out at the other."}},
          .seat = seat<SolidJudge>};
}

}  // namespace physbench
