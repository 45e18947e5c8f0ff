// Levels of other tools, as scenes. Everything here throws InputError on bad input. A `level` is a
// file's path, or "FILE#NAME" for one level of an LDtk project.
#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "scenarios/model/scene.hpp"

namespace physbench {

struct TileRange {
  std::int64_t first = 0;
  std::int64_t last = 0;
};

struct ImportOptions {
  // For maps of Tiled and LDtk.
  /// By default the map's own property, or else the width of a tile.
  std::optional<double> pixels_per_meter;
  /// Layers, groups, classes and objects. With none, and no tiles, what is solid is guessed.
  std::vector<std::string> solid;
  std::vector<TileRange> solid_tiles;
  std::vector<std::string> sensors;  ///< Named as for `solid`.
  bool fuse_tiles = true;            ///< Adjoining rectangles become one.

  // For all levels.
  std::optional<double> gravity;   ///< Downward, m/s². By default the level's own, or a guess.
  std::optional<int> test_bodies;  ///< By default, a few if nothing moves.
  std::uint64_t seed = 0;          ///< Places the test bodies.
  bool still = false;              ///< No test body arrives or is steered after the start.
};

/// Options as they are typed: each name, such as "test-bodies", with its values.
using TypedOptions = std::map<std::string, std::vector<std::string>>;

/// Those kept beside the level, with the `typed` ones in place of any of the same name.
ImportOptions options_for(const std::string& level, const TypedOptions& typed = {});
/// Keeps the same beside the level, where every command finds them. Returns the file's path.
std::filesystem::path keep_options(const std::string& level, const TypedOptions& typed);

struct ImportedScene {
  std::string toml;
  Scene scene;  ///< Its notes list what became of each layer, and what was changed or assumed.
  std::size_t own_bodies = 0;    ///< The level's come first, and test bodies after them.
  std::vector<Bounds> left_out;  ///< Around the objects that became no body, in SI units.
};

/// Reads a Tiled map, an LDtk project, a R.U.B.E. export or a serialized planck world.
ImportedScene import_scene(const std::string& level, const ImportOptions& options = {});

/// A drawing of the scene at its start, with each kind of body in its own color.
std::string preview_svg(const ImportedScene& imported);

}  // namespace physbench
