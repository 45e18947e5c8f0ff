// Finds scenes: built in, in files and in folders.
#include <fmt/core.h>

#include <algorithm>
#include <filesystem>
#include <set>

#include "scenarios/import/importers.hpp"
#include "scenarios/support/files.hpp"
#include "scenarios/support/limits.hpp"
#include "scenarios/support/text.hpp"
#include "scene_source.hpp"

namespace physbench {
namespace {

namespace fs = std::filesystem;

// The suite `gate` has no folder. It borrows quick scenes that cover accuracy, joints, queries,
// sleep and speed.
constexpr std::string_view kGate[] = {"free_fall",       "projectile",
                                      "bounce_height",   "elastic_collision",
                                      "contact_impulse", "sensor",
                                      "slope_sliding",   "slope_rolling",
                                      "spin_torque",     "air_drag",
                                      "thin_wall",       "machines",
                                      "ragdoll",         "suspension_bridge",
                                      "hill_car",        "ray_corners",
                                      "shape_queries",   "ray_patrol",
                                      "waking",          "idle_bodies",
                                      "pyramid",         "falling_circles",
                                      "settled_pile"};

struct BuiltIn {
  std::string_view path;  // "suite/name.toml".
  std::string_view text;

  std::string suite() const { return std::string(path.substr(0, path.find('/'))); }
  std::string name() const { return fs::path(path).stem(); }
  bool only_for_timing() const {
    return suite() == "scaling" || suite() == "throughput" || suite() == "box2d_benchmarks";
  }

