#include "roles.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "scenarios/import/raster.hpp"
#include "scenarios/support/text.hpp"

namespace physbench::tiled {
namespace {

using Form = Thing::Form;
using Heeds = Role::Heeds;
using Kind = Layer::Kind;

/// A layer that covers this share of the map leaves no room to play in, so it is not solid.
constexpr double kFullCover = 0.85;
/// So many unnamed shapes are a level's solids, and its tiles are then only art.
constexpr int kEnoughShapes = 4;

// What a layer holds.
struct Survey {
  const Layer* layer = nullptr;
  Sense sense = Sense::Unknown;
  std::int64_t things = 0;
  std::int64_t marked = 0;  // Those that have collision shapes, or say that they are solid.
  std::int64_t shapes = 0;
  std::int64_t platforms = 0;
  std::int64_t walkable = 0;
  bool denies = false;  // Some tile says that it is not solid.
  double cover = 0;

  bool is(Kind kind) const { return layer->kind == kind; }
  bool has_cells() const { return things > 0 && !is(Kind::Objects); }
  bool is_structure() const { return sense == Sense::Wall || sense == Sense::Ground; }
  bool is_full() const { return cover >= (sense == Sense::Wall ? 0.98 : kFullCover); }
};

Survey survey_of(const Layer& layer, const std::optional<Bounds>& area) {
  Survey survey{&layer, layer.parallax ? Sense::Backdrop : Words(join(layer.path, "/")).sense()};
  if (const Sense own = Words(layer.name()).sense();
      survey.sense == Sense::Collision && own != Sense::Unknown && own != Sense::Wall &&
      own != Sense::Ground && own != Sense::Prop && own != Sense::Hindrance) {
    survey.sense = own;  // A group of collision layers also holds the zones.
  }
  layer.for_each_thing([&](const Thing& thing) {
    if (thing.form == Form::Point) return;
    const bool passive = thing.sense >= Sense::Zone && thing.sense != Sense::Decoration;
    const bool marked = thing.properties.solid().value_or(
        !passive && (thing.form == Form::ShapedTile || thing.sense == Sense::Collision));
    survey.things += thing.count;
    survey.marked += marked && !thing.properties.moves() ? thing.count : 0;
    survey.shapes += thing.is_shape() ? 1 : 0;
    survey.walkable += thing.properties.flag("walkable") ? thing.count : 0;
    survey.denies |= thing.properties.solid() == false;
    if (thing.sense == Sense::Wall && Words(thing.label()).has("platform"))
      survey.platforms += thing.count;
  });
  if (area && survey.has_cells()) {
    survey.cover = static_cast<double>(survey.things) * layer.cell.x * layer.cell.y /
                   ((area->right - area->left) * (area->top - area->bottom));
  }
  return survey;
}

Role all(Fate fate, std::string why, Heeds heeds = Heeds::Properties) {
  return {fate, fate, fate, std::move(why), heeds};
}

Role only_marked(std::string why, Heeds heeds = Heeds::Properties) {
  return {.shaped_tiles = Fate::Solid, .why = std::move(why), .heeds = heeds};
}

class Assigner {
 public:
  Assigner(const std::vector<Layer>& layers, std::optional<Bounds> area,
           const ImportOptions& options)
      : options_(options) {
    Bounds painted = kNoBounds;
    for (const Layer& layer : layers) {
      layer.for_each_cell(
          [&](auto, const Bounds& cell, auto&) { painted = united(painted, cell); });
    }
    area_ = area.value_or(painted);
    if (!area && std::ranges::count(layers, Kind::Tiles, &Layer::kind) > 1) area = painted;
    for (const Layer& layer : layers) surveys_.push_back(survey_of(layer, area));
    for (const Survey& survey : surveys_) {
      marked_tiles_ |= survey.has_cells() && survey.marked > 0 && survey.sense != Sense::Backdrop;
      named_values_ |= survey.is(Kind::Values) && survey.things > 0 &&
                       (survey.is_structure() || survey.sense == Sense::Collision);
    }
    for (const Survey& survey : surveys_) {
      if (collision_.empty() && holds_the_solids(survey))
        collision_ = printable(survey.layer->name());
    }
  }

