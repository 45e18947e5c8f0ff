#include "box_tree.hpp"

#include <algorithm>

#include "simd_targets.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "box_tree.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace physbench::tuned::detail::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;

/// Goes down a level at a time, with no branch on a comparison, and leaves the overlapping slots in
/// workspace.found. Returns how many there are.
std::size_t descend(const BoxTree::Node* nodes, std::span<const Index> level_starts, const Box& box,
                    BoxTree::Workspace& workspace, std::size_t& visits) {
  const hn::CappedTag<float, BoxTree::kFanOut> d;
  const hn::RebindToUnsigned<decltype(d)> indices;
  const auto low_x = hn::Set(d, box.low.x), high_x = hn::Set(d, box.high.x);
  const auto low_y = hn::Set(d, box.low.y), high_y = hn::Set(d, box.high.y);
  const auto lanes = hn::Iota(indices, 0);
  if (workspace.found.empty()) workspace.found.resize(BoxTree::kFanOut);
  workspace.found[0] = 0;
  std::size_t count = 1;
  for (std::size_t level = level_starts.size(); level-- > 0;) {
    workspace.found.swap(workspace.spare);
    if (workspace.found.size() < (count + 1) * BoxTree::kFanOut) {
      workspace.found.resize(2 * (count + 1) * BoxTree::kFanOut);
    }
    const Index* parents = workspace.spare.data();
    Index* children = workspace.found.data();
    const BoxTree::Node* level_nodes = nodes + level_starts[level];
    std::size_t hits = 0;
    for (std::size_t i = 0; i < count; ++i) {
      const BoxTree::Node& node = level_nodes[parents[i]];
      for (Index k = 0; k < BoxTree::kFanOut; k += hn::Lanes(d)) {
        const auto in_x = hn::And(hn::Le(hn::Load(d, node.low_x + k), high_x),
                                  hn::Le(low_x, hn::Load(d, node.high_x + k)));
        const auto in_y = hn::And(hn::Le(hn::Load(d, node.low_y + k), high_y),
                                  hn::Le(low_y, hn::Load(d, node.high_y + k)));
        hits += hn::CompressStore(lanes + hn::Set(indices, parents[i] * BoxTree::kFanOut + k),
                                  hn::RebindMask(indices, hn::And(in_x, in_y)), indices,
                                  children + hits);
      }
    }
    visits += count;
    count = hits;
  }
  return count;
}

}  // namespace physbench::tuned::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace physbench::tuned::detail {

HWY_EXPORT(descend);

namespace {

using Node = BoxTree::Node;
using Entry = BoxTree::Workspace::Entry;
constexpr Index kFanOut = BoxTree::kFanOut;
/// Sorting an item costs about as much as testing this many nodes.
constexpr std::size_t kVisitsPerRebuild = 128;

Box get(const Node* level, Index entry) {
  const Node& node = level[entry / kFanOut];
  const Index k = entry % kFanOut;
  return {{node.low_x[k], node.low_y[k]}, {node.high_x[k], node.high_y[k]}};
}

void put(Node* level, Index entry, const Box& box) {
  Node& node = level[entry / kFanOut];
  const Index k = entry % kFanOut;
  node.low_x[k] = box.low.x;
  node.low_y[k] = box.low.y;
  node.high_x[k] = box.high.x;
  node.high_y[k] = box.high.y;
}

/// Keeps a diverged body's box from overlapping the empty entries or upsetting the sort.
Box tamed(const Box& box) { return taxicab(box.low) + taxicab(box.high) < 1e30F ? box : Box{}; }

/// Orders entries so that each aligned run of 8, 64, 512... lies close together.
void cluster(std::span<Entry> entries) {
  if (entries.size() <= kFanOut) return;
  std::size_t run = kFanOut;
  while (run * kFanOut < entries.size()) run *= kFanOut;
  const std::size_t half = (entries.size() + run - 1) / run / 2 * run;
  const auto center = [](const Entry& entry) { return entry.box.low + entry.box.high; };
  Box bounds;
  for (const Entry& entry : entries) bounds = merged(bounds, {center(entry), center(entry)});
  const Vec size = bounds.high - bounds.low;
  const auto axis = size.x > size.y ? &Vec::x : &Vec::y;
  std::nth_element(entries.data(), entries.data() + half, entries.data() + entries.size(),
                   [axis](const Entry& a, const Entry& b) {
                     return a.box.low.*axis + a.box.high.*axis < b.box.low.*axis + b.box.high.*axis;
                   });
  cluster(entries.first(half));
  cluster(entries.subspan(half));
}

}  // namespace

