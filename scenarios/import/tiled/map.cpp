// Turns the layers of a Tiled map into bodies.
#include <fmt/core.h>

#include <algorithm>
#include <unordered_map>

#include "account.hpp"
#include "fuser.hpp"
#include "scenarios/formula/portable_math.hpp"
#include "scenarios/geometry/geometry.hpp"
#include "scenarios/import/importers.hpp"
#include "scenarios/import/raster.hpp"
#include "scenarios/support/limits.hpp"
#include "scenarios/support/text.hpp"
#include "shapes.hpp"

namespace physbench {
namespace tiled {
namespace {

// What one tile id comes to on one layer, around the top left corner of its cell.
struct Stamp {
  LevelBody body;  // With the shapes that are not fused.
  std::vector<Fuser::Block> blocks;
  std::vector<Bounds>* drawn_in = nullptr;  // For a tile that is left out, and may be a floor.
};

/// An object of up to this many tiles across may be a character or a pickup.
constexpr double kLargestPlaced = 5;

void impose(Fate fate, std::vector<LevelShape>& parts) {
  for (LevelShape& part : parts) {
    part.shape.sensor |= fate == Fate::Sensor;
    part.shape.one_way |= fate == Fate::OneWay;
  }
}

Bounds extent_of(const std::vector<LevelShape>& parts) {
  Bounds box = kNoBounds;
  for (const LevelShape& part : parts) box = united(box, extent(part.shape));
  return box;
}

class MapReader {
 public:
  MapReader(const Field& map, const ImportOptions& options, const FileReader& read_file)
      : map_(map), options_(options), read_file_(read_file) {}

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
    level_.source = map_["editor"].text() == "LDtk" ? "LDtk" : "Tiled";
    level_.y_down = true;
    level_.pixels_per_meter = scale.value_or(cell_.x);
    level_.feature_size = std::min(cell_.x, cell_.y) / level_.pixels_per_meter;
    const Vec2 size{map_["width"].number(0) * cell_.x, map_["height"].number(0) * cell_.y};
    if (!map_["infinite"].boolean() && size.x > 0 && size.y > 0) {
      level_.area = {0, 0, size.x, size.y};
    }
    const bool chosen = !options_.solid.empty() || !options_.solid_tiles.empty();
    Library library(read_file_, chosen ? std::optional(cell_) : std::nullopt, level_.losses);
    const std::vector<Layer> layers = read_layers(map_, cell_, properties, library, level_.losses);
    check_names(map_, layers, options_);
    const std::vector<Role> roles = assign_roles(layers, level_.area, options_);
    for (std::size_t i = 0; i < layers.size(); ++i) {
      const Layer& layer = layers[i];
      read_tiles(layer, roles[i]);
      for (const PlacedObject& object : layer.objects) read_object(layer, roles[i], object);
      level_.layers.push_back(account_of(layer, roles[i], options_));
      if (layer.tiles.empty() && layer.objects.empty() && layer.kind != Layer::Kind::Other)
        continue;
      level_.drawing.names.insert(layer.parallax ? "parallax" : layer.name());
      layer.for_each_thing([&](const Thing& thing) {
        if (level_.drawing.names.size() < limits::kLayers)
          level_.drawing.names.insert(thing.label());
      });
    }
    for (std::string& doubt : doubts_about(layers, roles, options_))
      level_.notes.push_back(std::move(doubt));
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
    const Vec2 middle = middle_of(extent_of(entry.shapes));
    for (LevelShape& part : entry.shapes) translate(part.shape, -middle);
    entry.body.position = tidy(origin + portable::rotated(middle, angle));
    entry.body.angle = angle;
    entry.line = where.line();
    level_.bodies.push_back(std::move(entry));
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

  std::vector<Bounds>* list_for(const Thing& tile, const Role& role) {
    if (tile.properties.flag("walkable")) return &level_.drawing.floor;
    const Sense sense = tile.sense == Sense::Unknown ? role.sense : tile.sense;
    if (role.sense == Sense::Backdrop || (sense != Sense::Ground && sense != Sense::Unknown))
      return nullptr;
    return sense == Sense::Ground ? &level_.drawing.floor : &level_.drawing.painted;
  }

  Stamp make_stamp(const Layer& layer, const Role& role, const Thing& thing, Fate fate,
                   const PlacedTile& placed, const Field& where) {
    const Tile& tile = *placed.tile;
    if (fate == Fate::Out) return {.drawn_in = list_for(thing, role)};
    Stamp stamp{{.name = layer.name().empty() ? "tile" : layer.name()}};
    layer.properties.under(tile.properties).apply(stamp.body);
    if (tile.shapes_mass) stamp.body.mass = tile.shapes_mass;
    if (fate == Fate::Sensor && !tile.type.empty()) stamp.body.tags.push_back(tile.type);
    const Vec2 size = placed.tileset->fills_cell ? layer.cell : tile.size;
    std::vector<LevelShape> parts = tile_shapes(placed, size, layer.properties, {}, level_.losses);
    impose(fate, parts);
    spend(where, 10 * std::ssize(tile.shapes));
    spend_on(where, parts);
    const bool fusable = options_.fuse_tiles && stamp.body.body.type == BodyType::Static;
    std::vector<LevelShape> loose;
    for (LevelShape& part : parts) {
      translate(part.shape,
                {0, layer.cell.y - size.y});  // A tile stands on the bottom of its cell.
      if (fusable && is_upright_rectangle(part.shape)) {
        stamp.blocks.push_back(
            {kind_of_block(part, stamp.body), extent(part.shape), !part.shape.one_way});
      } else {
        loose.push_back(std::move(part));
      }
    }
    stamp.body.shapes = std::move(loose);
    return stamp;
  }

