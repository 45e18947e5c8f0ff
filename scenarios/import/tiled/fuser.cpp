#include "fuser.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

namespace physbench::tiled {
namespace {

constexpr double kTouching = 1e-5;  // px.

using Block = Fuser::Block;

void fuse_rows(std::vector<Block>& blocks, bool transposed) {
  const auto row = [](const Block& block) {
    return std::tie(block.kind, block.box.bottom, block.box.top);
  };
  std::sort(blocks.begin(), blocks.end(), [&](const Block& a, const Block& b) {
    return row(a) != row(b) ? row(a) < row(b) : a.box.left < b.box.left;
  });
  std::vector<Block> fused;
  for (const Block& block : blocks) {
    if (!fused.empty() && (block.stacks || !transposed) && row(fused.back()) == row(block) &&
        block.box.left <= fused.back().box.right + kTouching) {
      fused.back().box.right = std::max(fused.back().box.right, block.box.right);
    } else {
      fused.push_back(block);
    }
  }
  blocks = std::move(fused);
}

void transpose(std::vector<Block>& blocks) {
  for (Block& block : blocks) {
    block.box = {block.box.bottom, block.box.left, block.box.top, block.box.right};
  }
}

}  // namespace

void Fuser::add(const Block& block) {
  const auto [latest, is_new] =
      latest_.try_emplace({block.kind, block.box.bottom, block.box.top}, blocks_.size());
  if (!is_new && std::abs(blocks_[latest->second].box.right - block.box.left) <= kTouching) {
    blocks_[latest->second].box.right = block.box.right;
    return;
  }
  latest->second = blocks_.size();
  blocks_.push_back(block);
}

std::vector<Block> Fuser::finish() {
  fuse_rows(blocks_, false);
  transpose(blocks_);
  fuse_rows(blocks_, true);
  transpose(blocks_);
  std::stable_sort(blocks_.begin(), blocks_.end(), [](const Block& a, const Block& b) {
    return std::tie(a.box.bottom, a.box.left) < std::tie(b.box.bottom, b.box.left);
  });
  latest_.clear();
  return std::exchange(blocks_, {});
}

}  // namespace physbench::tiled