  std::vector<Role> assign() {
    for (const Survey& survey : surveys_) {
      Role& role = roles_.emplace_back(role_of(survey));
      role.sense = survey.sense;
      role.collision = holds_the_solids(survey);
      // Where platforms are told apart from the other solids, they are those to jump through.
      role.platforms_are_one_way = role.collision && 2 * survey.platforms < survey.things;
    }
    if (!is_chosen()) fall_back();
    return std::move(roles_);
  }

 private:
  bool is_chosen() const { return !options_.solid.empty() || !options_.solid_tiles.empty(); }

  bool holds_the_solids(const Survey& survey) const {
    if (survey.things == 0) return false;
    if (const auto solid = survey.layer->properties.solid())
      return *solid && !survey.layer->properties.moves();
    if (survey.sense == Sense::Collision) return true;
    if (survey.is(Kind::Values)) {
      return survey.is_structure() ? !is_platforms(survey)
                                   : survey.sense == Sense::Unknown && !named_values_;
    }
    return survey.shapes > 0 && survey.is_structure() &&
           !Words(survey.layer->name()).has("*platform* block brick bound* border");
  }

  // Whether it is an IntGrid of platforms beside one of walls.
  bool is_platforms(const Survey& survey) const {
    const auto says = [](const Survey& s) { return Words(s.layer->name()).has("platform"); };
    return says(survey) && std::ranges::any_of(surveys_, [&](const Survey& other) {
             return other.is(Kind::Values) && other.things > survey.things &&
                    (other.is_structure() || other.sense == Sense::Collision) && !says(other);
           });
  }

  // Whether these cells are closed in by walls, so that nothing could stand on top of them.
  template <typename Select>
  bool is_floor(const Survey& survey, Select is_ground) {
    if (--floor_tests_ < 0) return false;
    constexpr int kGround = 1;
    constexpr int kWall = 2;
    Raster raster(area_, survey.layer->cell.y);
    for (const Survey& other : surveys_) {
      const bool closes = other.sense == Sense::Wall || other.sense == Sense::Collision ||
                          other.sense == Sense::Hindrance ||
                          (other.sense == Sense::Unknown && !other.is_full());
      if (&other != &survey && !closes) continue;
      other.layer->for_each_cell([&](std::uint32_t id, const Bounds& cell, auto&) {
        const bool ground = &other == &survey && is_ground(other.layer->tiles.at(id & kIdBits));
        raster.for_each(cell, [&](int square) { raster[square] |= ground ? kGround : kWall; });
      });
    }
    int exposed = 0;
    int covered = 0;
    for (int square = 0; square < raster.size(); ++square) {
      const int above = raster.beside(square, 0, -1);
      if (!raster.has(square, kGround) || above < 0 || raster.has(above, kGround)) continue;
      ++(raster.has(above, kWall) || raster.has(square, kWall) ? covered : exposed);
    }
    return covered > 3 * exposed;
  }

  bool is_floor(const Survey& survey) {
    return is_floor(survey, [](const Thing&) { return true; });
  }

  std::string held_elsewhere() const { return fmt::format("'{}' holds the solids", collision_); }

  std::optional<Role> stated_role(const Survey& survey) const {
    const Layer& layer = *survey.layer;
    const auto among = [&](const std::vector<std::string>& names) {
      return std::ranges::any_of(names,
                                 [&](const std::string& name) { return is_named(layer, name); });
    };
    if (among(options_.sensors)) return all(Fate::Sensor, "--sensor names it", Heeds::Nothing);
    if (among(options_.solid)) return all(Fate::Solid, "--solid names it");
    if (layer.properties.flag("sensor")) return all(Fate::Sensor, "a property says so");
    if (is_chosen()) {
      if (survey.sense == Sense::Zone) return std::nullopt;
      return all(Fate::Out, "the options choose the solids", Heeds::Zones);
    }
    if (const auto solid = layer.properties.solid()) {
      return *solid ? all(Fate::Solid, "a property says so")
                    : all(Fate::Out, "a property says so", Heeds::Nothing);
    }
    return std::nullopt;
  }

