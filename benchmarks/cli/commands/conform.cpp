#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <memory>

#include "adapters/conformance/conformance.hpp"
#include "benchmarks/cli/command.hpp"
#include "benchmarks/cli/simulation_options.hpp"
#include "benchmarks/cli/terminal.hpp"
#include "reports/document/document.hpp"
#include "reports/summary/grouping.hpp"
#include "scenarios/support/text.hpp"

namespace physbench {
namespace {

struct ConformOptions {
  SimulationOptions simulation;
  bool verbose = false;
};

auto count_of(const ConformanceReport& report, Conformity conformity) {
  return std::count_if(report.checks.begin(), report.checks.end(),
                       [=](const CheckResult& check) { return check.conformity == conformity; });
}

/// One item for each distinct detail, over the names of the checks that share it.
void add_grouped(List& list, const ConformanceReport& report, Conformity conformity,
                 const std::string& label, Tone tone) {
  Groups<std::vector<const CheckResult*>> groups;
  for (const CheckResult& check : report.checks) {
    if (check.conformity == conformity) groups[check.detail].push_back(&check);
  }
  for (const std::vector<const CheckResult*>& group : groups.take()) {
    std::vector<std::string> names;
    for (const CheckResult* check : group) names.push_back(check->name);
    const std::string checks = join(names, "; ");
    const CheckResult& worst = *std::ranges::max(group, {}, &CheckResult::error);
    list.items.push_back(worst.detail.empty() ? Item{label, checks, tone}
                                              : Item{label, worst.detail, tone, {checks}});
    if (conformity != Conformity::Declared) continue;
    const double percent = std::ceil(100 * worst.error);
    list.items.back().details.push_back(
        worst.bounded ? fmt::format("off by up to {:.0f}%", percent)
                      : fmt::format("notice: off by up to {:.0f}%, and it states no bound; to hold "
                                    "it to one, end it with \"(within {:.0f}%)\"",
                                    percent, percent));
  }
}

Document describe(const std::string& label, const ConformanceReport& report, bool verbose) {
  Document document{Heading{label, report.engine.version}};
  if (!verbose && count_of(report, Conformity::Unsupported) == std::ssize(report.checks)) {
    document.emplace_back(Paragraph{
        "Declines every world, so nothing is proved. --verbose gives its reasons.", Tone::Caution});
    return document;
  }
  List list;
  for (const CheckResult& check : report.checks) {
    if (check.conformity != Conformity::Failed) continue;
    list.items.push_back({"FAILS",
                          fmt::format("{} (topic \"{}\")", check.name, check.topic),
                          Tone::Bad,
                          {check.detail}});
  }
  const bool failed = !list.items.empty();
  add_grouped(list, report, Conformity::Declared, "declared", Tone::Caution);
  add_grouped(list, report, Conformity::Unsupported, "unsupported", Tone::Faint);
  if (verbose) add_grouped(list, report, Conformity::Passed, "passes", Tone::Good);

  std::string summary =
      fmt::format("{} passed, {} declared, {} unsupported, {} failed.",
                  count_of(report, Conformity::Passed), count_of(report, Conformity::Declared),
                  count_of(report, Conformity::Unsupported), count_of(report, Conformity::Failed));
  if (report.not_run > 0) {
    summary += fmt::format(" {} more were not run, as the worker kept dying.", report.not_run);
  }
  if (!list.items.empty()) document.emplace_back(list);
  document.emplace_back(Paragraph{summary, failed ? Tone::Bad : Tone::Good});
  return document;
}

ConformanceReport check(const Contender& contender, const Conditions& conditions) {
  const ProgressLine progress;
  return check_conformance(contender.command,
                           {contender.label, conditions.profile, contender.overrides,
                            conditions.limits, [&](int done, int total, const std::string& name) {
                              progress.show(done, total, contender.label + ": " + name);
                            }});
}

ExitCode conform(const ConformOptions& options) {
  const Conditions conditions = options.simulation.conditions();
  Document document;
  bool failed = false;
  bool absent = false;
  for (const Contender& contender : options.simulation.contenders()) {
    try {
      const ConformanceReport report = check(contender, conditions);
      const Document part = describe(contender.label, report, options.verbose);
      document.insert(document.end(), part.begin(), part.end());
      failed |= count_of(report, Conformity::Failed) > 0;
    } catch (const WorkerError& error) {
      tell(fmt::format("{} cannot start: {}", contender.label, error.what()));
      absent = true;
    }
  }
  if (failed) {
    document.emplace_back(Paragraph{
        "Start with an engine's first failure, which may cause those after it. Mend it, "
        "decline such worlds, or declare an approximation that reads \"TOPIC: how (within N%)\"."});
  }
  print(terminal_text(document, use_color()));
  if (failed) return kRegression;
  return absent ? kNotMeasured : kDone;
}

}  // namespace

void define_conform(CommandLine& line) {
  const auto options = std::make_shared<ConformOptions>();
  line.describe(
      "Check that engines simulate the scene that they are given",
      {"physbench conform --engine all", "physbench conform --engine-cmd mine=./my_engine"});
  options->simulation.add_engine_options(line);
  line.flag("--verbose", options->verbose, "List every check, also those that pass");
  line.on_run([options] { return conform(*options); });
}

}  // namespace physbench
