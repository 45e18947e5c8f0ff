#pragma once

#include <map>
#include <tuple>
#include <vector>

#include "physbench/world.hpp"

namespace physbench::tiled {

/// Joins rectangles of one kind that share a whole side: first along rows, which leaves no seam in
/// any floor, then down columns.
class Fuser {
 public:
  struct Block {
    std::size_t kind = 0;
    Bounds box;
    bool stacks = true;  ///< False for one whose top must stay, though another stands on it.
  };

  void add(const Block& block);
  /// How many blocks it holds for now; an upper bound on the result.
  std::size_t size() const { return blocks_.size(); }
  /// From top to bottom, then from left to right.
  std::vector<Block> finish();

 private:
  std::vector<Block> blocks_;
  /// The latest block with this kind, bottom and top. Tiles mostly come from left to right, so most
  /// are joined on arrival.
  std::map<std::tuple<std::size_t, double, double>, std::size_t> latest_;
};

}  // namespace physbench::tiled
