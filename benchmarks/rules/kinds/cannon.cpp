// A level: a cannon fires in turns until all targets are down.
#include "benchmarks/rules/cannon.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <numbers>
#include <tuple>

#include "benchmarks/rules/rule.hpp"
#include "scenarios/format/loader.hpp"
#include "scenarios/geometry/convex.hpp"
#include "scenarios/geometry/geometry.hpp"

namespace physbench {
namespace {

/// A turn ends once nothing has been faster than this, in m/s and rad/s, for kCalmSteps.
constexpr double kCalmSpeed = 0.1;
constexpr int kCalmSteps = 15;

std::pair<double, double> read_range(const Table& table, std::string_view key) {
  const std::vector<double> range = table.numbers(key);
  if (range.size() != 2) table.fail(key, "must be a range, [lowest, highest]");
  if (range[0] > range[1]) {
    table.fail(key, fmt::format("the search range is empty: {} is above {}", range[0], range[1]));
  }
  return {range[0], range[1]};
}

CannonLimits read_limits(const Table& table) {
  CannonLimits limits;
  std::tie(limits.lowest.angle, limits.highest.angle) = read_range(table, "angle");
  std::tie(limits.lowest.power, limits.highest.power) = read_range(table, "power");
  if (limits.lowest.power <= 0) table.fail("power", "must be above 0");
  limits.max_shots = table.integer("max_shots", 1, 100, 3);
  limits.turn_steps = table.integer("turn_steps", 1, 100'000, 300);
  return limits;
}

std::vector<Shot> read_shots(const Table& table, const CannonLimits& limits) {
  std::vector<Shot> shots;
  if (!table.has("shots")) return shots;
  for (const Vec2 shot : table.points("shots")) {
    if (shot.x < limits.lowest.angle || shot.x > limits.highest.angle ||
        shot.y < limits.lowest.power || shot.y > limits.highest.power) {
      table.fail("shots", fmt::format("[{}, {}] is outside angle or power", shot.x, shot.y));
    }
    shots.push_back({shot.x, shot.y});
  }
  if (std::ssize(shots) > limits.max_shots) table.fail("shots", "has more than max_shots");
  return shots;
}

/// Around the muzzle and all shapes at the start.
Bounds extent_of(const World& world, Vec2 muzzle) {
  Bounds extent{muzzle.x, muzzle.y, muzzle.x, muzzle.y};
  for (const Body& body : world.bodies) {
    const BodyState state{body.id, body.position, body.angle};
    for (const Shape& shape : body.shapes) extent = including(extent, shape, state);
  }
  return extent;
}

class CannonRule : public CopyableRule<CannonRule>, public Cannon {
 public:
  CannonRule(const Table& table, RuleSetup& setup) : units_(setup.scene().units) {
    table.allow_only({"kind", "position", "ball", "angle", "power", "targets", "fall", "tilt",
                      "max_shots", "turn_steps", "shots"});
    limits_ = read_limits(table);
    loaded_ = read_shots(table, limits_);
    fall_ = table.has("fall") ? units_.length(table.positive("fall")) : 0.5;
    tilt_ = table.positive("tilt", std::numbers::pi / 4);
    read_ball(table, setup);
    read_targets(table, setup.scene());
    extent_ = extent_of(setup.scene().world, ball_.body.position);
  }

  const CannonLimits& limits() const override { return limits_; }
  void load(std::vector<Shot> shots) override { loaded_ = std::move(shots); }
  bool idle() const override { return standing_.empty() || (!turn_ && loaded_.empty()); }
  int targets_standing() const override { return static_cast<int>(standing_.size()); }

  void act(const Moment& moment, OrderBook& orders) override {
    if (moment.step == 0) {
      for (BodyState& start : standing_) start = orders.state(start.id);
      return;
    }
    std::erase_if(standing_, [&](const BodyState& start) { return is_down(start, orders); });
    if (turn_) {
      follow_turn(moment, orders);
    } else if (!idle()) {
      fire(moment.step, orders);
    }
  }

  void report(const Moment& last, Measurements& measurements) const override {
    measurements["shots_fired"].value = shots_fired_;
    Measurement& standing = measurements["targets_standing"];
    for (const BodyState& target : standing_) tally(standing, last.step, target.id);
  }

 private:
  struct Turn {
    BodyId ball = 0;
    int last_step = 0;
    int calm_steps = 0;
  };

  void read_ball(const Table& table, RuleSetup& setup) {
    if (!table.has("ball")) table.fail("ball", "is missing: give the keys of a body");
    ball_ = read_body(table.table("ball"), units_);
    if (ball_.body.type != BodyType::Dynamic) table.fail("ball", "must be dynamic");
    if (!table.table("ball").has("name")) ball_.label.name = "ball";
    ball_.body.position = units_.vector(table.vec2("position"));
    setup.will_add(ball_);
    setup.will_order(CommandKind::Remove);
  }

  void read_targets(const Table& table, const Scene& scene) {
    const std::string selector = table.text("targets", "target");
    for (BodyId id = 0; id < scene.labels.size(); ++id) {
      if (scene.labels[id].matches(selector)) standing_.push_back({.id = id});
    }
    if (standing_.empty()) {
      table.fail("targets",
                 "the level has no target: no body has the name or tag '" + selector + "'");
    }
  }

  bool is_down(const BodyState& start, const OrderBook& orders) const {
    if (!orders.alive(start.id)) return true;
    const BodyState now = orders.state(start.id);
    return start.position.y - now.position.y > fall_ || std::abs(now.angle - start.angle) > tilt_;
  }

  void fire(int step, OrderBook& orders) {
    const Shot shot = loaded_.front();
    loaded_.erase(loaded_.begin());
    LabeledBody ball = ball_;
    ball.body.velocity = units_.vector(rotated({shot.power, 0}, shot.angle));
    turn_ = Turn{orders.add(std::move(ball)), step + limits_.turn_steps};
    ++shots_fired_;
  }

  void follow_turn(const Moment& moment, OrderBook& orders) {
    const bool moving =
        std::any_of(moment.frame.begin(), moment.frame.end(), [&](const auto& body) {
          return orders.type(body.id) == BodyType::Dynamic && in_play(body) &&
                 std::max(length(body.velocity), std::abs(body.angular_velocity)) > kCalmSpeed;
        });
    turn_->calm_steps = moving ? 0 : turn_->calm_steps + 1;
    if (turn_->calm_steps < kCalmSteps && moment.step < turn_->last_step) return;
    orders.remove(turn_->ball);
    turn_.reset();
  }

  /// What has left by a side or the bottom does not come back; what is above may.
  bool in_play(const BodyState& body) const {
    const Vec2 at = body.position;
    return at.x >= extent_.left && at.x <= extent_.right && at.y >= extent_.bottom;
  }

  Units units_;
  CannonLimits limits_;
  LabeledBody ball_;
  Bounds extent_;
  double fall_ = 0;  ///< m.
  double tilt_ = 0;  ///< rad.

  std::vector<Shot> loaded_;
  std::vector<BodyState> standing_;  ///< The targets still up, as they were at step 0.
  std::optional<Turn> turn_;
  int shots_fired_ = 0;
};

}  // namespace

RuleKind cannon_rule() {
  return {make_rule<CannonRule>,
          {{"targets_standing", "targets standing", "",
            "Targets that were never broken, tipped over or knocked off their place."},
           {"shots_fired", "shots fired", "", "Shots that the cannon fired before it stopped."}}};
}

}  // namespace physbench
