// A map's layers, flattened and decoded, and which of them are solid.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "import/tiled/library.hpp"

namespace physbench::tiled {

/// A rectangle of cells.
struct Chunk {
  Field data;
  std::int64_t x = 0;  ///< In cells.
  std::int64_t y = 0;
  std::int64_t width = 0;
  std::vector<std::uint32_t> ids;  ///< Row by row; 0 is empty.
};

enum class Solidity {
  None,    ///< Only what says that it is a body.
  Shapes,  ///< Also shape objects, and tiles that have collision shapes.
  Full,    ///< Also tiles that have none, as rectangles.
};

struct Layer {
  Field field;
  std::vector<std::string> path;  ///< The names of its groups, then its own.
  Vec2 offset;                    ///< px, with its groups'.
  Properties properties;          ///< With its groups' and the map's.
  std::vector<Chunk> chunks;
  Solidity solidity = Solidity::Shapes;

  const std::string& name() const { return path.back(); }
};

/// The tile and object layers, in drawing order. Adds to the level's notes and losses.
std::vector<Layer> read_layers(const Field& map, const Properties& properties,
                               const Tilesets& tilesets,
                               const std::vector<std::string>& solid_layers, Level& level);

}  // namespace physbench::tiled
