// What every rendering derives from results, so that they all say the same. Strings are plain text,
// which each format must escape. Pointers lead into the Results given.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "reports/record/results.hpp"

namespace physbench {

/// The rivals on one variant of a scene.
struct Contest {
  std::string name;  ///< The parameters that set it apart in its scene; empty if it is alone.
  std::vector<const Row*> rows;  ///< Never empty.
};

struct SceneRows {
  SceneAbout about;
  std::vector<Contest> contests;  ///< Never empty.
};

/// In order of first appearance.
std::vector<SceneRows> scenes_of(const Results& results);
std::vector<std::string> engine_labels(const Results& results);

/// What identifies a row, as one string that sorts.
std::string row_key(const Row& row);
/// "tunneling (plank=free, speed=70)".
std::string variant_title(const Row& row);

/// Null if the results do not describe it.
const EngineRecord* engine_record(const Results& results, const std::string& label);
/// For an undescribed metric, one that has its name as its label and no unit.
MetricInfo metric_info(const Results& results, const std::string& name);

bool passes(const Row& row);
/// Failed an expectation, or broke down.
bool fails(const Row& row);
/// Crashed, hung, ran out of memory, broke the protocol or diverged.
bool broke_down(Status status);

/// "100 bodies, 600 steps"; the steps alone if every body is added during the run.
std::string bodies_and_steps(const Row& row);

/// The first expectation that the row missed; null if none, or if it broke down.
const Check* failed_check(const Row& row);
/// The one value that reports show for a metric of a row: the one that was judged, if it was.
std::optional<double> shown_value(const Row& row, const std::string& metric);
/// The speed at which the engine cut a body's motion; 0 if it did not.
double speed_cap_of(const Row& row);
/// The time of a step by which a row is ranked. Over awake steps, the interval is that of all
/// steps, in proportion.
Interval ranked_time(const Timing& timing);

/// "271 mm", or "not measured".
std::string check_figure(const Results& results, const Check& check);
/// "overlap 271 mm"; for a failure also such as "2 snags", "rollback differs" or "never rests".
std::string check_value(const Results& results, const Check& check);
/// "limit 50 mm", "at least 1 m" or "expected 1.59 m to 1.95 m".
std::string check_limit(const Results& results, const Check& check);
/// "overlap 271 mm, limit 50 mm".
std::string check_cause(const Results& results, const Check& check);
/// The cause, and all that is known of it: the law, the bodies, the step, and what happened.
std::string check_story(const Results& results, const Check& check);
/// What is to blame: "ball and plank", or "hinge, between door and frame". May be empty.
std::string check_culprit(const Check& check);
/// "fails: overlap 271 mm, limit 50 mm", "passes", "not judged", "crashed: ...".
std::string outcome_of(const Results& results, const Row& row);
/// "pass", "fail", "not judged", or the status in words.
std::string outcome_word(const Row& row);

struct Standing {
  const Row* row = nullptr;
  int rank = 0;       ///< From 1; tied rows share one. 0 unless it passes a ranked, timed scene.
  bool tied = false;  ///< Shares its rank.
  /// Its time over the fastest passing row's, from paired rounds. Absent for that row itself.
  std::optional<Interval> ratio;
};

/// Ranked rows, fastest first, then the others in their own order. A row with a warning has a time
/// that cannot be trusted, and is not ranked. A row ties with the first of the
/// rank before it when the interval of their ratio covers 1.
std::vector<Standing> standings(const SceneAbout& scene, const Contest& contest);

/// One plain sentence: who passes, who is fastest, and why the others lose.
std::string scene_sentence(const Results& results, const SceneRows& scene);

/// "2.4.1, native, 1 thread, 32-bit floats, debug build".
std::string engine_summary(const EngineRecord& engine);
bool is_debug_build(const EngineRecord& engine);
/// A story for each failed check, or else why the row did not run to its end. Empty for a pass.
std::vector<std::string> failure_stories(const Results& results, const Row& row);
/// What limits the worth of the row's verdict: laws that it broke without failing, and remarks.
std::vector<std::string> row_caveats(const Results& results, const Row& row);
/// What a reader must know beside the row's figures: its warnings, and that it does not repeat.
std::vector<std::string> row_warnings(const Row& row);

}  // namespace physbench
