// What becomes of one tile or object. Its properties come first, then the options, then its name,
// and last its layer's role.
#include <algorithm>

#include "roles.hpp"
#include "scenarios/support/text.hpp"

namespace physbench::tiled {
namespace {

using Form = Thing::Form;
using Heeds = Role::Heeds;

Fate fate_by_layer(const Thing& thing, const Role& role) {
  const bool marked =
      !thing.is_shape() && thing.properties.solid() == true && role.shaped_tiles != Fate::Out;
  if (thing.form == Form::ShapedTile || marked) return role.shaped_tiles;
  if (thing.form == Form::PlainTile) return role.plain_tiles;
  const bool named = !thing.type.empty() || (!thing.name.empty() && thing.form == Form::Box);
  return role.only_unnamed && named ? Fate::Out : role.shapes;
}

std::optional<Fate> fate_by_name(const Thing& thing, const Layer& layer, const Role& role) {
  const auto solid_if = [](bool holds) {
    return holds ? std::optional(Fate::Solid) : std::nullopt;
  };
  const bool drawn = thing.is_shape() || layer.kind == Layer::Kind::Values;
  if (role.heeds == Heeds::Nothing) return std::nullopt;
  switch (thing.sense) {
    case Sense::Unknown:
      break;
    case Sense::Collision:
    case Sense::OneWay:
      return solid_if(role.heeds >= Heeds::Properties);
    case Sense::Wall:
      return solid_if(role.heeds >= Heeds::Walls);
    case Sense::Prop:
      return solid_if(role.heeds == Heeds::Names && drawn);
    case Sense::Ground:
      if (role.ground_is_floor && thing.form == Form::PlainTile) return Fate::Out;
      return solid_if(role.heeds == Heeds::Names && drawn);
    case Sense::Hindrance:
      if (thing.form == Form::ShapedTile || (role.collision && thing.is_shape())) break;
      return Fate::Sensor;
    case Sense::Zone:
      return Fate::Sensor;
    case Sense::Decoration:
      // In a collision layer, "foreground" is what the player walks on.
      if (thing.form == Form::ShapedTile || (role.collision && is_foreground(thing.label()))) break;
      return Fate::Out;
    case Sense::Marker:
    case Sense::Backdrop:
      return Fate::Out;
  }
  return std::nullopt;
}

std::optional<Fate> own_fate(const Thing& thing, const Layer& layer, const Role& role,
                             const ImportOptions& options) {
  const auto among = [&](const std::vector<std::string>& names) {
    return std::ranges::any_of(names,
                               [&](const std::string& name) { return is_named(thing, name); });
  };
  const auto holds_tile = [&](const TileRange& range) {
    return thing.tile >= range.first && thing.tile <= range.last;
  };
  const Properties& own = thing.properties;
  if (own.flag("sensor")) return Fate::Sensor;
  if (own.solid() == false) return Fate::Out;
  if (layer.properties.under(own).moves()) return Fate::Solid;
  if (among(options.sensors)) return Fate::Sensor;
  if (among(options.solid) || std::ranges::any_of(options.solid_tiles, holds_tile))
    return Fate::Solid;
  if (own.solid() == true && role.heeds >= Heeds::Properties) {
    // A tile that a game must notice often says that it collides.
    const bool zone = layer.kind != Layer::Kind::Objects &&
                      (role.shaped_tiles == Fate::Sensor ||
                       (thing.sense == Sense::Zone && Words(thing.type).has("ladder")));
    return zone ? Fate::Sensor : Fate::Solid;
  }
  return fate_by_name(thing, layer, role);
}

}  // namespace

bool is_foreground(const std::string& name) {
  const Words words(name);
  return words.has("*foreground* fg front") && !words.has("deco* detail*");
}

bool is_named(const Layer& layer, const std::string& name) {
  return lowercase(join(layer.path, "/")) == lowercase(name) ||
         std::ranges::any_of(layer.path, [&](const std::string& part) {
           return lowercase(part) == lowercase(name);
         });
}

bool is_named(const Thing& thing, const std::string& name) {
  return !name.empty() &&
         (lowercase(thing.name) == lowercase(name) || lowercase(thing.type) == lowercase(name));
}

Verdict verdict_on(const Thing& thing, const Layer& layer, const Role& role,
                   const ImportOptions& options) {
  if (thing.form == Form::Point) return {};
  const Fate usual = fate_by_layer(thing, role);
  Fate fate = own_fate(thing, layer, role, options).value_or(usual);
  if (fate == Fate::Solid) {
    const Properties all = layer.properties.under(thing.properties);
    const bool one_way = usual == Fate::OneWay || thing.sense == Sense::OneWay ||
                         (role.platforms_are_one_way && Words(thing.label()).has("platform"));
    if (all.flag("oneway", one_way) && !all.moves()) fate = Fate::OneWay;
    if (all.flag("sensor")) fate = Fate::Sensor;
  }
  return {fate, fate != usual};
}

}  // namespace physbench::tiled
