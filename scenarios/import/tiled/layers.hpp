// A map's layers, flattened and decoded.
#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <vector>

#include "scenarios/geometry/vec2.hpp"
#include "shapes.hpp"

namespace physbench::tiled {

/// A rectangle of cells.
struct Chunk {
  Field data;
  std::int64_t x = 0;  ///< In cells.
  std::int64_t y = 0;
  std::int64_t width = 0;
  std::vector<std::uint32_t> ids;  ///< Row by row; 0 is empty.
};

/// A tile or an object, by what bears on whether it is solid.
struct Thing {
  enum class Form { Point, Box, Outline, PlainTile, ShapedTile };

  Form form = Form::Point;
  std::string name;
  std::string type;  ///< Its class.
  Sense sense = Sense::Unknown;
  Properties properties;   ///< Its own, with its tile's and its template's.
  std::int64_t tile = -1;  ///< Its number, as the layer's data has it.
  std::int64_t count = 1;  ///< Of a tile: the cells that it fills.

  bool is_shape() const { return form == Form::Box || form == Form::Outline; }
  const std::string& label() const { return type.empty() ? name : type; }
};

struct PlacedObject {
  Object object;
  Properties own;  ///< With its template's.
  std::optional<PlacedTile> tile;
  Thing thing;
};

struct Layer {
  enum class Kind { Tiles, Objects, Values, Other };  ///< Values are an IntGrid of LDtk.

  Field field;
  Kind kind = Kind::Other;
  std::vector<std::string> path;  ///< The names of its groups, then its own.
  Vec2 offset;                    ///< px, with its groups'.
  Vec2 cell;                      ///< px.
  bool parallax = false;
  Properties properties;  ///< With its groups' and the map's.
  std::shared_ptr<const Tilesets> tilesets;
  std::vector<Chunk> chunks;
  std::map<std::uint32_t, Thing> tiles;  ///< Those in use, by id without flags.
  std::vector<PlacedObject> objects;

  const std::string& name() const { return path.back(); }

  /// Calls `visit` with the id, the rectangle and the chunk of each cell that is not empty.
  template <typename Visit>
  void for_each_cell(Visit visit) const {
    for (const Chunk& chunk : chunks) {
      for (std::int64_t i = 0; i < std::ssize(chunk.ids); ++i) {
        const std::uint32_t id = chunk.ids[static_cast<std::size_t>(i)];
        if ((id & kIdBits) == 0) continue;
        const std::int64_t row = chunk.y + i / chunk.width;
        const Vec2 corner = offset + Vec2{static_cast<double>(chunk.x + i % chunk.width) * cell.x,
                                          static_cast<double>(row) * cell.y};
        visit(id, Bounds{corner.x, corner.y, corner.x + cell.x, corner.y + cell.y}, chunk);
      }
    }
  }

  template <typename Visit>
  void for_each_thing(Visit visit) const {
    for (const auto& entry : tiles) visit(entry.second);
    for (const PlacedObject& object : objects) visit(object.thing);
  }
};

/// In drawing order, without the groups.
std::vector<Layer> read_layers(const Field& map, Vec2 cell, const Properties& properties,
                               Library& library, Losses& losses);

}  // namespace physbench::tiled
