#include <fmt/core.h>

#include <algorithm>
#include <filesystem>

#include "generator.hpp"
#include "keys.hpp"
#include "parameters.hpp"
#include "quantities.hpp"
#include "readers.hpp"
#include "scenarios/support/files.hpp"
#include "scenarios/support/hasher.hpp"
#include "scenarios/support/limits.hpp"
#include "scenarios/support/text.hpp"
#include "scene_source.hpp"
#include "size_check.hpp"

namespace physbench {
namespace {

constexpr int kFormat = 1;

// A text that is the same for every variant, so that braces mean nothing in it.
std::string fixed_text(const Table& table, std::string_view key, const std::string& fallback = "") {
  const Node* node = table.source().find(key);
  return node != nullptr && node->is(Node::Kind::Text) ? node->text : table.text(key, fallback);
}

std::vector<std::string> read_notes(const Table& root) {
  const Node* notes = root.source().find("notes");
  if (notes == nullptr) return {};
  if (!notes->is(Node::Kind::List)) return {fixed_text(root, "notes")};
  std::vector<std::string> texts;
  for (const Node& note : notes->items) {
    if (!note.is(Node::Kind::Text)) root.fail("notes", "expected a list of texts");
    texts.push_back(note.text);
  }
  return texts;
}

Study read_study(const Table& table, const std::vector<std::string>& parameters) {
  const std::vector<std::string> kinds = {"scaling", "convergence", "threshold", "time_ratio",
                                          "range"};
  table.allow_only({"kind", "parameter", "metric", "max", "unit"});
  Study study{kinds[table.choice("kind", kinds)], table.text("parameter")};
  if (std::find(parameters.begin(), parameters.end(), study.parameter) == parameters.end()) {
    table.fail("parameter", unknown_name("parameter", printable(study.parameter), parameters));
  }
  if (study.kind == "range") {
    if (table.has("metric") || table.has("max")) {
      study.metric = table.text("metric");
      study.max = table.number("max");
    }
    study.unit = table.text("unit", "");
    return study;
  }
  table.allow_only({"kind", "parameter", "metric"});
  const bool of_time = study.kind == "scaling" || study.kind == "time_ratio";
  study.metric = of_time ? table.text("metric", "") : table.text("metric");
  return study;
}

SceneAbout read_about(const Table& root, const std::string& suite) {
  const std::string file = root.place().file;
  SceneAbout about;
  about.name = fixed_text(root, "name", std::filesystem::path(file).stem());
  if (about.name.empty() || about.name.size() > limits::kNameBytes) {
    root.fail("name", fmt::format("must be 1 to {} bytes long", limits::kNameBytes));
  }
  about.suite = suite;
  about.origin = suite.empty() ? file : about.name;
  about.purpose = fixed_text(root, "purpose");
  about.capability = fixed_text(root, "capability");
  about.ranked = root.boolean("ranked", true);
  about.scored = root.boolean("scored", true);
  if (root.has("time_budget")) about.time_budget = root.positive("time_budget");
  const std::vector<std::string> parameters = parameter_names(root);
  for (const Table& study : root.tables("study")) {
    about.studies.push_back(read_study(study, parameters));
  }
  const Table cure = root.table("cure");
  cure.allow_only(parameters);
  for (const Node& node : cure.source().node->items) {
    about.cure[node.key] = read_value(cure, node.key, node);
  }
  return about;
}

Units read_units(const Table& table) {
  table.allow_only({"pixels_per_meter", "y_down"});
  return {1 / within(table, "pixels_per_meter", table.positive("pixels_per_meter", 1), 1e-6, 1e6),
          table.boolean("y_down", false)};
}

Value read_setting(const Table& table, const Node& node) {
  if (node.text.find('{') != std::string::npos) return parse_value(table.text(node.key));
  const Value* named = node.is(Node::Kind::Text) ? table.source().variable(node.text) : nullptr;
  return named != nullptr ? *named : read_value(table, node.key, node);
}

void read_run_options(const Table& root, Scene& scene) {
  const Table settle = root.table("settle");
  settle.allow_only({"steps", "zero_at_end", "zero_every"});
  scene.settling = {settle.integer("steps", 0, limits::kSteps, 0),
                    settle.boolean("zero_at_end", false),
                    settle.integer("zero_every", 0, limits::kSteps, 0)};

  const Table window = root.table("instructions");
  window.allow_only({"from", "to"});
  scene.count_from = window.integer("from", 0, scene.steps - 1, 0);
  scene.count_to = window.integer("to", scene.count_from + 1, scene.steps, 0);

  const Table engines = root.table("settings");
  if (engines.keys().size() > limits::kParameters) root.fail("settings", "too many engines");
  for (const std::string& engine : engines.keys()) {
    const Table settings = engines.table(engine);
    if (settings.keys().size() > limits::kParameters) engines.fail(engine, "too many settings");
    for (const Node& node : settings.source().node->items) {
      scene.engine_settings[engine][node.key] = read_setting(settings, node);
    }
  }
}

// The top-level table with variables in scope. They leave its seed alone, so that the variants of a
// sweep share their random numbers.
Table with_variables(const Table& root, Values variables) {
  Table::Source source = root.source();
  source.scope = std::make_shared<Scope>(Scope{source.scope, std::move(variables)});
  return Table(std::make_shared<Table::Source>(source));
}

// Short enough to stay exact in any reader of JSON.
std::uint64_t start_seed(std::uint64_t seed, int start) {
  return derive_seed(seed, static_cast<std::uint64_t>(start)) >> 16;
}

Table start_root(const SceneFile::Source& source, std::uint64_t seed, int start) {
  return with_variables(root_table(source.document, start_seed(seed, start)),
                        {{"member", static_cast<double>(start)}});
}

// Reads the units and the time, and returns the root with every variable that formulas may use.
Table read_preamble(Table root, const Values& parameters, Scene& scene) {
  root = with_variables(root, parameters);
  scene.units = read_units(root.table("units"));
  read_time(root, scene);
  Values clock = {{"dt", scene.world.dt}, {"steps", static_cast<double>(scene.steps)}};
  std::erase_if(clock, [&](const auto& entry) { return parameters.contains(entry.first); });
  return with_variables(root, std::move(clock));
}

}  // namespace

SceneFile make_scene_file(Document document, const std::string& suite) {
  if (!document.root.is(Node::Kind::Table)) {
    throw InputError({document.file, document.root.line},
                     fmt::format("a scene is a table, not {}", describe(document.root.kind)));
  }
  auto source = std::make_shared<SceneFile::Source>();
  source->document = std::make_shared<const Document>(std::move(document));
  const Table root = start_root(*source, 0, 0);
  if (const double format = root.number("format", kFormat); format > kFormat) {
    root.fail("format", fmt::format("format {} is newer than this physbench, which reads format {}",
                                    format, kFormat));
  }
  root.integer("format", kFormat, kFormat, kFormat);
  root.allow_only(keys::kScene);
  source->about = read_about(root, suite);
  list_variants(root, {});
  return SceneFile(std::move(source));
}

SceneFile::SceneFile(std::shared_ptr<const Source> source) : source_(std::move(source)) {}

SceneFile SceneFile::parse(std::string_view text, const std::string& file) {
  const std::string decoded = decode_text(std::string(text), file);
  const bool json = lowercase(file).ends_with(".json");
  return make_scene_file({file, json ? parse_json(decoded, file) : parse_toml(decoded, file)});
}

const SceneAbout& SceneFile::about() const { return source_->about; }

std::vector<std::string> SceneFile::parameter_names() const {
  return physbench::parameter_names(start_root(*source_, 0, 0));
}

std::vector<Values> SceneFile::variants(const Values& overrides) const {
  return list_variants(start_root(*source_, 0, 0), overrides);
}

void check_size(const SceneFile& file, const std::vector<Values>& variants, bool any_size) {
  const Table root = start_root(file.source(), 0, 0);
  double body_steps = 0;
  for (const Values& variant : variants) {
    Scene scene;
    const Table whole = read_preamble(root, resolve_parameters(root, variant), scene);
    check_declared_size(whole);
    if (!any_size) body_steps += check_declared_work(whole, scene);
  }
  if (body_steps <= limits::kBodySteps) return;
  root.fail("world", fmt::format("variants × starts × bodies × steps is {:.3g}, over the limit of "
                                 "{:.3g}; --any-size lifts it",
                                 body_steps, limits::kBodySteps));
}

Scene SceneFile::instantiate(const Values& variant, std::uint64_t seed, int start) const {
  Scene scene;
  scene.about = about();
  scene.source_hash = source_->source_hash;
  scene.parameters = variant;
  scene.start = start;
  scene.seed = start_seed(seed, start);

  Table root = start_root(*source_, seed, start);
  const Values parameters = resolve_parameters(root, variant);
  root = read_preamble(root, parameters, scene);

  // What is quick to refuse comes before the bodies.
  check_declared_size(root);
  read_world(root, scene);
  read_run_options(root, scene);
  const Ensemble ensemble = read_ensemble(root, scene.units);
  scene.ensemble_size = ensemble.size;
  scene.notes = read_notes(root);
  scene.actions = Generators(root, "action", limits::kActions).all();
  scene.queries = Generators(root, "query", limits::kQueries, keys::kQuery).all();
  scene.rules = chosen_tables(root, "rule");
  scene.measures = chosen_tables(root, "measure");
  read_bodies(root, scene);
  read_joints(root, scene);
  read_expectations(root, scene);
  read_laws(root, scene);
  hash_scene(root, parameters, scene);
  vary_start(ensemble, scene);
  return scene;
}

Scene parse_scene(std::string_view toml) {
  const SceneFile file = SceneFile::parse(toml, "scene.toml");
  return file.instantiate(file.variants().front());
}

}  // namespace physbench
