// The laws that every scene is held to: `laws` and [[waive]].
#include <fmt/core.h>

#include <algorithm>

#include "generator.hpp"
#include "keys.hpp"
#include "readers.hpp"
#include "scenarios/support/text.hpp"

namespace physbench {
namespace {

struct LawLimit {
  const char* law;
  const char* metric;
  double max;
  // An event counts if any start has it. An amount is that of the median start.
  Combine combine;
  const char* reason;
};

// The likeliest cause comes first, since a report leads with the first that is broken.
constexpr LawLimit kLawLimits[] = {
    {"scenery", "scenery_drift", 0.1, Combine::Worst,
     "Static bodies stay put and kinematic ones follow their velocity, to a tenth of a body."},
    {"joints", "joint_opening", 0.25, Combine::Median,
     "A joint that opens by a quarter of a body's length looks broken."},
    {"joints", "joint_bend", 0.5, Combine::Median,
     "A joint that turns 29° further than it may looks broken."},
    {"solid", "passed_through", 0, Combine::Worst, "Nothing passes through a solid static shape."},
    {"jumps", "jump", 0.5, Combine::Worst,
     "A body that is half its size from where its speed would take it has jumped."},
    {"momentum", "free_momentum_error", 0.1, Combine::Median,
     "What touches nothing keeps its momentum, but for gravity, damping and commands."},
    {"spin", "free_spin_error", 0.1, Combine::Median,
     "What touches nothing keeps its spin, but for damping and commands."},
    {"energy", "energy_excess", 0.1, Combine::Median,
     "A tenth more energy than anything could have put in shows as a higher bounce."},
    {"overlap", "lasting_overlap", 0.2, Combine::Median,
     "An overlap of a fifth of a body's size is plain to see."},
    {"queries", "wrong_answers", 0, Combine::Worst,
     "A query finds what the shapes of the same frame give, to within its tolerance."},
};

std::vector<std::string> law_names() {
  std::vector<std::string> names;
  for (const LawLimit& limit : kLawLimits) {
    if (names.empty() || names.back() != limit.law) names.emplace_back(limit.law);
  }
  return names;
}

void waive(const Table& table, Scene& scene) {
  table.allow_only(keys::kWaive);
  const std::string reason = table.text("reason");
  const std::vector<std::string> known = law_names();
  std::vector<std::string> names = table.texts("law");
  for (std::string& name : names) {
    name = lowercase(name);
    if (std::find(known.begin(), known.end(), name) == known.end()) {
      table.fail("law", unknown_name("law", printable(name), known));
    }
  }
  std::erase_if(scene.laws, [&](const Expectation& limit) {
    return names.empty() || std::find(names.begin(), names.end(), limit.law) != names.end();
  });
  scene.notes.push_back(fmt::format(
      "not held to {}: {}", names.empty() ? "any law" : "the law of " + join(names, ", "), reason));
}

}  // namespace

void read_laws(const Table& root, Scene& scene) {
  scene.laws_bind = root.boolean("laws", !root.has("expect"));
  if (scene.laws_bind || !root.has("laws")) {
    for (const LawLimit& limit : kLawLimits) {
      scene.laws.push_back({.metric = limit.metric,
                            .max = limit.max,
                            .combine = limit.combine,
                            .reason = limit.reason,
                            .place = {root.place().file},
                            .law = limit.law});
    }
  }
  for (const Table& table : chosen_tables(root, "waive")) waive(table, scene);
  if (!root.has("expect") && !scene.laws.empty()) {
    scene.notes.emplace_back(
        "no [[expect]], so it is judged by the laws alone; --reference also judges where bodies "
        "go");
  }
}

}  // namespace physbench
