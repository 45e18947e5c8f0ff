// A bounding-box hierarchy with eight children to a node, which one SIMD comparison tests at once.
#pragma once

#include <span>
#include <vector>

#include "containers.hpp"
#include "vectors.hpp"

namespace physbench::tuned::detail {

/// The tree is implicit: entry i of a level bounds node i of the level below. A move only enlarges
/// boxes, and the tree is sorted anew once queries have cost about as much as sorting does.
class BoxTree {
 public:
  static constexpr Index kFanOut = 8;

  struct alignas(32) Node {
    float low_x[kFanOut];
    float low_y[kFanOut];
    float high_x[kFanOut];
    float high_y[kFanOut];
  };

  /// Working memory, apart from the tree so that a snapshot does not copy it.
  struct Workspace {
    struct Entry {
      Box box;
      Index item;
    };
    std::vector<Entry> entries;
    std::vector<Index> found;
    std::vector<Index> spare;
  };

  void insert(Index item, const Box& box, Workspace& workspace);
  void move(Index item, const Box& box);
  void erase(Index item);

  /// The items whose boxes overlap `box`, in an order that results must not depend on. Valid until
  /// the workspace is used again.
  std::span<Index> query(const Box& box, Workspace& workspace);

  std::size_t bytes() const { return bytes_of(nodes_, level_starts_, items_, slots_); }

 private:
  void rebuild(Index capacity, Workspace& workspace);
  void refit();

  std::vector<Node> nodes_;          ///< Level after level, from the leaves to the root.
  std::vector<Index> level_starts_;  ///< Into nodes_.
  std::vector<Index> items_;         ///< By slot; kNone where one was erased.
  std::vector<Index> slots_;         ///< By item.
  Index capacity_ = 0;
  Index unsorted_ = 0;  ///< Insertions since the last rebuild.
  Index loose_ = 0;     ///< Changes since the last refit.
  bool changed_ = false;
  std::size_t visits_ = 0;  ///< Nodes that queries have tested since the last rebuild.
};

}  // namespace physbench::tuned::detail
