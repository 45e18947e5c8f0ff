#include <fmt/core.h>

#include <cmath>

#include "generator.hpp"
#include "keys.hpp"
#include "quantities.hpp"
#include "readers.hpp"
#include "scenarios/support/limits.hpp"

namespace physbench {
namespace {

// In the order of Quantity.
const std::vector<std::string> kQuantities = {"x",    "y", "angle", "vx", "vy", "angular_velocity",
                                              "speed"};

double read_tolerance(const Table& table) {
  if (!table.has("tolerance")) table.fail("tolerance", "this key is missing");
  for (const char* key : {"min", "max"}) forbid_both(table, "tolerance", key);
  return table.non_negative("tolerance", 0);
}

void set_range(const Table& table, double value, Expectation& expectation) {
  const double tolerance = read_tolerance(table);
  expectation.min = within(table, "tolerance", value - tolerance, -1e100, 1e100);
  expectation.max = within(table, "tolerance", value + tolerance, -1e100, 1e100);
}

void read_range(const Table& table, Expectation& expectation) {
  if (table.has("value") || table.has("tolerance")) {
    return set_range(table, table.number("value"), expectation);
  }
  const auto limit = [&](const char* key) -> std::optional<double> {
    if (!table.has(key)) return std::nullopt;
    return within(table, key, table.number(key), -1e100, 1e100);
  };
  expectation.min = limit("min");
  expectation.max = limit("max");
  if (!expectation.min && !expectation.max) {
    table.fail("expect", "needs min, max, or value and tolerance");
  }
  if (expectation.min && expectation.max && *expectation.min > *expectation.max) {
    table.fail("max", "is less than min");
  }
}

int read_step(const Table& table, const Scene& scene) {
  forbid_both(table, "step", "time");
  if (!table.has("time")) return table.integer("step", 0, scene.steps, scene.steps);
  const double time = table.non_negative("time", 0);
  if (scene.step_lengths.empty()) {
    const double step = std::round(time / scene.world.dt);
    if (step <= scene.steps) return static_cast<int>(step);
  } else {
    double elapsed = 0;
    for (int step = 0; step <= scene.steps; ++step) {
      const double next = scene.dt_of(std::min(step + 1, scene.steps));
      if (time < elapsed + next / 2) return step;
      elapsed += next;
    }
  }
  table.fail("time", "is after the end of the run");
}

// Names the probe, and turns its limits into SI units.
Expectation probing(Expectation expectation, const Probe& probe, const Units& units) {
  const Quantity quantity = probe.quantity;
  double factor = units.meters;
  if (quantity == Quantity::Y || quantity == Quantity::Vy) factor = units.vector({0, 1}).y;
  if (quantity == Quantity::Angle || quantity == Quantity::AngularVelocity) factor = units.angle(1);
  if (expectation.min) *expectation.min *= factor;
  if (expectation.max) *expectation.max *= factor;
  if (factor < 0) std::swap(expectation.min, expectation.max);
  expectation.metric = fmt::format("{}.{}@{}", probe.body,
                                   kQuantities[static_cast<std::size_t>(quantity)], probe.step);
  expectation.probe = probe;
  return expectation;
}

void read_probes(const Table& table, Expectation expectation, Scene& scene) {
  Probe probe{table.text("body"), Quantity::X, read_step(table, scene)};
  forbid_both(table, "position", "velocity");
  if (!table.has("position") && !table.has("velocity")) {
    probe.quantity = static_cast<Quantity>(table.choice("quantity", kQuantities));
    read_range(table, expectation);
    scene.expectations.push_back(probing(expectation, probe, scene.units));
    return;
  }
  const bool position = table.has("position");
  const char* key = position ? "position" : "velocity";
  for (const char* other : {"quantity", "value"}) forbid_both(table, key, other);
  const Vec2 value = table.vec2(key);
  probe.quantity = position ? Quantity::X : Quantity::Vx;
  set_range(table, value.x, expectation);
  scene.expectations.push_back(probing(expectation, probe, scene.units));
  probe.quantity = position ? Quantity::Y : Quantity::Vy;
  set_range(table, value.y, expectation);
  scene.expectations.push_back(probing(expectation, probe, scene.units));
}

}  // namespace

void read_expectations(const Table& root, Scene& scene) {
  std::optional<BodyNames> names;
  Generators(root, "expect", limits::kExpectations, keys::kExpect)
      .each([&](const Table& table, int, int) {
        Expectation expectation;
        expectation.reason = table.text("reason", "");
        expectation.place = table.place(table.has("body") ? "body" : "metric");
        if (table.has("ensemble")) {
          expectation.combine =
              static_cast<Combine>(1 + table.choice("ensemble", {"median", "worst", "mean"}));
        }
        if (table.has("metric") || !table.has("body")) {
          expectation.metric = table.text("metric");
          for (const char* key : {"body", "quantity", "position", "velocity", "step", "time"}) {
            forbid_both(table, "metric", key);
          }
          read_range(table, expectation);
          scene.expectations.push_back(std::move(expectation));
          return;
        }
        if (scene.actions.empty() && scene.rules.empty()) {  // These can add the body later.
          if (!names) names.emplace(scene);
          names->at(table, "body");
        }
        read_probes(table, expectation, scene);
      });
}

}  // namespace physbench
