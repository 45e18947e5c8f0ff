// A fruit-dropping game: two bodies of one tier that touch become one of the next.
#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "benchmarks/rules/rule.hpp"
#include "scenarios/format/loader.hpp"
#include "scenarios/geometry/vec2.hpp"
#include "scenarios/support/random.hpp"

namespace physbench {
namespace {

constexpr int kNoTier = -1;
/// Two fruit of one tier that overlap by this share of their radius should have merged.
constexpr double kPlainOverlap = 0.1;

/// The player: drops a random fruit at a random place along a line.
struct Dropper {
  int count = 0;
  int first_step = 0;
  int every = 1;
  int tiers = 1;  ///< It drops the lowest so many.
  Vec2 left;
  Vec2 right;
};

Dropper read_dropper(const Table& table, int tiers, const Units& units) {
  table.allow_only({"fruits", "from", "every", "tiers", "line"});
  const std::vector<Vec2> line = table.points("line");
  if (line.size() != 2) table.fail("line", "must be two points");
  return {table.integer("fruits", 1, 100'000),
          table.integer("from", 0, kMostSteps, 0),
          table.integer("every", 1, kMostSteps, 30),
          table.integer("tiers", 1, tiers, std::min(tiers, 5)),
          units.vector(line[0]),
          units.vector(line[1])};
}

class Merge : public CopyableRule<Merge> {
 public:
  Merge(const Table& table, RuleSetup& setup) : random_(setup.scene().seed) {
    table.allow_only({"kind", "tiers", "fruit", "drop", "naive"});
    const Scene& scene = setup.scene();
    const int tiers = table.integer("tiers", 2, 64, 11);
    if (!table.has("fruit")) table.fail("fruit", "is missing: give a body, by formulas of tier");
    for (int tier = 0; tier < tiers; ++tier) {
      LabeledBody fruit =
          read_body(table.table("fruit").with({{"tier", static_cast<double>(tier)}}), scene.units);
      if (fruit.body.shapes.empty()) table.fail("fruit", "needs a shape");
      fruit.label.name = fmt::format("tier_{}", tier);
      fruit.label.tags.emplace_back("fruit");
      setup.will_add(fruit);
      by_tier_.push_back(std::move(fruit));
    }
    if (table.has("drop")) dropper_ = read_dropper(table.table("drop"), tiers, scene.units);
    naive_ = table.boolean("naive", false);
    for (const BodyLabel& label : scene.labels) fruits_.push_back({tier_of(label)});
    most_bodies_ = kRunaway * (scene.labels.size() + static_cast<std::size_t>(dropper_.count));
    setup.will_read_contacts();
    setup.will_order(CommandKind::Remove);
  }

  void act(const Moment& moment, OrderBook& orders) override {
    fruits_.resize(moment.bodies.size());
    for (; seen_ < moment.bodies.size(); ++seen_) {
      if (fruits_[seen_].tier == kNoTier) fruits_[seen_].tier = tier_of(moment.bodies[seen_].label);
    }
    const std::vector<BodyId> overdue = std::exchange(late_, {});
    count_ghosts(moment);
    for (const ContactEvent& contact : moment.contacts) {
      const std::size_t living = moment.frame.size() + fruits_.size() - moment.bodies.size();
      if (naive_ && living >= most_bodies_) break;
      if (should_merge(contact, orders)) merge(contact, moment, orders);
    }
    for (const BodyId id : overdue) orders.remove(id);
    drop(moment.step, orders);
  }

  void report(const Moment& last, Measurements& measurements) const override {
    measurements["merges"] = merges_;
    measurements["chain_merges"] = chain_merges_;
    measurements["double_merges"] = double_merges_;
    measurements["ghost_contacts"] = ghost_contacts_;
    measurements["missed_merges"] = missed_merges(last);
    int top = kNoTier;
    for (const Fruit& fruit : fruits_) top = std::max(top, fruit.tier);
    if (top != kNoTier) measurements["top_tier"].value = top;
  }

 private:
  struct Fruit {
    int tier = kNoTier;
    int merged_at = -1;  ///< The step of the merge that made it.
    bool used = false;   ///< It has gone into a merge.
  };

  int top_tier() const { return static_cast<int>(by_tier_.size()) - 1; }
  int tier_of(const BodyLabel& label) const {
    return label.data.integer("tier", 0, top_tier(), kNoTier);
  }
  bool alike(BodyId a, BodyId b) const {
    const int tier = fruits_[a].tier;
    return tier != kNoTier && tier < top_tier() && tier == fruits_[b].tier;
  }

  /// Removal is the claim: a body that is no longer alive cannot merge again. The naive game hears
  /// only of contacts that begin, and its fruit stay alive for one more step.
  bool should_merge(const ContactEvent& contact, const OrderBook& orders) const {
    const bool heard =
        contact.phase == ContactPhase::Begin || (contact.phase == ContactPhase::Persist && !naive_);
    return heard && !contact.sensor && alike(contact.a, contact.b) && orders.alive(contact.a) &&
           orders.alive(contact.b);
  }

  void merge(const ContactEvent& contact, const Moment& moment, OrderBook& orders) {
    const BodyState a = orders.state(contact.a);
    const BodyState b = orders.state(contact.b);
    tally(merges_, moment.step, a.id);
    if (fruits_[a.id].used || fruits_[b.id].used) tally(double_merges_, moment.step, a.id);
    const int newest = std::max(fruits_[a.id].merged_at, fruits_[b.id].merged_at);
    if (newest >= 0 && moment.step - newest <= kChainSteps) tally(chain_merges_, moment.step, a.id);
    for (const BodyId id : {a.id, b.id}) {
      fruits_[id].used = true;
      if (naive_) {
        late_.push_back(id);
      } else {
        orders.remove(id);
      }
    }
    add({fruits_[a.id].tier + 1, moment.step}, (a.position + b.position) / 2,
        (a.velocity + b.velocity) / 2, orders);
  }

  void add(Fruit fruit, Vec2 position, Vec2 velocity, OrderBook& orders) {
    LabeledBody added = by_tier_[static_cast<std::size_t>(fruit.tier)];
    added.body.position = position;
    added.body.velocity = velocity;
    const BodyId id = orders.add(std::move(added));
    fruits_.resize(id + 1);
    fruits_[id] = fruit;
  }

  void drop(int step, OrderBook& orders) {
    const int since = step - dropper_.first_step;
    if (since < 0 || since % dropper_.every != 0 || since / dropper_.every >= dropper_.count)
      return;
    const int tier = random_.below(dropper_.tiers);
    const Vec2 place = dropper_.left + (dropper_.right - dropper_.left) * random_.uniform();
    add({tier}, place, {}, orders);
  }

  void count_ghosts(const Moment& moment) {
    for (const ContactEvent& contact : moment.contacts) {
      if (contact.phase == ContactPhase::End || contact.sensor) continue;
      if (fruits_[contact.a].used || fruits_[contact.b].used) {
        tally(ghost_contacts_, moment.step, fruits_[contact.a].used ? contact.a : contact.b);
      }
    }
  }

  /// From the geometry alone, so it catches an engine that keeps a contact to itself.
  Measurement missed_merges(const Moment& last) const {
    const auto radius = [&](BodyId id) {
      const std::vector<Shape>& shapes = last.bodies[id].body.shapes;
      return shapes.size() == 1 && shapes[0].center == Vec2{} ? shapes[0].radius : 0;
    };
    // Fruit that have only just met cannot have been reported yet.
    const auto overlap = [&](const Frame& frame, BodyId a, BodyId b) {
      const BodyState* first = find_body(frame, a);
      const BodyState* second = find_body(frame, b);
      return first != nullptr && second != nullptr &&
             length(first->position - second->position) <
                 (radius(a) + radius(b)) * (1 - kPlainOverlap / 2);
    };
    Measurement missed;
    for (auto a = last.frame.begin(); a != last.frame.end(); ++a) {
      if (fruits_[a->id].tier == kNoTier || fruits_[a->id].used) continue;
      for (auto b = a + 1; b != last.frame.end(); ++b) {
        if (alike(a->id, b->id) && !fruits_[b->id].used && overlap(last.frame, a->id, b->id) &&
            overlap(last.previous, a->id, b->id)) {
          tally(missed, last.step, a->id);
        }
      }
    }
    return missed;
  }

  /// A merge is part of a chain if it takes a fruit that was made at most so many steps before.
  static constexpr int kChainSteps = 15;
  /// The naive game's double merges can feed on each other without end. They stop while the world
  /// holds so many times the bodies that were put in.
  static constexpr std::size_t kRunaway = 3;

  std::vector<LabeledBody> by_tier_;
  Dropper dropper_;
  bool naive_ = false;
  std::size_t most_bodies_ = 0;
  Random random_;

  std::vector<Fruit> fruits_;  ///< By body id.
  std::size_t seen_ = 0;       ///< Bodies whose labels have been read.
  std::vector<BodyId> late_;   ///< Merged by the naive game, to be removed after the next step.
  Measurement merges_;
  Measurement chain_merges_;
  Measurement double_merges_;
  Measurement ghost_contacts_;
};

}  // namespace

RuleKind merge_rule() {
  return {make_rule<Merge>,
          {{"merges", "merges", "", "How often two fruit became one.", Worse::Either, 8},
           {"chain_merges", "chain merges", "",
            "Merges that took a fruit made by another in the last 15 steps.", Worse::Either, 8},
           {"double_merges", "double merges", "",
            "Merges that took a fruit which another merge had already used.", Worse::Higher, 0,
            Combine::Worst},
           {"ghost_contacts", "ghost contacts", "",
            "Contacts of a fruit in a step after it had merged.", Worse::Higher, 0, Combine::Worst},
           {"missed_merges", "missed merges", "",
            "Pairs of one tier that end overlapping by a tenth of their radius, unmerged.",
            Worse::Higher, 0, Combine::Worst},
           {"top_tier", "highest tier", "", "The highest tier reached, counting from 0.",
            Worse::Either, 1}}};
}

}  // namespace physbench
