// A bounding-volume tree that finds the pairs of boxes that meet and whose filters may collide.
#pragma once

#include <cstdint>
#include <functional>
#include <span>
#include <vector>

#include "overlap/convex.hpp"

namespace physbench {

class BoxTree {
 public:
  /// A leaf, or the union of several. Filters are joined too, so that a heap of bodies that cannot
  /// collide is dismissed in one comparison.
  struct Volume {
    Box box;
    Filter filter;  ///< In a union: all bits of its leaves, and their group if they share one.
    bool befriended = false;  ///< Has a leaf of a positive group, which overrides the bits.
    bool dynamic = false;     ///< Has a leaf of a dynamic body.
  };
  using Visit = std::function<void(std::uint32_t, std::uint32_t)>;

  /// Fits the tree to the leaves, and rebuilds it if their number changed or it has grown loose.
  void update(std::span<const Volume> leaves);
  /// Visits pairs of leaf indices, and returns how many pairs of volumes it compared.
  std::size_t for_each_pair(const Visit& visit) const;

 private:
  /// Stored depth first: an inner node's first child follows it.
  struct Node {
    Volume volume;
    std::uint32_t second_child = 0;  ///< 0 in a leaf.
    std::uint32_t leaf = 0;
  };
  struct Center {
    Vec2 point;
    std::uint32_t leaf = 0;
  };

  void build(std::span<Center> centers);
  double refit(std::span<const Volume> leaves);
  std::size_t descend(std::uint32_t a, std::uint32_t b, const Visit& visit) const;

  std::vector<Node> nodes_;
  double built_looseness_ = 0;
};

}  // namespace physbench
