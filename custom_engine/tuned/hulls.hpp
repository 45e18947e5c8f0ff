// Shapes of equal geometry share one hull, so that a pile of equal boxes keeps it in the cache.
#pragma once

#include <array>
#include <bit>

#include "collide.hpp"
#include "containers.hpp"

namespace physbench::tuned::detail {

class Hulls {
 public:
  /// Hull 0 is a point, for the unused lanes of a batch.
  Hulls() { acquire(point_at({})); }

  Index acquire(const Hull& hull) {
    std::uint32_t hash = 0;
    for (const float value : {hull.x[0], hull.y[0], hull.x[1], hull.y[1], hull.radius}) {
      hash = (hash + std::bit_cast<std::uint32_t>(value + 0.0F)) * 0x9E3779B1U;  // 2³² / φ.
    }
    Index& index = recent_[hash >> 26];
    if (index >= users_.size() || users_[index] == 0 || !same(pool_[index], hull)) {
      index = pool_.acquire();
      if (index == users_.size()) append(users_);
      pool_[index] = hull;
    }
    ++users_[index];
    return index;
  }
  void release(Index index) {
    if (--users_[index] == 0) pool_.release(index);
  }

  const Hull& operator[](Index index) const { return pool_[index]; }
  static void parts(auto& self, auto&& visit) { visit(self.pool_, self.users_, self.recent_); }

 private:
  static bool same(const Hull& a, const Hull& b) {
    const auto equal = [](const auto& one, const auto& other) {
      return std::equal(one, one + kMaxVertices, other);
    };
    return a.count == b.count && a.radius == b.radius && a.form == b.form &&
           a.one_way == b.one_way && equal(a.x, b.x) && equal(a.y, b.y) &&
           equal(a.normal_x, b.normal_x) && equal(a.normal_y, b.normal_y);
  }

  Pool<Hull> pool_;
  std::vector<Index> users_;
  std::array<Index, 64> recent_{};  ///< By hash.
};

}  // namespace physbench::tuned::detail
