#include "box_tree.hpp"

#include <algorithm>
#include <bit>
#include <utility>

#include "simd_targets.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "box_tree.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "wide-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace physbench::tuned::detail::HWY_NAMESPACE {

/// Goes down a level at a time, with no branch on a comparison, and leaves the overlapping slots in
/// workspace.found. Returns how many there are.
std::size_t descend(const BoxTree::Node* nodes, std::span<const Index> level_starts, const Box& box,
                    BoxTree::Workspace& workspace) {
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
    count = hits;
  }
  return count;
}

HWY_INLINE unsigned overlapping(const BoxTree::Node& node, const BoxTree::Node& other, Index k) {
  unsigned lanes = 0;
  for (int first = 0; first < kLanes; first += kWidth) {
    const Slice s{first};
    lanes |= s.where(s(node.low_x) <= other.high_x[k] && s(node.high_x) >= other.low_x[k] &&
                     s(node.low_y) <= other.high_y[k] && s(node.high_y) >= other.low_y[k]);
  }
  return lanes;
}

/// For each slot, the lanes of a node that overlap it now and did not before.
void match(const BoxTree::Node& now, const BoxTree::Node& before, const BoxTree::Node* others_now,
           const BoxTree::Node* others_before, std::span<const Index> slots, Index* lanes) {
  for (const Index slot : slots) {
    *lanes++ = overlapping(now, others_now[slot / kLanes], slot % kLanes) &
               ~overlapping(before, others_before[slot / kLanes], slot % kLanes);
  }
}

/// The slab test (Kay and Kajiya, 1986), depth first.
void follow(const BoxTree::Node* nodes, std::span<const Index> level_starts, const Index* items,
            const BoxTree::Sweep& sweep, float limit, BoxTree::Visit visit, void* context) {
  using Node = BoxTree::Node;
  const auto inverse = [](float way) {
    return std::abs(way) > 1e-30F ? 1 / way : way < 0 ? -1e30F : 1e30F;
  };
  const Vec scale{inverse(sweep.travel.x), inverse(sweep.travel.y)};
  const bool right = scale.x > 0, up = scale.y > 0;
  const Vec lead{right ? sweep.half.x : -sweep.half.x, up ? sweep.half.y : -sweep.half.y};
  const Vec front = sweep.center + lead, back = sweep.center - lead;
  const auto near_x = right ? &Node::low_x : &Node::high_x;
  const auto far_x = right ? &Node::high_x : &Node::low_x;
  const auto near_y = up ? &Node::low_y : &Node::high_y;
  const auto far_y = up ? &Node::high_y : &Node::low_y;

  struct Pending {
    float time;
    int level;  ///< Of the node; −1 for an item.
    Index index;
  };
  constexpr int kDeepest = 11;  // 8¹¹ > 2³².
  Pending stack[kDeepest * BoxTree::kFanOut];
  Pending* top = stack;
  *top++ = {0, static_cast<int>(level_starts.size()) - 1, 0};
  while (top != stack) {
    const Pending next = *--top;
    if (next.time > limit) continue;
    if (next.level < 0) {
      limit = visit(context, items[next.index]);
      continue;
    }
    const Node& node = nodes[level_starts[next.level] + next.index];
    alignas(32) Lanes times;
    unsigned hits = 0;
    for (int first = 0; first < kLanes; first += kWidth) {
      const Slice s{first};
      const Wide enters = max((s(node.*near_x) - front.x) * scale.x,
                              positive_part((s(node.*near_y) - front.y) * scale.y));
      const Wide leaves = min((s(node.*far_x) - back.x) * scale.x,
                              min((s(node.*far_y) - back.y) * scale.y, splat(limit)));
      s(times) = enters;
      hits |= s.where(enters <= leaves);
    }
    for (Pending* const bottom = top; hits != 0; hits &= hits - 1) {
      const int lane = std::countr_zero(hits);
      Pending* place = top++;
      for (; place != bottom && place[-1].time < times[lane]; --place) *place = place[-1];
      *place = {times[lane], next.level - 1, next.index * BoxTree::kFanOut + lane};
    }
  }
}

}  // namespace physbench::tuned::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace physbench::tuned::detail {

HWY_EXPORT(descend);
HWY_EXPORT(follow);
HWY_EXPORT(match);

