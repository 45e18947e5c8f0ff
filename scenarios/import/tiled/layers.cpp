#include "layers.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "scenarios/support/limits.hpp"
#include "scenarios/support/text.hpp"
#include "tile_data.hpp"

namespace physbench::tiled {
namespace {

class LayerReader {
 public:
  LayerReader(bool infinite, Library& library, Losses& losses)
      : infinite_(infinite), library_(library), losses_(losses) {}

  void read_group(const Layer& group) {
    for (const Field& field : group.field["layers"].items()) {
      if (++layer_count_ > limits::kLayers) {
        field.fail(fmt::format("the map is over the limit of {} layers", limits::kLayers));
      }
      Layer layer = group;
      layer.field = field;
      layer.path.push_back(short_text(field["name"]));
      layer.offset += {field["offsetx"].number(0), field["offsety"].number(0)};
      layer.parallax |= field["parallaxx"].number(1) != 1 || field["parallaxy"].number(1) != 1;
      layer.properties = group.properties.under(Properties(field, losses_));
      const std::string type = lowercase(field["type"].text());
      if (type == "group") {
        read_group(layer);
        continue;
      }
      if (type == "tilelayer" || type == "intgrid") {
        layer.kind = type == "intgrid" ? Layer::Kind::Values : Layer::Kind::Tiles;
        read_tiles(layer);
      } else if (type == "objectgroup") {
        layer.kind = Layer::Kind::Objects;
        for (const Field& object : field["objects"].items()) read_object(layer, object);
      }
      layers_.push_back(std::move(layer));
    }
  }

  std::vector<Layer> take() { return std::move(layers_); }

 private:
  void read_chunks(Layer& layer) {
    const Field& field = layer.field;
    const auto is_blank = [](const Field& data) {
      return !data || (data.is(Node::Kind::Text) &&
                       data.node()->text.find_first_not_of(" \n") == std::string::npos);
    };
    if (!field["chunks"] && is_blank(field["data"]) && infinite_) return;
    for (const Field& part : field["chunks"] ? field["chunks"].items() : std::vector{field}) {
      constexpr std::int64_t kFar = 1 << 30;
      Chunk chunk{part["data"], part["x"].integer(-kFar, kFar, 0),
                  part["y"].integer(-kFar, kFar, 0), part["width"].integer(0, kFar)};
      const std::int64_t count = chunk.width * part["height"].integer(0, kFar);
      cells_ += count;
      if (cells_ > limits::kMapCells) {
        part["width"].fail(fmt::format("the map is over the limit of {} cells", limits::kMapCells));
      }
      chunk.ids = read_tile_ids(field, chunk.data, static_cast<std::size_t>(count));
      layer.chunks.push_back(std::move(chunk));
    }
  }

  Thing thing_of(const PlacedTile& placed, std::int64_t number, const Field& where) {
    const Tile& tile = *placed.tile;
    if (++things_ > limits::kBodies) {
      where.fail(fmt::format("the map is over the limit of {} different tiles", limits::kBodies));
    }
    if (placed.past_count) {
      losses_.changed("tile past the count that its tileset saved, taken as a plain one",
                      std::to_string(number));
    }
    return {tile.shapes.empty() ? Thing::Form::PlainTile : Thing::Form::ShapedTile,
            "",
            tile.type,
            tile.sense,
            tile.properties,
            number};
  }

  void read_tiles(Layer& layer) {
    const Field& field = layer.field;
    if (field["grid"]) {
      layer.cell = Vec2{1, 1} * static_cast<double>(field["grid"].integer(1, 1 << 20));
      layer.tilesets = std::make_shared<Tilesets>(library_.tilesets(field["tilesets"].items()));
    }
    const std::int64_t shift = field["firstnumber"].integer(0, 1, 1) - 1;
    read_chunks(layer);
    layer.for_each_cell([&](std::uint32_t id, const Bounds&, const Chunk& chunk) {
      const auto [entry, is_new] = layer.tiles.try_emplace(id & kIdBits);
      if (is_new) {
        entry->second =
            thing_of(find_tile(*layer.tilesets, id, chunk.data), entry->first + shift, chunk.data);
      } else {
        ++entry->second.count;
      }
    });
  }

  static Thing::Form form_of(const Object& object) {
    if (object["polygon"] || object["polyline"]) return Thing::Form::Outline;
    if (object["text"] || object["point"].boolean() || object.size() == Vec2{}) {
      return Thing::Form::Point;
    }
    return object.angle() != 0 ? Thing::Form::Outline : Thing::Form::Box;
  }

  void read_object(Layer& layer, const Field& field) {
    static const Template kNoTemplate;
    const Template& base =
        field["template"] ? library_.object_template(field["template"]) : kNoTemplate;
    const Object object{field, base.object};
    PlacedObject entry{object, base.properties.under(Properties(field, losses_))};
    Thing& thing = entry.thing;
    if (const auto id = static_cast<std::uint32_t>(object["gid"].integer(0, 0xFFFFFFFF, 0))) {
      entry.tile = find_tile(field["gid"] ? *layer.tilesets : base.tilesets, id, object["gid"]);
      thing = thing_of(*entry.tile, id & kIdBits, field);
    } else {
      thing.form = form_of(object);
    }
    thing.properties = thing.properties.under(entry.own);
    thing.name = short_text(object["name"]);
    if (std::string type = class_of(object["type"], object["class"], entry.own); !type.empty()) {
      thing.type = std::move(type);
      thing.sense = sense_of(thing.type);
    }
    if (thing.sense == Sense::Unknown) {
      // A pickup of the class "material" may well be called "rock".
      const Sense sense = sense_of(thing.name);
      if (thing.type.empty() || (sense != Sense::Prop && sense != Sense::Ground))
        thing.sense = sense;
    }
    layer.objects.push_back(std::move(entry));
  }

  Sense sense_of(const std::string& name) {
    const auto [entry, is_new] = senses_.try_emplace(name);
    if (is_new) entry->second = Words(name).sense();
    return entry->second;
  }

  bool infinite_;
  Library& library_;
  Losses& losses_;
  std::vector<Layer> layers_;
  std::map<std::string, Sense> senses_;
  int layer_count_ = 0;
  int things_ = 0;
  std::int64_t cells_ = 0;
};

}  // namespace

std::vector<Layer> read_layers(const Field& map, Vec2 cell, const Properties& properties,
                               Library& library, Losses& losses) {
  LayerReader reader(map["infinite"].boolean(), library, losses);
  reader.read_group(
      {.field = map,
       .cell = cell,
       .properties = properties,
       .tilesets = std::make_shared<Tilesets>(library.tilesets(map["tilesets"].items()))});
  return reader.take();
}

}  // namespace physbench::tiled
