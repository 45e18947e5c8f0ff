// From what an engine's query finds to the answer that physbench asks for.
#pragma once

#include <algorithm>
#include <cstddef>
#include <vector>

#include "physbench/world.hpp"

namespace physbench {

/// Whether a query may see a shape of this body.
inline bool sees(const Query& query, BodyId body, const Filter& filter, bool sensor) {
  return !sensor && query.ignore != body && (query.category & filter.mask) != 0 &&
         (filter.category & query.mask) != 0;
}

/// Gathers one query's hits at the end of a list.
class Answer {
 public:
  Answer(const Query& query, std::vector<Hit>& hits)
      : hits_(hits), first_(hits.size()), nearest_only_(wants_nearest(query.kind)) {}

  /// Returns how far along the way a cast need still look, as Box2D's callbacks do.
  float offer(const Hit& hit) {
    if (!nearest_only_ || hits_.size() == first_) {
      hits_.push_back(hit);
    } else if (hit.fraction < hits_.back().fraction) {
      hits_.back() = hit;
    }
    return nearest_only_ ? static_cast<float>(hits_.back().fraction) : 1;
  }

  /// The same for a shape that is made of several pieces: only its nearest hit is kept.
  float offer_once(const Hit& hit) {
    const auto known = std::find_if(
        hits_.begin() + static_cast<std::ptrdiff_t>(first_), hits_.end(),
        [&hit](const Hit& other) { return other.body == hit.body && other.shape == hit.shape; });
    if (nearest_only_ || known == hits_.end()) return offer(hit);
    if (hit.fraction < known->fraction) *known = hit;
    return 1;
  }

 private:
  static bool wants_nearest(QueryKind kind) {
    switch (kind) {
      case QueryKind::Ray:
      case QueryKind::ShapeCast:
        return true;
      case QueryKind::RayAll:
      case QueryKind::PointOverlap:
      case QueryKind::BoxOverlap:
        break;
    }
    return false;
  }

  std::vector<Hit>& hits_;
  std::size_t first_;
  bool nearest_only_;
};

}  // namespace physbench
