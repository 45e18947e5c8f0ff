#include "import/tiled/layers.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "import/tiled/tile_data.hpp"
#include "scenarios/text.hpp"
#include "scenarios/vec2.hpp"
#include "support/limits.hpp"

namespace physbench::tiled {
namespace {

class LayerReader {
 public:
  LayerReader(bool infinite, Losses& losses) : infinite_(infinite), losses_(losses) {}

  void read_group(const Layer& group) {
    for (const Field& field : group.field["layers"].items()) {
      Layer layer{field, group.path,
                  group.offset + Vec2{field["offsetx"].number(0), field["offsety"].number(0)},
                  group.properties.under(Properties(field, losses_))};
      layer.path.push_back(field["name"].text().substr(0, limits::kNameBytes));
      if (++layer_count_ > limits::kLayers) {
        field.fail(fmt::format("the map is over the limit of {} layers", limits::kLayers));
      }
      const std::string type = lowercase(field["type"].text());
      if (type == "group") {
        read_group(layer);
      } else if (type == "tilelayer" || type == "objectgroup") {
        if (type == "tilelayer") read_chunks(layer);
        layers_.push_back(std::move(layer));
      } else {
        losses_.left_out(type == "imagelayer" ? "image layer" : "layer of an unknown type",
                         layer.name());
      }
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

  bool infinite_;
  Losses& losses_;
  std::vector<Layer> layers_;
  int layer_count_ = 0;
  std::int64_t cells_ = 0;
};

bool is_named(const Layer& layer, const std::string& name) {
  return lowercase(join(layer.path, "/")) == lowercase(name) ||
         std::any_of(layer.path.begin(), layer.path.end(),
                     [&](const std::string& part) { return lowercase(part) == lowercase(name); });
}

void choose_named(std::vector<Layer>& layers, const std::vector<std::string>& names,
                  const Field& map) {
  std::vector<std::string> known;
  for (Layer& layer : layers) {
    layer.solidity = Solidity::None;
    known.push_back(printable(layer.name()));
  }
  for (const std::string& name : names) {
    bool found = false;
    for (Layer& layer : layers) {
      if (!is_named(layer, name)) continue;
      layer.solidity = Solidity::Full;
      found = true;
    }
    if (!found) throw InputError({map.file()}, unknown_name("layer", printable(name), known));
  }
}

bool has_solid_tile(const Layer& layer, const Tilesets& tilesets) {
  for (const Chunk& chunk : layer.chunks) {
    std::uint32_t previous = 0;
    for (const std::uint32_t id : chunk.ids) {
      if (id == 0 || id == previous) continue;
      const Tile& tile = *find_tile(tilesets, previous = id, chunk.data).tile;
      if (!tile.shapes.empty() || tile.properties.solid().value_or(false)) return true;
    }
  }
  return false;
}

bool sounds_solid(const Layer& layer) {
  const std::string path = lowercase(join(layer.path, "/"));
  const auto has = [&](const char* word) { return path.find(word) != std::string::npos; };
  const auto words = {"colli", "solid", "ground", "floor", "wall", "platform", "terrain", "block"};
  return std::any_of(words.begin(), words.end(), has) && !has("back") && !has("fore");
}

// Where the map does not say which tiles are solid, goes by the layers' names, and says so.
void guess(std::vector<Layer>& layers, const Tilesets& tilesets, Level& level) {
  std::vector<Layer*> open;
  bool named = false;
  for (Layer& layer : layers) {
    const bool tiles = !layer.chunks.empty();
    if (tiles && (layer.solidity == Solidity::Full || has_solid_tile(layer, tilesets))) return;
    if (layer.solidity != Solidity::Shapes) continue;
    if (tiles) open.push_back(&layer);
    named = named || (sounds_solid(layer) && (tiles || !layer.field["objects"].items().empty()));
  }
  std::vector<std::string> names;
  for (Layer* layer : open) {
    if (named && !sounds_solid(*layer)) continue;
    layer->solidity = Solidity::Full;
    names.push_back("'" + printable(layer->name()) + "'");
  }
  if (names.empty()) return;
  level.notes.push_back(
      fmt::format("assumed: every tile is solid in {}, as no tile has a collision shape; `import "
                  "--solid LAYER` "
                  "chooses",
                  join(names, ", ")));
}

}  // namespace

std::vector<Layer> read_layers(const Field& map, const Properties& properties,
                               const Tilesets& tilesets,
                               const std::vector<std::string>& solid_layers, Level& level) {
  LayerReader reader(map["infinite"].boolean(), level.losses);
  reader.read_group({.field = map, .properties = properties});
  std::vector<Layer> layers = reader.take();
  if (!solid_layers.empty()) {
    choose_named(layers, solid_layers, map);
    return layers;
  }
  for (Layer& layer : layers) {
    if (const auto solid = layer.properties.solid()) {
      layer.solidity = *solid ? Solidity::Full : Solidity::None;
    }
  }
  guess(layers, tilesets, level);
  return layers;
}

}  // namespace physbench::tiled
