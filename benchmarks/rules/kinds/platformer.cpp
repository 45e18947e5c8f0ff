// A character that follows a script of key presses.
#include <algorithm>

#include "benchmarks/rules/platformer/gait.hpp"
#include "benchmarks/rules/rule.hpp"
#include "scenarios/geometry/vec2.hpp"

namespace physbench {
namespace {

struct Press {
  Keys keys;
  int from = 0;
  int until = 0;
};

Press read_press(const Table& table, bool from_above) {
  table.allow_only({"press", "from", "until"});
  static constexpr Keys kKeys[] = {{{-1, 0}}, {{1, 0}}, {{0, 1}}, {{0, -1}}, {{}, true}};
  const Keys keys = kKeys[table.choice("press", {"left", "right", "up", "down", "jump"})];
  if (keys.jump && from_above) table.fail("press", "a jump needs gravity");
  if (keys.direction.y != 0 && !from_above) {
    table.fail("press", "up and down are for a world without gravity; did you mean 'jump'?");
  }
  const int from = table.integer("from", 0, kMostSteps, 0);
  if (keys.jump && table.has("until")) table.fail("until", "a jump lasts one step");
  const int until = keys.jump ? from + 1 : table.integer("until", 0, kMostSteps, kMostSteps);
  if (until <= from) table.fail("until", "must be greater than from");
  return {keys, from, until};
}

class Platformer : public CopyableRule<Platformer> {
 public:
  Platformer(const Table& table, RuleSetup& setup)
      : scene_(&setup.scene()),
        character_(setup.single_body(table, "body")),
        speed_(scene_->units.length(table.positive("speed"))),
        gait_(character_, speed_, gravity()) {
    table.allow_only({"kind", "body", "speed", "jump_speed", "acceleration", "braking", "input",
                      "crates", "cell"});
    if (body().type != BodyType::Dynamic) table.fail("body", "must be dynamic");
    if (scene_->world.gravity.x != 0 || gravity() < 0) {
      table.fail("kind", "needs gravity that points straight down, or none");
    }
    for (const Table& press : table.tables("input")) {
      script_.push_back(read_press(press, gravity() == 0));
      if (script_.back().keys.jump)
        jump_speed_ = scene_->units.length(table.positive("jump_speed"));
    }
    if (table.has("acceleration")) {
      acceleration_ = scene_->units.length(table.positive("acceleration"));
      braking_ = scene_->units.length(table.non_negative("braking", 0));
      setup.will_order(CommandKind::Force);
    } else if (table.has("braking")) {
      table.fail("braking", "needs acceleration: without it, the character stops at once");
    }
    setup.will_order(CommandKind::SetVelocity);
    if (table.has("crates")) {
      crates_ = setup.selector(table, "crates");
      cell_ = scene_->units.length(table.positive("cell"));
    }
  }

  void act(const Moment& moment, OrderBook& orders) override {
    if (!orders.alive(character_)) return;
    gait_.observe(moment, keys_at(moment.step - 1));
    const Keys keys = keys_at(moment.step);
    const BodyState now = orders.state(character_);
    Vec2 wanted = keys.direction * (speed_ / std::max(length(keys.direction), 1.0));
    if (gravity() > 0) wanted.y = now.velocity.y;
    if (acceleration_) {
      const double limit = keys.direction != Vec2{} ? *acceleration_ : braking_;
      if (limit > 0 && wanted != now.velocity) push(wanted - now.velocity, limit, moment, orders);
      wanted = now.velocity;
    }
    if (keys.jump) wanted.y = jump_speed_;
    if (wanted != now.velocity) orders.set_velocity(character_, wanted, now.angular_velocity);
  }

  void report(const Moment& last, Measurements& measurements) const override {
    gait_.report(measurements);
    if (!crates_) return;
    for (const BodyState& state : last.frame) {
      const LabeledBody& crate = last.bodies[state.id];
      if (!crate.label.matches(*crates_)) continue;
      const Vec2 moved = state.position - crate.body.position;
      const Vec2 off{std::remainder(moved.x, cell_), std::remainder(moved.y, cell_)};
      Measurement& drift = measurements["grid_drift"];
      if (length(off) > drift.value)
        drift = {length(off), last.step, state.id, {}, {}, state.position - off};
    }
  }

 private:
  const Body& body() const { return scene_->world.bodies[character_]; }
  double gravity() const { return -scene_->world.gravity.y * body().gravity_scale; }

  Keys keys_at(int step) const {
    Keys keys;
    for (const Press& press : script_) {
      if (step < press.from || step >= press.until) continue;
      keys.direction += press.keys.direction;
      keys.jump = keys.jump || press.keys.jump;
    }
    keys.direction = {std::clamp(keys.direction.x, -1.0, 1.0),
                      std::clamp(keys.direction.y, -1.0, 1.0)};
    return keys;
  }

  /// The force that would make up the lacking velocity in one step, up to the limit.
  void push(Vec2 lacking, double limit, const Moment& moment, OrderBook& orders) const {
    const double seconds = std::max(next_dt(*scene_, moment), length(lacking) / limit);
    orders.force(character_, lacking * (body().mass / seconds), 0);
  }

  const Scene* scene_;
  BodyId character_;
  double speed_;  ///< m/s.
  Gait gait_;
  double jump_speed_ = 0;
  std::optional<double> acceleration_;  ///< m/s². Without it, keys set the velocity.
  double braking_ = 0;                  ///< m/s², while no key is held.
  std::vector<Press> script_;
  std::optional<std::string> crates_;
  double cell_ = 0;  ///< m.
};

}  // namespace

RuleKind platformer_rule() {
  std::vector<MetricInfo> metrics = Gait::metrics();
  metrics.push_back({"grid_drift", "drift off the grid", "m",
                     "The farthest that a crate ends from the center of a cell.", Worse::Higher,
                     0.01});
  return {make_rule<Platformer>, metrics};
}

}  // namespace physbench
