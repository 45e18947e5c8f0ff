// Finds scenes: built in, in files and in folders.
#include <fmt/core.h>

#include <algorithm>
#include <filesystem>

#include "format/scene_source.hpp"
#include "import/importers.hpp"
#include "scenarios/files.hpp"
#include "scenarios/text.hpp"
#include "support/limits.hpp"

namespace physbench {
namespace {

namespace fs = std::filesystem;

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
        (selector == "all" && !file.only_for_timing())) {
      scenes.push_back(file.load());
    }
  }
  return scenes;
}

Document read_document(const fs::path& path) {
  return parse_document(read_bytes(path, limits::kFileBytes), path.string());
}

SceneFile load(Document document) {
  const DocumentKind kind = kind_of(document.root);
  if (kind != DocumentKind::Scene && kind != DocumentKind::Other) {
    return make_scene_file(convert_level(document, {}));
  }
  SceneFile scene = make_scene_file(std::move(document));
  if (kind == DocumentKind::Scene) return scene;
  scene.instantiate(scene.variants().front());  // A misspelled table is the likelier cause.
  throw InputError({scene.about().origin}, "the scene has no [[body]]");
}

// A folder of levels also holds tilesets, templates, results and baselines.
bool is_meant_to_run(const Document& document) {
  const DocumentKind kind = kind_of(document.root);
  if (kind == DocumentKind::TiledPart || kind == DocumentKind::RubeProject) return false;
  return kind != DocumentKind::Other || lowercase(document.file).ends_with(".toml");
}

std::vector<SceneFile> load_folder(const fs::path& folder) {
  std::error_code error;
  std::vector<fs::path> paths;
  for (fs::directory_iterator next(folder, error), end; !error && next != end;
       next.increment(error)) {
    const std::string extension = lowercase(next->path().extension().string());
    const bool hidden = next->path().filename().string().starts_with('.');
    if (!hidden && (extension == ".toml" || extension == ".json" || extension == ".tmx" ||
                    extension == ".tmj")) {
      paths.push_back(next->path());
    }
  }
  if (error) throw InputError({folder.string()}, "cannot read it: " + error.message());
  std::sort(paths.begin(), paths.end());
  std::vector<SceneFile> scenes;
  for (const fs::path& path : paths) {
    Document document = read_document(path);
    if (is_meant_to_run(document)) scenes.push_back(load(std::move(document)));
  }
  if (scenes.empty()) throw InputError({folder.string()}, "this folder holds no scene");
  return scenes;
}

std::vector<SceneFile> select(const std::string& selector) {
  if (auto scenes = select_built_in(selector); !scenes.empty()) return scenes;
  std::error_code error;
  if (fs::is_directory(selector, error)) return load_folder(selector);
  if (fs::exists(selector, error) || selector.find_first_of("./") != std::string::npos) {
    return {load(read_document(selector))};
  }
  if (auto scenes = select_built_in(lowercase(selector)); !scenes.empty()) return scenes;
  std::vector<std::string> known = {"all"};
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
  return a.origin == b.origin || fs::equivalent(a.origin, b.origin, error);
}

}  // namespace

std::vector<SceneFile> find_scenes(const std::vector<std::string>& selectors) {
  if (selectors.empty()) return select_built_in("core");
  std::vector<SceneFile> scenes;
  std::map<std::string, SceneAbout> seen;
  for (const std::string& selector : selectors) {
    for (const SceneFile& scene : select(selector)) {
      const auto [first, is_new] = seen.emplace(scene.about().name, scene.about());
      if (is_new) {
        scenes.push_back(scene);
      } else if (!same_file(first->second, scene.about())) {
        root_table(scene.source().document, 0)
            .fail("name",
                  fmt::format(
                      "duplicate scene name '{}', which {} has too", printable(first->first),
                      first->second.suite.empty() ? first->second.origin : "a built-in scene"));
      }
    }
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
