// Turns the layers of a Tiled map into bodies.
#include <fmt/core.h>

#include <algorithm>
#include <unordered_map>

#include "formula/portable_math.hpp"
#include "import/importers.hpp"
#include "import/tiled/fuser.hpp"
#include "import/tiled/layers.hpp"
#include "import/tiled/shapes.hpp"
#include "scenarios/geometry.hpp"
#include "scenarios/text.hpp"
#include "support/limits.hpp"

namespace physbench {
namespace tiled {
namespace {

// What one tile id comes to on one layer, around the top left corner of its cell.
struct Stamp {
  LevelBody body;  // With the shapes that are not fused.
  std::vector<Fuser::Block> blocks;
};

class MapReader {
 public:
  MapReader(const Field& map, const ImportOptions& options, const FileReader& read_file)
      : map_(map), options_(options), library_(read_file, level_.losses) {}

  Level read() {
    const std::string orientation = lowercase(map_["orientation"].text());
    if (!orientation.empty() && orientation != "orthogonal") {
      map_["orientation"].fail(
          fmt::format("the map is {}, and only orthogonal maps can be imported",
                      printable(first_bytes(orientation, 40))));
    }
    cell_ = {static_cast<double>(map_["tilewidth"].integer(1, 1 << 20)),
             static_cast<double>(map_["tileheight"].integer(1, 1 << 20))};
    const Properties properties(map_, level_.losses);
    const auto scale =
        options_.pixels_per_meter ? options_.pixels_per_meter : properties.pixels_per_meter();
    if (!scale) {
      level_.notes.push_back(fmt::format(
          "assumed: a tile of {} pixels is 1 m wide; `import --pixels-per-meter N` sets the scale",
          cell_.x));
    }
    level_.source = "Tiled";
    level_.y_down = true;
    level_.pixels_per_meter = scale.value_or(cell_.x);
    level_.feature_size = std::min(cell_.x, cell_.y) / level_.pixels_per_meter;
    if (!map_["infinite"].boolean() && map_["width"] && map_["height"]) {
      level_.area = {0, 0, map_["width"].number() * cell_.x, map_["height"].number() * cell_.y};
    }
    tilesets_ = library_.tilesets(map_["tilesets"].items());
    for (const Layer& layer :
         read_layers(map_, properties, tilesets_, options_.solid_layers, level_)) {
      read_tiles(layer);
      for (const Field& object : layer.field["objects"].items()) read_object(layer, object);
    }
    return std::move(level_);
  }

 private:
  // Tiles and templates repeat, so a small file could stand for a huge level.
  void spend(const Field& where, std::int64_t work) {
    work_ += work;
    if (work_ > 2 * limits::kMapCells) where.fail("the map has too many collision shapes");
  }

  void spend_on(const Field& where, const std::vector<LevelShape>& parts) {
    for (const LevelShape& part : parts) {
      vertices_ += std::max<std::int64_t>(std::ssize(part.shape.vertices), 4);
    }
    if (vertices_ > limits::kVertices / 2) {
      where.fail(fmt::format("the map is over the limit of {} vertices", limits::kVertices / 2));
    }
  }

  // The shapes stand around `origin`, before the turn. The body's own origin is put in their
  // middle.
  void add_body(LevelBody entry, Vec2 origin, double angle, const Field& where) {
    spend_on(where, entry.shapes);
    if (level_.bodies.size() >= limits::kBodies) {
      where.fail(fmt::format("the map is over the limit of {} bodies", limits::kBodies));
    }
    Bounds box = extent(entry.shapes[0].shape);
    for (const LevelShape& part : entry.shapes) {
      const Bounds own = extent(part.shape);
      box = {std::min(box.left, own.left), std::min(box.bottom, own.bottom),
             std::max(box.right, own.right), std::max(box.top, own.top)};
    }
    const Vec2 middle{(box.left + box.right) / 2, (box.bottom + box.top) / 2};
    for (LevelShape& part : entry.shapes) translate(part.shape, -middle);
    entry.body.position = tidy(origin + portable::rotated(middle, angle));
    entry.body.angle = angle;
    entry.line = where.line();
    level_.bodies.push_back(std::move(entry));
  }

