// Ray casts, shape casts and overlaps. Each shape is tested in its own body's frame.
#include <tuple>

#include "editing.hpp"

namespace physbench::tuned {

using namespace detail;

namespace {

/// Where a ray enters a shape. With a time above 1, it does not.
struct Entry {
  float time = 2;
  Vec normal;
};

/// Measured from the closest approach, which keeps its precision however far away the ray starts.
Entry enter_circle(Vec start, Vec travel, float radius) {
  const float travel2 = dot(travel, travel);
  const float closest = -dot(start, travel) / travel2;
  const Vec nearest = start + closest * travel;
  const float inside = radius * radius - dot(nearest, nearest);
  if (inside < 0) return {};
  const float half = std::sqrt(inside / travel2);
  if (closest < half) return {};
  return {closest - half, (1 / radius) * (nearest - half * travel)};
}

/// Clips the ray by each face (Cyrus and Beck, 1978).
Entry enter_polygon(const Hull& hull, Vec start, Vec travel) {
  float enters = -1, leaves = 1;
  int face = 0;
  for (int i = 0; i < hull.count; ++i) {
    const float height = dot(hull.normal(i), start - hull.vertex(i));
    const float descent = -dot(hull.normal(i), travel);
    if (descent == 0 && height > 0) return {};
    const float time = height / descent;
    const bool later = descent > 0 && time > enters;
    face = later ? i : face;
    enters = later ? time : enters;
    leaves = descent < 0 ? std::min(leaves, time) : leaves;
  }
  return enters >= 0 && enters <= leaves ? Entry{enters, hull.normal(face)} : Entry{};
}

/// One face, moved out by the radius. Neighbors judge the vertex between them alike, so no ray
/// slips through a chain.
Entry enter_face(const Hull& hull, int i, Vec start, Vec travel) {
  const Vec normal = hull.normal(i);
  const Vec origin = start - hull.radius * normal;
  const Vec from = hull.vertex(i) - origin, to = hull.vertex((i + 1) % hull.count) - origin;
  const float descent = -dot(normal, travel);
  const float height = -dot(normal, from);
  if (descent <= 0 || height < 0 || cross(travel, from) < 0 || cross(travel, to) > 0) return {};
  return {height / descent, normal};
}

Entry enter(const Hull& hull, Vec start, Vec travel, float precision) {
  if (hull.count == 1) return enter_circle(start - hull.vertex(0), travel, hull.radius);
  if (hull.form == Form::Convex && hull.radius == 0) return enter_polygon(hull, start, travel);
  Entry first;
  const auto consider = [&](const Entry& entry) {
    first = entry.time < first.time ? entry : first;
  };
  for (int i = 0; i < (hull.form == Form::OneSidedSegment ? 1 : hull.count); ++i) {
    consider(enter_face(hull, i, start, travel));
    if (hull.radius > 0) consider(enter_circle(start - hull.vertex(i), travel, hull.radius));
  }
  if (first.time > 1 || hull.radius == 0) return first;
  // From inside, it can meet the circle at a corner. Only a start near the shape can be inside.
  if (taxicab(start - hull.center) > 2 * (taxicab(bounds(hull, {}).high - bounds(hull, {}).low))) {
    return first;
  }
  return collide_alone(hull, point_at(start), {}, precision).separation < 0 ? Entry{} : first;
}

/// What all queries share: the way, the filter, and the walk through both trees.
class Search {
 public:
  Search(const State& state, Vec2 from, Vec2 to, const QueryFilter& filter)
      : state_(state),
        filter_(filter),
        from_(from),
        to_(to),
        travel_(between(from, to)),
        ignored_(lives(state.bodies, filter.ignore) ? filter.ignore.index : kNone),
        precision_(0.02F * static_cast<float>(state.settings.slop)) {
    require(usable(from) && usable(to), "a query's point is not finite, or beyond 1e12");
  }

  /// Calls test(shape) for those near a box, relative to the start, on its way. It may lower
  /// `limit`.
  template <class Test>
  void run(const Box& box, Test test) {
    const auto visit = [&](Index index) {
      const Shape& shape = state_.shapes[index];
      if ((shape.filter.category & filter_.mask) != 0 &&
          (shape.filter.mask & filter_.category) != 0 && shape.body != ignored_ &&
          (!shape.sensor || filter_.sensors)) {
        test(index);
      }
      return limit;
    };
    // Grown by what rounding the way to floats may lose.
    const Box start = grown(placed(box, from_), 2.4e-7F * taxicab(travel_));
    const BoxTree::Sweep sweep{0.5F * (start.low + start.high), 0.5F * (start.high - start.low),
                               travel_};
    auto context = visit;
    for (const BoxTree* tree : {&state_.static_tree, &state_.moving_tree}) {
      tree->cast(
          sweep, limit,
          [](void* own, Index index) { return (*static_cast<decltype(context)*>(own))(index); },
          &context);
    }
  }

  /// The query's frame, and its way, as a shape's body sees them.
  Placement start_for(Index shape) const {
    const Index body = state_.shapes[shape].body;
    const Rotation frame = state_.poses[body].rotation;
    return {{frame.cos, -frame.sin}, unrotate(frame, between(state_.bodies[body].center, from_))};
  }
  Vec travel_for(const Placement& start) const { return rotate(start.rotation, travel_); }

  Entry ray_into(Index shape) const {
    const Placement start = start_for(shape);
    return enter(state_.hull_of(shape), start.offset, travel_for(start), precision_);
  }