  // Joins a cell to the run before it, if that ends where it starts.
  static void extend(std::vector<Bounds>& runs, const Bounds& cell) {
    if (!runs.empty() && runs.back().right == cell.left && runs.back().bottom == cell.bottom) {
      runs.back().right = cell.right;
    } else {
      runs.push_back(cell);
    }
  }

  void read_tiles(const Layer& layer, const Role& role) {
    std::unordered_map<std::uint32_t, std::size_t> known;  // Indices into `stamps`, by tile id.
    std::map<std::tuple<const Tile*, std::uint32_t, Fate>, std::size_t> alike;  // With its flips.
    std::vector<Stamp> stamps;
    const auto stamp_of = [&](std::uint32_t id, const Field& where) -> const Stamp& {
      if (const auto found = known.find(id); found != known.end()) return stamps[found->second];
      spend(where, 10);
      const PlacedTile placed = find_tile(*layer.tilesets, id, where);
      const Thing& thing = layer.tiles.at(id & kIdBits);
      const Fate fate = verdict_on(thing, layer, role, options_).fate;
      const auto [twin, is_new] = alike.try_emplace({placed.tile, id >> 29, fate}, stamps.size());
      if (is_new) stamps.push_back(make_stamp(layer, role, thing, fate, placed, where));
      return stamps[known[id] = twin->second];
    };
    Fuser fuser;
    block_kinds_.clear();
    layer.for_each_cell([&](std::uint32_t id, const Bounds& cell, const Chunk& chunk) {
      const Stamp& stamp = stamp_of(id, chunk.data);
      spend(chunk.data, std::ssize(stamp.blocks));
      for (const auto& [kind, box, stacks] : stamp.blocks) {
        fuser.add({kind,
                   {cell.left + box.left, cell.bottom + box.bottom, cell.left + box.right,
                    cell.bottom + box.top},
                   stacks});
      }
      if (fuser.size() > 2 * limits::kBodies)
        chunk.data.fail("the layer has too many separate tiles");
      if (!stamp.body.shapes.empty()) add_body(stamp.body, {cell.left, cell.bottom}, 0, chunk.data);
      if (stamp.drawn_in != nullptr) extend(*stamp.drawn_in, cell);
    });
    for (const auto& [kind, box, stacks] : fuser.finish()) {
      LevelBody entry = block_kinds_[kind];
      entry.shapes[0].shape.vertices =
          box_shape(box.right - box.left, box.top - box.bottom).vertices;
      add_body(std::move(entry), middle_of(box), 0, layer.field);
    }
  }

  // Around the object's position, before its turn.
  std::vector<LevelShape> shapes_of(const Layer& layer, const PlacedObject& source,
                                    const std::string& name, Losses& losses) {
    const Object& object = source.object;
    std::vector<LevelShape> parts;
    if (const std::optional<PlacedTile>& placed = source.tile) {
      spend(object.own, 10 * std::ssize(placed->tile->shapes));
      const Vec2 size = object.size() == Vec2{} ? placed->tile->size : object.size();
      const Vec2 alignment = placed->tileset->alignment;
      parts = tile_shapes(*placed, size, layer.properties, source.own, losses);
      for (LevelShape& part : parts)
        translate(part.shape, {-alignment.x * size.x, -alignment.y * size.y});
    } else if (std::optional<Shape> shape = object_shape(object, name, losses)) {
      spend(object.own, std::ssize(shape->vertices));
      parts = {{std::move(*shape)}};
      layer.properties.under(source.own).apply(parts[0]);
    }
    return parts;
  }

  void note_place(const std::vector<LevelShape>& parts, Vec2 origin, double angle, Fate fate,
                  const Role& role) {
    const Bounds own = parts.empty() ? Bounds{} : extent_of(parts);
    Bounds box = kNoBounds;
    for (const double x : {own.left, own.right}) {
      for (const double y : {own.bottom, own.top})
        box = united(box, origin + portable::rotated({x, y}, angle));
    }
    if (role.sense == Sense::Backdrop) return;
    if (fate == Fate::Out) level_.drawing.left_out.push_back(box);
    if (std::max(box.right - box.left, box.top - box.bottom) <= kLargestPlaced * cell_.x) {
      level_.drawing.placed.push_back(box);
    }
  }

  void read_object(const Layer& layer, const Role& role, const PlacedObject& source) {
    const Thing& thing = source.thing;
    const Field& field = source.object.own;
    const Fate fate = verdict_on(thing, layer, role, options_).fate;
    LevelBody entry{.name = thing.name};
    if (entry.name.empty()) {
      entry.name = fmt::format("{}_{}", thing.type.empty() ? "object" : thing.type,
                               field["id"].integer(0, 1LL << 32, 0));
    }
    if (!thing.type.empty()) entry.tags.push_back(thing.type);
    Losses unseen;
    entry.shapes = shapes_of(layer, source, entry.name, fate == Fate::Out ? unseen : level_.losses);
    const Vec2 origin = layer.offset + source.object.position();
    if (fate >= Fate::Sensor) note_place(entry.shapes, origin, source.object.angle(), fate, role);
    if (fate == Fate::Out || entry.shapes.empty()) return;
    layer.properties.under(thing.properties).apply(entry);
    if (source.tile && source.tile->tile->shapes_mass && !source.own.mass())
      entry.mass = source.tile->tile->shapes_mass;
    impose(fate, entry.shapes);
    add_body(std::move(entry), origin, source.object.angle(), field);
  }

  const Field& map_;
  const ImportOptions& options_;
  const FileReader& read_file_;
  Level level_;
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
