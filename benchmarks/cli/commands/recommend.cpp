#include "benchmarks/recommend/recommend.hpp"

#include <memory>
#include <sstream>

#include "benchmarks/cli/out_folder.hpp"
#include "benchmarks/cli/run_files.hpp"
#include "benchmarks/cli/simulation_options.hpp"
#include "benchmarks/cli/terminal.hpp"
#include "benchmarks/runner/settings_file.hpp"
#include "reports/views/views.hpp"
#include "scenarios/support/text.hpp"

namespace physbench {
namespace {

struct RecommendOptions {
  std::vector<std::string> scenes;
  SimulationOptions simulation;
  double budget_seconds = 60;
  double step_milliseconds = 0;
  double slowdown = 1;
  std::string bytes;
  std::string platform = "any";
  std::vector<std::string> features;
  std::string prefer = "fastest";
  bool cheapest = false;
  bool reference = false;
  std::string out = "physbench-out";
};

Needs needs_of(const RecommendOptions& options) {
  Needs needs;
  if (options.step_milliseconds > 0) needs.step_seconds = options.step_milliseconds / 1000;
  needs.slowdown = options.slowdown;
  if (!options.bytes.empty()) needs.bytes = parse_size(options.bytes, "--max-bytes", 1);
  if (options.platform == "native") needs.platform = Platform::Native;
  if (options.platform == "web") needs.platform = Platform::Web;
  std::istringstream words(lowercase(join(options.features, ",")));
  for (std::string word; std::getline(words, word, ',');) add_feature(word, needs);
  needs.cheapest = options.cheapest;
  needs.reference = options.reference;
  needs.smallest = options.prefer == "smallest";
  return needs;
}

// Returns whether there was a choice to save.
bool save_choice(const Recommendation& recommendation, const std::filesystem::path& file) {
  ChosenSettings chosen;
  for (const EngineAdvice& advice : recommendation.engines) {
    if (advice.placing == Placing::Winner) chosen.engine = advice.engine;
    if (advice.placing != Placing::Out) chosen.settings[advice.engine] = advice.changes;
  }
  if (!chosen.engine.empty()) write_settings_file(file, chosen);
  return !chosen.engine.empty();
}

ExitCode recommend_for(RecommendOptions& options) {
  const Needs needs = needs_of(options);
  if (needs.platform == Platform::Web) options.simulation.default_to_all_engines();
  RunPlan plan = options.simulation.plan(options.scenes);
  plan.record_into = options.out;
  claim_out_folder(plan.record_into);

  Results results;
  {
    const ProgressLine line;
    const auto show = [&](int done, int total, const std::string& what) {
      line.show(done, total, what);
    };
    results = recommend(plan, needs, options.budget_seconds, {show}).results;
  }
  print(terminal_text(recommendation_view(results), use_color()));
  // An earlier choice must not stand beside this answer.
  const std::filesystem::path settings = plan.record_into / "settings.json";
  std::filesystem::remove(settings);
  write_reports(results, plan.record_into);
  tell("curves and replays: " + (plan.record_into / "report.html").string());
  if (save_choice(*results.recommendation, settings)) {
    tell("for run and check: " + shell_join({"--settings", settings}));
  }
  return kDone;
}

}  // namespace

void define_recommend(CommandLine& line) {
  const auto options = std::make_shared<RecommendOptions>();
  line.describe("Find the engine and the settings to ship the scenes with",
                {"physbench recommend level.toml",
                 "physbench recommend level.tmx --max-step-ms 2 --slowdown 5 --need joints",
                 "physbench recommend level.toml --platform web --max-bytes 100kB"});
  line.texts("SCENE", options->scenes, "",
             "A built-in scene, suite, file or folder (default: core)");
  options->simulation.add_to(line);
  line.number("--budget", options->budget_seconds, 0.1, 1e6, "SECONDS", "About how long to take");
  line.number("--max-step-ms", options->step_milliseconds, 1e-6, 1e6, "MS",
              "The most that a step may take on the target device");
  line.number("--slowdown", options->slowdown, 0.01, 1e4, "N",
              "How many times slower that device is than this machine");
  line.text("--max-bytes", options->bytes, "SIZE", "The most that the engine may add to the game");
  line.choice("--platform", options->platform, {"any", "native", "web"}, "Where the game runs");
  line.texts("--need", options->features, "FEATURE", "Repeatable: " + join(feature_names(), ", "));
  line.choice("--prefer", options->prefer, {"fastest", "smallest"}, "Among those that pass");
  line.flag("--cheapest", options->cheapest,
            "Go below each engine's own settings, as far as the scenes still pass");
  line.flag("--reference", options->reference,
            "Use a reference even for scenes that have expectations of their own");
  line.text("--out", options->out, "DIR", "Gets settings.json, results.json and the reports");
  line.on_run([options] { return recommend_for(*options); });
}

}  // namespace physbench