  QueryHit hit_on(Index shape) const {
    const Index body = state_.shapes[shape].body;
    return {state_.body_id(body), state_.shape_id(shape), state_.bodies[body].tag,
            state_.shapes[shape].tag};
  }
  QueryHit hit_on(Index shape, const Entry& entry) const {
    QueryHit hit = hit_on(shape);
    hit.fraction = entry.time;
    hit.point = {from_.x + entry.time * (to_.x - from_.x),
                 from_.y + entry.time * (to_.y - from_.y)};
    hit.normal = Vec2{} + rotate(state_.poses[hit.body.index].rotation, entry.normal);
    return hit;
  }

  /// Of two at one distance, the shape with the lower index wins, whatever the tree's order.
  bool improves(Index shape, float time) {
    if (!(time < limit || (time == limit && shape < best))) return false;
    limit = time;
    best = shape;
    return true;
  }
  void require_way() const { require(dot(travel_, travel_) > 1e-24F, "a cast has no length"); }
  float precision() const { return precision_; }

  float limit = 1;
  Index best = kNone;

 private:
  const State& state_;
  const QueryFilter& filter_;
  Vec2 from_, to_;
  Vec travel_;
  Index ignored_;
  float precision_;  ///< In place of the slop.
};

void sort_from(std::vector<QueryHit>& hits, std::size_t first) {
  const auto key = [](const QueryHit& hit) {
    return std::tie(hit.fraction, hit.shape.index, hit.normal.x, hit.normal.y);
  };
  std::sort(hits.begin() + static_cast<std::ptrdiff_t>(first), hits.end(),
            [&](const QueryHit& a, const QueryHit& b) { return key(a) < key(b); });
}

void overlap_hull(const State& state, const Hull& probe, Vec2 at, std::vector<QueryHit>& hits,
                  const QueryFilter& filter) {
  Search search(state, at, at, filter);
  const std::size_t first = hits.size();
  search.run(bounds(probe, {}), [&](Index shape) {
    const Hull& hull = state.hull_of(shape);
    if (probe.count == 1 && hull.form != Form::Convex) return;
    if (collide_alone(hull, probe, search.start_for(shape), search.precision()).separation <= 0) {
      hits.push_back(search.hit_on(shape));
    }
  });
  sort_from(hits, first);
}

}  // namespace

std::optional<QueryHit> World::cast_ray(Vec2 from, Vec2 to, const QueryFilter& filter) const {
  Search search(*simulation_, from, to, filter);
  search.require_way();
  Entry first;
  search.run({{}, {}}, [&](Index shape) {
    const Entry entry = search.ray_into(shape);
    if (search.improves(shape, entry.time)) first = entry;
  });
  if (search.best == kNone) return std::nullopt;
  return search.hit_on(search.best, first);
}

void World::cast_ray_all(Vec2 from, Vec2 to, std::vector<QueryHit>& hits,
                         const QueryFilter& filter) const {
  Search search(*simulation_, from, to, filter);
  search.require_way();
  const std::size_t first = hits.size();
  search.run({{}, {}}, [&](Index shape) {
    const Entry entry = search.ray_into(shape);
    if (entry.time <= 1) hits.push_back(search.hit_on(shape, entry));
  });
  sort_from(hits, first);
}

std::optional<QueryHit> World::cast_shape(std::span<const Vec2> points, double radius, Vec2 from,
                                          Vec2 to, const QueryFilter& filter) const {
  const State& state = *simulation_;
  check_convex(points, radius);
  require(radius > 0 || points.size() > 2, "a cast shape needs an area");
  const Hull probe = make_hull(points, radius);
  Search search(state, from, to, filter);
  search.require_way();
  Manifold first;
  search.run(bounds(probe, {}), [&](Index shape) {
    const Hull& hull = state.hull_of(shape);
    const Placement start = search.start_for(shape);
    const Vec travel = search.travel_for(start);
    if (hull.form == Form::OneSidedSegment &&
        dot(hull.normal(0), start(probe.center) - hull.vertex(0)) < 0) {
      return;
    }
    Manifold manifold = collide_alone(hull, probe, start, search.precision());
    if (manifold.separation <= 0) return;
    // Floats resolve less far from where the cast starts.
    const float precision = search.precision() + 1e-5F * taxicab(start.offset);
    const float time = advance(hull, probe, start, travel, 0, precision, manifold, collide_alone);
    const bool hits = reached(manifold, 0, precision) && dot(manifold.normal, travel) < 0;
    if (hits && search.improves(shape, time)) first = manifold;
  });
  if (search.best == kNone) return std::nullopt;
  QueryHit hit = search.hit_on(search.best, {search.limit, first.normal});
  hit.point = state.bodies[hit.body.index].center +
              rotate(state.poses[hit.body.index].rotation, first.points[first.deepest()]);
  return hit;
}

void World::overlap_point(Vec2 point, std::vector<QueryHit>& hits,
                          const QueryFilter& filter) const {
  overlap_hull(*simulation_, point_at({}), point, hits, filter);
}

void World::overlap_box(Vec2 low, Vec2 high, std::vector<QueryHit>& hits,
                        const QueryFilter& filter) const {
  require(usable(low) && usable(high) && high.x > low.x && high.y > low.y,
          "a box needs finite corners, and a positive width and height");
  const double x = (high.x - low.x) / 2, y = (high.y - low.y) / 2;
  const Vec2 corners[] = {{-x, -y}, {x, -y}, {x, y}, {-x, y}};
  overlap_hull(*simulation_, make_hull(corners, 0), {low.x + x, low.y + y}, hits, filter);
}

}  // namespace physbench::tuned
