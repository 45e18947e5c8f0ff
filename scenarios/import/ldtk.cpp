// An LDtk project. Each level is restated as a Tiled map, which then has one reader for both: an
// IntGrid becomes a layer of tiles whose classes are its values' names, and an entity an object.
#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "importers.hpp"
#include "names.hpp"
#include "scenarios/support/limits.hpp"
#include "scenarios/support/text.hpp"

namespace physbench {
namespace {

constexpr std::size_t kMostLevels = 1'000;
constexpr std::int64_t kMostId = 1 << 24;

Node number_at(const Field& source, double value) {
  Node node = number_node(value);
  node.line = source.line();
  return node;
}

Vec2 pair_of(const Field& field) {
  const std::vector<Field> parts = field.items();
  if (parts.size() != 2) field.fail("expected two numbers");
  return {parts[0].number(), parts[1].number()};
}

std::string name_of(const Field& field) { return first_bytes(field.text(), limits::kNameBytes); }

std::vector<std::pair<std::string, Field>> levels_of(const Field& project) {
  std::vector<std::pair<std::string, Field>> levels;
  std::vector<Field> worlds = project["worlds"].items();
  const bool several = worlds.size() > 1;
  worlds.push_back(project);
  for (const Field& world : worlds) {
    const std::string prefix =
        several && world["identifier"] ? name_of(world["identifier"]) + "." : "";
    for (const Field& level : world["levels"].items()) {
      levels.emplace_back(prefix + name_of(level["identifier"]), level);
      if (levels.size() > kMostLevels) {
        level.fail(fmt::format("the project is over the limit of {} levels", kMostLevels));
      }
    }
  }
  if (levels.empty()) project["levels"].fail("the project has no level");
  return levels;
}

class MapWriter {
 public:
  explicit MapWriter(const Field& project) : project_(project) {
    for (const char* kind : {"layers", "entities", "tilesets"}) {
      for (const Field& entry : project["defs"][kind].items()) {
        definitions_[entry["uid"].integer(0, 1LL << 31)] = entry;
      }
    }
  }

  Node map_of(const Field& level) {
    Node map = table_node(level.line());
    map.set("editor", text_node("LDtk"));
    std::vector<Field> layers = level["layerInstances"].items();
    const double grid = grid_of(layers);
    for (const char* key : {"tilewidth", "tileheight"}) map.set(key, number_at(level, grid));
    map.set("width",
            number_at(level, static_cast<double>(level["pxWid"].integer(1, kMostId)) / grid));
    map.set("height",
            number_at(level, static_cast<double>(level["pxHei"].integer(1, kMostId)) / grid));
    add_fields(level, map);
    std::ranges::reverse(layers);
    for (const Field& layer : layers) map.append("layers", layer_node(layer));
    for (const auto& [uid, entry] : definitions_) {
      map.append("classes", text_node(name_of(entry["identifier"])));
      for (const Field& value : entry["intGridValues"].items()) {
        map.append("classes", text_node(label_of(value)));
      }
    }
    return map;
  }

 private:
  // That of the first IntGrid, since the game is played on it.
  double grid_of(const std::vector<Field>& layers) const {
    const auto found = std::ranges::find_if(
        layers, [](const Field& layer) { return lowercase(layer["__type"].text()) == "intgrid"; });
    const Field size = found != layers.end() ? (*found)["__gridSize"]
                       : layers.empty()      ? project_["defaultGridSize"]
                                             : layers.back()["__gridSize"];
    return static_cast<double>(size.integer(1, 1 << 20));
  }

  Field definition(const Field& uid) const {
    const auto found = definitions_.find(uid.integer(0, 1LL << 31));
    if (found == definitions_.end()) uid.fail("the project defines nothing with this uid");
    return found->second;
  }

  static std::string label_of(const Field& value) {
    return name_of(value[value["identifier"] ? "identifier" : "value"]);
  }

  static void add_property(Node& owner, const std::string& name, Node value) {
    Node property = table_node(value.line);
    property.set("name", text_node(name));
    property.set("value", std::move(value));
    owner.append("properties", std::move(property));
  }

  // A field that the author left empty is null.
  static void add_fields(const Field& source, Node& owner) {
    for (const Field& field : source["fieldInstances"].items()) {
      const Field value = field["__value"];
      if (!value) continue;
      add_property(owner, field["__identifier"].text(),
                   value.is(Node::Kind::Table) ? list_node() : *value.node());
    }
  }

