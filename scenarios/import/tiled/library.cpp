#include "library.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "scenarios/support/limits.hpp"
#include "scenarios/support/text.hpp"

namespace physbench::tiled {
namespace {

Vec2 alignment_of(const std::string& name) {
  if (name.empty() || name == "unspecified") return {0, 1};
  return {name.ends_with("left")    ? 0
          : name.ends_with("right") ? 1
                                    : 0.5,
          name.starts_with("top")      ? 0
          : name.starts_with("bottom") ? 1
                                       : 0.5};
}

Tile read_tile(const Field& field, const Tile& plain, Losses& losses) {
  Tile tile;
  tile.size = {field["width"].number(field["imagewidth"].number(plain.size.x)),
               field["height"].number(field["imageheight"].number(plain.size.y))};
  tile.properties = plain.properties.under(Properties(field, losses));
  const Properties shared(field["objectgroup"], losses);
  for (const Field& object : field["objectgroup"]["objects"].items()) {
    const Properties own = shared.under(Properties(object, losses));
    const std::string type = class_of(object["type"], object["class"], own);
    tile.shapes.push_back(
        {object, own, Words(type.empty() ? object["name"].text() : type).sense()});
    if (own.solid() == false) continue;
    tile.properties = tile.properties.under(own.of_body());
    if (own.mass()) tile.shapes_mass = tile.shapes_mass.value_or(0) + *own.mass();
  }
  tile.type = class_of(field["type"], field["class"], tile.properties);
  tile.sense = tile.type.empty() ? plain.sense : Words(tile.type).sense();
  const auto all_say = [&](auto holds) {
    return !tile.shapes.empty() && std::ranges::all_of(tile.shapes, holds);
  };
  if (all_say([](const TileShape& part) { return part.properties.solid() == false; })) {
    tile.properties = tile.properties.under(tile.shapes[0].properties);
  } else if (all_say([](const TileShape& part) {
               return part.properties.flag("sensor", part.sense == Sense::Zone);
             })) {
    tile.sense = Sense::Zone;
  } else if (all_say([](const TileShape& part) {
               return part.properties.flag("oneway", part.sense == Sense::OneWay);
             })) {
    tile.sense = Sense::OneWay;
  }
  if (field["animation"] && !tile.shapes.empty()) losses.left_out("animation of a solid tile");
  return tile;
}

}  // namespace

std::string short_text(const Field& field) { return first_bytes(field.text(), limits::kNameBytes); }

std::string class_of(const Field& type, const Field& named_class, const Properties& properties) {
  const std::string name = short_text(type ? type : named_class);
  return name.empty() ? first_bytes(properties.label(), limits::kNameBytes) : name;
}

PlacedTile find_tile(const Tilesets& tilesets, std::uint32_t global_id, const Field& where) {
  const std::uint32_t id = global_id & kIdBits;
  auto owner = tilesets.upper_bound(id);
  if (owner == tilesets.begin()) where.fail(fmt::format("tile {} is in no tileset", id));
  --owner;
  const Tileset& tileset = *owner->second;
  const std::uint32_t local = id - owner->first;
  const auto own = tileset.tiles.find(local);
  const bool past_count = own == tileset.tiles.end() && tileset.count > 0 && local >= tileset.count;
  if (past_count && !tileset.is_sheet) where.fail(fmt::format("tile {} is in no tileset", id));
  return {&tileset,
          own != tileset.tiles.end() ? &own->second : &tileset.plain,
          (global_id >> 31 & 1) != 0,
          (global_id >> 30 & 1) != 0,
          (global_id >> 29 & 1) != 0,
          past_count};
}

Field Library::open(const Field& reference, const char* what) {
  const std::filesystem::path path = referenced_path(reference);
  const bool is_tileset = std::string_view(what) == "tileset";
  auto found = documents_.find(path.string());
  if (found == documents_.end()) {
    std::optional<std::string> bytes = read_file_(path);
    if (!bytes && is_tileset && stand_in_) {
      losses_.changed("missing tileset, taken as plain tiles", reference.text());
      return {};
    }
    if (!bytes) {
      reference.fail(fmt::format(
          "the {} {} is missing{}", what, printable(first_bytes(path.string(), 500)),
          is_tileset ? "; with `import --solid LAYER` its tiles are taken as plain squares" : ""));
    }
    bytes_read_ += bytes->size() + 1024;
    if (bytes_read_ > limits::kFileBytes) {
      reference.fail(fmt::format("the tilesets and templates are over the limit of {} MiB",
                                 limits::kFileBytes >> 20));
    }
    found =
        documents_.emplace(path.string(), parse_document(std::move(*bytes), path.string())).first;
  }
  const Field root(found->second.root, found->second.file);
  const bool fits = kind_of(*root.node()) == DocumentKind::TiledPart &&
                    static_cast<bool>(root["object"]) != is_tileset;
  if (!fits) reference.fail(fmt::format("{} is not a {}", printable(path.string()), what));
  return root;
}

const Tileset& Library::tileset(const Field& root) {
  const auto [entry, is_new] = tilesets_.try_emplace(root.node());
  Tileset& tileset = entry->second;
  if (!is_new) return tileset;
  if (!root) {
    tileset.plain.size = stand_in_.value_or(Vec2{});
    return tileset;
  }
  tileset.is_sheet = static_cast<bool>(root["image"]);
  if (Words(root["name"].text()).has("*collis* *collid*")) tileset.plain.sense = Sense::Collision;
  tileset.offset = {root["tileoffset"]["x"].number(0), root["tileoffset"]["y"].number(0)};
  tileset.alignment = alignment_of(lowercase(root["objectalignment"].text()));
  tileset.fills_cell = lowercase(root["tilerendersize"].text()) == "grid";
  tileset.keeps_aspect = lowercase(root["fillmode"].text()) == "preserve-aspect-fit";
  tileset.count = root["tilecount"].integer(0, kIdBits, 0);
  tileset.plain.size = {root["tilewidth"].number(), root["tileheight"].number()};
  tileset.plain.properties = Properties(root, losses_);
  const auto id_of = [](const Field& id) {
    return static_cast<std::uint32_t>(id.integer(0, kIdBits));
  };
  const auto id_in_key = [&](const Field& field) {  // Before Tiled 1.2, JSON had tables by id.
    Node key = text_node(std::string(field.key()));
    key.line = field.line();
    return id_of(Field(key, field.file()).named("tiles"));
  };
  for (const Field& field : root["tiles"].items()) {
    const std::uint32_t id =
        root["tiles"].is(Node::Kind::Table) ? id_in_key(field) : id_of(field["id"]);
    tileset.tiles[id] = read_tile(field, tileset.plain, losses_);
  }
  for (const Field& field : root["tileproperties"].items()) {
    Tile& tile = tileset.tiles.try_emplace(id_in_key(field), tileset.plain).first->second;
    tile.properties = tile.properties.under(Properties::from_table(field, losses_));
  }
  return tileset;
}

Tilesets Library::tilesets(const std::vector<Field>& entries) {
  Tilesets result;
  for (const Field& entry : entries) {
    const auto first = static_cast<std::uint32_t>(entry["firstgid"].integer(1, kIdBits));
    result[first] = &tileset(entry["source"] ? open(entry["source"], "tileset") : entry);
  }
  return result;
}

const Template& Library::object_template(const Field& reference) {
  const Field root = open(reference, "template");
  if (const auto found = templates_.find(root.node()); found != templates_.end()) {
    return found->second;
  }
  Template result{root["object"], Properties(root["object"], losses_)};
  if (root["tileset"]) result.tilesets = tilesets({root["tileset"]});
  return templates_[root.node()] = std::move(result);
}

}  // namespace physbench::tiled
