// A bounding-volume tree that finds the boxes that meet a given one, and whose filters may collide.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "convex.hpp"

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

  /// Fits the tree to the leaves, and rebuilds it if their number changed or it has grown loose.
  void update(std::span<const Volume> leaves);
  /// Visits the indices of the leaves that `wanted` accepts, and returns how many volumes it tried.
  /// It must accept every union of a leaf that it accepts.
  template <typename Test, typename Visit>
  std::size_t search(const Test& wanted, const Visit& visit) const {
    std::size_t comparisons = 0;
    for (std::uint32_t i = 0; i < nodes_.size(); ++comparisons) {
      const Node& node = nodes_[i];
      const bool meets = wanted(node.volume);
      if (meets && node.end == i + 1) visit(node.leaf);
      i = meets ? i + 1 : node.end;
    }
    return comparisons;
  }
  /// The same for the leaves that may collide with a volume.
  template <typename Visit>
  std::size_t query(const Volume& volume, const Visit& visit) const {
    return search([&](const Volume& other) { return may_collide(other, volume); }, visit);
  }

 private:
  /// Stored depth first: an inner node's first child follows it.
  struct Node {
    Volume volume;
    std::uint32_t end = 0;  ///< The first node that is not below it.
    std::uint32_t leaf = 0;
  };
  struct Center {
    Vec2 point;
    std::uint32_t leaf = 0;
  };

  static bool may_collide(const Volume& a, const Volume& b) {
    if (!a.box.meets(b.box) || !(a.dynamic || b.dynamic)) return false;
    if (a.filter.group < 0 && a.filter.group == b.filter.group) return false;
    return (a.befriended && b.befriended) ||
           ((a.filter.category & b.filter.mask) != 0 && (b.filter.category & a.filter.mask) != 0);
  }

  void build(std::span<Center> centers);
  double refit(std::span<const Volume> leaves);

  std::vector<Node> nodes_;
  double built_looseness_ = 0;
};

}  // namespace physbench
