// Every query is put to one row of shapes along the x axis.
#include <fmt/format.h>

#include <cmath>
#include <set>

#include "adapters/conformance/trial.hpp"

namespace physbench::conformance {
namespace {

/// Body 0 is a sensor at x = 2. Body 1 is a ball of category 2, which has moved to x = 4. Body 2
/// has a ball high up, and as its second shape a box from x = 6 to 8. Body 3 is a wall of chain at
/// x = 10.
void line_up(Trial& trial, QueryKind kind) {
  World world = weightless(
      {fixed(ball({2, 0})), ball({4, -3}, {0, 6}), fixed(body_of(box_shape(2, 2), {7, 0})),
       fixed(body_of({.kind = ShapeKind::Chain, .vertices = {{0, -2}, {0, 1}, {0, 2}}}, {10, 0}))});
  world.bodies[0].shapes[0].sensor = true;
  world.bodies[1].shapes[0].filter.category = 2;
  std::vector<Shape>& two = world.bodies[2].shapes;
  two.insert(two.begin(), {.center = {0, 3}, .radius = 0.5});
  world.queries = {kind};
  trial.build(world);
  trial.run(30);
}

std::vector<Hit> ask(Trial& trial, const Query& query) {
  return trial.worker().query({&query, 1}).hits[0];
}

void expect_bodies(Trial& trial, const Query& query, const std::set<BodyId>& right,
                   const std::string& advice) {
  std::set<BodyId> found;
  for (const Hit& hit : ask(trial, query)) {
    found.insert(hit.body);
    require(hit.shape == (hit.body == 2 ? 1U : 0U),
            "a hit names its shape by its index in the body");
  }
  require(found == right, fmt::format("{} (it found bodies [{}], not [{}])", advice,
                                      fmt::join(found, ", "), fmt::join(right, ", ")));
}

/// `travel` is in m.
void expect_first(Trial& trial, const Query& query, double travel, Vec2 point, Vec2 normal) {
  const std::vector<Hit> hits = ask(trial, query);
  require(hits.size() == 1,
          fmt::format("a cast gives its first hit alone, not {} hits", hits.size()));
  expect({"the travel to the hit, in m", hits[0].fraction * length(query.to - query.from), travel,
          0.03},
         "a cast gives the nearest hit, as a fraction of its way, where the last step left the "
         "bodies");
  expect({"the point's miss in m", length(hits[0].point - point), 0, 0.03},
         "a hit's point is on the shape that was hit, in the world");
  expect({"the normal's miss", length(hits[0].normal - normal), 0, 0.05},
         "a hit's normal is a unit vector out of the shape that was hit");
}

void ray(Trial& trial) {
  line_up(trial, QueryKind::Ray);
  expect_bodies(trial, {.to = {12, 0}}, {1},
                "a ray passes sensors, and stops at the first solid shape");
  expect_first(trial, {.from = {0, 0.3}, .to = {12, 0.3}}, 3.6, {3.6, 0.3}, {-0.8, 0.6});
  expect_first(trial, {.from = {12, 0}, .to = {0, 0}}, 2, {10, 0}, {1, 0});
  expect_first(trial, {.from = {9, 0}, .to = {12, 0}}, 1, {10, 0}, {-1, 0});
  expect_bodies(trial, {.to = {3.4, 0}}, {}, "a ray ends at `to`");
}

void ray_from_inside(Trial& trial) {
  line_up(trial, QueryKind::Ray);
  const std::string advice = "a cast passes over the shape that it starts in";
  expect_bodies(trial, {.from = {3.8, 0}, .to = {12, 0}}, {2}, advice);
  expect_bodies(trial, {.from = {7, 0}, .to = {12, 0}}, {3}, advice);
}

void query_filter(Trial& trial) {
  line_up(trial, QueryKind::Ray);
  expect_bodies(trial, {.to = {12, 0}, .mask = 1}, {2},
                "a query sees only the categories of its mask");
  expect_bodies(trial, {.to = {12, 0}, .category = 0}, {},
                "a query sees only shapes whose mask has its category");
  expect_bodies(trial, {.to = {12, 0}, .ignore = 1}, {2},
                "a query does not see the body that it ignores");
}

void all_hits(Trial& trial) {
  line_up(trial, QueryKind::RayAll);
  expect_bodies(trial, {.kind = QueryKind::RayAll, .to = {12, 0}}, {1, 2, 3},
                "ray_all lists every solid shape on its way");
  expect_bodies(trial, {.kind = QueryKind::RayAll, .from = {7, 0}, .to = {0, 0}}, {1},
                "a cast passes over the shape that it starts in");
}

void shape_cast(Trial& trial) {
  line_up(trial, QueryKind::ShapeCast);
  const auto cast = [](Vec2 from, Vec2 to, std::vector<Vec2> points, double radius) {
    return Query{QueryKind::ShapeCast, from, to, std::move(points), radius};
  };
  expect_first(trial, cast({0, 0.6}, {12, 0.6}, {{}}, 0.5), 3.2, {3.6, 0.3}, {-0.8, 0.6});
  expect_first(trial, cast({4, 5}, {4, -5}, {{-1, 0}, {1, 0}}, 0.25), 4.25, {4, 0.5}, {0, 1});
  expect_first(trial, cast({7, -5}, {7, 0}, {{-0.5, 0}, {0.5, 0}, {0, 1}}, 0), 3, {7, -1}, {0, -1});
  expect_bodies(trial, cast({4, 0.6}, {12, 0.6}, {{}}, 0.3), {2},
                "a cast passes over the shape that it starts in");
}

void point_overlap(Trial& trial) {
  constexpr QueryKind kKind = QueryKind::PointOverlap;
  line_up(trial, kKind);
  const std::string advice = "a point query lists the solid shapes that hold the point";
  expect_bodies(trial, {kKind, {4.3, 0.3}}, {1}, advice);
  expect_bodies(trial, {kKind, {7.9, 0.9}}, {2}, advice);
  expect_bodies(trial, {kKind, {4.4, 0.4}}, {}, advice + ", and not their bounding boxes");
  expect_bodies(trial, {kKind, {2, 0}}, {}, "a query sees no sensors");
}

void box_overlap(Trial& trial) {
  constexpr QueryKind kKind = QueryKind::BoxOverlap;
  line_up(trial, kKind);
  const std::string advice = "a box query lists the solid shapes that overlap the box";
  expect_bodies(trial, {kKind, {0, -0.2}, {11, 0.2}}, {1, 2, 3}, advice);
  expect_bodies(trial, {kKind, {6.5, -0.2}, {7, 0.2}}, {2}, advice);
  expect_bodies(trial, {kKind, {4.4, 0.4}, {5, 1}}, {}, advice + ", and not their bounding boxes");
}

}  // namespace

Checks query_checks() {
  return {
      {"ray", {"ray", "queries", "shape"}, ray},
      {"ray from inside", {"ray", "queries"}, ray_from_inside},
      {"query filter", {"queries", "filter"}, query_filter},
      {"ray with all hits", {"ray", "queries"}, all_hits},
      {"shape cast", {"shape cast", "queries", "shape"}, shape_cast},
      {"point overlap", {"point overlap", "queries", "shape"}, point_overlap},
      {"box overlap", {"box overlap", "queries", "shape"}, box_overlap},
  };
}

}  // namespace physbench::conformance
