// Friction, restitution and damping.
#include <fmt/core.h>

#include <array>
#include <cmath>

#include "adapters/conformance/trial.hpp"

namespace physbench::conformance {
namespace {

struct NamedRule {
  Mixing rule;
  const char* name;
};

constexpr std::array<NamedRule, 5> kRules{{{Mixing::GeometricMean, "geometric mean"},
                                           {Mixing::Min, "smaller"},
                                           {Mixing::Max, "larger"},
                                           {Mixing::Multiply, "product"},
                                           {Mixing::Average, "average"}}};

/// Every rule makes something else of these two.
constexpr double kLow = 0.2;
constexpr double kHigh = 0.7;

void expect_mixed(const std::string& property, double got, NamedRule asked, double tolerance) {
  std::vector<Symptom> symptoms{{0, fmt::format("there is no {}", property)}};
  for (const NamedRule other : kRules) {
    symptoms.push_back({mix(other.rule, kLow, kHigh),
                        fmt::format("the pair takes the {} of its two values, but the world asks "
                                    "for the {}",
                                    other.name, asked.name)});
  }
  expect({fmt::format("the {} of {} against {}", property, kLow, kHigh), got,
          mix(asked.rule, kLow, kHigh), tolerance},
         fmt::format("a pair's {} is the {} of its two shapes'", property, asked.name), symptoms);
}

/// A slab that slides on a floor at y = 0 slows by μ·g.
double sliding_friction(Trial& trial, const World& world) {
  trial.build(world);
  trial.run(20);
  const double speed = trial[0].velocity.x;
  trial.run(30);
  return (speed - trial[0].velocity.x) / (kGravity * 30 * kDt);
}

Body sliding_slab() { return body_of(box_shape(2, 0.5), {-5, 0.25}, {9, 0}); }

void friction(Trial& trial, NamedRule asked) {
  for (const bool rough_floor : {true, false}) {
    World world = on_earth({sliding_slab(), ground()});
    world.friction_mixing = asked.rule;
    world.bodies[0].shapes[0].friction = rough_floor ? kLow : kHigh;
    world.bodies[1].shapes[0].friction = rough_floor ? kHigh : kLow;
    expect_mixed("friction", sliding_friction(trial, world), asked, 0.02);
  }
}

/// Head on, two bodies part at e times the speed at which they met.
void restitution(Trial& trial, NamedRule asked) {
  for (const BodyType target : {BodyType::Static, BodyType::Dynamic}) {
    for (const bool lively_target : {true, false}) {
      World world = weightless({ball({-1.6, 0}, {5, 0}), ball({})});
      world.restitution_mixing = asked.rule;
      world.bodies[1].type = target;
      world.bodies[0].shapes[0].restitution = lively_target ? kLow : kHigh;
      world.bodies[1].shapes[0].restitution = lively_target ? kHigh : kLow;
      trial.build(world);
      trial.run(20);
      const Vec2 parting = trial[1].velocity - trial[0].velocity;
      require(parting.x > -4, "one circle passed through another");
      expect_mixed("restitution", parting.x / 5, asked, 0.025);
    }
  }
}

/// Body 0 drops at 5 m/s on something 0.6 m below it.
double bounce(Trial& trial, const World& world) {
  trial.build(world);
  trial.run(20);
  return trial[0].velocity.y / 5;
}

/// Dropped on y = 0.
Body dropped_ball(double x) { return ball({x, 1.1}, {0, -5}); }

Body chain_floor() {
  Shape chain{.kind = ShapeKind::Chain, .vertices = {{20, 0}, {-20, 0}}};
  Body floor = fixed(body_of(chain, {}));
  floor.shapes[0].friction = floor.shapes[0].restitution = kHigh;
  return floor;
}

void chain_friction(Trial& trial) {
  World world = on_earth({sliding_slab(), chain_floor()});
  world.bodies[0].shapes[0].friction = kLow;
  world.bodies[1].shapes[0].restitution = 0;
  expect({"the friction of 0.2 against a chain's 0.7", sliding_friction(trial, world),
          std::sqrt(kLow * kHigh), 0.015},
         "a chain has its own friction, like any other shape");
}

void chain_restitution(Trial& trial) {
  World world = weightless({dropped_ball(0), chain_floor()});
  world.bodies[1].shapes[0].friction = 0;
  expect({"the restitution of 0 against a chain's 0.7", bounce(trial, world), kHigh, 0.025},
         "a chain has its own restitution, like any other shape");
}

void restitution_by_shape(Trial& trial) {
  Body pair = fixed(ball({0, -0.5}));
  pair.shapes.push_back(pair.shapes[0]);
  pair.shapes[0].restitution = kLow;
  pair.shapes[1].restitution = kHigh;
  pair.shapes[1].center = {3, 0};
  for (const Shape& shape : pair.shapes) {
    expect(
        {"the restitution against one of a body's two shapes",
         bounce(trial, weightless({dropped_ball(shape.center.x), pair})), shape.restitution, 0.025},
        "each shape of a body has its own material");
  }
}

void linear_damping(Trial& trial) {
  World world = weightless({ball({}, {4, 0}), ball({0, 5}, {4, 0})});
  world.bodies[0].linear_damping = 0.8;
  for (const int steps : {60, 240}) {
    world.dt = 1.0 / steps;
    trial.build(world);
    trial.run(steps, {}, world.dt);
    expect({fmt::format("the share of speed left after 1 s in {} steps", steps),
            trial[0].velocity.x / 4, std::exp(-0.8), 0.01},
           "damping is a rate c: speed decays as e^(−ct) at any dt",
           {{1, "there is no damping"}, {0, "damping is a rate a second, not a share a step"}});
    expect({"an undamped body's speed in m/s", trial[1].velocity.x, 4, 0.004},
           "each body has its own damping");
  }
}

void angular_damping(Trial& trial) {
  World world = weightless({ball({}, {4, 0}), ball({0, 5})});
  for (Body& body : world.bodies) body.angular_velocity = 3;
  world.bodies[0].angular_damping = 0.8;
  world.bodies[1].linear_damping = 0.8;
  trial.build(world);
  trial.run(60);
  const std::string advice = "linear and angular damping are separate rates";
  expect({"the share of spin left after 1 s", trial[0].angular_velocity / 3, std::exp(-0.8), 0.01},
         "spin decays as e^(−ct)", {{1, "there is no angular damping"}});
  expect({"the speed under angular damping, in m/s", trial[0].velocity.x, 4, 0.004}, advice);
  expect({"the spin under linear damping, in rad/s", trial[1].angular_velocity, 3, 0.003}, advice);
}

}  // namespace

Checks material_checks() {
  Checks checks;
  for (const NamedRule rule : kRules) {
    checks.push_back({fmt::format("friction, the {}", rule.name),
                      {"friction"},
                      [rule](Trial& trial) { friction(trial, rule); }});
  }
  for (const NamedRule rule : kRules) {
    checks.push_back({fmt::format("restitution, the {}", rule.name),
                      {"restitution"},
                      [rule](Trial& trial) { restitution(trial, rule); }});
  }
  checks.push_back({"friction of a chain", {"friction", "chain"}, chain_friction});
  checks.push_back({"restitution of a chain", {"restitution", "chain"}, chain_restitution});
  checks.push_back({"restitution by shape", {"restitution", "shape"}, restitution_by_shape});
  checks.push_back({"linear damping", {"damping"}, linear_damping});
  checks.push_back({"angular damping", {"damping", "rotation"}, angular_damping});
  return checks;
}

}  // namespace physbench::conformance
