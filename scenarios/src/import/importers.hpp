// One reader for each kind of level. All throw InputError.
#pragma once

#include <filesystem>
#include <functional>
#include <optional>

#include "format/table_source.hpp"
#include "import/field.hpp"
#include "import/level.hpp"
#include "scenarios/import.hpp"

namespace physbench {

/// The bytes of a file that a map refers to; nothing if there is no such file.
using FileReader = std::function<std::optional<std::string>(const std::filesystem::path&)>;
std::optional<std::string> read_referenced_file(const std::filesystem::path& path);

Level read_rube(const Field& root);
Level read_planck(const Field& root);
Level read_tiled(const Field& root, const ImportOptions& options, const FileReader& read_file);

/// Adds bodies to drop onto the scenery of `world`, which is the level's. Returns a container, in
/// SI units, if they need one.
std::optional<Bounds> add_test_bodies(Level& level, const World& world,
                                      const ImportOptions& options);

/// TOML, JSON or Tiled's XML, by the file's extension and first character.
Document parse_document(std::string bytes, const std::string& file);

enum class DocumentKind { Scene, Tiled, Rube, Planck, RubeProject, TiledPart, Other };
DocumentKind kind_of(const Node& root);

/// A level's document as a scene's. Fails for a document of any other kind.
Document convert_level(const Document& level, const ImportOptions& options,
                       const FileReader& read_file = read_referenced_file);
/// The same as text, with its default expectations written out.
ImportedScene import_document(const Document& level, const ImportOptions& options,
                              const FileReader& read_file = read_referenced_file);

}  // namespace physbench
