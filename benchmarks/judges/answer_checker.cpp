#include "answer_checker.hpp"

#include <algorithm>
#include <tuple>

#include "benchmarks/judges/overlap/cast.hpp"
#include "scenarios/geometry/geometry.hpp"

namespace physbench {
namespace {

// A normal is followed out for this many tolerances, and may fall short by one. That is 8° on a
// long face, and more on a small shape.
constexpr double kNormalReach = 100;

bool is_cast(QueryKind kind) {
  switch (kind) {
    case QueryKind::Ray:
    case QueryKind::RayAll:
    case QueryKind::ShapeCast:
      return true;
    case QueryKind::PointOverlap:
    case QueryKind::BoxOverlap:
      break;
  }
  return false;
}

Box box_around(const Convex& part) {
  Box box;
  for (const Vec2 point : part.points) box.grow(point, part.radius);
  return box;
}

// Negative inside.
double distance_to(const Convex& part, Vec2 point) { return -depth_between({{&point, 1}}, part); }

bool is_outward_normal(const Convex& part, const Hit& hit, double tolerance) {
  const double reach = kNormalReach * tolerance;
  const double gained =
      distance_to(part, hit.point + reach * hit.normal) - distance_to(part, hit.point);
  return std::abs(length(hit.normal) - 1) < 0.01 &&
         gained >= reach * length(hit.normal) - tolerance;
}

}  // namespace

void AnswerChecker::update(const Moment& moment) {
  points_.clear();
  parts_.clear();
  volumes_.clear();
  std::vector<Vec2> corners;
  for (const BodyState& state : moment.frame) {
    const std::vector<Shape>& shapes = moment.bodies[state.id].body.shapes;
    for (ShapeIndex index = 0; index < shapes.size(); ++index) {
      if (shapes[index].sensor) continue;
      for_each_part(shapes[index], [&](const Convex& part) {
        volumes_.push_back({box_around(placed(part, state, corners)), shapes[index].filter});
        parts_.push_back({state.id, index, static_cast<std::uint32_t>(points_.size()),
                          static_cast<std::uint32_t>(corners.size()), part.radius, part.one_sided});
        points_.insert(points_.end(), corners.begin(), corners.end());
      });
    }
  }
  tree_.update(volumes_);
}

CheckedAnswer AnswerChecker::check(const Answer& answer) {
  return is_cast(answer.query.kind) ? check_cast(answer) : CheckedAnswer{check_overlap(answer)};
}

Convex AnswerChecker::convex(std::uint32_t index) const {
  const Part& part = parts_[index];
  return {{&points_[part.first_point], part.point_count}, part.radius};
}

Convex AnswerChecker::probe_at(const Query& query, double share) {
  const Vec2 at = query.from + share * (query.to - query.from);
  if (query.kind == QueryKind::BoxOverlap) {
    probe_ = {query.from, {query.to.x, query.from.y}, query.to, {query.from.x, query.to.y}};
  } else if (query.kind == QueryKind::ShapeCast) {
    probe_ = query.points;
    for (Vec2& point : probe_) point += at;
  } else {
    probe_ = {at};
  }
  return {probe_, query.radius};
}

// Finds what comes within `margin` of a box that moves along `way`.
void AnswerChecker::find_near(const Query& query, const Box& box, Vec2 way, double margin) {
  const Vec2 center = (box.low + box.high) / 2;
  const Vec2 half = box.high - center + Vec2{margin, margin};
  Box swept{center - half, center + half};
  swept.grow({swept.low + way, swept.high + way});
  const auto meets = [&](const BoxTree::Volume& volume) {
    if (!swept.meets(volume.box)) return false;
    const Vec2 middle = (volume.box.low + volume.box.high) / 2;
    const Vec2 both = volume.box.high - middle + half;
    return std::abs(cross(way, middle - center)) <=
               std::abs(way.x) * both.y + std::abs(way.y) * both.x &&
           (volume.filter.category & query.mask) != 0 && (query.category & volume.filter.mask) != 0;
  };
  near_.clear();
  tree_.search(meets, [&](std::uint32_t part) {
    if (parts_[part].body != query.ignore) near_.push_back(part);
  });
  std::ranges::sort(near_);
}

AnswerChecker::Parts AnswerChecker::near_parts_of(const Hit& hit) const {
  const std::pair shape(hit.body, hit.shape);
  const auto shape_of = [&](std::uint32_t part) {
    return std::pair(parts_[part].body, parts_[part].shape);
  };
  return {std::ranges::lower_bound(near_, shape, {}, shape_of),
          std::ranges::upper_bound(near_, shape, {}, shape_of)};
}

template <typename Visit>
void AnswerChecker::for_each_near_shape(Visit visit) const {
  for (std::size_t i = 0; i < near_.size();) {
    const Part& first = parts_[near_[i]];
    const Parts parts = near_parts_of({first.body, first.shape});
    visit(first, parts);
    i += parts.size();
  }
}

std::optional<AnswerFault> AnswerChecker::check_overlap(const Answer& answer) {
  const Convex probe = probe_at(answer.query, 0);
  find_near(answer.query, box_around(probe), {}, answer.tolerance);
  const auto depth_in = [&](Parts parts) {
    double deepest = -kInfinity;
    for (const std::uint32_t part : parts)
      deepest = std::max(deepest, depth_between(probe, convex(part)));
    return deepest;
  };
  std::vector<std::pair<BodyId, ShapeIndex>> listed;
  for (const Hit& hit : answer.hits) {
    if (depth_in(near_parts_of(hit)) < -answer.tolerance) {
      return AnswerFault{"found a shape that is not there, or that it must not see", hit.body};
    }
    listed.emplace_back(hit.body, hit.shape);
  }
  std::ranges::sort(listed);
  std::optional<AnswerFault> fault;
  for_each_near_shape([&](const Part& first, Parts parts) {
    if (!fault && !std::ranges::binary_search(listed, std::pair(first.body, first.shape)) &&
        depth_in(parts) > answer.tolerance) {
      fault = {"missed a shape", first.body};
    }
  });
  return fault;
}

// The share of its way by which a cast must have met a shape; endless if it may miss it.
double AnswerChecker::latest_touch(const Answer& answer, Parts parts) {
  const Vec2 way = answer.query.to - answer.query.from;
  const Convex probe = probe_at(answer.query, 0);
  const double margin = answer.tolerance / length(way);
  double latest = 0;
  for (const double side : {0.0, -margin, margin}) {
    double first = kInfinity;
    for (const std::uint32_t index : parts) {
      const Convex part = convex(index);
      if (side == 0 && depth_between(probe, part) > -answer.tolerance) return kInfinity;
      const auto is_behind_it = [&](Vec2 point) {
        return cross(part.points[1] - part.points[0], point - part.points[0]) > 0;
      };
      if (parts_[index].one_sided && std::ranges::any_of(probe.points, is_behind_it)) continue;
      first = std::min(first, first_touch(probe, side * perpendicular(way), way, part));
    }
    latest = std::max(latest, first);
    if (latest > 1) return kInfinity;
  }
  return latest + margin;
}

std::string_view AnswerChecker::fault_of_hit(const Answer& answer, const Hit& hit, double& error) {
  const double tolerance = answer.tolerance;
  const Vec2 way = answer.query.to - answer.query.from;
  std::string_view fault = "hit a shape that is not on its way, or that it must not see";
  if (!(hit.fraction >= 0 && hit.fraction <= 1 + tolerance / length(way))) return fault;
  double nearest = kInfinity;
  bool right = false;
  // A chain is hit rightly if any of its segments is.
  for (const std::uint32_t index : near_parts_of(hit)) {
    const Convex part = convex(index);
    const double start_depth = depth_between(probe_at(answer.query, 0), part);
    const Convex probe = probe_at(answer.query, hit.fraction);
    const double gap = std::abs(depth_between(probe, part));
    const bool was_nearer = nearest <= gap;
    nearest = std::min(nearest, gap);
    if (start_depth > tolerance) {
      if (!was_nearer) fault = "hit the shape that it starts in";
    } else if (gap > tolerance) {
      if (!was_nearer) fault = "stopped away from the surface that it names";
    } else if (start_depth > -tolerance) {  // NOLINT(bugprone-branch-clone): the order matters.
      right = true;  // It starts on the surface, where no normal need be known.
    } else if (!(std::abs(distance_to(part, hit.point)) <= tolerance &&
                 distance_to(probe, hit.point) <= 2 * tolerance)) {
      fault = "gave a wrong point";
    } else if (!(dot(hit.normal, way) <= length(way) / 2) ||
               (!is_outward_normal(part, hit, tolerance) &&
                latest_touch(answer, {&index, 1}) <= 1)) {
      // Where it might as well have missed, any normal will do that does not point along its way.
      fault = "gave a wrong normal";
    } else {
      right = true;
    }
  }
  if (nearest < kInfinity) error = std::max(error, nearest);
  return right ? "" : fault;
}

CheckedAnswer AnswerChecker::check_cast(const Answer& answer) {
  const Query& query = answer.query;
  const std::vector<Hit>& hits = answer.hits;
  const bool first_only = query.kind != QueryKind::RayAll;
  if (first_only && hits.size() > 1) return {AnswerFault{"gave more than one hit", hits[1].body}};
  const double end =
      first_only && !hits.empty() && hits[0].fraction < 1 ? std::max(hits[0].fraction, 0.0) : 1;
  find_near(query, box_around(probe_at(query, 0)), end * (query.to - query.from),
            2 * answer.tolerance);

  CheckedAnswer checked;
  std::vector<std::tuple<BodyId, ShapeIndex, double>> listed;
  for (const Hit& hit : hits) {
    const std::string_view fault = fault_of_hit(answer, hit, checked.error);
    if (!fault.empty()) return {AnswerFault{fault, hit.body}, checked.error};
    if (!first_only) listed.emplace_back(hit.body, hit.shape, hit.fraction);
  }
  std::ranges::sort(listed);
  for_each_near_shape([&](const Part& first, Parts parts) {
    const auto own = std::ranges::lower_bound(listed, std::tuple(first.body, first.shape, 0.0));
    const bool is_listed =
        own != listed.end() && std::get<0>(*own) == first.body && std::get<1>(*own) == first.shape;
    if (!checked.fault && latest_touch(answer, parts) < (is_listed ? std::get<2>(*own) : end)) {
      checked.fault = {"missed a shape", first.body};
    }
  });
  return checked;
}

}  // namespace physbench
