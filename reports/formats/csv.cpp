// One line for each row, in SI units. An empty field was not measured.
#include "csv.hpp"

#include <fmt/core.h>

#include <cmath>
#include <set>

#include "formats.hpp"
#include "reports/record/results_json.hpp"
#include "reports/summary/fairness.hpp"
#include "reports/summary/summary.hpp"
#include "scenarios/support/text.hpp"

namespace physbench {
namespace {

std::string number_field(double value) {
  return std::isfinite(value) ? fmt::format("{}", value) : csv_field(fmt::format("{}", value));
}

using Fields = std::vector<std::pair<std::string, std::string>>;

Fields fields_of(const Results& results, const Row& row, const std::set<std::string>& metrics) {
  const Timing timing = row.timing.value_or(Timing());
  const auto timed = [&](double value) { return row.timing ? number_field(value) : ""; };
  std::vector<std::string> warnings = row_warnings(row);
  for (const std::string& caveat : row_caveats(results, row)) warnings.push_back(caveat);
  Fields fields = {
      {"scenario", csv_field(row.scenario)},
      {"parameters", csv_field(to_text(row.parameters))},
      {"engine", csv_field(row.engine)},
      {"profile", csv_field(row.profile)},
      {"status", csv_field(name_of(row.status))},
      {"verdict", csv_field(name_of(row.verdict))},
      {"reason", csv_field(row.status == Status::Ok && fails(row)
                               ? "fails: " + join(failure_stories(results, row), "; ")
                               : row.reason)},
      {"approximations", csv_field(join(row.approximations, "; "))},
      {"warnings", csv_field(join(warnings, "; "))},
      {"settings", csv_field(to_text(row.settings))},
      {"bodies", std::to_string(row.bodies)},
      {"steps", std::to_string(row.steps)},
      {"state_hash", csv_field(row.state_hash)},
      {"step_seconds", timed(timing.step_seconds.value)},
      {"step_seconds_low", timed(timing.step_seconds.low)},
      {"step_seconds_high", timed(timing.step_seconds.high)},
      {"p99_seconds", timed(timing.p99_seconds)},
      {"worst_seconds", timed(timing.worst_seconds)},
      {"awake_step_seconds",
       timing.awake_step_seconds ? number_field(*timing.awake_step_seconds) : ""},
      {"build_seconds", timed(timing.build_seconds)},
      {"peak_memory_bytes", row.timing ? std::to_string(timing.peak_memory_bytes) : ""},
      {"instructions", row.cost ? std::to_string(row.cost->instructions) : ""},
      {"counted_steps", row.cost ? std::to_string(row.cost->steps) : ""},
      {"cpu_step_seconds", timing.cpu_step_seconds ? number_field(*timing.cpu_step_seconds) : ""},
      {"borderline", csv_field(borderline_share(row))},
      {"cure", csv_field(row.cure && !is_cured(row) ? "none found" : cure_name(row))},
      {"cure_cost", row.cure && row.cure->cost ? number_field(*row.cure->cost) : ""},
  };
  for (const std::string& name : metrics) {
    const auto found = row.metrics.find(name);
    fields.emplace_back(csv_field(name),
                        found != row.metrics.end() ? number_field(found->second) : "");
  }
  if (!metrics.contains("wrong_answers")) return fields;  // No scene has queries.
  const bool counted = row.cost && row.cost->queries > 0;
  fields.insert(
      fields.end(),
      {{"query_seconds", timing.query_seconds ? number_field(timing.query_seconds->value) : ""},
       {"query_instructions", counted ? std::to_string(row.cost->query_instructions) : ""},
       {"counted_queries", counted ? std::to_string(row.cost->queries) : ""}});
  return fields;
}

}  // namespace

// A spreadsheet runs a cell that starts with = + - or @; an apostrophe before it makes it text.
// Semicolons are quoted too, since some locales split at them.
std::string csv_field(std::string_view text) {
  std::string shown = printable(text);
  const std::size_t start = shown.find_first_not_of(' ');
  if (start != std::string::npos && shown.find_first_of("=+-@") == start) shown.insert(0, "'");
  if (shown.find_first_of("\",;") == std::string::npos) return shown;
  std::string field = "\"";
  for (const char letter : shown) field.append(letter == '"' ? 2 : 1, letter);
  return field + "\"";
}

std::string render_csv(const Results& results, const RenderOptions& /*options*/) {
  std::set<std::string> metrics;
  for (const Row& row : results.rows) {
    for (const auto& [name, value] : row.metrics) metrics.insert(name);
  }
  std::string text;
  for (const auto& [title, field] : fields_of(results, Row(), metrics)) text += title + ",";
  text.back() = '\n';
  for (const Row& row : results.rows) {
    for (const auto& [title, field] : fields_of(results, row, metrics)) text += field + ",";
    text.back() = '\n';
  }
  return text;
}

}  // namespace physbench
