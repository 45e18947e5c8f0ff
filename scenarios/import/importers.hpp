// One reader for each kind of level. All throw InputError.
#pragma once

#include <filesystem>
#include <functional>
#include <optional>

#include "field.hpp"
#include "import.hpp"
#include "level.hpp"
#include "scenarios/format/loader.hpp"
#include "scenarios/format/table_source.hpp"

namespace physbench {

class Terrain;

/// The bytes of a file that a level refers to; nothing if there is no such file.
using FileReader = std::function<std::optional<std::string>(const std::filesystem::path&)>;
std::optional<std::string> read_referenced_file(const std::filesystem::path& path);
/// The path in this field, which is relative to the field's own file.
std::filesystem::path referenced_path(const Field& reference);

Level read_rube(const Field& root);
Level read_planck(const Field& root);
Level read_tiled(const Field& root, const ImportOptions& options, const FileReader& read_file);
std::vector<std::string> ldtk_level_names(const Field& project);
/// `index` is among those names.
Level read_ldtk(const Field& project, std::size_t index, const ImportOptions& options,
                const FileReader& read_file);

/// Adds bodies to drop onto the scenery of `world`, which is the level's, or to roam it if there is
/// no gravity. Returns a container, in SI units, if they need one.
std::optional<Bounds> add_test_bodies(Level& level, const World& world, const Terrain& terrain,
                                      const ImportOptions& options);

std::string read_level_bytes(const std::filesystem::path& path);
/// TOML, JSON or Tiled's XML, by the file's extension and first character.
Document parse_document(std::string bytes, const std::string& file);

enum class DocumentKind {
  Scene,
  Tiled,
  Ldtk,
  Rube,
  Planck,
  RubeProject,
  TiledPart,
  LdtkLevel,
  Other
};
DocumentKind kind_of(const Node& root);
/// Such as "an Ogmo Editor level"; empty if the JSON is of no tool that is known.
std::string_view foreign_kind(const Node& root);
/// Says what the file is, if `kind` is not empty, and which kinds are read.
InputError unread_kind(const std::string& file, std::string_view kind);

/// A file, and the level in it that "FILE#LEVEL" names.
struct LevelAddress {
  std::filesystem::path file;
  std::string level;
};
LevelAddress address_of(const std::string& text);

/// Ends the name of the file that keeps a level's options.
constexpr std::string_view kKeptOptionsSuffix = ".physbench.toml";

/// The scenes of a file with levels, with its kept options: all of them, or the one that `level`
/// names. `text` is the file's. Fails for a document of any other kind.
std::vector<SceneFile> load_levels(const Document& document, std::string_view text,
                                   const std::string& level);
/// The level of this name, or else the first that holds anything solid.
ImportedScene import_document(const Document& document, const ImportOptions& options,
                              const FileReader& read_file = read_referenced_file,
                              const std::string& level = "");

}  // namespace physbench
