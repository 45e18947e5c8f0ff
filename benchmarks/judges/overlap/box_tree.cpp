#include "box_tree.hpp"

#include "scenarios/geometry/vec2.hpp"

namespace physbench {
namespace {

using Volume = BoxTree::Volume;

/// Rebuilding costs about ten refits, and pays once the tree is this much looser than when new.
constexpr double kRebuildAt = 1.3;

Volume joined(Volume a, const Volume& b) {
  a.box.grow(b.box);
  a.filter.category |= b.filter.category;
  a.filter.mask |= b.filter.mask;
  if (a.filter.group != b.filter.group) a.filter.group = 0;
  a.befriended |= b.befriended;
  a.dynamic |= b.dynamic;
  return a;
}

}  // namespace

void BoxTree::update(std::span<const Volume> leaves) {
  if (nodes_.size() + 1 == 2 * leaves.size() && refit(leaves) <= kRebuildAt * built_looseness_) {
    return;
  }
  nodes_.clear();
  if (leaves.empty()) return;
  std::vector<Center> centers;
  centers.reserve(leaves.size());
  for (std::uint32_t i = 0; i < leaves.size(); ++i) {
    centers.push_back({0.5 * leaves[i].box.low + 0.5 * leaves[i].box.high, i});
  }
  build(centers);
  built_looseness_ = refit(leaves);
}

/// Halves the leaves across their longer extent.
void BoxTree::build(std::span<Center> centers) {
  const std::size_t index = nodes_.size();
  nodes_.push_back(
      {.end = static_cast<std::uint32_t>(index + 2 * centers.size() - 1), .leaf = centers[0].leaf});
  if (centers.size() == 1) return;
  Box extent;
  for (const Center& center : centers) extent.grow(center.point, 0);
  const Vec2 size = extent.high - extent.low;
  const auto axis = size.x > size.y ? &Vec2::x : &Vec2::y;
  const std::size_t half = centers.size() / 2;
  std::nth_element(
      centers.begin(), centers.begin() + static_cast<std::ptrdiff_t>(half), centers.end(),
      [axis](const Center& a, const Center& b) { return a.point.*axis < b.point.*axis; });
  build(centers.first(half));
  build(centers.subspan(half));
}

/// Returns the looseness: the sum of the inner nodes' sizes.
double BoxTree::refit(std::span<const Volume> leaves) {
  double looseness = 0;
  for (std::size_t i = nodes_.size(); i-- > 0;) {
    Node& node = nodes_[i];
    if (node.end == i + 1) {
      node.volume = leaves[node.leaf];
    } else {
      node.volume = joined(nodes_[i + 1].volume, nodes_[nodes_[i + 1].end].volume);
      looseness += node.volume.box.half_perimeter();
    }
  }
  return looseness;
}

}  // namespace physbench
