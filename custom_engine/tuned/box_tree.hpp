// A bounding-box hierarchy with eight children to a node, which one SIMD comparison tests at once
// (Wald, Benthin and Boulos, "Getting Rid of Packets", 2008).
#pragma once

#include <span>
#include <vector>

#include "containers.hpp"
#include "vectors.hpp"

namespace physbench::tuned::detail {

/// The tree is implicit: entry i of a level bounds node i of the level below. Items keep their
/// places as they move, and are sorted anew once that has made the nodes too large.
class BoxTree {
 public:
  static constexpr Index kFanOut = kLanes;

  struct alignas(32) Node {
    Lanes low_x, low_y, high_x, high_y;
  };

  /// Working memory, apart from the tree so that a snapshot does not copy it.
  struct Workspace {
    struct Entry {
      Vec center;
      Index slot;
    };
    std::vector<Entry> entries;
    struct Leaf {
      Box box, searched;
      Index item;
      bool moved;
    };
    std::vector<Leaf> sorted;
    std::vector<Index> found;
    std::vector<Index> spare;
  };

  /// A box with this center and half size, on its way along `travel`.
  struct Sweep {
    Vec center;
    Vec half;
    Vec travel;
  };
  /// Is given an item on the way. Returns the share of the way that is still of interest.
  using Visit = float (*)(void* context, Index item);

  void insert(Index item, const Box& box, Workspace& workspace);
  /// With `among_many`, the tree is not valid until tidy().
  void move(Index item, const Box& box, bool among_many = false);
  void erase(Index item);
  /// Shrinks or sorts the nodes, if enough has changed for that to pay.
  void tidy(Workspace& workspace);
  std::size_t size() const { return items_.size(); }

  /// The items whose boxes overlap `box`. Valid until the workspace is used again.
  std::span<Index> query(const Box& box, Workspace& workspace) const;
  /// Visits the items that a sweep meets within the share `limit` of its way, nearer ones first.
  void cast(const Sweep& sweep, float limit, Visit visit, void* context) const;

  using Pairs = std::vector<std::pair<Index, Index>>;
  /// The lowest nodes, if any item has moved since the last settle(), or else 0.
  Index nodes_to_search() const { return any_moved_ ? static_cast<Index>(moved_.size()) : 0; }
  /// Appends the pairs of a moved item in a range of the lowest nodes and an item of `other`, which
  /// may be this tree, that overlap now and did not at the last settle(). With `yields`, it leaves
  /// out the items of `other` that have moved too.
  void find_new_pairs(Index begin, Index end, const BoxTree& other, bool yields,
                      Workspace& workspace, Pairs& pairs) const;
  void settle();
  /// Has all the item's pairs count as new.
  void forget(Index item);

  static void parts(auto& t, auto&& visit) {
    visit(t.nodes_, t.level_starts_, t.items_, t.slots_, t.searched_, t.moved_, t.any_moved_,
          t.sorted_sizes_, t.capacity_, t.unsorted_, t.loose_, t.broken_);
  }

 private:
  void rebuild(Index capacity, Workspace& workspace);
  void refit();
  void mark_moved(Index slot);
  /// By how much the lowest nodes have grown since they were sorted, on average.
  float growth() const;

  std::vector<Node> nodes_;          ///< Level after level, from the leaves to the root.
  std::vector<Index> level_starts_;  ///< Into nodes_.
  std::vector<Index> items_;         ///< By slot; kNone where one was erased.
  std::vector<Index> slots_;         ///< By item.
  std::vector<float> sorted_sizes_;  ///< By lowest node: its width + height when it was sorted.
  std::vector<Node> searched_;       ///< The lowest nodes at the last settle().
  std::vector<std::uint8_t> moved_;  ///< By lowest node: a bit for each item that has moved since.
  bool any_moved_ = false;
  Index capacity_ = 0;
  Index unsorted_ = 0;   ///< Insertions since the last rebuild.
  Index loose_ = 0;      ///< Changes since the last refit.
  bool broken_ = false;  ///< Some node does not bound its children.
};

}  // namespace physbench::tuned::detail