  Role role_of(const Survey& survey) {
    if (survey.is(Kind::Other)) return all(Fate::Out, "it has neither tiles nor objects");
    if (std::optional<Role> role = stated_role(survey)) return *role;
    const bool cells = !survey.is(Kind::Objects);
    switch (survey.sense) {
      case Sense::Backdrop:
        return all(Fate::Out,
                   survey.layer->parallax ? "it has parallax" : "its name suggests a backdrop",
                   cells ? Heeds::Nothing : Heeds::Properties);
      case Sense::Decoration:
        return only_marked("its name suggests decoration");
      case Sense::Marker:
        return all(Fate::Out, "its name suggests markers or characters");
      case Sense::Hindrance:
        if (survey.marked > 0 || survey.is_full()) break;
        [[fallthrough]];
      case Sense::Zone:
        return all(Fate::Sensor, "its name suggests zones",
                   is_chosen() ? Heeds::Zones : Heeds::Properties);
      case Sense::OneWay:
        return all(Fate::OneWay, "its name suggests one-way platforms");
      case Sense::Collision:
        if (survey.is(Kind::Values)) break;
        return all(Fate::Solid, "its name says collision");
      case Sense::Wall:
      case Sense::Prop:
      case Sense::Ground:
      case Sense::Unknown:
        break;
    }
    if (survey.is(Kind::Values)) return role_of_values(survey);
    return cells ? role_of_tiles(survey) : role_of_objects(survey);
  }

  Role role_of_values(const Survey& survey) {
    const bool named = survey.is_structure() || survey.sense == Sense::Collision;
    if (!named && named_values_) return all(Fate::Out, "another IntGrid is named for solids");
    if (is_platforms(survey)) return all(Fate::OneWay, "it has platforms, apart from the walls");
    const bool floor = is_floor(survey, [&](const Thing& value) {
      return (value.sense == Sense::Unknown ? survey.sense : value.sense) == Sense::Ground;
    });
    Role role = all(Fate::Solid, "an IntGrid is solid", Heeds::Names);
    if (survey.sense == Sense::Ground && (floor || survey.is_full())) {
      role = all(Fate::Out, "it is a floor to walk over", Heeds::Names);
    }
    role.ground_is_floor = floor || survey.is_full();
    return role;
  }

  Role role_of_tiles(const Survey& survey) {
    const char* by_tile = "its tiles' collision shapes and properties decide";
    // Often only the slopes have shapes, and the game takes all other tiles as squares.
    const bool few_marks = 4 * survey.marked < survey.things && !survey.denies;
    if (!collision_.empty()) return only_marked(survey.marked > 0 ? by_tile : held_elsewhere());
    if (survey.marked == 0 && 10 * survey.walkable >= survey.things) {
      return all(Fate::Solid, "it marks its walkable tiles");
    }
    if (survey.is_full() || (survey.sense == Sense::Ground && is_floor(survey))) {
      return only_marked(survey.marked > 0  ? by_tile
                         : survey.is_full() ? "it covers the map, as a floor or a backdrop does"
                                            : "it is a floor to walk over",
                         Heeds::Names);
    }
    const bool by_name =
        marked_tiles_ && survey.marked == 0
            ? survey.sense == Sense::Wall
            : survey.is_structure() || (survey.sense == Sense::Prop && !marked_tiles_);
    if (by_name && few_marks) return all(Fate::Solid, "its name suggests solid tiles");
    return only_marked(survey.marked > 0 ? by_tile : "none of its tiles has a collision shape",
                       Heeds::Names);
  }

