// Sorts bodies into groups, as links between them are found.
#pragma once

#include <numeric>
#include <vector>

#include "physbench/world.hpp"

namespace physbench {

class DisjointSets {
 public:
  explicit DisjointSets(std::size_t count) : parent_(count) {
    std::iota(parent_.begin(), parent_.end(), BodyId{0});
  }

  /// The same for all of a group.
  BodyId root(BodyId id) {
    while (parent_[id] != id) id = parent_[id] = parent_[parent_[id]];
    return id;
  }
  void join(BodyId a, BodyId b) { parent_[root(a)] = root(b); }

 private:
  std::vector<BodyId> parent_;
};

}  // namespace physbench