  Node layer_node(const Field& source) {
    Node layer = table_node(source.line());
    layer.set("name", text_node(name_of(source["__identifier"])));
    layer.set("offsetx", number_at(source, source["__pxTotalOffsetX"].number(0)));
    layer.set("offsety", number_at(source, source["__pxTotalOffsetY"].number(0)));
    const Field own = definition(source["layerDefUid"]);
    layer.set("parallaxx", number_at(source, 1 - own["parallaxFactorX"].number(0)));
    layer.set("parallaxy", number_at(source, 1 - own["parallaxFactorY"].number(0)));
    const std::string type = lowercase(source["__type"].text());
    if (type == "entities") {
      layer.set("type", text_node("objectgroup"));
      for (const Field& entity : source["entityInstances"].items()) {
        layer.append("objects", object_node(entity, source));
      }
    } else if (type == "intgrid") {
      add_values(source, own, layer);
    } else if (type == "tiles" || type == "autolayer") {
      add_tiles(source, layer);
    } else {
      source["__type"].fail(unknown_name("layer type", printable(source["__type"].text()),
                                         {"IntGrid", "Entities", "Tiles", "AutoLayer"}));
    }
    return layer;
  }

  Node object_node(const Field& entity, const Field& layer) {
    const Field own = definition(entity["defUid"]);
    const double grid = layer["__gridSize"].number();
    const Vec2 size{entity["width"].number(own["width"].number(grid)),
                    entity["height"].number(own["height"].number(grid))};
    const Vec2 place = pair_of(entity["px"]);
    const Vec2 pivot = entity["__pivot"] ? pair_of(entity["__pivot"]) : Vec2{};
    Node object = table_node(entity.line());
    object.set("id", number_node(++entities_));
    object.set("type", text_node(name_of(entity["__identifier"])));
    object.set("x", number_at(entity, place.x - pivot.x * size.x));
    object.set("y", number_at(entity, place.y - pivot.y * size.y));
    object.set("width", number_at(entity["width"], size.x));
    object.set("height", number_at(entity["height"], size.y));
    if (lowercase(own["renderMode"].text()) == "ellipse") object.set("ellipse", boolean_node(true));
    for (const Field& tag : entity["__tags"].items()) {
      const Words words(tag.text());
      if (words.sense() == Sense::Collision) add_property(object, "solid", boolean_node(true));
      if (words.sense() == Sense::OneWay) add_property(object, "oneWay", boolean_node(true));
      if (words.has("trigger sensor")) add_property(object, "sensor", boolean_node(true));
    }
    add_fields(entity, object);
    return object;
  }

  std::size_t count_cells(const Field& source) {
    const std::int64_t count =
        source["__cWid"].integer(0, kMostId) * source["__cHei"].integer(0, kMostId);
    cells_ += count;
    if (cells_ > limits::kMapCells) {
      source["__cWid"].fail(
          fmt::format("the level is over the limit of {} cells", limits::kMapCells));
    }
    return static_cast<std::size_t>(count);
  }

  // `classes` are by id, which is 1 or more.
  static void put_cells(const Field& source, const std::vector<std::int64_t>& ids,
                        const std::map<std::int64_t, std::string>& classes, Node& layer) {
    const Node grid =
        number_at(source, static_cast<double>(source["__gridSize"].integer(1, 1 << 20)));
    layer.set("grid", grid);
    layer.set("width", number_at(source, source["__cWid"].number()));
    layer.set("height", number_at(source, source["__cHei"].number()));
    std::string data;
    for (const std::int64_t id : ids) data += std::to_string(id) + ",";
    layer.set("data", text_node(std::move(data)));
    Node tileset = table_node(source.line());
    tileset.set("firstgid", number_node(1));
    for (const char* key : {"tilewidth", "tileheight"}) tileset.set(key, grid);
    for (const auto& [id, name] : classes) {
      Node tile = table_node();
      tile.set("id", number_node(static_cast<double>(id - 1)));
      tile.set("type", text_node(name));
      tileset.append("tiles", std::move(tile));
    }
    layer.append("tilesets", std::move(tileset));
  }

