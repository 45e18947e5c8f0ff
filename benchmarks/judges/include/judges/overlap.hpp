// How deep shapes lie in each other, from geometry alone.
#pragma once

#include <functional>
#include <memory>

#include "scenarios/moment.hpp"

namespace physbench {

/// The shortest move, in meters, that parts two shapes. If they are apart it is negative, and they
/// are at least that far apart. Filters and sensors play no part. Two chains never meet, and a
/// one-sided chain meets only a shape whose center is on its solid side.
double penetration(const Shape& a, const BodyState& at_a, const Shape& b, const BodyState& at_b);
/// The deepest among all pairs of two bodies' shapes.
double penetration(const Body& a, const BodyState& at_a, const Body& b, const BodyState& at_b);

/// Two shapes of the bodies a < b.
struct Overlap {
  BodyId a = 0;
  BodyId b = 0;
  double depth = 0;  ///< m, as penetration() gives it.
};

/// Finds, in near-linear time, the overlaps that an engine should have prevented. It passes over
/// sensors, filtered pairs, jointed bodies that do not collide, and pairs with no dynamic body.
/// Keep one for a whole run: it reuses the work of the last frame.
class OverlapFinder {
 public:
  explicit OverlapFinder(const std::vector<Joint>& joints);
  ~OverlapFinder();

  /// Visits each pair of shapes that overlap, or that may be less than `margin` meters apart.
  void find(const Moment& moment, double margin, const std::function<void(const Overlap&)>& visit);
  /// How many pairs of boxes the last search compared.
  std::size_t comparisons() const;

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace physbench
