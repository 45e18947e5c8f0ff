// The tilesets and templates that a map draws on.
#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <string>

#include "properties.hpp"
#include "scenarios/import/importers.hpp"
#include "scenarios/import/names.hpp"

namespace physbench::tiled {

constexpr std::uint32_t kIdBits = 0x0FFFFFFF;  ///< The other four are flags.

/// Cut to the length of a name.
std::string short_text(const Field& field);
/// Tiled has called it both `type` and `class`, and some games make it a property.
std::string class_of(const Field& type, const Field& named_class, const Properties& properties);

/// One collision shape of a tile.
struct TileShape {
  Field object;
  Properties properties;
  Sense sense = Sense::Unknown;
};

struct Tile {
  Vec2 size;  ///< px.
  std::string type;
  Sense sense = Sense::Unknown;
  Properties properties;  ///< With those of its shapes that bear on a whole body.
  std::vector<TileShape> shapes;
  std::optional<double> shapes_mass;  ///< The sum of the masses that its shapes give.
};

struct Tileset {
  Vec2 offset;              ///< px.
  Vec2 alignment{0, 1};     ///< A tile object's origin, in shares of its size from the top left.
  bool fills_cell = false;  ///< On a layer, a tile is drawn at the size of the grid.
  bool keeps_aspect = false;
  bool is_sheet = false;   ///< One image, which may have grown since `count` was saved.
  std::int64_t count = 0;  ///< Of the ids in use; 0 if unknown.
  Tile plain;              ///< Any tile that has no entry of its own.
  std::map<std::uint32_t, Tile> tiles;
};

/// By first global id.
using Tilesets = std::map<std::uint32_t, const Tileset*>;

struct PlacedTile {
  const Tileset* tileset = nullptr;
  const Tile* tile = nullptr;
  bool flip_x = false;
  bool flip_y = false;
  bool flip_diagonal = false;  ///< Comes before the other two.
  bool past_count = false;
};

/// Fails at `where` if no tileset has the id.
PlacedTile find_tile(const Tilesets& tilesets, std::uint32_t global_id, const Field& where);

struct Template {
  Field object;
  Properties properties;
  Tilesets tilesets;
};

/// Reads each file once, and keeps all that the returned values point into.
class Library {
 public:
  /// A tileset that is missing has plain tiles of the size `stand_in`, if that is given.
  Library(const FileReader& read_file, std::optional<Vec2> stand_in, Losses& losses)
      : read_file_(read_file), stand_in_(stand_in), losses_(losses) {}

  /// Entries with a `firstgid`, and either a `source` or the tileset itself.
  Tilesets tilesets(const std::vector<Field>& entries);
  /// The template whose file this field names.
  const Template& object_template(const Field& reference);

 private:
  /// Missing, for a tileset that has a stand-in.
  Field open(const Field& reference, const char* what);
  const Tileset& tileset(const Field& root);

  const FileReader& read_file_;
  std::optional<Vec2> stand_in_;
  Losses& losses_;
  std::size_t bytes_read_ = 0;
  std::map<std::string, Document> documents_;
  std::map<const Node*, Tileset> tilesets_;
  std::map<const Node*, Template> templates_;
};

}  // namespace physbench::tiled
