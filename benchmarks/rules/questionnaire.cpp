#include "questionnaire.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "scenarios/format/loader.hpp"
#include "scenarios/geometry/geometry.hpp"

namespace physbench {
namespace {

// As listed in docs/scenes.md.
constexpr std::size_t kMostQueriesInAStep = 100'000;
constexpr double kMostQueriesInARun = 100'000'000;
// m. Wider than any engine's skin and slop: Box2D 2.4's boxes touch when they are 20 mm apart.
constexpr double kUsualTolerance = 0.025;

[[noreturn]] void fail_too_many(const Table& table) {
  table.fail(table.has("body") ? "body" : "query",
             fmt::format("over the limit of {} queries in one step", kMostQueriesInAStep));
}

// A region stays upright whatever its body does.
Query attached(Query query, BodyState body, bool upright) {
  if (upright || query.kind == QueryKind::BoxOverlap) body.angle = 0;
  query.from = to_world(body, query.from);
  query.to = to_world(body, query.to);
  for (Vec2& point : query.points) point = rotated(point, body.angle);
  query.ignore = body.id;
  return query;
}

}  // namespace

Questionnaire::Questionnaire(RuleSetup& setup) : scene_(&setup.scene()) {
  for (const Table& table : scene_->queries) {
    Item& item = items_.emplace_back();
    if (std::ranges::any_of(Trigger::keys(),
                            [&](const std::string& key) { return table.has(key); })) {
      item.trigger.emplace(table, setup);
    }
    const int first = item.next_turn(0);
    if (first == kNoTurn) {
      table.fail(table.has("step") ? "step" : "until",
                 "a query comes after a step, so at 1 or later");
    }
    item.askers = setup.selectors(table, "body");
    if (item.askers.empty() && table.has("upright")) table.fail("upright", "needs a body");
    item.upright = table.boolean("upright", false);
    item.tolerance = table.has("tolerance") ? scene_->units.length(table.positive("tolerance"))
                                            : kUsualTolerance;
    item.varies = query_uses(table, {"t", "step"});
    item.query =
        item.varies ? query_at(items_.size() - 1, {.step = first, .time = first * scene_->world.dt})
                    : read_query(table, scene_->units);
    setup.will_ask(item.query.kind);
  }
}

void Questionnaire::check_size(const RuleSetup& setup) const {
  std::size_t at_once = 0;
  double in_all = 0;
  for (std::size_t i = 0; i < items_.size(); ++i) {
    const Item& item = items_[i];
    const Table& table = scene_->queries[i];
    std::size_t count = item.askers.empty() ? 1 : 0;
    for (const std::string& asker : item.askers) count += setup.samples({}, asker).size();
    at_once += count;
    if (at_once > kMostQueriesInAStep) fail_too_many(table);
    in_all += static_cast<double>(count) *
              (item.trigger ? item.trigger->turns(scene_->steps) : scene_->steps);
    if (in_all > kMostQueriesInARun) {
      table.fail("query",
                 fmt::format("over the limit of {:.0f} queries in one run", kMostQueriesInARun));
    }
  }
}

int Questionnaire::next_turn(int step) const {
  int turn = kNoTurn;
  for (const Item& item : items_) turn = std::min(turn, item.next_turn(step));
  return turn;
}

Query Questionnaire::query_at(std::size_t item, const Moment& moment) const {
  const Values clock = {{"t", moment.time}, {"step", static_cast<double>(moment.step)}};
  return read_query(scene_->queries[item].with(clock), scene_->units);
}

std::vector<Answer> Questionnaire::due(const Moment& moment, Directory& directory) const {
  std::vector<Answer> asked;
  for (std::size_t i = 0; i < items_.size(); ++i) {
    const Item& item = items_[i];
    if (item.next_turn(moment.step - 1) != moment.step) continue;
    const Query query = item.varies ? query_at(i, moment) : item.query;
    if (query.kind != item.query.kind) scene_->queries[i].fail("all", "cannot change with time");
    if (item.askers.empty()) asked.push_back({query, i, item.tolerance});
    std::vector<BodyId> ids;
    for (const std::string& asker : item.askers) {
      const std::vector<BodyId>& more = directory.bodies(moment, asker);
      ids.insert(ids.end(), more.begin(), more.end());
    }
    std::ranges::sort(ids);
    ids.erase(std::unique(ids.begin(), ids.end()), ids.end());
    for (const BodyId id : ids) {
      asked.push_back(
          {attached(query, *find_body(moment.frame, id), item.upright), i, item.tolerance});
    }
    if (asked.size() > kMostQueriesInAStep) fail_too_many(scene_->queries[i]);
  }
  return asked;
}

}  // namespace physbench
