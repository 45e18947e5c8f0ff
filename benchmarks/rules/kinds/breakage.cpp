// Blocks with health, which hits and explosions wear down.
#include <algorithm>
#include <map>

#include "benchmarks/rules/rule.hpp"

namespace physbench {
namespace {

using ByMaterial = std::map<std::string, double>;

/// In `damage`, beside selectors: a blast, and any body that no selector fits.
const std::string kExplosion = "explosion";
const std::string kPlain = "plain";

/// What the scene's tables amount to.
struct Tuning {
  /// N·s for each kg. Wood is calibrated: see the scene breakage_pillar.
  ByMaterial health = {{"ice", 4}, {"wood", 8.85}, {"gold", 12}, {"stone", 16}};
  /// Multipliers by what strikes; 1 where none is given.
  std::map<std::string, ByMaterial> damage = {
      {kPlain, {{"stone", 0}}}, {"iron", {}}, {kExplosion, {}}};
  double min_speed = 0;    ///< m/s.
  double min_impulse = 0;  ///< N·s.
};

std::vector<std::string> names_of(const ByMaterial& values) {
  std::vector<std::string> names;
  for (const auto& entry : values) names.push_back(entry.first);
  return names;
}

Tuning read_tuning(const Table& table, RuleSetup& setup) {
  table.allow_only({"kind", "health", "damage", "min_speed", "min_impulse"});
  const Units& units = setup.scene().units;
  Tuning tuning;
  tuning.min_speed =
      table.has("min_speed") ? units.length(table.non_negative("min_speed", 0)) : 1.5;
  tuning.min_impulse =
      table.has("min_impulse") ? units.length(table.non_negative("min_impulse", 0)) : 0.01;

  const Table health = table.table("health");
  for (const std::string& material : health.keys()) {
    if (!tuning.health.contains(material))
      setup.require(health.place(material), "material", material);
    tuning.health[material] = units.length(health.positive(material));
  }
  const Table damage = table.table("damage");
  for (const std::string& striker : damage.keys()) {
    if (!tuning.damage.contains(striker))
      setup.require(damage.place(striker), "projectile", striker);
    const Table multipliers = damage.table(striker);
    ByMaterial& known = tuning.damage[striker];
    for (const std::string& material : multipliers.keys()) {
      if (!tuning.health.contains(material)) {
        multipliers.fail(material, unknown_name("material", material, names_of(tuning.health)));
      }
      known[material] = multipliers.non_negative(material, 1);
    }
  }
  return tuning;
}

class Breakage : public CopyableRule<Breakage> {
 public:
  Breakage(const Table& table, RuleSetup& setup)
      : tuning_(std::make_shared<Tuning>(read_tuning(table, setup))) {
    setup.require_any(table.place("kind"), "material", names_of(tuning_->health));
    setup.will_read_contacts();
    setup.will_order(CommandKind::Remove);
  }

  void act(const Moment& moment, OrderBook& orders) override {
    while (blocks_.size() < moment.bodies.size()) {
      blocks_.push_back(block_of(moment.bodies[blocks_.size()]));
    }
    for (const ContactEvent& contact : moment.contacts) {
      if (!is_hit(contact)) continue;
      hurt(contact.a, *blocks_[contact.b].strikes, *contact.impulse, moment.step, orders);
      hurt(contact.b, *blocks_[contact.a].strikes, *contact.impulse, moment.step, orders);
    }
    for (const OrderBook::Blast& blast : orders.blasts()) {
      hurt(blast.body, tuning_->damage.at(kExplosion), blast.impulse, moment.step, orders);
    }
  }

  void report(const Moment& /*last*/, Measurements& measurements) const override {
    measurements["blocks_broken"] = broken_;
    measurements["worst_damage"] = worst_;
    double& total = measurements["total_damage"].value;
    for (const Block& block : blocks_) total += block.lost;
  }

 private:
  /// Its pointers are into the tuning, which all copies of the rule share.
  struct Block {
    const std::string* material = nullptr;  ///< Null if it cannot break.
    const ByMaterial* strikes = nullptr;    ///< Its multipliers when it hits another.
    double health = 0;                      ///< At the start, N·s.
    double lost = 0;                        ///< The share of that.
  };

  Block block_of(const LabeledBody& body) const {
    Block block{.strikes = &tuning_->damage.at(kPlain)};
    for (const auto& [material, health] : tuning_->health) {
      if (!body.label.matches(material)) continue;
      block.material = &material;
      block.health = health * body.body.mass;
    }
    for (const auto& [striker, multipliers] : tuning_->damage) {
      if (striker != kPlain && body.label.matches(striker)) block.strikes = &multipliers;
    }
    return block;
  }

  bool is_hit(const ContactEvent& contact) const {
    if (contact.phase == ContactPhase::End || contact.sensor) return false;
    if (!contact.impulse && contact.phase == ContactPhase::Begin) {
      throw Unsupported("reports no contact impulses, which breakage needs");
    }
    return contact.impulse && std::max(contact.approach_speed, 0.0) >= tuning_->min_speed &&
           *contact.impulse >= tuning_->min_impulse;
  }

  void hurt(BodyId id, const ByMaterial& multipliers, double impulse, int step, OrderBook& orders) {
    Block& block = blocks_[id];
    if (block.material == nullptr || !orders.alive(id)) return;
    const auto found = multipliers.find(*block.material);
    const double damage = impulse * (found != multipliers.end() ? found->second : 1);
    block.lost = std::min(block.lost + damage / block.health, 1.0);
    if (block.lost > worst_.value) worst_ = {block.lost, step, id};
    if (block.lost < 1) return;
    orders.remove(id);
    tally(broken_, step, id);
  }

  std::shared_ptr<const Tuning> tuning_;
  std::vector<Block> blocks_;  ///< By body id.
  Measurement broken_;
  Measurement worst_;
};

}  // namespace

RuleKind breakage_rule() {
  return {
      make_rule<Breakage>,
      {{"blocks_broken", "blocks broken", "", "Blocks that lost all their health.", Worse::Either},
       {"worst_damage", "worst damage", "share",
        "The largest share of its health that any block lost.", Worse::Either, 0.05},
       {"total_damage", "damage", "", "The shares of their health that all blocks lost, added up.",
        Worse::Either, 0.5}}};
}

}  // namespace physbench
