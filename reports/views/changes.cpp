// What `check` and `compare` found.
#include <fmt/core.h>

#include <array>
#include <limits>

#include "reports/record/comparison.hpp"
#include "reports/summary/units.hpp"
#include "views.hpp"

namespace physbench {
namespace {

constexpr std::size_t kNoLimit = std::numeric_limits<std::size_t>::max();

Tone tone_of(Severity severity) {
  constexpr std::array kTones = {Tone::Faint, Tone::Plain, Tone::Good, Tone::Caution, Tone::Bad};
  return kTones.at(static_cast<std::size_t>(severity));
}

// Only regressions have a grade of harm.
void add_section(Document& document, const Comparison& comparison, Severity severity,
                 std::optional<Harm> harm, Depth depth) {
  constexpr std::array kTitles = {"", "Notices", "Improvements", "Not measured", "Regressions"};
  constexpr std::array kHarms = {"small losses", "large losses", "what broke"};
  const auto belongs = [&](const Change& change) {
    return change.severity == severity && change.harm == harm.value_or(change.harm);
  };
  const std::size_t most_rows = depth == Depth::Whole              ? kNoLimit
                                : depth == Depth::Full             ? 100
                                : severity == Severity::Regression ? 10
                                                                   : 4;
  List list;
  for (const EngineComparison& engine : comparison.engines) {
    for (const Change& change : engine.changes) {
      if (!belongs(change)) continue;
      Item& item =
          list.items.emplace_back(engine_item(engine.label, change.message, tone_of(severity)));
      item.details = change.details;
      item.command = change.command;
      item.badge = name_of(severity);
    }
  }
  std::size_t rows = 0;
  for (const RowComparison& pair : comparison.rows) {
    if (!pair.changes.empty() && belongs(pair.changes[0]) && ++rows <= most_rows)
      list.items.push_back(changes_item(pair, depth));
  }
  if (list.items.empty()) return;
  document.emplace_back(Heading{kTitles.at(static_cast<std::size_t>(severity)),
                                harm ? kHarms.at(static_cast<std::size_t>(*harm)) : ""});
  document.emplace_back(std::move(list));
  if (rows > most_rows) {
    document.emplace_back(Paragraph{
        fmt::format("and {} more, which --out DIR lists in report.html", rows - most_rows),
        Tone::Faint});
  }
}

// Old beside new, always of one variant. Markdown leaves out the rows of which it has nothing to
// say.
Grid pairs_grid(const Comparison& comparison, Depth depth) {
  Grid grid{{{"scene", false},
             {"engine", false},
             {"old", false},
             {"new", false},
             {"old instructions"},
             {"new instructions"},
             {"change"},
             {.title = "time", .aside = "95% interval"}}};
  for (const RowComparison& pair : comparison.rows) {
    if (depth != Depth::Whole && pair.changes.empty() && !pair.instructions && !pair.time_ratio)
      continue;
    GridCell time;
    if (const std::optional<Interval>& ratio = pair.time_ratio) {
      time = {format_change(ratio->value), Tone::Plain,
              "(" + format_change(ratio->low) + " to " + format_change(ratio->high) + ")"};
    }
    std::array<GridCell, 3> counts;
    if (const auto& both = pair.instructions) {
      const auto [from, to] = format_counts(both->first, both->second);
      counts = {{{from}, {to}, {format_change(both->second / both->first)}}};
    }
    const GridCell absent{"absent", Tone::Faint};
    grid.rows.push_back({{.text = variant_title(pair.row()), .link = {&pair.row()}},
                         {.text = pair.row().engine, .engine = pair.row().engine},
                         pair.before ? verdict_cell(*comparison.before, *pair.before) : absent,
                         pair.after ? verdict_cell(*comparison.after, *pair.after) : absent,
                         counts[0],
                         counts[1],
                         counts[2],
                         time});
  }
  return grid;
}

Paragraph conclusion_of(const Comparison& comparison) {
  const Severity severity = severity_of(comparison);
  const bool green = severity < Severity::NotMeasured || !comparison.update.empty();
  return {headline(comparison), green ? Tone::Good : tone_of(severity)};
}

Document comparison_document(const Comparison& comparison, Depth depth) {
  Document document = {
      Heading{"physbench", comparison.after_name + " against " + comparison.before_name, 1},
      conclusion_of(comparison)};
  for (Block& block : comparison_view(comparison, depth)) document.push_back(std::move(block));
  // The last line of a log is the one that is read.
  if (depth == Depth::Brief) document.emplace_back(conclusion_of(comparison));
  return document;
}

}  // namespace

Item changes_item(const RowComparison& pair, Depth depth) {
  const Severity severity = pair.severity();
  const std::size_t most = depth == Depth::Whole              ? kNoLimit
                           : depth == Depth::Full             ? 20
                           : severity == Severity::Regression ? 3
                                                              : 0;
  // The worst change leads.
  Item item{.label = title_of(pair),
            .text = pair.changes[0].message,
            .tone = tone_of(severity),
            .details = pair.changes[0].details,
            .command = severity >= Severity::NotMeasured ? pair.command : "",
            .engine = pair.row().engine,
            .link = {&pair.row()},
            .badge = std::string(name_of(severity))};
  for (std::size_t i = 1; i < pair.changes.size(); ++i) {
    if (i > most && i + 1 < pair.changes.size()) {
      item.details.push_back(fmt::format("and {} more changes", pair.changes.size() - i));
      break;
    }
    const Change& change = pair.changes[i];
    item.details.push_back(change.message);
    item.details.insert(item.details.end(), change.details.begin(), change.details.end());
  }
  return item;
}

Document comparison_view(const Comparison& comparison, Depth depth) {
  Document view;
  for (const Harm harm : {Harm::Broken, Harm::Large, Harm::Small})
    add_section(view, comparison, Severity::Regression, harm, depth);
  for (const Severity severity : kReportedSeverities) {
    if (severity != Severity::Regression) add_section(view, comparison, severity, {}, depth);
  }
  view.emplace_back(Heading{"Summary"});
  List engines;
  for (const EngineComparison& engine : comparison.engines) {
    if (engine.same_hashes + engine.different_hashes > 0)
      engines.items.push_back(engine_item(engine.label, hash_agreement(engine)));
  }
  view.emplace_back(std::move(engines));
  for (const std::string& note : comparison.notes) view.emplace_back(Paragraph{note, Tone::Faint});
  if (depth != Depth::Brief) view.emplace_back(pairs_grid(comparison, depth));
  return view;
}

std::string comparison_text(const Comparison& comparison, bool color) {
  return terminal_text(comparison_document(comparison, Depth::Brief), color);
}

std::string comparison_markdown(const Comparison& comparison) {
  return markdown_text(comparison_document(comparison, Depth::Full));
}

}  // namespace physbench
