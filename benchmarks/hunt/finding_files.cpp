// What a hunt leaves behind: a folder for each finding, and a list of them.
#include <fmt/core.h>

#include <algorithm>

#include "benchmarks/export/program.hpp"
#include "benchmarks/runner/run.hpp"
#include "hunt.hpp"
#include "reports/document/document.hpp"
#include "reports/summary/summary.hpp"
#include "reports/summary/units.hpp"
#include "reports/svg/pictures.hpp"
#include "scenarios/support/files.hpp"
#include "scenarios/support/text.hpp"
#include "traits.hpp"

namespace physbench {
namespace {

namespace fs = std::filesystem;

std::string command_line(std::vector<std::string> words, const std::vector<Contender>& engines,
                         const Conditions& conditions) {
  for (const Contender& engine : engines) {
    // The conditions need saying only once.
    for (std::string& word :
         arguments_for(engine, &engine == &engines.back() ? conditions : Conditions()))
      words.push_back(std::move(word));
  }
  return shell_join(words);
}

// Runs the scene afresh on both engines, and saves the filmstrip.
Results film(const Finding& finding, const HuntPlan& plan, const fs::path& folder) {
  const fs::path scratch = folder / "recordings-in-use";
  const RunOutcome outcome = run({.cases = {case_of(finding.specimen.draft)},
                                  .contenders = {plan.suspect, finding.witness},
                                  .conditions = plan.conditions,
                                  .timing = false,
                                  .jobs = 1,
                                  .record_into = scratch});
  if (!outcome.interrupted) {
    const auto save = [&](const std::string& /*name*/, const std::string& svg) {
      write_atomically(folder / "filmstrip.svg", svg);
    };
    draw_pictures(outcome.results, scratch, {.kinds = {"filmstrip"}},
                  {save, [](const std::string&) {}});
  }
  fs::remove_all(scratch);
  if (outcome.interrupted) throw Interrupted();
  return outcome.results;
}

// Returns what the report says of it.
std::string write_program(const Finding& finding, const HuntPlan& plan, const fs::path& folder) {
  const std::string extension = program_extension(plan.suspect);
  if (extension.empty()) return "there is no program, as physbench knows no API for this engine.";
  const std::string name = "program." + extension;
  std::string problem;
  try {
    write_atomically(folder / name,
                     export_program({case_of(finding.specimen.draft), plan.suspect, finding.witness,
                                     plan.conditions, finding.specimen.failure.name(), name}));
    return name + " uses the engine alone, and its first line says how to build it.";
  } catch (const InputError& error) {
    problem = error.what();
  } catch (const MeasurementError& error) {
    problem = error.what();
  }
  return "there is no program: " + problem + ".";
}

std::string engine_title(const Results& results, const Row& row) {
  const EngineRecord* record = engine_record(results, row.engine);
  return record != nullptr ? row.engine + " (" + engine_summary(*record) + ")" : row.engine;
}

Document report_of(const Finding& finding, const HuntPlan& plan, const Results& results,
                   const std::string& program) {
  const Row& row = results.rows.at(0);
  const Row& other = results.rows.at(1);
  const Draft& draft = finding.specimen.draft;
  const std::optional<Failure> failure = failure_of(row, finding.specimen.failure.name());
  std::string seen = "It passed when it was run again in a fresh process.";
  std::string right = "It passes.";
  if (failure && failure->status != Status::Ok) seen = outcome_of(results, row);
  if (failure && failure->status == Status::Ok) {
    seen = check_story(results, failure->check) + ". " + failure->check.reason;
    const auto same = std::ranges::find(other.checks, failure->name(), &Check::metric);
    if (same != other.checks.end()) right = "It passes, with " + check_value(results, *same) + ".";
  }
  const std::vector<std::string> traits = traits_of(draft);
  List facts{
      {{engine_title(results, row), seen},
       {engine_title(results, other), passes(other) ? right : outcome_of(results, other)},
       {"Scene", size_in_words(draft) + (traits.empty() ? "" : "; " + list_of(traits)) +
                     fmt::format("; {} steps a second.", format_number(1 / draft.scene.world.dt)) +
                     (finding.shrunk ? "" : " The hunt ended before it was fully shrunk.")},
       {"Settings", to_text(row.settings)}}};
  if (!row.approximations.empty())
    facts.items.push_back({"Known to be approximated", join(row.approximations, "; ")});
  List steps{{{.label = "With physbench",
               .text = "scene.toml is the scene.",
               .command = command_line({"physbench", "run", "scene.toml", "--no-timing"},
                                       {plan.suspect, finding.witness}, plan.conditions)}}};
  steps.items.insert(steps.items.begin(), {"Without physbench", program});
  return {Heading{row.engine + ": " + finding.kind, "", 1}, std::move(facts), Heading{"To see it"},
          std::move(steps),
          Paragraph{fmt::format("Cut down by physbench {} from random scene {} of seed {}.",
                                results.context.version, finding.scene_number, plan.seed)}};
}

}  // namespace

std::string folder_name(const Finding& finding, std::size_t place) {
  std::string name = fmt::format("{:02}-", place + 1);
  for (const char letter : lowercase(finding.kind)) {
    if (letter >= 'a' && letter <= 'z') {
      name += letter;
    } else if (name.back() != '-') {
      name += '-';
    }
  }
  return name;
}

void write_finding(const Finding& finding, const HuntPlan& plan, const fs::path& folder) {
  write_atomically(folder / "scene.toml", to_toml(finding.specimen.draft));
  const Results results = film(finding, plan, folder);
  const std::string program = write_program(finding, plan, folder);
  write_atomically(folder / "report.md", markdown_text(report_of(finding, plan, results, program)) +
                                             "\n![Both engines over the run](filmstrip.svg)\n");
}

std::string hunt_summary(const HuntOutcome& outcome, const HuntPlan& plan, bool markdown) {
  const auto count = [](std::int64_t number) {
    return format_number(static_cast<double>(number), 12);
  };
  Document document{Heading{fmt::format("{}: {} of failure", plan.suspect.label,
                                        count_of(outcome.findings.size(), "kind")),
                            "", 1}};
  List found;
  for (const Finding& finding : outcome.findings) {
    found.items.push_back(
        {"",
         folder_name(finding, found.items.size()),
         Tone::Plain,
         {fmt::format("{}; passes on {}; {}", size_in_words(finding.specimen.draft),
                      finding.witness.label,
                      count_of(static_cast<std::size_t>(finding.scenes), "scene") + " like it")}});
  }
  if (!found.items.empty()) document.emplace_back(std::move(found));
  document.emplace_back(Paragraph{fmt::format(
      "Tried {} scenes. The engine declined {}, and {} more failed with no other engine passing.",
      count(outcome.scenes), count(outcome.declined), count(outcome.unwitnessed))});
  std::vector<std::string> words = {
      "physbench", "hunt",
      "--seed",    std::to_string(plan.seed),
      "--count",   std::to_string(std::max<std::int64_t>(outcome.next_number, 1))};
  if (plan.bodies > 0) words.insert(words.end(), {"--bodies", std::to_string(plan.bodies)});
  if (plan.shards > 1)
    words.insert(words.end(), {"--shard", fmt::format("{}/{}", plan.shard, plan.shards)});
  std::vector<Contender> engines = {plan.suspect};
  if (plan.witness_chosen) {
    engines.push_back(plan.witnesses.front());
    words.insert(words.end(), {"--passes-on", engines.back().label});
  }
  document.emplace_back(List{{{.text = "The same hunt again:",
                               .command = command_line(words, engines, plan.conditions)}}});
  return markdown ? markdown_text(document) : terminal_text(document, false);
}

}  // namespace physbench
