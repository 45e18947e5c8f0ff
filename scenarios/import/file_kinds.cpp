// Tells what a file is from its contents.
#include <fmt/core.h>

#include <algorithm>

#include "importers.hpp"
#include "scenarios/document/node.hpp"
#include "scenarios/import/tiled/xml.hpp"
#include "scenarios/support/files.hpp"
#include "scenarios/support/limits.hpp"
#include "scenarios/support/text.hpp"

namespace physbench {
namespace {

constexpr const char* kPhysicsEditor = "a PhysicsEditor file";

// What stands in the first lines of other tools' files.
constexpr std::pair<std::string_view, const char*> kForeignMarks[] = {
    {"[gd_scene", "a Godot scene"},
    {"[gd_resource", "a Godot resource"},
    {"PackedScene", "a Godot scene"},
    {"tag:unity3d.com", "a Unity scene or asset"},
    {"PhysicsEditor", kPhysicsEditor},
    {"physicseditor", kPhysicsEditor},
    {"<bodydef", kPhysicsEditor},
    {"<key>ptm_ratio", kPhysicsEditor},
    {"Dump of Box2D", "a Box2D dump"},
    {"b2Vec2 g(", "a Box2D dump"},
    {"luaversion", "a Tiled map exported as Lua"},
    {"onTileMapLoaded", "a Tiled map exported as JavaScript"},
    {"<svg", "an SVG drawing"},
};

// The keys at the top of other tools' JSON.
constexpr std::pair<std::string_view, const char*> kForeignKeys[] = {
    {"generator_info", kPhysicsEditor},
    {"rigidBodies", "a Physics Body Editor file"},
    {"ogmoVersion", "an Ogmo Editor level"},
    {"onlyShowAdjacentMaps", "a Tiled world"},
    {"automappingRulesFile", "a Tiled project"},
    {"resourceType", "a GameMaker resource"},
    {"uniqueIdentifer", "a simplified export of LDtk"},
};

// Most of an LDtk project is for drawing and editing.
constexpr std::string_view kUnreadByLdtk[] = {"src",
                                              "f",
                                              "d",
                                              "a",
                                              "autoRuleGroups",
                                              "realEditorValues",
                                              "cachedPixelData",
                                              "__neighbours",
                                              "savedSelections",
                                              "customData",
                                              "toc",
                                              "__tile",
                                              "__grid"};

Node parse_text(const std::string& text, const std::string& file) {
  const std::string extension = lowercase(std::filesystem::path(file).extension().string());
  if (extension == ".toml") return parse_toml(text, file);
  const std::size_t start = text.find_first_not_of(" \t\n");
  if (start == std::string::npos) throw InputError({file}, "the file is empty");
  if (text[start] == '<') return parse_tiled_xml(text, file);
  if (extension.starts_with(".ldtk") ||
      text.substr(0, 500).find("LDtk Project JSON") != std::string::npos) {
    return parse_json(text, file, {.values = 2 * limits::kValues}, kUnreadByLdtk);
  }
  const std::size_t second = text.find_first_not_of(" \t\n", start + 1);
  const bool list = text[start] == '[' && second != std::string::npos && text[second] == '{';
  if (text[start] == '{' || list || extension == ".json" || extension == ".tmj") {
    return parse_json(text, file);
  }
  if (extension == ".tmx") throw InputError({file}, "this is not a Tiled map: it is not XML");
  return parse_toml(text, file);
}

}  // namespace

InputError unread_kind(const std::string& file, std::string_view kind) {
  constexpr const char* kRead =
      "Tiled maps (TMX or JSON), LDtk projects, R.U.B.E. exports and planck worlds";
  if (kind.empty())
    return {{file}, fmt::format("this is not a level that physbench reads; it reads {}", kRead)};
  return {{file},
          fmt::format("this is {}, which physbench does not read; it reads its own scenes, {}",
                      kind, kRead)};
}

std::string_view foreign_kind(const Node& root) {
  for (const auto& [key, kind] : kForeignKeys) {
    if (root.find(key) != nullptr) return kind;
  }
  // PhysicsEditor's JSON for P2 has no header: only a list of shapes for each sprite.
  const auto has_shapes = [](const Node& sprite) {
    return !sprite.items.empty() && sprite.items[0].find("shape") != nullptr;
  };
  return !root.items.empty() && std::ranges::all_of(root.items, has_shapes) ? kPhysicsEditor : "";
}

std::string read_level_bytes(const std::filesystem::path& path) {
  std::error_code error;
  const std::uintmax_t size = std::filesystem::file_size(path, error);
  if (!error && size > limits::kFileBytes && lowercase(path.extension().string()) == ".ldtk") {
    throw InputError(
        {path.string()},
        fmt::format("the file is over the limit of {} MiB; in LDtk's project settings, "
                    "minify the JSON or save levels to separate files",
                    limits::kFileBytes >> 20));
  }
  return read_bytes(path, limits::kFileBytes);
}

Document parse_document(std::string bytes, const std::string& file) {
  const std::string head = bytes.substr(0, 2000);
  try {
    return {file, parse_text(decode_text(std::move(bytes), file), file)};
  } catch (const InputError&) {
    // A scene or a map with a mistake in it may mention another tool.
    const std::string name = lowercase(file);
    if (name.ends_with(".toml") || name.ends_with(".json") ||
        head.find("<map") != std::string::npos)
      throw;
    for (const auto& [mark, kind] : kForeignMarks) {
      if (head.find(mark) != std::string::npos) throw unread_kind(file, kind);
    }
    throw;
  }
}

DocumentKind kind_of(const Node& root) {
  if (root.is(Node::Kind::List)) {
    const bool world = !root.items.empty() && root.items[0].find("bodies") != nullptr;
    return world ? DocumentKind::Planck : DocumentKind::Other;
  }
  const auto has = [&](const char* key) { return root.find(key) != nullptr; };
  const std::string type = has("type") ? lowercase(root.find("type")->text) : "";
  if (has("metaworld")) return DocumentKind::RubeProject;
  if (has("defs") && (has("levels") || has("worlds"))) return DocumentKind::Ldtk;
  if (has("layerInstances")) return DocumentKind::LdtkLevel;
  if (type == "map" || (has("layers") && has("tilewidth"))) return DocumentKind::Tiled;
  if (type == "tileset" || type == "template" || has("tilewidth")) return DocumentKind::TiledPart;
  const bool rube = has("allowSleep") || has("stepsPerSecond") || has("warmStarting") ||
                    (has("gravity") && !root.find("gravity")->is(Node::Kind::List));
  if (rube && !has("format") && !has("world")) return DocumentKind::Rube;
  return has("body") || has("action") || has("rule") ? DocumentKind::Scene : DocumentKind::Other;
}

}  // namespace physbench