  SceneFile load() const {
    const std::string file(path);
    return make_scene_file({file, parse_toml(text, file)}, suite());
  }
};

const std::vector<BuiltIn>& built_ins() {
  static const std::vector<BuiltIn> all = [] {
    std::vector<BuiltIn> files = {
#include "built_in_scenes.inc"
    };
    const std::vector<std::string> first = {"falling_circles", "stress_1000", "tunneling",
                                            "stacking_tower"};
    const auto rank = [&](const BuiltIn& file) {
      return std::pair(file.only_for_timing(),
                       std::find(first.begin(), first.end(), file.name()) - first.begin());
    };
    std::stable_sort(files.begin(), files.end(),
                     [&](const BuiltIn& a, const BuiltIn& b) { return rank(a) < rank(b); });
    return files;
  }();
  return all;
}

std::vector<SceneFile> select_built_in(const std::string& selector) {
  std::vector<SceneFile> scenes;
  for (const BuiltIn& file : built_ins()) {
    if (selector == file.name() || selector == file.suite() ||
        (selector == "gate" && std::ranges::count(kGate, file.name()) > 0) ||
        (selector == "all" && !file.only_for_timing())) {
      scenes.push_back(file.load());
    }
  }
  return scenes;
}

// A folder of levels also holds tilesets, templates, results and baselines.
bool is_meant_to_run(const Document& document) {
  const DocumentKind kind = kind_of(document.root);
  if (kind == DocumentKind::TiledPart || kind == DocumentKind::RubeProject ||
      kind == DocumentKind::LdtkLevel)
    return false;
  return kind != DocumentKind::Other || lowercase(document.file).ends_with(".toml");
}

std::vector<SceneFile> load(const LevelAddress& address, bool in_folder) {
  const std::string file = address.file.string();
  const std::string bytes = read_level_bytes(file);
  Document document = parse_document(bytes, file);
  if (in_folder && !is_meant_to_run(document)) return {};
  const DocumentKind kind = kind_of(document.root);
  const bool as_scene = kind == DocumentKind::Scene ||
                        (kind == DocumentKind::Other && foreign_kind(document.root).empty());
  if (!as_scene || !address.level.empty())
    return load_levels(document, decode_text(bytes, file), address.level);
  SceneFile scene = make_scene_file(std::move(document));
  if (kind == DocumentKind::Scene) return {scene};
  scene.instantiate(scene.variants().front());  // A misspelled table is the likelier cause.
  throw InputError({scene.about().origin}, "the scene has no [[body]]");
}

std::vector<SceneFile> load_folder(const fs::path& folder) {
  std::error_code error;
  std::vector<fs::path> paths;
  for (fs::directory_iterator next(folder, error), end; !error && next != end;
       next.increment(error)) {
    const std::string extension = lowercase(next->path().extension().string());
    const std::string name = next->path().filename().string();
    if (!name.starts_with('.') && !name.ends_with(kKeptOptionsSuffix) &&
        (extension == ".toml" || extension == ".json" || extension == ".tmx" ||
         extension == ".tmj" || extension == ".ldtk")) {
      paths.push_back(next->path());
    }
  }
  if (error) throw InputError({folder.string()}, "cannot read it: " + error.message());
  std::sort(paths.begin(), paths.end());
  std::vector<SceneFile> scenes;
  for (const fs::path& path : paths) {
    for (const SceneFile& scene : load({path}, true)) scenes.push_back(scene);
  }
  if (scenes.empty()) throw InputError({folder.string()}, "this folder holds no scene");
  return scenes;
}

std::vector<SceneFile> select(const std::string& selector) {
  if (auto scenes = select_built_in(selector); !scenes.empty()) return scenes;
  std::error_code error;
  if (fs::is_directory(selector, error)) return load_folder(selector);
  if (fs::exists(selector, error) || selector.find_first_of("./") != std::string::npos) {
    return load(address_of(selector), false);
  }
  if (auto scenes = select_built_in(lowercase(selector)); !scenes.empty()) return scenes;
  std::vector<std::string> known = {"all", "gate"};
  for (const BuiltIn& file : built_ins()) {
    if (std::find(known.begin(), known.end(), file.suite()) == known.end()) {
      known.push_back(file.suite());
    }
    known.push_back(file.name());
  }
  throw InputError(unknown_name("scene", printable(selector), known));
}

bool same_file(const SceneAbout& a, const SceneAbout& b) {
  std::error_code error;
  if (!a.suite.empty() || !b.suite.empty()) return a.suite == b.suite;
  return a.origin == b.origin ||
         fs::equivalent(address_of(a.origin).file, address_of(b.origin).file, error);
}

// A level's name with its file's extension if `extended`, after as many of its folders' names.
std::string longer_name(const SceneAbout& about, int folders, bool extended) {
  fs::path path = fs::absolute(address_of(about.origin).file).lexically_normal();
  std::string name = about.name + (extended ? printable(path.extension().string()) : "");
  for (; folders > 0 && path.parent_path().has_relative_path(); --folders) {
    path = path.parent_path();
    name.insert(0, printable(path.filename().string()) + ".");
  }
  return name;
}

// A level is named after its file, and has no key to change that. So those that share a name get
// the shortest longer names that differ.
void tell_apart(const std::vector<SceneFile*>& twins) {
  for (int form = 1; form < 2 * limits::kNesting; ++form) {
    std::vector<std::string> names;
    for (const SceneFile* scene : twins) {
      const bool level = !scene->source().source_hash.empty();
      names.push_back(level ? longer_name(scene->about(), form / 2, form % 2 == 1)
                            : scene->about().name);
    }
    if (std::set(names.begin(), names.end()).size() < names.size()) continue;
    for (std::size_t i = 0; i < twins.size(); ++i) {
      auto source = std::make_shared<SceneFile::Source>(twins[i]->source());
      source->about.name = names[i];
      *twins[i] = SceneFile(std::move(source));
    }
    return;
  }
}

}  // namespace

std::vector<SceneFile> find_scenes(const std::vector<std::string>& selectors) {
  if (selectors.empty()) return select_built_in("core");
  std::vector<SceneFile> scenes;
  std::map<std::string, std::vector<std::size_t>> by_name;
  for (const std::string& selector : selectors) {
    for (const SceneFile& scene : select(selector)) {
      std::vector<std::size_t>& twins = by_name[scene.about().name];
      if (std::ranges::any_of(
              twins, [&](std::size_t i) { return same_file(scenes[i].about(), scene.about()); }))
        continue;
      twins.push_back(scenes.size());
      scenes.push_back(scene);
    }
  }
  for (const auto& [name, places] : by_name) {
    std::vector<SceneFile*> twins;
    for (const std::size_t place : places) twins.push_back(&scenes[place]);
    if (twins.size() > 1) tell_apart(twins);
  }
  std::map<std::string, const SceneAbout*> seen;
  for (const SceneFile& scene : scenes) {
    const auto [first, is_new] = seen.emplace(scene.about().name, &scene.about());
    if (is_new) continue;
    root_table(scene.source().document, 0)
        .fail(
            "name",
            fmt::format("duplicate scene name '{}', which {} has too", printable(first->first),
                        first->second->suite.empty() ? first->second->origin : "a built-in scene"));
  }
  return scenes;
}

std::string_view built_in_text(const std::string& name) {
  std::vector<std::string> known;
  for (const BuiltIn& file : built_ins()) {
    if (file.name() == lowercase(name)) return file.text;
    known.push_back(file.name());
  }
  throw InputError(unknown_name("built-in scene", printable(name), known));
}

std::vector<SceneFile> built_in_scenes() {
  std::vector<SceneFile> scenes;
  for (const BuiltIn& file : built_ins()) scenes.push_back(file.load());
  return scenes;
}

}  // namespace physbench
