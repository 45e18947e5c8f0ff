// From physbench's shapes and joints to Chipmunk's. The caller adds them to a space and frees them.
#pragma once

#include <chipmunk/chipmunk.h>

#include <cmath>
#include <vector>

#include "adapters/common/links.hpp"
#include "physbench/engine.hpp"

namespace physbench::chipmunk {

/// The share of an overlap, or of a joint's error, that Chipmunk ships to undo in 1/60 s.
constexpr double kShippedRecovery = 0.1;
/// Chipmunk takes the share that is left after a second.
inline double bias_of(double recovery) { return std::pow(1 - recovery, 60); }

inline cpVect to_engine(Vec2 v) { return cpv(v.x, v.y); }
inline Vec2 from_engine(cpVect v) { return {v.x, v.y}; }

// The user data of a cpBody is our Body, and that of a cpShape is one of that body's shapes.
inline const Shape& shape_of(const cpShape* shape) {
  return *static_cast<const Shape*>(cpShapeGetUserData(shape));
}
inline const Body& body_of(const cpBody* body) {
  return *static_cast<const Body*>(cpBodyGetUserData(body));
}
inline const Body& body_of(const cpShape* shape) { return body_of(cpShapeGetBody(shape)); }
inline ShapeIndex index_of(const cpShape* shape) {
  return static_cast<ShapeIndex>(&shape_of(shape) - body_of(shape).shapes.data());
}

/// Geometry alone: one shape, or one for each edge of a chain. `bevel` rounds sharp corners, m.
std::vector<cpShape*> new_shapes(cpBody* body, const Shape& shape, double bevel);
/// Chipmunk has no groups that always collide, so a callback must judge those.
cpShapeFilter filter_of(const Filter& filter);

struct JointParts {
  std::vector<cpConstraint*> all;
  cpConstraint* motor = nullptr;  ///< One of them.
};

/// Leaves out any constraint that neither body can answer, on which Chipmunk would abort. For a
/// target joint, `a` is a static body at the origin.
JointParts new_constraints(const Joint& joint, cpBody* a, cpBody* b, double recovery);
void set_motor(const JointParts& parts, const JointMotor& motor);
/// On `b` in the last step, N·s.
Vec2 linear_impulse(const JointParts& parts, const cpBody* b);
/// Adds what new_constraints changes in this world's joints, or declines them.
void declare_joints(const World& world, Differences& differences);

void answer_query(cpSpace* space, const Query& query, std::vector<Hit>& hits);

}  // namespace physbench::chipmunk
