// How deep shapes lie in each other, from geometry alone.
#pragma once

#include <memory>
#include <span>

#include "scenarios/geometry/convex.hpp"
#include "scenarios/model/moment.hpp"

namespace physbench {

/// The shortest move, in meters, that parts two shapes. If they are apart it is negative, and they
/// are at least that far apart. Filters and sensors play no part. Two chains never meet, and a
/// one-sided chain meets only a shape whose center is on its solid side.
double penetration(const Shape& a, const BodyState& at_a, const Shape& b, const BodyState& at_b);
/// The deepest among all pairs of two bodies' shapes.
double penetration(const Body& a, const BodyState& at_a, const Body& b, const BodyState& at_b);

/// Two convex parts of the bodies a < b.
struct Overlap {
  BodyId a = 0;
  BodyId b = 0;
  double depth = 0;  ///< m, as penetration() gives it.
  std::uint32_t part_a = 0;
  std::uint32_t part_b = 0;
  bool one_way = false;  ///< One of them may rightly be passed through.
};

/// Where else a body may have been in the last step: a box of offsets from where it is.
struct Path {
  Vec2 low;
  Vec2 high;
  double length = 0;  ///< The largest of those offsets.
};

/// Finds, in near-linear time, the overlaps that an engine should have prevented. It passes over
/// sensors, filtered pairs, jointed bodies that do not collide, and pairs with no dynamic body.
/// Keep one for a whole run, with one margin: it reuses the work of the last frame.
class OverlapFinder {
 public:
  OverlapFinder();
  ~OverlapFinder();

  /// The pairs that overlap, or that may have come within `margin` meters along their `paths`,
  /// which are by id.
  const std::vector<Overlap>& find(const Moment& moment, double margin,
                                   std::span<const Path> paths = {});
  /// In the world, as of the last search.
  Convex part(std::uint32_t index) const;
  /// Whether the last search gave up, with far more pairs than any packing has.
  bool crowded() const;
  /// How many pairs of boxes the last search compared.
  std::size_t comparisons() const;

 private:
  struct State;
  std::unique_ptr<State> state_;
};

/// How many joints there have been, and how many are alive. They change whenever the joints do.
std::pair<std::size_t, std::size_t> count_joints(const Moment& moment);

}  // namespace physbench
