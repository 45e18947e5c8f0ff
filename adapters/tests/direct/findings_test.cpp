// Each scene that a native peer fails is built again by hand. The bare engine must err as much
// as the engine behind our adapter, and beyond the scene's limit.
#include <gtest/gtest.h>

#include <algorithm>
#include <functional>
#include <numbers>

#include "adapters/harness/registry.hpp"
#include "adapters/harness/worker.hpp"
#include "bare_engine.hpp"
#include "scenarios/format/loader.hpp"
#include "scenarios/geometry/vec2.hpp"

namespace physbench::testing {
namespace {

using std::numbers::pi;
using Path = std::vector<Vec2>;

struct Finding {
  int peers = 0;
  std::string scene;
  Values parameters;
  std::string body;  ///< The one that is watched.
  int steps = 0;
  std::function<int(BareEngine&)> build;     ///< Returns the watched body.
  std::function<double(const Path&)> error;  ///< m.
  double limit = 0;
  double agreement = 0.05;  ///< The share by which the two errors may differ.
  int start = 0;
};
using Findings = std::vector<Finding>;

Path through_adapter(const Scene& scene, const Finding& finding) {
  const std::string engine = PHYSBENCH_PEER_NAME;
  Worker worker(find_engine(engine).command, {});
  worker.build(scene.world, effective_settings(worker.info(), Profile::Matched, {}, engine));
  std::vector<Segment> script;
  for (int step = 1; step <= finding.steps; ++step) script.push_back({{}, scene.dt_of(step)});
  std::size_t id = 0;
  while (scene.labels.at(id).name != finding.body) ++id;
  Path path;
  for (const StepFrame& frame : worker.step(script, StepMode::Frames).frames)
    path.push_back(frame.bodies[id].position);
  return path;
}

constexpr int kBox2d3 = kBox2d3InFloats | kBox2d3InDoubles;
constexpr int kBox2ds = kBox2d2 | kBox2d3;
constexpr int kAll = kBox2ds | kChipmunk;

std::function<double(const Path&)> miss_of(Vec2 right_end) {
  return [right_end](const Path& path) { return length(path.back() - right_end); };
}

/// How far the last `steps` of the path fall short of `right` along a direction.
std::function<double(const Path&)> shortfall(Vec2 direction, double right, int steps) {
  return [=](const Path& path) {
    const auto farthest = std::max_element(
        path.end() - steps, path.end(), [=](Vec2 a, Vec2 b) { return dot(a - b, direction) < 0; });
    return right - dot(*farthest, direction);
  };
}

std::function<double(const Path&)> reach_beyond(double radius) {
  return [radius](const Path& path) {
    double farthest = 0;
    for (const Vec2 point : path) farthest = std::max(farthest, length(point));
    return farthest - radius;
  };
}

int add_pivot(BareEngine& engine) { return engine.add_circle({.ghost = true}, 0.1); }

/// Beads on rods, each `link` from the one before. Returns the last.
int add_beads(BareEngine& engine, int count, Vec2 link, double mass) {
  add_pivot(engine);
  for (int i = 1; i <= count; ++i) {
    engine.add_rod(i - 1,
                   engine.add_circle({.position = i * link, .mass = mass, .ghost = true}, 0.05));
  }
  return count;
}

void add_tiles(BareEngine& engine, int count, double restitution) {
  for (int i = 0; i < count; ++i) {
    engine.add_box({.position = {0.5 + i, -0.5}, .friction = 0, .restitution = restitution}, 1, 1);
  }
}

BareBody elastic(Vec2 position, double mass, Vec2 velocity = {}, double restitution = 1) {
  return {.position = position,
          .mass = mass,
          .velocity = velocity,
          .friction = 0,
          .restitution = restitution};
}

void touching_balls_leave_the_cradle_together(Findings& all) {
  const auto build = [](BareEngine& e) {
    e.add_circle(elastic({-1.01, 0}, 1, {2, 0}, 0.99), 0.25);
    for (int i = 0; i < 4; ++i) e.add_circle(elastic({0.5 * i, 0}, 1, {}, 0.99), 0.25);
    return 4;
  };
  all.push_back(
      {kBox2ds, "newtons_cradle", {{"gap", 0.0}}, "far", 90, build, miss_of({3.94, 0}), 0.2});
}

void a_pendulum_runs_down(Findings& all) {
  const auto build = [](BareEngine& e) {
    e.set_air({0, -9.8}, 0);
    return add_beads(e, 1, rotated({0, -1}, pi / 6), 1);
  };
  all.push_back({kBox2d2 | kChipmunk,
                 "pendulum",
                 {},
                 "bob",
                 12000,
                 build,
                 shortfall({1, 0}, 0.5, 130),
                 0.05});
}

void a_double_pendulum_runs_down_or_stretches(Findings& all) {
  const auto build = [](BareEngine& e) {
    e.set_air({0, -9.8}, 0);
    return add_beads(e, 2, {1, 0}, 1);
  };
  all.push_back(
      {kBox2d2, "double_pendulum", {}, "bob_2", 600, build, shortfall({0, 1}, 0, 200), 0.2});
  all.push_back({kChipmunk, "double_pendulum", {}, "bob_2", 600, build, reach_beyond(2), 0.02});
}

void an_undamped_spring_stops(Findings& all) {
  const auto build = [](BareEngine& e) {
    add_pivot(e);
    e.add_spring(0, e.add_circle({.position = {2.5, 0}, .mass = 1}, 0.1), 2, 4 * pi * pi);
    return 1;
  };
  all.push_back({kBox2ds, "spring", {}, "mass", 300, build, shortfall({1, 0}, 2.5, 60), 0.05});
}

void a_swinging_rope_stretches(Findings& all) {
  const auto build = [](BareEngine& e) {
    e.set_air({0, -9.8}, 1.2);
    return add_beads(e, 20, {0.25, 0}, 0.05);
  };
  all.push_back({kBox2d2, "rope", {}, "bead_20", 120, build, reach_beyond(5), 0.05});
}

void a_chain_cannot_hold_a_heavy_weight(Findings& all) {
  const auto build = [](BareEngine& e) {
    e.set_air({0, -10}, 0);
    add_pivot(e);
    for (int i = 0; i < 20; ++i)
      e.add_box({.position = {0, -0.25 - 0.5 * i}, .mass = 0.1, .ghost = true}, 0.1, 0.5);
    e.add_circle({.position = {0, -10}, .mass = 10, .ghost = true}, 0.4);
    for (int i = 0; i <= 20; ++i) e.add_hinge(i, i + 1, {0, -0.5 * i});
    return 21;
  };
  all.push_back({kAll, "rope_stretch", {}, "link_21", 60, build, reach_beyond(10), 0.2});
}

void a_bridge_sags_too_far(Findings& all) {
  const auto build = [](BareEngine& e) {
    e.set_air({0, -9.8}, 1.5);
    add_pivot(e);
    const auto along = [](double i) {
      return Vec2{0.48 * (i - 10), 0.14 * (std::abs(i - 10) - 10)};
    };
    for (int i = 0; i < 20; ++i) {
      e.add_box({.position = along(i + 0.5), .mass = 1, .angle = std::asin(i < 10 ? -0.28 : 0.28)},
                0.5, 0.1);
    }
    for (int i = 0; i <= 20; ++i) e.add_hinge(i, (i + 1) % 21, along(i));
    return 10;
  };
  const auto error = [](const Path& path) { return -shortfall({0, -1}, 1.212, 30)(path); };
  all.push_back({kChipmunk, "suspension_bridge", {}, "plank_9", 300, build, error, 0.1});
}

void a_shifted_tower_topples(Findings& all) {
  const auto build = [](BareEngine& e) {
    e.set_air({0, -9.8}, 0);
    for (int i = 0; i < 14; ++i)
      e.add_box({.position = {i % 2 == 0 ? -0.01 : 0.01, 0.51 + 1.01 * i}, .mass = 1}, 1, 1);
    e.add_box({.position = {0, -1}}, 60, 2);
    return 13;
  };
  all.push_back({kBox2d2,
                 "stacking_tower",
                 {{"shift", 0.01}},
                 "box_13",
                 600,
                 build,
                 shortfall({0, 1}, 13.5, 1),
                 0.25});
}

void a_heavy_box_crushes_a_light_one(Findings& all) {
  const auto build = [](BareEngine& e) {
    e.set_air({0, -9.8}, 0);
    e.add_box({.position = {0, 0.5}, .mass = 1}, 1, 1);
    e.add_box({.position = {0, 1.7}, .mass = 1000}, 1, 1);
    e.add_box({.position = {0, -1}}, 14, 2);
    return 1;
  };
  all.push_back({kAll,
                 "heavy_on_light",
                 {{"ratio", 1000.0}},
                 "heavy",
                 300,
                 build,
                 shortfall({0, 1}, 1.5, 1),
                 0.1,
                 0.1});
}

void a_ball_loses_speed_between_the_convex_parts_of_a_bowl(Findings& all) {
  const auto build = [](BareEngine& e) {
    e.set_air({0, -9.8}, 0);
    for (int k = -24; k < 24; ++k) {
      const Vec2 left = rotated({0, -3}, k * pi / 96);
      const Vec2 right = rotated({0, -3}, (k + 1) * pi / 96);
      e.add_polygon({}, {{left.x, -4}, {right.x, -4}, right, left});
    }
    return e.add_circle({.position = rotated({0, -2.75}, pi / 6), .mass = 0.2}, 0.25);
  };
  // The loader splits the same outline into other parts.
  all.push_back({kAll,
                 "bowl",
                 {{"outline", "polygon"}},
                 "ball",
                 620,
                 build,
                 shortfall({1, 0}, 1.375, 250),
                 0.2,
                 0.15});
}

void a_box_catches_on_a_seam(Findings& all) {
  const auto build = [](BareEngine& e) {
    e.set_air({0, -10}, 0);
    add_tiles(e, 40, 0);
    return e.add_box({.position = {1.5, 0.4},
                      .mass = 0.64,
                      .velocity = {5, 0},
                      .friction = 0,
                      .fixed_rotation = true},
                     0.8, 0.8);
  };
  all.push_back(
      {kBox2ds, "tile_seams", {{"floor", "tiles"}}, "box", 360, build, miss_of({31.5, 0.4}), 0.6});
}

void a_ball_bounces_sideways_beside_a_seam(Findings& all) {
  const auto build = [](BareEngine& e) {
    e.set_air({0, -10}, 0);
    add_tiles(e, 14, 0.8);
    for (int i = 0; i < 6; ++i) e.add_circle(elastic({2 + 2.04 * i, 3.25}, pi / 16, {}, 0.8), 0.25);
    return 15;
  };
  const auto error = [](const Path& path) { return std::abs(path.back().x - 4.04); };
  all.push_back({kAll, "seam_bounce", {{"floor", "tiles"}}, "ball_1", 180, build, error, 0.05});
}

void a_fast_body_is_slowed(Findings& all) {
  const auto build = [](BareEngine& e) { return e.add_circle(elastic({}, 1, {600, 0}), 0.25); };
  all.push_back(
      {kBox2ds, "speed_cap", {{"speed", 600.0}}, "shot", 60, build, miss_of({600, 0}), 30});
}

void a_far_body_stands_still(Findings& all) {
  const auto build = [](BareEngine& e) { return e.add_circle(elastic({5e6, 0}, 1, {5, 0}), 0.25); };
  all.push_back({kBox2d2 | kBox2d3InFloats,
                 "far_from_origin",
                 {{"km", 5000.0}},
                 "ball",
                 600,
                 build,
                 miss_of({5e6 + 50, 0}),
                 0.5});
}

void a_slow_ball_clings_to_a_wall(Findings& all) {
  const auto build = [](BareEngine& e) {
    e.add_box(elastic({1, 5}, 0), 2, 14);
    return e.add_circle(elastic({-0.75, 1}, 1, {0.5, 2}), 0.25);
  };
  all.push_back({kBox2ds, "wall_cling", {}, "ball", 180, build, miss_of({-1.25, 7}), 0.05});
}

void fast_balls_pass_thin_walls(Findings& all) {
  const auto shot = [](double wall_x, Vec2 start, double radius, double speed) {
    return [=](BareEngine& e) {
      e.add_box(elastic({wall_x, 0}, 0, {}, 0), 0.1, 20);
      return e.add_circle(elastic(start, 1, {speed, 0}, 0), radius);
    };
  };
  all.push_back({kChipmunk,
                 "thin_wall",
                 {},
                 "ball_10",
                 10,
                 shot(4, {0.525, -3.15}, 0.1, 60),
                 miss_of({3.85, -3.15}),
                 1});
  all.push_back({kChipmunk,
                 "lag_spike",
                 {{"workaround", "none"}},
                 "ball_0",
                 90,
                 shot(0, {-1.28, 0}, 0.2, 12),
                 miss_of({-0.25, 0}),
                 1});
  const auto room = [](BareEngine& e) {
    for (const double side : {-5.05, 5.05}) {
      e.add_box(elastic({0, side}, 0), 10.2, 0.1);
      e.add_box(elastic({side, 0}, 0), 0.1, 10.2);
    }
    return e.add_circle(elastic({}, 1, {48, 60}), 0.1);
  };
  all.push_back({kChipmunk, "room_escape", {}, "ball", 600, room, reach_beyond(7.2), 1});
}

void wheels_spin_no_faster_than_a_cap(Findings& all) {
  const auto build = [](BareEngine& e) {
    e.set_air({0, -10}, 0);
    e.add_box({.position = {190, -0.5}, .friction = 0.9}, 400, 1);
    e.add_box({.position = {0, 0.65}, .mass = 200, .friction = 0.9}, 3, 0.5);
    for (const Vec2 axle : {Vec2{-1.1, 0.3}, Vec2{1.1, 0.3}}) {
      const int wheel = e.add_circle({.position = axle, .mass = 10, .friction = 0.9}, 0.3);
      e.add_motor(1, wheel, axle, {-120, 150}, std::nullopt);
    }
    return 1;
  };
  // It gains 4.35 m/s² up to 36 m/s.
  all.push_back({kBox2d3, "fast_car", {}, "car", 720, build, shortfall({1, 0}, 283, 1), 15});
}

void a_flipper_swings_past_a_bullet(Findings& all) {
  static constexpr int kStart = 3;
  const auto build = [](BareEngine& e) {
    e.set_air({0, -10}, 0);
    add_pivot(e);
    e.add_box({.position = rotated({0.75, 0}, -0.5), .mass = 2, .angle = -0.5}, 1.5, 0.15);
    e.set_bullet(e.add_circle({.position = {1, 0.2 + 0.15 * kStart},
                               .mass = 0.1,
                               .velocity = {0, -25},
                               .restitution = 0.6},
                              0.12));
    e.add_motor(0, 1, {}, {25, 5000}, JointLimit{-0.5, 0.5});
    return 2;
  };
  all.push_back(
      {kBox2d3, "flipper_clip", {}, "ball", 8, build, shortfall({0, 1}, -0.8, 1), 0, 0.05, kStart});
}

void a_weighted_ball_rocks_ever_wider(Findings& all) {
  const auto build = [](BareEngine& e) {
    e.set_air({0, -10}, 0);
    e.add_box({.position = {0, -0.5}}, 40, 1);
    e.set_balance(e.add_circle({.position = {0, 0.5}, .mass = 2, .angle = 0.2}, 0.5), {0, -0.2},
                  0.15);
    return 1;
  };
  const auto error = [](const Path& path) { return std::abs(shortfall({1, 0}, 0.2, 130)(path)); };
  all.push_back({kBox2d3, "weighted_ball", {}, "ball", 1092, build, error, 0.01});
}

Findings findings_of(Peer peer) {
  Findings all;
  for (const auto add :
       {touching_balls_leave_the_cradle_together, a_pendulum_runs_down,
        a_double_pendulum_runs_down_or_stretches, an_undamped_spring_stops,
        a_swinging_rope_stretches, a_chain_cannot_hold_a_heavy_weight, a_bridge_sags_too_far,
        a_shifted_tower_topples, a_heavy_box_crushes_a_light_one,
        a_ball_loses_speed_between_the_convex_parts_of_a_bowl, a_box_catches_on_a_seam,
        a_ball_bounces_sideways_beside_a_seam, a_fast_body_is_slowed, a_far_body_stands_still,
        a_slow_ball_clings_to_a_wall, fast_balls_pass_thin_walls, wheels_spin_no_faster_than_a_cap,
        a_flipper_swings_past_a_bullet, a_weighted_ball_rocks_ever_wider}) {
    add(all);
  }
  std::erase_if(all, [peer](const Finding& finding) { return (finding.peers & peer) == 0; });
  return all;
}

class Failure : public ::testing::TestWithParam<Finding> {};

TEST_P(Failure, IsTheEnginesOwn) {
  const Finding& finding = GetParam();
  const SceneFile file = find_scenes({finding.scene}).at(0);
  const Scene scene = file.instantiate(file.variants(finding.parameters).at(0), 0, finding.start);
  const auto bare = bare_engine();
  const int body = finding.build(*bare);
  Path path;
  for (int step = 1; step <= finding.steps; ++step) {
    bare->step(scene.dt_of(step));
    path.push_back(bare->position(body));
  }
  const double error = finding.error(path);
  EXPECT_GT(error, finding.limit);
  EXPECT_NEAR(finding.error(through_adapter(scene, finding)), error, finding.agreement * error);
}

INSTANTIATE_TEST_SUITE_P(Scene, Failure, ::testing::ValuesIn(findings_of(bare_peer())),
                         [](const auto& test) { return test.param.scene; });

}  // namespace
}  // namespace physbench::testing