  void add_values(const Field& source, const Field& own, Node& layer) {
    const std::size_t count = count_cells(source);
    const Field values = source["intGridCsv"];
    if (!values) values.fail("this value is missing; save the project with LDtk 0.8 or later");
    std::vector<std::int64_t> ids;
    std::map<std::int64_t, std::string> classes;
    for (const Field& value : values.items()) {
      const std::int64_t id = ids.emplace_back(value.integer(0, kMostId));
      if (id > 0 && !classes.contains(id)) classes[id] = std::to_string(id);
    }
    if (ids.size() != count) {
      values.fail(
          fmt::format("holds {} values, but the layer's size calls for {}", ids.size(), count));
    }
    std::map<std::int64_t, std::string> groups;
    for (const Field& group : spend(own["intGridValuesGroups"])) {
      groups[group["uid"].integer(0, 1LL << 31)] = name_of(group["identifier"]);
    }
    std::int64_t place = 0;
    for (const Field& value : spend(own["intGridValues"])) {
      const auto used = classes.find(value["value"].integer(0, kMostId, ++place));
      if (used == classes.end()) continue;
      if (value["identifier"]) used->second = label_of(value);
      const std::string& group = groups[value["groupUid"].integer(0, 1LL << 31, 0)];
      if (Words(used->second).sense() == Sense::Unknown && Words(group).sense() != Sense::Unknown) {
        used->second = group;
      }
    }
    layer.set("type", text_node("intgrid"));
    put_cells(source, ids, classes, layer);
  }

  // A tile's class is its tags. Of the tiles that share a cell, one with a tag is kept.
  void add_tiles(const Field& source, Node& layer) {
    std::vector<std::int64_t> ids(count_cells(source));
    std::map<std::int64_t, std::string> classes;
    const Field uid = source["__tilesetDefUid"];
    for (const Field& tag : spend(uid ? definition(uid)["enumTags"] : Field())) {
      for (const Field& id : spend(tag["tileIds"])) {
        std::string& name = classes[id.integer(0, kMostId) + 1];
        if (name.size() < limits::kNameBytes)
          name += (name.empty() ? "" : " ") + name_of(tag["enumValueId"]);
      }
    }
    const auto grid = static_cast<double>(source["__gridSize"].integer(1, 1 << 20));
    const double columns = source["__cWid"].number();
    const double rows = source["__cHei"].number();
    for (const char* key : {"autoLayerTiles", "gridTiles"}) {
      for (const Field& tile : source[key].items()) {
        const Vec2 place = pair_of(tile["px"]);
        const double column = std::round(place.x / grid);
        const double row = std::round(place.y / grid);
        if (column < 0 || column >= columns || row < 0 || row >= rows) continue;
        std::int64_t& cell = ids[static_cast<std::size_t>(row * columns + column)];
        if (!classes.contains(cell)) cell = tile["t"].integer(0, kMostId, 0) + 1;
      }
    }
    layer.set("type", text_node("tilelayer"));
    layer.set("firstnumber", number_node(0));
    put_cells(source, ids, classes, layer);
  }

  // Each layer goes over its definition anew, so a small file could stand for much work.
  std::vector<Field> spend(const Field& list) {
    std::vector<Field> items = list.items();
    work_ += items.size();
    if (work_ > limits::kValues) {
      list.fail(
          fmt::format("the level draws on more than the limit of {} values", limits::kValues));
    }
    return items;
  }

  const Field& project_;
  std::map<std::int64_t, Field> definitions_;  // By uid.
  std::int64_t cells_ = 0;
  std::size_t work_ = 0;
  int entities_ = 0;
};

}  // namespace

std::vector<std::string> ldtk_level_names(const Field& project) {
  std::vector<std::string> names;
  for (const auto& level : levels_of(project)) names.push_back(level.first);
  return names;
}

Level read_ldtk(const Field& project, std::size_t index, const ImportOptions& options,
                const FileReader& read_file) {
  Field level = levels_of(project).at(index).second;
  Document separate;
  if (const Field reference = level["externalRelPath"]; reference && !level["layerInstances"]) {
    const std::filesystem::path path = referenced_path(reference);
    std::optional<std::string> bytes = read_file(path);
    const std::string shown = printable(first_bytes(path.string(), 500));
    if (!bytes) reference.fail(fmt::format("the level's file {} is missing", shown));
    separate = parse_document(std::move(*bytes), path.string());
    if (kind_of(separate.root) != DocumentKind::LdtkLevel) {
      reference.fail(fmt::format("{} is not an LDtk level", shown));
    }
    level = Field(separate.root, separate.file);
  }
  const Node map = MapWriter(project).map_of(level);
  return read_tiled(Field(map, level.file()), options, read_file);
}

}  // namespace physbench
