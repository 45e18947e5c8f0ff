#include "reports/comparison.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "reports/document.hpp"
#include "reports/junit_xml.hpp"
#include "reports/summary.hpp"
#include "reports/units.hpp"
#include "scenarios/text.hpp"

namespace physbench {
namespace {

struct Section {
  Severity severity;
  const char* title;
  Tone tone;
};

constexpr std::array kSections = {Section{Severity::Regression, "Regressions", Tone::Bad},
                                  Section{Severity::NotMeasured, "Not measured", Tone::Caution},
                                  Section{Severity::Improvement, "Improvements", Tone::Good},
                                  Section{Severity::Notice, "Notices", Tone::Plain}};

Severity severity_of(const EngineComparison& engine) {
  Severity worst = Severity::Unchanged;
  for (const Change& change : engine.changes) worst = std::max(worst, change.severity);
  return worst;
}

std::string title_of(const RowComparison& pair) {
  const bool relabeled = pair.before && pair.after && pair.before->engine != pair.after->engine;
  return variant_title(pair.row()) + " on " + pair.row().engine +
         (relabeled ? " against " + pair.before->engine : "");
}

std::vector<std::string> lines_of(const Change& change) {
  std::vector<std::string> lines = {change.message};
  lines.insert(lines.end(), change.details.begin(), change.details.end());
  return lines;
}

// The worst change leads; the others follow it, up to `most` of them.
Item item_of(const RowComparison& pair, Tone tone, std::size_t most) {
  Item item{title_of(pair), pair.changes[0].message, tone, pair.changes[0].details};
  for (std::size_t i = 1; i < pair.changes.size(); ++i) {
    if (i > most && i + 1 < pair.changes.size()) {
      item.details.push_back(fmt::format("and {} more changes", pair.changes.size() - i));
      break;
    }
    for (std::string& line : lines_of(pair.changes[i])) item.details.push_back(std::move(line));
  }
  if (pair.severity() >= Severity::NotMeasured) item.command = pair.command;
  return item;
}

void add_section(Document& document, const Comparison& comparison, const Section& section,
                 bool brief) {
  const std::size_t most_rows = !brief ? 100 : section.severity == Severity::Regression ? 10 : 4;
  const std::size_t most_changes = !brief ? 20 : section.severity == Severity::Regression ? 3 : 0;
  List list;
  for (const EngineComparison& engine : comparison.engines) {
    for (const Change& change : engine.changes) {
      if (change.severity != section.severity) continue;
      list.items.push_back(
          {engine.label, change.message, section.tone, change.details, change.command});
    }
  }
  std::size_t rows = 0;
  for (const RowComparison& pair : comparison.rows) {
    if (pair.severity() != section.severity || ++rows > most_rows) continue;
    list.items.push_back(item_of(pair, section.tone, most_changes));
  }
  if (list.items.empty()) return;
  document.emplace_back(Heading{section.title});
  document.emplace_back(std::move(list));
  if (rows > most_rows) {
    document.emplace_back(Paragraph{
        fmt::format("and {} more, which --out DIR lists in report.html", rows - most_rows),
        Tone::Faint});
  }
}

// Rows whose cost was compared, old beside new.
Grid cost_grid(const Comparison& comparison) {
  Grid grid{{{"scene", false},
             {"engine", false},
             {"old instructions"},
             {"new"},
             {"change"},
             {"time"},
             {"95% interval"}}};
  for (const RowComparison& pair : comparison.rows) {
    if (!pair.instruction_ratio && !pair.time_ratio) continue;
    std::vector<GridCell> cells = {
        {variant_title(pair.row())}, {pair.row().engine}, {}, {}, {}, {}, {}};
    if (pair.instruction_ratio) {
      cells[2].text = format_count(static_cast<double>(pair.before->cost->instructions));
      cells[3].text = format_count(static_cast<double>(pair.after->cost->instructions));
      cells[4].text = format_change(*pair.instruction_ratio);
    }
    if (pair.time_ratio) {
      cells[5].text = format_change(pair.time_ratio->value);
      cells[6].text =
          format_change(pair.time_ratio->low) + " to " + format_change(pair.time_ratio->high);
    }
    grid.rows.push_back(std::move(cells));
  }
  return grid;
}

Document document_of(const Comparison& comparison, bool brief) {
  const Severity severity = severity_of(comparison);
  const bool green = severity < Severity::NotMeasured || !comparison.update.empty();
  const Paragraph verdict{headline(comparison), green                              ? Tone::Good
                                                : severity == Severity::Regression ? Tone::Bad
                                                                                   : Tone::Caution};
  Document document = {
      Heading{"physbench", comparison.after_name + " against " + comparison.before_name, 1}};
  if (!brief) document.emplace_back(verdict);
  for (const Section& section : kSections) add_section(document, comparison, section, brief);

  document.emplace_back(Heading{"Summary"});
  List engines;
  for (const EngineComparison& engine : comparison.engines) {
    if (engine.same_hashes + engine.different_hashes == 0) continue;
    engines.items.push_back({engine.label, hash_agreement(engine)});
  }
  document.emplace_back(std::move(engines));
  for (const std::string& note : comparison.notes)
    document.emplace_back(Paragraph{note, Tone::Faint});
  if (brief) {
    document.emplace_back(verdict);
  } else {
    document.emplace_back(cost_grid(comparison));
  }
  return document;
}

TestCase test_of(const std::string& suite, const std::string& name,
                 const std::vector<Change>& changes) {
  TestCase test{suite, name};
  Severity worst = Severity::Unchanged;
  for (const Change& change : changes) {
    if (change.severity > worst) test.message = change.message;
    worst = std::max(worst, change.severity);
    for (std::string& line : lines_of(change)) test.lines.push_back(std::move(line));
    if (!change.command.empty()) test.lines.push_back(change.command);
  }
  if (worst == Severity::Regression) test.result = TestResult::Failed;
  if (worst == Severity::NotMeasured) test.result = TestResult::Error;
  return test;
}

}  // namespace

Severity severity_of(const Comparison& comparison) {
  Severity worst = Severity::Unchanged;
  for (const RowComparison& pair : comparison.rows) worst = std::max(worst, pair.severity());
  for (const EngineComparison& engine : comparison.engines)
    worst = std::max(worst, severity_of(engine));
  return worst;
}

std::string_view name_of(Severity severity) {
  constexpr std::array kNames = {"unchanged", "notice", "improvement", "not measured",
                                 "regression"};
  return kNames.at(static_cast<std::size_t>(severity));
}

std::string headline(const Comparison& comparison) {
  if (!comparison.update.empty()) return comparison.update;
  std::vector<std::string> parts;
  for (const Section& section : kSections) {
    std::size_t count = 0;
    for (const RowComparison& pair : comparison.rows)
      count += pair.severity() == section.severity ? 1 : 0;
    for (const EngineComparison& engine : comparison.engines) {
      for (const Change& change : engine.changes)
        count += change.severity == section.severity ? 1 : 0;
    }
    if (count == 0 && section.severity == Severity::Regression) parts.emplace_back("No regression");
    if (count == 0) continue;
    parts.push_back(section.severity == Severity::NotMeasured
                        ? fmt::format("{} not measured", count)
                        : count_of(count, name_of(section.severity)));
  }
  return fmt::format("{}; {} compared", join(parts, ", "), count_of(comparison.rows.size(), "row"));
}

std::string hash_agreement(const EngineComparison& engine) {
  const int compared = engine.same_hashes + engine.different_hashes;
  const std::string rows = count_of(static_cast<std::size_t>(compared), "row");
  if (engine.different_hashes > 0)
    return fmt::format("state hashes differ in {} of {}", engine.different_hashes, rows);
  if (engine.same_hashes == 0) return "no state hashes to compare";
  return fmt::format("state hashes agree in {}{}", engine.same_hashes > 1 ? "all " : "", rows);
}

std::string comparison_text(const Comparison& comparison, bool color) {
  return terminal_text(document_of(comparison, true), color);
}

std::string comparison_markdown(const Comparison& comparison) {
  return markdown_text(document_of(comparison, false));
}

std::string comparison_junit(const Comparison& comparison) {
  std::vector<TestCase> cases;
  for (const RowComparison& pair : comparison.rows) {
    cases.push_back(test_of(pair.row().scenario, title_of(pair), pair.changes));
    if (pair.severity() >= Severity::NotMeasured) cases.back().lines.push_back(pair.command);
  }
  for (const EngineComparison& engine : comparison.engines)
    cases.push_back(test_of("engines", engine.label, engine.changes));
  return junit_xml("physbench check", cases);
}

}  // namespace physbench
