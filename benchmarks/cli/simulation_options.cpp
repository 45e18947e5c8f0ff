#include "simulation_options.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>
#include <cmath>
#include <cstdio>
#include <utility>

#include "benchmarks/runner/settings_file.hpp"
#include "scenarios/support/text.hpp"
#include "terminal.hpp"

namespace physbench {
namespace {

constexpr std::size_t kMebibyte = std::size_t{1} << 20;
constexpr int kMostShards = 10000;

std::pair<std::string, std::string> split_assignment(const std::string& text, const char* option,
                                                     const char* form) {
  const std::size_t equals = text.find('=');
  if (equals == std::string::npos || equals == 0) {
    throw InputError({.key = option}, fmt::format("'{}' is not of the form {}", text, form));
  }
  return {text.substr(0, equals), text.substr(equals + 1)};
}

Contender* find_label(std::vector<Contender>& contenders, const std::string& label) {
  const auto found = std::find_if(contenders.begin(), contenders.end(),
                                  [&](const Contender& other) { return other.label == label; });
  return found == contenders.end() ? nullptr : &*found;
}

void add_contender(std::vector<Contender>& contenders, Contender contender) {
  if (find_label(contenders, contender.label) != nullptr) {
    throw InputError(
        fmt::format("two engines have the label '{}'; give one another, as in "
                    "--engine LABEL=NAME",
                    contender.label));
  }
  contenders.push_back(std::move(contender));
}

// All that are installed, or only the general ones.
void add_registered(std::vector<Contender>& contenders, bool all) {
  std::vector<std::string> absent;
  for (const RegisteredEngine& engine : registered_engines()) {
    if (!all && engine.role != EngineRole::General) continue;
    if (!engine.missing.empty()) {
      absent.push_back(engine.name);
    } else if (find_label(contenders, engine.name) == nullptr) {
      contenders.push_back(built_in_contender(engine.name));
    }
  }
  if (all && !absent.empty()) {
    tell(fmt::format("not installed, so left out: {} (see physbench list engines)",
                     join(absent, ", ")));
  }
}

void apply_setting(std::vector<Contender>& contenders, const std::string& setting) {
  const auto [path, value] = split_assignment(setting, "--set", "LABEL.KEY=VALUE");
  // Labels and keys may both hold dots, so the longest label that fits decides.
  Contender* owner = nullptr;
  std::vector<std::string> labels;
  for (Contender& contender : contenders) {
    labels.push_back(contender.label);
    if (!path.starts_with(contender.label + ".")) continue;
    if (owner == nullptr || contender.label.size() > owner->label.size()) owner = &contender;
  }
  if (owner != nullptr) {
    owner->overrides[path.substr(owner->label.size() + 1)] = parse_value(value);
    return;
  }
  if (path.find('.') == std::string::npos) {
    throw InputError({.key = "--set"}, "'" + setting + "' is not of the form LABEL.KEY=VALUE");
  }
  throw InputError({.key = "--set"},
                   unknown_name("engine label", path.substr(0, path.rfind('.')), labels));
}

}  // namespace

std::size_t parse_size(const std::string& text, const std::string& option, std::size_t bare_unit) {
  double number = 0;
  const char* end = text.data() + text.size();
  const auto parsed = std::from_chars(text.data(), end, number);
  std::string suffix = lowercase(std::string(parsed.ptr, end));
  std::erase(suffix, ' ');
  double unit = suffix.empty() ? static_cast<double>(bare_unit) : suffix == "b" ? 1 : 0;
  int power = 0;
  for (const std::string letter : {"k", "m", "g", "t"}) {
    ++power;
    if (suffix == letter || suffix == letter + "ib") unit = std::pow(1024, power);
    if (suffix == letter + "b") unit = std::pow(1000, power);
  }
  if (parsed.ec != std::errc() || !(number * unit >= 1 && number * unit < 1e18)) {
    throw InputError({.key = option}, "'" + text + "' is not a size, such as 64kB, 512M or 2G");
  }
  return static_cast<std::size_t>(number * unit);
}

void SimulationOptions::add_engine_options(CommandLine& line) {
  line.texts("--engine", engines_, "[LABEL=]NAME",
             "An engine to run, or all; repeatable (default: the built-in general engines)");
  line.texts("--engine-cmd", engine_commands_, "LABEL=COMMAND",
             "A program that speaks the worker protocol; repeatable");
  line.texts("--set", settings_, "LABEL.KEY=VALUE", "One setting of one engine; repeatable");
  line.text("--settings", settings_file_, "FILE",
            "The engine and settings that physbench recommend chose");
  line.choice("--profile", profile_, {"matched", "default"},
              "Tolerances made equal, or as shipped");
  line.number("--timeout", timeout_seconds_, 0.001, 1e6, "SECONDS",
              "The longest that an engine may take for one pass of a scene");
  line.text("--memory", memory_, "SIZE",
            "The most resident memory that an engine may use; a bare number is MiB");
}

void SimulationOptions::add_to(CommandLine& line) {
  add_engine_options(line);
  add_scene_options(line);
}

void SimulationOptions::add_scene_options(CommandLine& line) {
  line.texts("--param", parameters_, "KEY=VALUE", "Pin a scene parameter; repeatable");
  line.seed("--seed", seed_, "Chooses the random starts");
  line.flag("--any-size", any_size_, "Lift the limits on how much work a scene may ask for");
}

void SimulationOptions::add_batch_options(CommandLine& line) {
  line.integer("--jobs", jobs_, 1, 1024, "Rows to judge at once (default: one on each core)");
  line.text("--shard", shard_, "K/N", "Run only the K-th of N parts; see physbench merge");
}

bool SimulationOptions::names_engines() const {
  return !engines_.empty() || !engine_commands_.empty() || !settings_file_.empty();
}

void SimulationOptions::default_to_all_engines() {
  if (!names_engines()) engines_ = {"all"};
}

std::vector<Contender> SimulationOptions::contenders() const {
  std::vector<Contender> contenders;
  for (const std::string& engine : engines_) {
    if (engine == "all") {
      add_registered(contenders, true);
    } else if (engine.find('=') == std::string::npos) {
      add_contender(contenders, built_in_contender(engine));
    } else {
      const auto [label, name] = split_assignment(engine, "--engine", "[LABEL=]NAME");
      Contender contender = built_in_contender(name);
      contender.label = label;
      add_contender(contenders, std::move(contender));
    }
  }
  for (const std::string& engine : engine_commands_) {
    const auto [label, command] = split_assignment(engine, "--engine-cmd", "LABEL=COMMAND");
    add_contender(contenders, {label, "", split_command(command)});
  }
  if (!settings_file_.empty()) {
    const ChosenSettings chosen = read_settings_file(settings_file_);
    try {
      if (contenders.empty()) contenders.push_back(built_in_contender(chosen.engine));
    } catch (const InputError& error) {
      throw InputError({settings_file_, 0, "engine"}, error.what());
    }
    for (Contender& contender : contenders) {
      const auto found = chosen.settings.find(contender.label);
      if (found != chosen.settings.end()) contender.overrides = found->second;
    }
  }
  if (contenders.empty()) add_registered(contenders, false);
  for (const std::string& setting : settings_) apply_setting(contenders, setting);
  return contenders;
}

Conditions SimulationOptions::conditions() const {
  return {profile_ == "matched" ? Profile::Matched : Profile::Default,
          seed_,
          {timeout_seconds_, parse_size(memory_, "--memory", kMebibyte)},
          any_size_};
}

Values SimulationOptions::parameters() const {
  Values values;
  for (const std::string& parameter : parameters_) {
    const auto [key, value] = split_assignment(parameter, "--param", "KEY=VALUE");
    values[key] = parse_value(value);
  }
  return values;
}

std::vector<Case> SimulationOptions::cases(const std::vector<std::string>& scenes) const {
  std::vector<Case> cases = cases_of(find_scenes(scenes), parameters(), any_size_);
  if (cases.empty()) throw InputError("the selection matches no scene");
  std::string last;
  for (const Case& scene_case : cases) {
    const SceneAbout& about = scene_case.file.about();
    if (!about.suite.empty() || std::exchange(last, about.name) == about.name) continue;
    for (const std::string& note :
         scene_case.file.instantiate(scene_case.parameters, seed_).notes) {
      tell(about.origin + ": " + note);
    }
  }
  return cases;
}

std::vector<Case> SimulationOptions::variants_of_one(const std::string& scene) const {
  std::vector<Case> all = cases({scene});
  if (all.front().file.about().name != all.back().file.about().name) {
    throw InputError("'" + scene + "' holds several scenes; name one, such as " +
                     all.front().file.about().origin);
  }
  return all;
}

Case SimulationOptions::single_case(const std::string& scene) const {
  const std::vector<Case> all = variants_of_one(scene);
  if (all.size() > 1) {
    tell(fmt::format("{} has {} variants; taking {} (choose with --param)", scene, all.size(),
                     to_text(all.front().parameters)));
  }
  return all.front();
}

RunPlan SimulationOptions::plan(const std::vector<std::string>& scenes) const {
  RunPlan plan;
  plan.conditions = conditions();
  plan.cases = cases(scenes);
  plan.contenders = contenders();
  plan.command = invocation();
  apply_batch_options(plan);
  return plan;
}

void SimulationOptions::apply_batch_options(RunPlan& plan) const {
  plan.jobs = jobs_;
  if (shard_.empty()) return;
  char rest = 0;
  if (std::sscanf(shard_.c_str(), "%5d/%5d%c", &plan.shard, &plan.shards, &rest) != 2 ||
      plan.shard < 1 || plan.shard > plan.shards || plan.shards > kMostShards) {
    throw InputError({.key = "--shard"}, "'" + shard_ + "' is not K/N with K from 1 to N");
  }
}

}  // namespace physbench