  Role role_of_objects(const Survey& survey) const {
    if (survey.is_structure() || survey.sense == Sense::Prop) {
      Role role = all(Fate::Solid, "its name suggests solid objects");
      const bool art = survey.marked > 0 || (!collision_.empty() && survey.sense != Sense::Wall);
      if (art) role.plain_tiles = Fate::Out;
      return role;
    }
    if (!collision_.empty()) return only_marked(held_elsewhere(), Heeds::Walls);
    // Unnamed shapes in a layer called "Goombas" are goombas.
    const Words name(survey.layer->name());
    if (!name.empty() && !name.has("obj* layer calque capa camada static shape geometry level map "
                                   "world thing prop body bodies")) {
      return only_marked("its name suggests a game's own things", Heeds::Names);
    }
    Role role = only_marked("only shapes with no name or class are solid", Heeds::Names);
    role.shapes = Fate::Solid;
    role.only_unnamed = true;
    return role;
  }

  // The static things that block, among tiles in cells and among objects.
  std::pair<std::int64_t, std::int64_t> count_solids() const {
    std::pair<std::int64_t, std::int64_t> counts;
    for (std::size_t i = 0; i < surveys_.size(); ++i) {
      const Layer& layer = *surveys_[i].layer;
      layer.for_each_thing([&](const Thing& thing) {
        if (verdict_on(thing, layer, roles_[i], options_).fate > Fate::OneWay) return;
        if (thing.properties.moves()) return;
        (layer.kind == Kind::Objects ? counts.second : counts.first) += thing.count;
      });
    }
    return counts;
  }

  // Makes the layers that fit solid. Returns whether there were any.
  template <typename Fits>
  bool promote(const char* why, Fits fits) {
    bool any = false;
    for (std::size_t i = 0; i < surveys_.size(); ++i) {
      const Survey& survey = surveys_[i];
      if (survey.things == 0 || survey.layer->properties.solid() == false ||
          roles_[i].plain_tiles != Fate::Out || !fits(survey)) {
        continue;
      }
      const bool by_tile = survey.has_cells() && survey.marked > 0;
      roles_[i] = by_tile ? only_marked(why) : all(Fate::Solid, why);
      roles_[i].sense = survey.sense;
      roles_[i].guessed = !by_tile;
      any = true;
    }
    return any;
  }

  // Where names and shapes gave too little, tries ever less likely layers.
  void fall_back() {
    const auto [tiles, objects] = count_solids();
    if (tiles > 0 || (objects > 0 && !collision_.empty()) || objects >= kEnoughShapes) return;
    const char* why = "nothing says what is solid";
    const auto has_marks = [](const Survey& s) { return s.has_cells() && s.marked > 0; };
    if (objects == 0 && promote("only its tiles have collision shapes", has_marks)) return;
    const auto partial = [](const Survey& s) { return s.has_cells() && !s.is_full(); };
    bool lowest = true;
    const auto unnamed = [&](const Survey& s) {
      if (!s.has_cells() || s.sense != Sense::Unknown) return false;
      const bool may_be_floor = std::exchange(lowest, false);
      return !s.is_full() && !(may_be_floor && is_floor(s));
    };
    if (promote(why, unnamed) || objects > 0) return;
    if (promote(why, [&](const Survey& s) { return partial(s) && is_foreground(s.layer->name()); }))
      return;
    if (promote(why, [](const Survey& s) {
          return s.is(Kind::Objects) && s.sense == Sense::Unknown && s.shapes > 0;
        }))
      return;
    if (promote(why, [&](const Survey& s) { return partial(s) && s.sense != Sense::Marker; }))
      return;
    if (promote(why,
                [](const Survey& s) { return s.is(Kind::Objects) && s.sense == Sense::Unknown; }))
      return;
    promote(why, [](const Survey& s) { return s.has_cells(); });
  }

  const ImportOptions& options_;
  Bounds area_;
  std::vector<Survey> surveys_;
  std::vector<Role> roles_;
  std::string collision_;  // The name of the first layer that holds the solids.
  bool marked_tiles_ = false;
  bool named_values_ = false;
  int floor_tests_ = 8;  // Each goes over all cells.
};

}  // namespace

std::vector<Role> assign_roles(const std::vector<Layer>& layers, const std::optional<Bounds>& area,
                               const ImportOptions& options) {
  return Assigner(layers, area, options).assign();
}

}  // namespace physbench::tiled
