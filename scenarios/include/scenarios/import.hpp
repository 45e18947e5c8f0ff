// Levels of other tools, as scenes.
#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "scenarios/scene.hpp"

namespace physbench {

struct ImportOptions {
  /// Tiled. By default the map's own property, or else the width of a tile.
  std::optional<double> pixels_per_meter;
  std::vector<std::string> solid_layers;  ///< Tiled. Empty to go by shapes, properties and names.
  bool fuse_tiles = true;                 ///< Tiled. Adjoining rectangles become one.
  std::optional<int> test_bodies;         ///< By default, a few if nothing moves.
  std::uint64_t seed = 0;                 ///< Places the test bodies.
  bool still = false;                     ///< No test body arrives after the start.
};

struct ImportedScene {
  std::string toml;
  Scene scene;  ///< Its notes list what was left out, changed or assumed.
};

/// Reads a Tiled map, a R.U.B.E. export or a serialized planck world. Throws InputError.
ImportedScene import_scene(const std::filesystem::path& path, const ImportOptions& options = {});

}  // namespace physbench