namespace {

using Node = BoxTree::Node;
using Entry = BoxTree::Workspace::Entry;
constexpr Index kFanOut = BoxTree::kFanOut;
/// Queries cost in proportion to the size of the nodes, and sorting as much as a few for each item.
constexpr float kGreatestGrowth = 1.5F;
/// One item that has flown off counts for no more than this.
constexpr float kGreatestNodeGrowth = 4;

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

float size_of(const Box& box) {
  return std::max(box.high.x - box.low.x + box.high.y - box.low.y, 0.0F);
}

/// Keeps a diverged body's box from overlapping the empty entries or upsetting the sort.
Box tamed(const Box& box) { return taxicab(box.low) + taxicab(box.high) < 1e30F ? box : Box{}; }

/// Moves the entries that pass a test to the front, with no branch on it. Returns their number.
template <class Test>
std::size_t partition(std::span<Entry> entries, Test test) {
  std::size_t count = 0;
  for (Entry& place : entries) {
    const Entry entry = place;
    place = entries[count];
    entries[count] = entry;
    count += test(entry) ? 1 : 0;
  }
  return count;
}

/// std::nth_element, but with the same order from every standard library. Results depend on it.
void select_lowest(std::span<Entry> entries, std::size_t wanted, float Vec::*axis) {
  while (wanted > 0 && wanted < entries.size()) {
    const auto key = [&](std::size_t quarter) {
      return entries[entries.size() * quarter / 4].center.*axis;
    };
    const float pivot =
        std::max(std::min(key(1), key(2)), std::min(std::max(key(1), key(2)), key(3)));
    std::size_t lower = partition(entries, [=](const Entry& e) { return e.center.*axis < pivot; });
    if (lower >= wanted) {
      entries = entries.first(lower);
      continue;
    }
    if (lower == 0)
      lower = partition(entries, [=](const Entry& e) { return e.center.*axis <= pivot; });
    if (lower >= wanted) return;
    entries = entries.subspan(lower);
    wanted -= lower;
  }
}

/// Orders entries so that each aligned run of 8, 64, 512... lies close together.
void cluster(std::span<Entry> entries) {
  if (entries.size() <= kFanOut) return;
  std::size_t run = kFanOut;
  while (run * kFanOut < entries.size()) run *= kFanOut;
  const std::size_t half = (entries.size() + run - 1) / run / 2 * run;
  Box bounds;
  for (const Entry& entry : entries) bounds = merged(bounds, {entry.center, entry.center});
  const Vec size = bounds.high - bounds.low;
  select_lowest(entries, half, size.x > size.y ? &Vec::x : &Vec::y);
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

void BoxTree::move(Index item, const Box& box, bool among_many) {
  const Box tame = tamed(box);
  Index entry = slots_[item];
  put(nodes_.data(), entry, tame);
  mark_moved(entry);
  ++loose_;
  broken_ |= among_many;
  for (std::size_t level = 1; !among_many && level < level_starts_.size(); ++level) {
    entry /= kFanOut;
    Node* above = &nodes_[level_starts_[level]];
    put(above, entry, merged(get(above, entry), tame));
  }
}

void BoxTree::erase(Index item) {
  move(item, Box{});
  items_[slots_[item]] = kNone;
}

void BoxTree::mark_moved(Index slot) {
  moved_[slot / kFanOut] |= 1U << slot % kFanOut;
  any_moved_ = true;
}

void BoxTree::forget(Index item) {
  put(searched_.data(), slots_[item], Box{});
  mark_moved(slots_[item]);
}

void BoxTree::settle() {
  for (Index node = 0; node < nodes_to_search(); ++node) {
    if (std::exchange(moved_[node], 0) != 0) searched_[node] = nodes_[node];
  }
  any_moved_ = false;
}

void BoxTree::find_new_pairs(Index begin, Index end, const BoxTree& other, bool yields,
                             Workspace& workspace, Pairs& pairs) const {
  if (other.items_.empty()) return;
  const auto search = [&](Index node, unsigned lanes, const Box& box) {
    const std::size_t count =
        HWY_DYNAMIC_DISPATCH(descend)(other.nodes_.data(), other.level_starts_, box, workspace);
    const std::span<const Index> slots(workspace.found.data(), count);
    make_room(workspace.spare, count);
    HWY_DYNAMIC_DISPATCH(match)
    (nodes_[node], searched_[node], other.nodes_.data(), other.searched_.data(), slots,
     workspace.spare.data());
    for (std::size_t i = 0; i < count; ++i) {
      const Index slot = slots[i];
      for (unsigned found = workspace.spare[i] & lanes; found != 0; found &= found - 1) {
        const Index own = node * kFanOut + std::countr_zero(found);
        const bool both_moved = (other.moved_[slot / kFanOut] >> slot % kFanOut & 1) != 0;
        if (both_moved && (yields || (&other == this && slot <= own))) continue;
        pairs.emplace_back(items_[own], other.items_[slot]);
      }
    }
  };
  for (Index node = begin; node < end; ++node) {
    // Neighbors share one way down the tree, unless they have drifted apart.
    Box all;
    float sizes = 0;
    for (unsigned lanes = moved_[node]; lanes != 0; lanes &= lanes - 1) {
      const Box box = get(&nodes_[node], std::countr_zero(lanes));
      all = merged(all, box);
      sizes += size_of(box);
    }
    if (size_of(all) <= 2 * sizes) {
      if (sizes > 0) search(node, moved_[node], all);
      continue;
    }
    for (unsigned lanes = moved_[node]; lanes != 0; lanes &= lanes - 1) {
      search(node, 1U << std::countr_zero(lanes), get(&nodes_[node], std::countr_zero(lanes)));
    }
  }
}

void BoxTree::tidy(Workspace& workspace) {
  if (unsorted_ > items_.size() / 8) return rebuild(capacity_, workspace);
  if (!broken_ && loose_ <= items_.size() / 8) return;
  refit();
  if (growth() > kGreatestGrowth) rebuild(capacity_, workspace);
}

void BoxTree::cast(const Sweep& sweep, float limit, Visit visit, void* context) const {
  if (items_.empty()) return;
  HWY_DYNAMIC_DISPATCH(follow)
  (nodes_.data(), level_starts_, items_.data(), sweep, limit, visit, context);
}

std::span<Index> BoxTree::query(const Box& box, Workspace& workspace) const {
  if (items_.empty()) return {};
  const std::size_t count =
      HWY_DYNAMIC_DISPATCH(descend)(nodes_.data(), level_starts_, tamed(box), workspace);
  const std::span<Index> found(workspace.found.data(), count);
  for (Index& slot : found) slot = items_[slot];
  return found;
}

void BoxTree::rebuild(Index capacity, Workspace& workspace) {
  workspace.entries.clear();
  workspace.entries.reserve(capacity);
  for (Index slot = 0; slot < items_.size(); ++slot) {
    const Box box = get(nodes_.data(), slot);
    if (items_[slot] != kNone) workspace.entries.push_back({box.low + box.high, slot});
  }
  cluster(workspace.entries);
  workspace.sorted.clear();
  workspace.sorted.reserve(capacity);
  for (const Entry& entry : workspace.entries) {
    const Index slot = entry.slot;
    workspace.sorted.push_back({get(nodes_.data(), slot), get(searched_.data(), slot), items_[slot],
                                (moved_[slot / kFanOut] >> slot % kFanOut & 1) != 0});
  }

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
  searched_.assign(capacity / kFanOut, empty);
  moved_.assign(capacity / kFanOut, 0);
  items_.clear();
  items_.reserve(capacity);
  for (const auto& [box, searched, item, moved] : workspace.sorted) {
    slots_[item] = static_cast<Index>(items_.size());
    items_.push_back(item);
    put(nodes_.data(), slots_[item], box);
    put(searched_.data(), slots_[item], searched);
    if (moved) mark_moved(slots_[item]);
  }
  refit();
  unsorted_ = 0;
  sorted_sizes_.clear();
  for (Index node = 0; level_starts_.size() > 1 && node < items_.size() / kFanOut; ++node) {
    sorted_sizes_.push_back(size_of(get(&nodes_[level_starts_[1]], node)));
  }
}

float BoxTree::growth() const {
  float sum = 0;
  for (Index node = 0; node < sorted_sizes_.size(); ++node) {
    const float size = size_of(get(&nodes_[level_starts_[1]], node));
    sum += std::min(size / (sorted_sizes_[node] + 1e-30F), kGreatestNodeGrowth);
  }
  return sum / static_cast<float>(sorted_sizes_.size() + 1);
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
  broken_ = false;
}

}  // namespace physbench::tuned::detail
#endif
