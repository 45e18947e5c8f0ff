// The tilesets and templates that a map draws on.
#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <string>

#include "import/importers.hpp"
#include "import/tiled/properties.hpp"

namespace physbench::tiled {

/// One collision shape of a tile.
struct TileShape {
  Field object;
  Properties properties;
};

struct Tile {
  Vec2 size;  ///< px.
  std::string type;
  Properties properties;
  std::vector<TileShape> shapes;
};

struct Tileset {
  Vec2 offset;              ///< px.
  Vec2 alignment{0, 1};     ///< A tile object's origin, in shares of its size from the top left.
  bool fills_cell = false;  ///< On a layer, a tile is drawn at the size of the grid.
  bool keeps_aspect = false;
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
  Library(const FileReader& read_file, Losses& losses) : read_file_(read_file), losses_(losses) {}

  /// Entries with a `firstgid`, and either a `source` or the tileset itself.
  Tilesets tilesets(const std::vector<Field>& entries);
  /// The template whose file this field names.
  const Template& object_template(const Field& reference);

 private:
  Field open(const Field& reference, const char* what);
  const Tileset& tileset(const Field& root);

  const FileReader& read_file_;
  Losses& losses_;
  std::size_t bytes_read_ = 0;
  std::map<std::string, Document> documents_;
  std::map<const Node*, Tileset> tilesets_;
  std::map<const Node*, Template> templates_;
};

}  // namespace physbench::tiled
