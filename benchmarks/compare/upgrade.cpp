#include "upgrade.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cstdio>

namespace physbench {
namespace {

using Release = std::array<int, 3>;

Release release_of(const RowView& view) {
  Release release{};
  std::sscanf(view.build.physbench.c_str(), "%4d.%4d.%4d", &release[0], &release[1], &release[2]);
  return release;
}

struct Correction {
  Release release;
  std::string_view engine;  ///< As its greeting names it.
  /// Physbench also brings the engine itself, so its version and its usual settings are ours too.
  bool bundled = false;
};

// Add a line for each adapter whose results or cost a release changes.
constexpr Correction kCorrections[] = {
    {{1, 1, 0}, "box2d"},        {{1, 1, 0}, "box2d3"},
    {{1, 1, 0}, "chipmunk"},     {{1, 1, 0}, "tuned", true},
    {{1, 1, 0}, "matter", true}, {{1, 1, 0}, "planck", true},
    {{1, 1, 0}, "rapier", true}, {{1, 1, 0}, "box2d3-wasm", true},
};

// Likewise for each metric whose definition changes.
constexpr std::pair<Release, std::string_view> kRedefinedMetrics[] = {{{1, 1, 0}, "energy_drift"},
                                                                      {{1, 1, 0}, "energy_gain"}};

bool is_between(const Release& release, const Pair& pair) {
  return release_of(pair.before) < release && release <= release_of(pair.after);
}

bool is_our_scene(const RowView& view) {
  return !view.scene.suite.empty() || !view.row.source_hash.empty();
}

bool user_changed_a_setting(const Pair& pair, bool bundled) {
  const Row& after = pair.after.row;
  return std::any_of(after.settings.begin(), after.settings.end(), [&](const auto& setting) {
    const bool is_given = after.command.find("." + setting.first + "=") != std::string::npos;
    const auto old = pair.before.row.settings.find(setting.first);
    if (old == pair.before.row.settings.end()) return is_given;
    return old->second != setting.second && (is_given || !bundled);
  });
}

// Whether our adapter has changed, and nothing of the user's has.
bool only_the_adapter_changed(const Pair& pair) {
  const EngineRecord& before = pair.before.build;
  const EngineRecord& after = pair.after.build;
  if (pair.after.row.command.find("--engine-cmd") != std::string::npos) return false;
  return std::any_of(std::begin(kCorrections), std::end(kCorrections), [&](const Correction& one) {
    return is_between(one.release, pair) && one.engine == after.name && before.name == after.name &&
           (one.bundled || before.version == after.version) &&
           !user_changed_a_setting(pair, one.bundled);
  });
}

}  // namespace

bool is_from_an_earlier_release(const RowView& before, const RowView& after) {
  return release_of(before) < release_of(after);
}

bool same_scene(const Pair& pair) {
  const std::string& old_hash = pair.before.row.scene_hash;
  return old_hash == pair.after.row.scene_hash ||
         (old_hash == pair.after.row.plain_hash && is_our_scene(pair.after) &&
          is_from_an_earlier_release(pair.before, pair.after));
}

std::optional<std::string> why_not_compared(const Pair& pair) {
  const Row& before = pair.before.row;
  const Row& after = pair.after.row;
  if (!is_from_an_earlier_release(pair.before, pair.after) ||
      pair.before.row.seed != pair.after.row.seed) {
    return std::nullopt;
  }
  if (!same_scene(pair)) {
    if (!pair.after.scene.suite.empty()) return "changed this built-in scene";
    if (after.source_hash.empty()) return std::nullopt;
    if (before.source_hash == after.source_hash) return "changed how this level is imported";
    if (!before.source_hash.empty()) return std::nullopt;
    return "changed how levels are imported, and the old row cannot tell that from an edit";
  }
  const bool same_run = before.status == after.status && before.state_hash == after.state_hash;
  if (same_run || !only_the_adapter_changed(pair)) return std::nullopt;
  return "corrected how it runs " + pair.after.build.name;
}

Change not_compared(const std::string& why) {
  return {Severity::Notice, Subject::Row,
          fmt::format("not compared: this release of physbench {}; check --update stores the new "
                      "figures",
                      why)};
}

void excuse_new_judging(RowComparison& record, const Pair& pair) {
  if (!is_from_an_earlier_release(pair.before, pair.after)) return;
  const Row& before = pair.before.row;
  const Row& after = pair.after.row;
  const bool only_laws_fail =
      std::all_of(after.checks.begin(), after.checks.end(),
                  [](const Check& check) { return check.passed || !check.law.empty(); });
  // The scene as written ran as before, so only its further starts or its limits can differ.
  const bool judged_anew =
      before.state_hash == after.state_hash &&
      (before.scene_hash != after.scene_hash || only_the_adapter_changed(pair));
  for (Change& change : record.changes) {
    const auto is_redefined = [&](const auto& metric) {
      return is_between(metric.first, pair) && metric.second == change.metric;
    };
    const bool is_cost =
        change.subject >= Subject::Instructions && change.subject <= Subject::Memory;
    const bool ours = is_cost ? only_the_adapter_changed(pair)
                              : (judged_anew && change.subject != Subject::Scene) ||
                                    (change.subject == Subject::Verdict && only_laws_fail) ||
                                    std::any_of(std::begin(kRedefinedMetrics),
                                                std::end(kRedefinedMetrics), is_redefined);
    if (change.severity != Severity::Regression || !ours) continue;
    change.severity = Severity::Notice;
    change.details.push_back(
        fmt::format("not held against it: this release of physbench {}; check --update stores the "
                    "new figures",
                    is_cost ? "changed its adapter" : "judges this row in a new way"));
  }
}

}  // namespace physbench
