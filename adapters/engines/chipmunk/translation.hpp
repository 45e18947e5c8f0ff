// From physbench's shapes and joints to Chipmunk's. The caller adds them to a space and frees them.
#pragma once

#include <chipmunk/chipmunk.h>

#include <optional>
#include <vector>

#include "physbench/world.hpp"

namespace physbench::chipmunk {

inline cpVect to_engine(Vec2 v) { return cpv(v.x, v.y); }
inline Vec2 from_engine(cpVect v) { return {v.x, v.y}; }

/// Geometry alone: one shape, or one for each edge of a chain.
std::vector<cpShape*> new_shapes(cpBody* body, const Shape& shape);

/// Leaves out any constraint that neither body can answer, on which Chipmunk would abort.
std::vector<cpConstraint*> new_constraints(const Joint& joint, cpBody* a, cpBody* b);

/// Chipmunk multiplies two shapes' friction, and their restitution. This finds the factor to give
/// each shape so that the products follow another rule, which spares a callback for every contact.
class Factoring {
 public:
  explicit Factoring(Mixing rule) : rule_(rule) {}

  Mixing rule() const { return rule_; }
  /// Any rule factors while all dynamic shapes share one value. This names it.
  void expect_dynamic(double value) { common_ = value; }
  /// None if no factor is right against every shape that this one can meet.
  std::optional<double> factor(double value, bool dynamic) const;

 private:
  Mixing rule_;
  double common_ = 0;
};

}  // namespace physbench::chipmunk
