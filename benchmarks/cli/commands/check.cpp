#include "benchmarks/gate/check.hpp"

#include <algorithm>
#include <memory>

#include "benchmarks/cli/gate_options.hpp"
#include "benchmarks/cli/run_files.hpp"
#include "benchmarks/cli/simulation_options.hpp"
#include "benchmarks/cli/suspect_options.hpp"
#include "benchmarks/cli/terminal.hpp"
#include "reports/summary/summary.hpp"

namespace physbench {
namespace {

constexpr double kTimeThreshold = 0.05;

struct CheckOptions {
  std::vector<std::string> scenes;
  SimulationOptions simulation;
  GateOptions gate;
  std::string baseline;
  std::string against;
  std::string against_engine;
  bool update = false;
  bool force = false;
  std::vector<std::string> max_bytes;
};

// The one option that names the old side, and its value.
std::vector<std::string> old_side(const CheckOptions& options) {
  std::vector<std::string> words;
  if (!options.baseline.empty()) words.insert(words.end(), {"--baseline", options.baseline});
  if (!options.against.empty()) words.insert(words.end(), {"--against", options.against});
  if (!options.against_engine.empty())
    words.insert(words.end(), {"--against-engine", options.against_engine});
  if (words.size() != 2)
    throw InputError("check takes exactly one of --baseline, --against and --against-engine");
  return words;
}

void refuse_contradictions(const CheckOptions& options, const RunPlan& plan) {
  if (options.update && options.baseline.empty())
    throw InputError("--update needs --baseline FILE");
  if (options.force && !options.update) throw InputError("--force goes with --update");
  if (options.update && plan.shards > 1)
    throw InputError("--update writes one file, so it takes no --shard");
  if (!options.baseline.empty() && options.gate.tolerances().time) {
    throw InputError(
        "a baseline holds no wall time; --time-threshold goes with --against or --against-engine");
  }
  std::error_code ignored;
  const auto resolved = [&](const std::filesystem::path& path) {
    return std::filesystem::weakly_canonical(std::filesystem::absolute(path, ignored), ignored);
  };
  if (options.baseline.empty() || options.gate.out().empty()) return;
  if (resolved(options.baseline) ==
      resolved(std::filesystem::path(options.gate.out()) / "results.json")) {
    throw InputError("--out would write its results.json over the baseline");
  }
}

std::map<std::string, std::size_t> byte_budgets(const CheckOptions& options, const RunPlan& plan) {
  std::vector<std::string> labels;
  for (const Contender& contender : plan.contenders) labels.push_back(contender.label);
  std::map<std::string, std::size_t> budgets;
  for (const std::string& budget : options.max_bytes) {
    const std::size_t equals = budget.rfind('=');
    const bool for_all = equals == std::string::npos;
    const std::size_t bytes =
        parse_size(for_all ? budget : budget.substr(equals + 1), "--max-bytes", 1);
    const std::string label = budget.substr(0, equals);
    if (for_all) {
      for (const std::string& each : labels) budgets.try_emplace(each, bytes);
    } else if (std::find(labels.begin(), labels.end(), label) != labels.end()) {
      budgets[label] = bytes;
    } else {
      throw InputError({.key = "--max-bytes"}, unknown_name("engine label", label, labels));
    }
  }
  return budgets;
}

Comparison measure(const CheckOptions& options) {
  CheckRequest request;
  request.flags = old_side(options);
  for (const std::string& flag : options.gate.flags()) request.flags.push_back(flag);
  request.plan = options.simulation.plan(options.scenes);
  refuse_contradictions(options, request.plan);
  request.selectors = options.scenes;
  request.pins = options.simulation.parameters();
  request.default_engines = !options.simulation.names_engines();
  request.tolerances = options.gate.tolerances();
  request.byte_budgets = byte_budgets(options, request.plan);
  request.plan.record_into = options.gate.out();
  request.run = [&](const RunPlan& plan) { return run_into(plan, options.gate.out()); };

  if (options.update) return update_baseline(request, options.baseline, options.force);
  if (!options.baseline.empty()) return check_baseline(request, options.baseline);
  request.tolerances.time = request.tolerances.time.value_or(kTimeThreshold);
  return options.against.empty() ? check_against_engine(request, options.against_engine)
                                 : check_against_build(request, options.against);
}

ExitCode check(const CheckOptions& options) {
  const Leniency leniency = options.gate.leniency();
  Comparison comparison = measure(options);
  let_pass(comparison, leniency);
  const ExitCode code = options.gate.report(comparison, comparison.after.get());
  std::vector<const Row*> failing;
  for (const RowComparison& pair : comparison.rows) {
    if (pair.severity() == Severity::Regression && pair.after && fails(*pair.after))
      failing.push_back(pair.after);
  }
  suggest_shrinking(failing);
  return code;
}

}  // namespace

void define_check(CommandLine& line) {
  const auto options = std::make_shared<CheckOptions>();
  line.describe(
      "Fail if behavior or cost got worse than in a baseline or another build",
      {"physbench check gate --baseline baseline.json --update",
       "physbench check gate --baseline baseline.json --out check-out",
       "physbench check --against main/build/release/bin/physbench",
       "physbench check --engine-cmd old=./v1 --engine-cmd new=./v2 \\\n    --against-engine old"});
  line.texts("SCENE", options->scenes, "",
             "A built-in scene, suite, file or folder (default: core)");
  line.text("--baseline", options->baseline, "FILE", "The stored figures to check against");
  line.flag("--update", options->update, "Write the selected rows to the baseline");
  line.flag("--force", options->force, "With --update: store crashed rows, replace a broken file");
  line.text("--against", options->against, "PROGRAM",
            "Another physbench, whose engines run now as the old side");
  line.text("--against-engine", options->against_engine, "LABEL",
            "The engine against which the others are gated");
  line.texts("--max-bytes", options->max_bytes, "[LABEL=]SIZE",
             "Fail if an engine is larger; repeatable");
  options->gate.add_to(line, "How much interleaved wall time may grow (default: 5)");
  options->simulation.add_to(line);
  options->simulation.add_batch_options(line);
  line.on_run([options] { return check(*options); });
}

}  // namespace physbench
