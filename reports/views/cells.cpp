// Rows and engines as every table shows them.
#include "reports/summary/fairness.hpp"
#include "reports/summary/units.hpp"
#include "scenarios/support/text.hpp"
#include "views.hpp"

namespace physbench {

GridCell verdict_cell(const Results& results, const Row& row) {
  const Check* failed = failed_check(row);
  GridCell cell{.text = failed != nullptr ? check_value(results, *failed) : outcome_word(row),
                .tone = passes(row)  ? Tone::Good
                        : fails(row) ? Tone::Bad
                                     : Tone::Faint,
                .verdict = true,
                .link = {&row}};
  std::vector<std::string> asides;
  std::vector<std::string> tip = {variant_title(row) + ": " + outcome_of(results, row)};
  if (const std::string share = borderline_share(row); !share.empty()) asides.push_back(share);
  if (!row.approximations.empty() && row.status != Status::Unsupported) {
    asides.emplace_back("approx.");
    tip.push_back("approximates " + join(row.approximations, "; "));
  }
  if (!row.law_warnings.empty() && !fails(row)) {
    asides.push_back(count_of(row.law_warnings.size(), "warning"));
    tip.push_back(row_caveats(results, row).front());
  }
  cell.aside = join(asides, ", ");
  cell.tip = join(tip, "; ");
  return cell;
}

GridCell engine_cell(const Results& results, const std::string& label) {
  GridCell cell{.text = label, .engine = label};
  const EngineRecord* record = engine_record(results, label);
  if (record == nullptr) return cell;
  std::vector<std::string> asides;
  // Our version is the report's own, and a long one is a hash or a date.
  constexpr std::size_t kLongestVersion = 10;
  const std::string version = record->version.substr(0, record->version.find_first_of(" +"));
  if (record->ours) {
    asides.emplace_back("ours");
  } else if (!version.empty() && version.size() <= kLongestVersion) {
    asides.push_back(version);
  }
  const std::string runtime = record->runtime.substr(0, record->runtime.find_first_of(" ,"));
  if (runtime != "native" && label.find(runtime) == std::string::npos) asides.push_back(runtime);
  if (runtime == "Wasm" && !record->instruction_set.empty())
    asides.emplace_back(record->instruction_set.ends_with("SIMD") ? "SIMD" : "no SIMD");
  if (record->threads > 1 || record->threads_asked > 0)
    asides.push_back(count_of(static_cast<std::size_t>(record->threads), "thread"));
  if (is_debug_build(*record)) asides.emplace_back("debug");
  cell.aside = join(asides, ", ");
  cell.tip = engine_summary(*record);
  return cell;
}

GridColumn engine_column(const Results& results, const std::string& label) {
  const GridCell cell = engine_cell(results, label);
  return {label, false, 0, cell.aside, cell.tip, label};
}

Item engine_item(const std::string& label, std::string text, Tone tone) {
  return {.label = label, .text = std::move(text), .tone = tone, .engine = label};
}

}  // namespace physbench
