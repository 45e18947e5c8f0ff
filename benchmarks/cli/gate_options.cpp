#include "gate_options.hpp"

#include "benchmarks/runner/recordings.hpp"
#include "out_folder.hpp"
#include "reports/html/page.hpp"
#include "reports/record/results_json.hpp"
#include "scenarios/support/error.hpp"
#include "scenarios/support/files.hpp"
#include "terminal.hpp"

namespace physbench {
namespace {

std::string rendered(const Comparison& comparison, const std::string& format) {
  if (format == "md") return comparison_markdown(comparison);
  if (format == "junit") return comparison_junit(comparison);
  if (format == "html") return comparison_page(comparison);
  return comparison_text(comparison, use_color());
}

}  // namespace

void GateOptions::add_to(CommandLine& line, const std::string& time_help) {
  line.flag("--behavior-only", behavior_only_, "Do not compare cost");
  line.flag("--exact", exact_, "Fail when a state hash changes");
  line.number("--threshold", threshold_percent_, 0, 1e6, "PERCENT",
              "How much the instruction count may grow");
  line.number("--time-threshold", time_percent_, 0, 1e6, "PERCENT", time_help);
  line.choice("--fail-on", fail_on_, {"small", "large", "broken"},
              "The least grade of regression that fails");
  line.text("--accept", accept_, "FILE", "Changes that are meant, each with its reason");
  line.choice("--format", format_, {"text", "md", "junit", "html"}, "Of standard output");
  line.text("--out", out_, "DIR", "Gets report.md, report.html and junit.xml");
}

Tolerances GateOptions::tolerances() const {
  Tolerances tolerances{exact_, behavior_only_, threshold_percent_ / 100};
  if (time_percent_ >= 0) tolerances.time = time_percent_ / 100;
  return tolerances;
}

Leniency GateOptions::leniency() const {
  return {fail_on_ == "broken"  ? Harm::Broken
          : fail_on_ == "large" ? Harm::Large
                                : Harm::Small,
          accept_.empty() ? std::vector<Acceptance>() : read_acceptances(accept_)};
}

std::vector<std::string> GateOptions::flags() const {
  std::vector<std::string> words;
  if (behavior_only_) words.emplace_back("--behavior-only");
  if (exact_) words.emplace_back("--exact");
  if (threshold_percent_ != GateOptions().threshold_percent_)
    words.insert(words.end(), {"--threshold", to_text(threshold_percent_)});
  if (time_percent_ >= 0) words.insert(words.end(), {"--time-threshold", to_text(time_percent_)});
  if (fail_on_ != GateOptions().fail_on_) words.insert(words.end(), {"--fail-on", fail_on_});
  if (!accept_.empty()) words.insert(words.end(), {"--accept", accept_});
  return words;
}

ExitCode GateOptions::report(const Comparison& comparison, const Results* run) const {
  print(rendered(comparison, format_));
  const Severity severity = severity_of(comparison);
  const ExitCode code = !comparison.update.empty()          ? kDone
                        : severity == Severity::Regression  ? kRegression
                        : severity == Severity::NotMeasured ? kNotMeasured
                                                            : kDone;
  if (out_.empty()) return code;
  const std::filesystem::path folder = out_;
  try {
    claim_out_folder(folder);
    if (run != nullptr) {
      write_atomically(folder / "results.json", to_json(*run));
      prune_recordings(folder, *run);
    }
    write_atomically(folder / "report.md", rendered(comparison, "md"));
    write_atomically(folder / "junit.xml", rendered(comparison, "junit"));
    write_atomically(folder / "report.html", rendered(comparison, "html"));
  } catch (const MeasurementError& error) {
    if (code != kRegression) throw;
    tell(error.what());  // A regression outranks it.
  }
  return code;
}

}  // namespace physbench