  // Whether a thing with these properties of its own is kept. `by_shape` is for one that has a
  // shape.
  static bool is_solid(const Layer& layer, const Properties& own, bool by_shape) {
    if (own.solid() == false) return false;
    if (layer.solidity == Solidity::None) {
      return layer.properties.under(own).body_type().value_or(BodyType::Static) != BodyType::Static;
    }
    return by_shape || layer.solidity == Solidity::Full || own.solid() == true;
  }

  std::size_t kind_of_block(LevelShape part, const LevelBody& body) {
    part.shape.vertices.clear();
    const auto same =
        std::find_if(block_kinds_.begin(), block_kinds_.end(), [&](const LevelBody& kind) {
          return kind.shapes[0].shape == part.shape && kind.tags == body.tags;
        });
    spend(map_, same - block_kinds_.begin());
    if (same != block_kinds_.end()) return static_cast<std::size_t>(same - block_kinds_.begin());
    block_kinds_.emplace_back(body).shapes = {part};
    return block_kinds_.size() - 1;
  }

  Stamp make_stamp(const Layer& layer, const PlacedTile& placed, const Field& where) {
    const Tile& tile = *placed.tile;
    Stamp stamp{{.name = layer.name().empty() ? "tile" : layer.name()}};
    if (!is_solid(layer, tile.properties, !tile.shapes.empty())) return stamp;
    layer.properties.under(tile.properties).apply(stamp.body);
    const Vec2 size = placed.tileset->fills_cell ? cell_ : tile.size;
    std::vector<LevelShape> parts = tile_shapes(placed, size, layer.properties, {}, level_.losses);
    spend(where, 10 * std::ssize(tile.shapes));
    spend_on(where, parts);
    const bool fusable = options_.fuse_tiles && stamp.body.body.type == BodyType::Static;
    std::vector<LevelShape> loose;
    for (LevelShape& part : parts) {
      translate(part.shape, {0, cell_.y - size.y});  // A tile stands on the bottom of its cell.
      if (fusable && is_upright_rectangle(part.shape)) {
        stamp.blocks.push_back({kind_of_block(part, stamp.body), extent(part.shape)});
      } else {
        loose.push_back(std::move(part));
      }
    }
    stamp.body.shapes = std::move(loose);
    return stamp;
  }

  void read_tiles(const Layer& layer) {
    std::unordered_map<std::uint32_t, std::size_t> known;  // Indices into `stamps`, by tile id.
    std::map<std::pair<const Tile*, std::uint32_t>, std::size_t> alike;  // By tile and flips.
    std::vector<Stamp> stamps;
    const auto stamp_of = [&](std::uint32_t id, const Field& where) -> const Stamp& {
      if (const auto found = known.find(id); found != known.end()) return stamps[found->second];
      spend(where, 10);
      const PlacedTile placed = find_tile(tilesets_, id, where);
      const auto [twin, is_new] = alike.try_emplace({placed.tile, id >> 29}, stamps.size());
      if (is_new) stamps.push_back(make_stamp(layer, placed, where));
      return stamps[known[id] = twin->second];
    };
    Fuser fuser;
    block_kinds_.clear();
    int decoration = 0;
    for (const Chunk& chunk : layer.chunks) {
      for (std::int64_t i = 0; i < std::ssize(chunk.ids); ++i) {
        const std::uint32_t id = chunk.ids[static_cast<std::size_t>(i)];
        if (id == 0) continue;
        const Stamp& stamp = stamp_of(id, chunk.data);
        const std::int64_t row = chunk.y + i / chunk.width;
        const Vec2 corner =
            layer.offset + Vec2{static_cast<double>(chunk.x + i % chunk.width) * cell_.x,
                                static_cast<double>(row) * cell_.y};
        spend(chunk.data, std::ssize(stamp.blocks));
        for (const auto& [kind, box] : stamp.blocks) {
          fuser.add({kind,
                     {corner.x + box.left, corner.y + box.bottom, corner.x + box.right,
                      corner.y + box.top}});
        }
        if (fuser.size() > 2 * limits::kBodies)
          chunk.data.fail("the layer has too many separate tiles");
        if (!stamp.body.shapes.empty()) add_body(stamp.body, corner, 0, chunk.data);
        if (stamp.body.shapes.empty() && stamp.blocks.empty()) ++decoration;
      }
    }
    for (const auto& [kind, box] : fuser.finish()) {
      LevelBody entry = block_kinds_[kind];
      entry.shapes[0].shape.vertices =
          box_shape(box.right - box.left, box.top - box.bottom).vertices;
      add_body(std::move(entry), {(box.left + box.right) / 2, (box.bottom + box.top) / 2}, 0,
               layer.field);
    }
    level_.losses.left_out("tile that is not solid", layer.name(), decoration);
  }

