#include "scenarios/import.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "document/prescan.hpp"
#include "document/toml_writer.hpp"
#include "format/scene_source.hpp"
#include "import/importers.hpp"
#include "import/tiled/xml.hpp"
#include "scenarios/files.hpp"
#include "scenarios/text.hpp"
#include "support/limits.hpp"

namespace physbench {
namespace {

Level read_level(const Document& document, const ImportOptions& options,
                 const FileReader& read_file) {
  const Field root(document.root, document.file);
  const Place place{document.file};
  const DocumentKind kind = kind_of(document.root);
  const bool map_options =
      options.pixels_per_meter || !options.solid_layers.empty() || !options.fuse_tiles;
  if (map_options && (kind == DocumentKind::Rube || kind == DocumentKind::Planck)) {
    throw InputError(place, "pixels per meter, solid layers and tiles apply only to Tiled maps");
  }
  switch (kind) {
    case DocumentKind::Tiled:
      return read_tiled(root, options, read_file);
    case DocumentKind::Rube:
      return read_rube(root);
    case DocumentKind::Planck:
      return read_planck(root);
    case DocumentKind::RubeProject:
      throw InputError(place, "this is a R.U.B.E. project (metaworld); export its scene as JSON");
    case DocumentKind::TiledPart:
      throw InputError(place, "this is a Tiled tileset or template; name the map that uses it");
    case DocumentKind::Scene:
      throw InputError(place, "this is a scene already, and needs no import");
    case DocumentKind::Other:
      break;
  }
  throw InputError(place, "this is not a Tiled map, a R.U.B.E. export or a planck world");
}

bool moves(const LevelBody& entry) { return entry.body.type == BodyType::Dynamic; }

// Around `bounds`, in whole thousandths of the level's unit.
Node bounds_node(const Bounds& bounds, const Level& level) {
  const auto edge = [&](double meters, bool vertical) {
    const double sign = vertical && level.y_down ? -1 : 1;
    return number_node(std::round(sign * meters * level.pixels_per_meter * 1e3) / 1e3);
  };
  return list_node({edge(bounds.left, false), edge(bounds.bottom, true), edge(bounds.right, false),
                    edge(bounds.top, true)});
}

}  // namespace

std::optional<std::string> read_referenced_file(const std::filesystem::path& path) {
  std::error_code error;
  if (!std::filesystem::is_regular_file(path, error)) return std::nullopt;
  return read_bytes(path, limits::kFileBytes);
}

Document parse_document(std::string bytes, const std::string& file) {
  const std::string text = decode_text(std::move(bytes), file);
  const std::string extension = lowercase(std::filesystem::path(file).extension().string());
  const std::size_t start = text.find_first_not_of(" \t\n");
  if (start == std::string::npos && extension != ".toml")
    throw InputError({file}, "the file is empty");
  if (extension == ".toml") return {file, parse_toml(text, file)};
  if (text[start] == '<') return {file, parse_tiled_xml(text, file)};
  const std::size_t second = text.find_first_not_of(" \t\n", start + 1);
  const bool list = text[start] == '[' && second != std::string::npos && text[second] == '{';
  if (text[start] == '{' || list || extension == ".json" || extension == ".tmj") {
    return {file, parse_json(text, file)};
  }
  if (extension == ".tmx") throw InputError({file}, "this is not a Tiled map: it is not XML");
  return {file, parse_toml(text, file)};
}

DocumentKind kind_of(const Node& root) {
  if (root.is(Node::Kind::List)) {
    const bool world = !root.items.empty() && root.items[0].find("bodies") != nullptr;
    return world ? DocumentKind::Planck : DocumentKind::Other;
  }
  const auto has = [&](const char* key) { return root.find(key) != nullptr; };
  const std::string type = has("type") ? lowercase(root.find("type")->text) : "";
  if (has("metaworld")) return DocumentKind::RubeProject;
  if (type == "map" || (has("layers") && has("tilewidth"))) return DocumentKind::Tiled;
  if (type == "tileset" || type == "template" || has("tilewidth")) return DocumentKind::TiledPart;
  const bool rube = has("allowSleep") || has("stepsPerSecond") || has("warmStarting") ||
                    (has("gravity") && !root.find("gravity")->is(Node::Kind::List));
  if (rube && !has("format") && !has("world")) return DocumentKind::Rube;
  return has("body") || has("action") || has("rule") ? DocumentKind::Scene : DocumentKind::Other;
}

Document convert_level(const Document& document, const ImportOptions& options,
                       const FileReader& read_file) {
  Level level = read_level(document, options, read_file);
  if (level.bodies.empty()) {
    std::vector<std::string> causes = level.losses.notes();
    causes.insert(causes.begin(), "the level holds nothing solid");
    throw InputError({document.file}, join(causes, "; "));
  }
  make_presentable(level);
  const std::string name = printable(std::filesystem::path(document.file).stem().string());
  const bool still = std::none_of(level.bodies.begin(), level.bodies.end(), moves);
  std::optional<Bounds> container;
  if (options.test_bodies ? *options.test_bodies > 0 : still) {
    const Scene scenery =
        make_scene_file({document.file, to_document(level, name)}).instantiate({});
    container = add_test_bodies(level, scenery.world, options);
    make_names_unique(level.bodies);
  }
  Node root = to_document(level, name);
  if (container) root.find("world")->set("bounds", bounds_node(*container, level));
  for (const auto& notes : {level.losses.notes(), level.notes}) {
    for (const std::string& note : notes) root.append("notes", text_node(note));
  }
  return {document.file, std::move(root)};
}

ImportedScene import_document(const Document& level, const ImportOptions& options,
                              const FileReader& read_file) {
  Document document = convert_level(level, options, read_file);
  ImportedScene imported{.scene = make_scene_file(document).instantiate({})};
  imported.toml = to_toml(document.root);
  if (imported.toml.size() > limits::kFileBytes) {
    throw InputError({level.file}, fmt::format("its scene would be over the limit of {} MiB",
                                               limits::kFileBytes >> 20));
  }
  check_document_size(imported.toml, "the scene of " + level.file);
  return imported;
}

ImportedScene import_scene(const std::filesystem::path& path, const ImportOptions& options) {
  const std::string text = read_text(path, limits::kFileBytes);
  const std::size_t start = text.find_first_not_of(" \t\n");
  if (start != std::string::npos && text.find_first_of("<{[", start) != start &&
      lowercase(path.extension().string()) != ".toml") {
    throw InputError({path.string()},
                     "this is not a Tiled map, a R.U.B.E. export or a planck world");
  }
  return import_document(parse_document(text, path.string()), options);
}

}  // namespace physbench