void BoxTree::insert(Index item, const Box& box, Workspace& workspace) {
  if (items_.size() == capacity_) {
    const auto living = capacity_ - std::count(items_.begin(), items_.end(), kNone);
    rebuild(static_cast<Index>(living + living / 4) / kFanOut * kFanOut + kFanOut, workspace);
  }
  if (item >= slots_.size()) slots_.resize(item + 1);
  slots_[item] = static_cast<Index>(items_.size());
  items_.push_back(item);
  ++unsorted_;
  move(item, box);
}

void BoxTree::move(Index item, const Box& box) {
  const Box tame = tamed(box);
  Index entry = slots_[item];
  put(nodes_.data(), entry, tame);
  for (std::size_t level = 1; level < level_starts_.size(); ++level) {
    entry /= kFanOut;
    Node* above = &nodes_[level_starts_[level]];
    put(above, entry, merged(get(above, entry), tame));
  }
  ++loose_;
  changed_ = true;
}

void BoxTree::erase(Index item) {
  move(item, Box{});
  items_[slots_[item]] = kNone;
}

std::span<Index> BoxTree::query(const Box& box, Workspace& workspace) {
  if (items_.empty()) return {};
  const std::size_t size = items_.size();
  if (unsorted_ > size / 8 || (changed_ && visits_ > kVisitsPerRebuild * size)) {
    rebuild(capacity_, workspace);
  } else if (loose_ > size / 2) {
    refit();
  }

  const std::size_t count =
      HWY_DYNAMIC_DISPATCH(descend)(nodes_.data(), level_starts_, tamed(box), workspace, visits_);
  const std::span<Index> found(workspace.found.data(), count);
  for (Index& slot : found) slot = items_[slot];
  return found;
}

void BoxTree::rebuild(Index capacity, Workspace& workspace) {
  workspace.entries.clear();
  workspace.entries.reserve(capacity);
  for (Index slot = 0; slot < items_.size(); ++slot) {
    if (items_[slot] != kNone)
      workspace.entries.push_back({get(nodes_.data(), slot), items_[slot]});
  }
  cluster(workspace.entries);

  capacity_ = capacity;
  level_starts_.clear();
  Index total = 0;
  for (Index count = capacity; count > 1; total += count) {
    level_starts_.push_back(total);
    count = (count + kFanOut - 1) / kFanOut;
  }
  Node empty;
  for (Index k = 0; k < kFanOut; ++k) put(&empty, k, Box{});
  nodes_.assign(total, empty);
  items_.clear();
  items_.reserve(capacity);
  for (const Entry& entry : workspace.entries) {
    const auto slot = static_cast<Index>(items_.size());
    items_.push_back(entry.item);
    slots_[entry.item] = slot;
    put(nodes_.data(), slot, entry.box);
  }
  refit();
  unsorted_ = 0;
  visits_ = 0;
  changed_ = false;
}

void BoxTree::refit() {
  for (std::size_t level = 1; level < level_starts_.size(); ++level) {
    const Index below = level_starts_[level - 1];
    for (Index node = below; node < level_starts_[level]; ++node) {
      Box bounds;
      for (Index k = 0; k < kFanOut; ++k) bounds = merged(bounds, get(&nodes_[node], k));
      put(&nodes_[level_starts_[level]], node - below, bounds);
    }
  }
  loose_ = 0;
}

}  // namespace physbench::tuned::detail
#endif