  void read_object(const Layer& layer, const Field& field) {
    static const Template kNoTemplate;
    const Template& base =
        field["template"] ? library_.object_template(field["template"]) : kNoTemplate;
    const Object object{field, base.object};
    const Properties own = base.properties.under(Properties(field, level_.losses));
    std::string type = object[object["type"] ? "type" : "class"].text();
    std::optional<PlacedTile> placed;
    if (const auto id = static_cast<std::uint32_t>(object["gid"].integer(0, 0xFFFFFFFF, 0))) {
      placed = find_tile(field["gid"] ? tilesets_ : base.tilesets, id, object["gid"]);
      if (type.empty()) type = placed->tile->type;
    }
    LevelBody entry{.name = object["name"].text().substr(0, limits::kNameBytes)};
    type.resize(std::min(type.size(), limits::kNameBytes));
    if (entry.name.empty())
      entry.name = fmt::format("{}_{}", type.empty() ? "object" : type,
                               field["id"].integer(0, 1LL << 32, 0));
    if (!type.empty()) entry.tags.push_back(type);

    const Properties properties = placed ? placed->tile->properties.under(own) : own;
    if (!is_solid(layer, properties, !placed || !placed->tile->shapes.empty())) {
      return level_.losses.left_out(
          placed ? "tile object that is not solid" : "object that is not solid", entry.name);
    }
    layer.properties.under(properties).apply(entry);
    if (placed) {
      spend(field, 10 * std::ssize(placed->tile->shapes));
      const Vec2 size = object.size() == Vec2{} ? placed->tile->size : object.size();
      const Vec2 alignment = placed->tileset->alignment;
      entry.shapes = tile_shapes(*placed, size, layer.properties, own, level_.losses);
      for (LevelShape& part : entry.shapes) {
        translate(part.shape, {-alignment.x * size.x, -alignment.y * size.y});
      }
    } else if (std::optional<Shape> shape = object_shape(object, entry.name, level_.losses)) {
      entry.shapes = {{std::move(*shape)}};
      layer.properties.under(own).apply(entry.shapes[0]);
    }
    if (entry.shapes.empty()) return;
    add_body(std::move(entry), layer.offset + object.position(), object.angle(), field);
  }

  const Field& map_;
  const ImportOptions& options_;
  Level level_;
  Library library_;
  Tilesets tilesets_;
  Vec2 cell_;
  std::vector<LevelBody>
      block_kinds_;  // Of the present layer: a body and a surface to give blocks.
  std::int64_t work_ = 0;
  std::int64_t vertices_ = 0;
};

}  // namespace
}  // namespace tiled

Level read_tiled(const Field& root, const ImportOptions& options, const FileReader& read_file) {
  return tiled::MapReader(root, options, read_file).read();
}

}  // namespace physbench
