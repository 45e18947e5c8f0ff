// The record of `check` and `compare`: old rows beside new ones, and what changed.
#pragma once

#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "results.hpp"

namespace physbench {

/// From the best to the worst. A regression is exit code 1; something not measured is 3.
enum class Severity { Unchanged, Notice, Improvement, NotMeasured, Regression };

/// In the order in which reports give them.
inline constexpr Severity kReportedSeverities[] = {Severity::Regression, Severity::NotMeasured,
                                                   Severity::Improvement, Severity::Notice};

/// What changed.
enum class Subject {
  Row,  ///< It is new, missing or not compared.
  Scene,
  Status,
  Verdict,
  Metric,
  State,
  Instructions,  ///< From here to Memory, they are costs.
  Building,
  Queries,
  Time,
  Memory,
  Bytes,
  Toolchain,
  Engine,
  Lack,        ///< Something that the old side did not measure.
  Acceptance,  ///< An entry of --accept.
};

/// How bad a regression is.
enum class Harm {
  Small,   ///< A figure is worse beyond its tolerance.
  Large,   ///< A metric by a quarter, or a cost by a tenth.
  Broken,  ///< A pass has turned into a fail, or a row is gone or cannot be compared.
};

struct Change {
  Severity severity = Severity::Notice;
  Subject subject = Subject::Row;
  std::string message;               ///< "overlap rose from 5 mm to 271 mm; tolerance 2 mm".
  std::vector<std::string> details;  ///< Such as the functions that grew most.
  double weight = 0;                 ///< Orders changes of one severity: the larger, the worse.
  std::string command;  ///< Reproduces a failure of an engine as a whole; a row has its own.
  std::string metric;   ///< Its name, for Subject::Metric.
  Harm harm = Harm::Broken;
  std::optional<double> loss;  ///< The share of its old value by which a figure got worse.
};

struct RowComparison {
  const Row* before = nullptr;  ///< Null for a new row. A baseline's has no checks or timing.
  const Row* after = nullptr;   ///< Null for a missing row.
  std::vector<Change> changes;  ///< The worst first.
  /// Old and new, where they are comparable: of one start, or the means of several.
  std::optional<std::pair<double, double>> instructions;
  std::optional<Interval> time_ratio;  ///< New over old, likewise.
  std::string command;                 ///< Reproduces this comparison; quoted for a shell.
  std::optional<double> detectable;  ///< The smallest slowdown that would have failed, as a share.

  /// The new row, or else the old.
  const Row& row() const { return after ? *after : *before; }
  Severity severity() const { return changes.empty() ? Severity::Unchanged : changes[0].severity; }
};

/// What holds for an engine as a whole: its toolchain, its version, its size, how it was gated.
struct EngineComparison {
  std::string label;
  int same_hashes = 0;  ///< Rows whose final states agree bit for bit.
  int different_hashes = 0;
  std::vector<Change> changes;
};

struct Comparison {
  std::string before_name;  ///< A file, a program or a label.
  std::string after_name;
  /// `rows` points into these. They are one and the same if both sides ran together.
  std::shared_ptr<const Results> before = std::make_shared<Results>();
  std::shared_ptr<const Results> after = before;
  /// Those to which each side's recordings are relative; empty if it has none.
  std::filesystem::path before_folder;
  std::filesystem::path after_folder;
  std::vector<RowComparison> rows;  ///< The worst first.
  std::vector<EngineComparison> engines;
  std::vector<std::string> notes;  ///< What was and was not compared.
  std::string update;  ///< If the new rows were accepted as the baseline, what that changed.
};

/// The worst of all its changes.
Severity severity_of(const Comparison& comparison);
/// "regression", "not measured", "improvement", "notice" or "unchanged".
std::string_view name_of(Severity severity);
/// "small loss", "large loss" or "break".
std::string_view name_of(Harm harm);
/// In lower case, as --accept takes it.
std::string_view name_of(Subject subject);
/// "2 regressions, 1 notice; 81 rows compared", or else the update.
std::string headline(const Comparison& comparison);
/// "tunneling (speed=70) on box2d".
std::string title_of(const RowComparison& pair);
/// "state hashes agree in all 27 rows".
std::string hash_agreement(const EngineComparison& engine);

std::string comparison_text(const Comparison& comparison, bool color);
std::string comparison_markdown(const Comparison& comparison);
std::string comparison_junit(const Comparison& comparison);

}  // namespace physbench
