// What each layer of a map is for. Few maps say, so most of this is guessed, and says why.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "layers.hpp"

namespace physbench::tiled {

enum class Fate { Solid, OneWay, Sensor, Out };

/// What becomes of a layer's things, unless their own properties or names decide.
struct Role {
  Fate shapes = Fate::Out;        ///< Objects that are no tiles.
  Fate shaped_tiles = Fate::Out;  ///< Tiles that have collision shapes.
  Fate plain_tiles = Fate::Out;
  std::string why;

  enum class Heeds {
    Nothing,
    Zones,       ///< Names make things sensors, and never solid.
    Properties,  ///< Also properties, and names such as "collider".
    Walls,       ///< Also names such as "wall".
    Names,       ///< Also names such as "tree".
  };
  Heeds heeds = Heeds::Properties;
  bool collision = false;        ///< It holds the level's solids, and art is elsewhere.
  bool only_unnamed = false;     ///< An object with a name of its own is a game's thing.
  bool ground_is_floor = false;  ///< Tiles named "ground" or the like are walked over.
  bool platforms_are_one_way = false;
  bool guessed = false;  ///< Solid only for want of anything better.
  Sense sense = Sense::Unknown;
};

/// One for each layer. `area` is the map's, in pixels.
std::vector<Role> assign_roles(const std::vector<Layer>& layers, const std::optional<Bounds>& area,
                               const ImportOptions& options);

struct Verdict {
  Fate fate = Fate::Out;
  bool own = false;  ///< The thing's name or properties overruled its layer's role.
};
Verdict verdict_on(const Thing& thing, const Layer& layer, const Role& role,
                   const ImportOptions& options);

/// Games give this name both to what is played on and to what is drawn over it.
bool is_foreground(const std::string& name);

/// Whether `--solid NAME` or `--sensor NAME` means this layer: by its name, a group's, or its path.
bool is_named(const Layer& layer, const std::string& name);
bool is_named(const Thing& thing, const std::string& name);

}  // namespace physbench::tiled
