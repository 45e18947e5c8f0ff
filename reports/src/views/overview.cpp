// The sections that speak of the whole run.
#include <fmt/core.h>

#include <algorithm>

#include "reports/grouping.hpp"
#include "reports/scorecard.hpp"
#include "reports/units.hpp"
#include "reports/views.hpp"
#include "scenarios/text.hpp"

namespace physbench {
namespace {

std::string joined(std::vector<std::string> parts, std::string_view separator) {
  std::erase(parts, "");
  return join(parts, separator);
}

// What an engine did over the whole run, each thing once.
struct EngineUse {
  std::vector<const Row*> rows;
  Groups<std::string> approximations;
  Groups<std::string> settings;
};

Item engine_item(const Results& results, EngineUse& use, Depth depth) {
  constexpr std::size_t kMostInBrief = 3;
  const EngineRecord* record = engine_record(results, use.rows[0]->engine);
  Item item{marked_label(results, use.rows), record != nullptr ? engine_summary(*record) : ""};
  std::vector<std::string> approximations = use.approximations.take();
  if (depth == Depth::Brief) {
    if (const std::size_t all = approximations.size(); all > kMostInBrief) {
      approximations.resize(kMostInBrief);
      approximations.push_back(fmt::format("{} more in the full report", all - kMostInBrief));
    }
    if (!approximations.empty()) item.details.push_back("~ " + join(approximations, "; "));
    return item;
  }
  const std::string build =
      record == nullptr ? ""
                        : joined({record->compiler, record->flags, record->instruction_set}, ", ");
  if (!build.empty()) item.details.push_back("built with " + build);
  for (const std::string& settings : use.settings.take()) item.details.push_back(settings);
  for (const std::string& how : approximations) item.details.push_back("approximated: " + how);
  return item;
}

std::string legend(const Results& results, const List& engines) {
  const auto marked = [&](std::string_view mark) {
    return std::any_of(engines.items.begin(), engines.items.end(), [&](const Item& item) {
      return item.label.find(mark) != std::string::npos;
    });
  };
  const bool timed = std::any_of(results.rows.begin(), results.rows.end(),
                                 [](const Row& row) { return row.timing.has_value(); });
  const bool counted = std::any_of(results.rows.begin(), results.rows.end(),
                                   [](const Row& row) { return row.cost.has_value(); });
  return joined(
      {marked("~") ? "~ approximates the scene." : "", marked("†") ? "† debug build." : "",
       marked("?") ? "? has a warning." : "",
       timed ? "Only passing rows are ranked; = is a tie. Ratios are times over the first row's."
             : "",
       counted ? "Instructions are per step." : ""},
      " ");
}

GridCell score_cell(const ScoreCell& cell) {
  constexpr Tone kTones[] = {Tone::Faint,   Tone::Good,  Tone::Caution,
                             Tone::Caution, Tone::Faint, Tone::Bad};
  const bool marked = cell.approximated && cell.grade != Grade::Approximated;
  return {cell.text + (marked ? "~" : ""), kTones[static_cast<std::size_t>(cell.grade)]};
}

}  // namespace

std::string marked_label(const Results& results, const std::vector<const Row*>& rows) {
  bool approximated = false;
  bool warned = false;
  for (const Row* row : rows) {
    approximated = approximated || !row->approximations.empty();
    warned = warned || !row_warnings(*row).empty();
  }
  const EngineRecord* record = engine_record(results, rows[0]->engine);
  return rows[0]->engine + (approximated ? "~" : "") +
         (record != nullptr && is_debug_build(*record) ? "†" : "") + (warned ? "?" : "");
}

std::string runtime_label(const Results& results, const std::string& engine, Depth depth) {
  const std::vector<EngineRecord>& all = results.context.engines;
  const bool goes_without_saying =
      std::all_of(all.begin(), all.end(), [](const EngineRecord& other) {
        return other.threads <= 1 && (other.runtime.empty() || other.runtime == "native");
      });
  const EngineRecord* record = engine_record(results, engine);
  if (record == nullptr || (depth == Depth::Brief && goes_without_saying)) return "";
  const std::string runtime = record->runtime.substr(0, record->runtime.find_first_of(" ,"));
  return record->threads > 0 ? fmt::format("{}×{}", runtime, record->threads) : runtime;
}

void add_opening(Document& document, const Results& results) {
  const Context& context = results.context;
  Groups<std::string> profiles;
  for (const Row& row : results.rows) profiles[row.profile] = "profile " + row.profile;
  const std::string cores =
      context.cores > 0 ? count_of(static_cast<std::size_t>(context.cores), "core") : "";
  const std::string shard =
      context.shards > 1 ? fmt::format("shard {} of {}", context.shard, context.shards) : "";
  document.emplace_back(Heading{joined({"physbench", context.version}, " "),
                                joined({context.date.substr(0, context.date.find('T')),
                                        join(profiles.take(), ", "), shard, context.cpu, cores},
                                       ", "),
                                1});
  if (!results.complete) {
    document.emplace_back(
        Paragraph{"This run did not finish; these are the rows that did.", Tone::Caution});
  }
  if (results.rows.empty()) document.emplace_back(Paragraph{"There are no rows."});
}

void add_engines(Document& document, const Results& results, Depth depth) {
  if (results.rows.empty()) return;
  Groups<EngineUse> uses;
  for (const Row& row : results.rows) {
    EngineUse& use = uses[row.engine];
    use.rows.push_back(&row);
    for (const std::string& how : row.approximations) use.approximations[how] = how;
    if (row.settings.empty()) continue;
    std::string& line = use.settings[values_key(row.settings)];
    if (line.empty())
      line = fmt::format("settings, first on {}: {}", row.scenario, to_text(row.settings));
  }
  List engines;
  for (EngineUse& use : uses.take()) engines.items.push_back(engine_item(results, use, depth));
  const std::string marks = legend(results, engines);
  document.emplace_back(Heading{"Engines"});
  document.emplace_back(std::move(engines));
  if (!marks.empty()) document.emplace_back(Paragraph{marks, Tone::Faint});
}

void add_scorecard(Document& document, const Results& results, Depth depth) {
  const Scorecard card = scorecard_of(results);
  if (card.lines.empty()) return;
  Grid grid{{{"capability", false}}};
  for (const std::string& engine : card.engines) grid.columns.push_back({engine, false});
  for (const ScoreLine& line : card.lines) {
    std::vector<GridCell>& cells = grid.rows.emplace_back();
    cells.push_back({line.capability});
    for (const ScoreCell& cell : line.cells) cells.push_back(score_cell(cell));
  }
  document.emplace_back(Heading{
      "Scorecard",
      depth == Depth::Full
          ? "A failure gives the first figure that missed its limit; ~ marks an approximated scene."
          : "a failure gives the first figure that missed its limit"});
  document.emplace_back(std::move(grid));
}

}  // namespace physbench
