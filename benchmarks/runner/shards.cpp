#include "shards.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "scenarios/support/text.hpp"

namespace physbench {
namespace {

constexpr int kMostMissingNamed = 10;

void require_same_run(const Shard& shard, const Shard& first) {
  const Context& context = shard.results.context;
  const Context& expected = first.results.context;
  const auto refuse = [&](const std::string& cause) { throw InputError({shard.file}, cause); };
  const std::string other = first.file.string();
  if (!shard.results.complete) refuse("its run did not finish; run that shard again");
  if (context.shard < 1 || context.shard > context.shards)
    refuse("its shard number is out of range");
  if (context.shards != expected.shards) {
    refuse(fmt::format("is one of {} shards, but {} is one of {}", context.shards, other,
                       expected.shards));
  }
  if (context.plan != expected.plan || context.engines.size() != expected.engines.size()) {
    refuse("is not of the same run as " + other + ": scenes, engines, settings or seed differ");
  }
  for (std::size_t i = 0; i < context.engines.size(); ++i) {
    const EngineRecord& engine = context.engines[i];
    const std::string& version = expected.engines[i].version;
    if (engine.version == version || engine.version.empty() || version.empty()) continue;
    refuse(fmt::format("ran {} {}, but {} ran {}", engine.label, engine.version, other, version));
  }
}

// By shard number.
std::vector<const Results*> in_order(const std::vector<Shard>& shards) {
  const int count = shards.front().results.context.shards;
  std::map<int, const Shard*> found;
  std::vector<std::string> faults;
  for (const Shard& shard : shards) {
    require_same_run(shard, shards.front());
    const auto [entry, is_new] = found.emplace(shard.results.context.shard, &shard);
    if (is_new) continue;
    faults.push_back(fmt::format("shard {}/{} is doubled, in {} and {}", entry->first, count,
                                 entry->second->file.string(), shard.file.string()));
  }
  int missing = 0;
  for (int number = 1; number <= count && missing < kMostMissingNamed; ++number) {
    if (found.contains(number)) continue;
    faults.push_back(fmt::format("shard {}/{} is missing", number, count));
    ++missing;
  }
  if (!faults.empty()) throw InputError(join(faults, "; "));
  std::vector<const Results*> ordered;
  for (const auto& entry : found) ordered.push_back(&entry.second->results);
  return ordered;
}

// Says every machine and toolchain that took part.
Context joint_context(const std::vector<const Results*>& shards) {
  Context joint = shards.front()->context;
  for (const auto field :
       {&Context::cpu, &Context::system, &Context::architecture, &Context::version,
        &Context::compiler, &Context::flags, &Context::build_type}) {
    std::vector<std::string> values;
    for (const Results* shard : shards) {
      const std::string& value = shard->context.*field;
      if (std::find(values.begin(), values.end(), value) == values.end()) values.push_back(value);
    }
    joint.*field = join(values, " + ");
  }
  joint.shard = joint.shards = 1;
  return joint;
}

}  // namespace

Results merge_shards(const std::vector<Shard>& shards) {
  const std::vector<const Results*> ordered = in_order(shards);
  Results merged{true, joint_context(ordered)};
  std::map<std::string, std::size_t> position;  // Scenes were dealt out in turn.
  for (std::size_t k = 0; k < ordered.size(); ++k) {
    const Results& shard = *ordered[k];
    for (std::size_t turn = 0; turn < shard.scenes.size(); ++turn) {
      const std::string& name = shard.scenes[turn].name;
      if (position.emplace(name, turn * ordered.size() + k).second) continue;
      throw InputError("two shards hold the scene '" + name + "'");
    }
    merged.scenes.insert(merged.scenes.end(), shard.scenes.begin(), shard.scenes.end());
    merged.rows.insert(merged.rows.end(), shard.rows.begin(), shard.rows.end());
    merged.metrics.insert(shard.metrics.begin(), shard.metrics.end());
  }
  std::sort(merged.scenes.begin(), merged.scenes.end(),
            [&](const SceneAbout& a, const SceneAbout& b) {
              return position[a.name] < position[b.name];
            });
  std::stable_sort(merged.rows.begin(), merged.rows.end(), [&](const Row& a, const Row& b) {
    return position[a.scenario] < position[b.scenario];
  });
  return merged;
}

}  // namespace physbench
