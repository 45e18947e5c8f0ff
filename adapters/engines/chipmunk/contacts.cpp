#include "contacts.hpp"

#include "adapters/common/survey.hpp"
#include "scenarios/geometry/geometry.hpp"

namespace physbench::chipmunk {
namespace {

/// Whether `shape` is a one-sided chain that would push along `normal` toward its open side.
bool pushes_backward(const cpShape* shape, cpVect normal) {
  if (shape_of(shape).kind != ShapeKind::Chain || !shape_of(shape).one_sided) return false;
  const cpVect along = cpvsub(cpSegmentShapeGetB(shape), cpSegmentShapeGetA(shape));
  return cpvdot(normal, cpvrotate(cpvrperp(along), cpBodyGetRotation(cpShapeGetBody(shape)))) < 0;
}

Contact between(const cpShape* a, const cpShape* b) {
  return {.a = body_of(a).id, .b = body_of(b).id, .shape_a = index_of(a), .shape_b = index_of(b)};
}

}  // namespace

std::optional<double> Factoring::factor(double value, bool dynamic) const {
  if (rule_ == Mixing::Multiply) return value;
  if (rule_ == Mixing::GeometricMean) return std::sqrt(value);
  if (dynamic && value != common_) return std::nullopt;
  const double dynamic_factor = std::sqrt(common_);
  if (dynamic) return dynamic_factor;
  const double pair = mix(rule_, common_, value);
  if (pair == 0) return 0.0;
  if (dynamic_factor == 0) return std::nullopt;
  return pair / dynamic_factor;
}

Handler::Handler(cpSpace* space, const World& world)
    : gate(cpSpaceGetCollisionSlop(space)),
      space_(space),
      friction_(world.friction_mixing),
      restitution_(world.restitution_mixing),
      record_(world.contacts) {
  if (record_) callbacks().postSolveFunc = post_solve;
  if (const Body* typical = first_dynamic(world)) {
    friction_.expect_dynamic(typical->shapes[0].friction);
    restitution_.expect_dynamic(typical->shapes[0].restitution);
  }
}

cpCollisionHandler& Handler::callbacks() {
  cpCollisionHandler& handler = *cpSpaceAddDefaultCollisionHandler(space_);
  if (handler.userData) return handler;
  // Its own functions look for wildcard handlers, and crash on a contact that is older than it.
  handler.beginFunc =
      handler.preSolveFunc = [](cpArbiter*, cpSpace*, cpDataPointer) -> cpBool { return cpTrue; };
  handler.postSolveFunc = handler.separateFunc = [](cpArbiter*, cpSpace*, cpDataPointer) {};
  handler.userData = this;
  return handler;
}

void Handler::dress(cpShape* piece) {
  const Shape& shape = shape_of(piece);
  const bool dynamic = body_of(piece).type == BodyType::Dynamic;
  const auto friction = friction_.factor(shape.friction, dynamic);
  const auto restitution = restitution_.factor(shape.restitution, dynamic);
  cpShapeSetFriction(piece, friction.value_or(0));
  cpShapeSetElasticity(piece, restitution.value_or(0));
  cpShapeSetSensor(piece, shape.sensor);
  cpShapeSetFilter(piece, filter_of(shape.filter));
  remix_friction_ |= !friction;
  remix_restitution_ |= !restitution;
  screen_pairs_ |= shape.filter.group > 0 || shape.one_sided || shape.one_way ||
                   shape.surface_speed != 0 || (shape.sensor && record_);
  if (remix_friction_ || remix_restitution_ || screen_pairs_) callbacks().preSolveFunc = pre_solve;
}

cpBool Handler::pre_solve(cpArbiter* arbiter, cpSpace* /*space*/, cpDataPointer self) {
  Handler& handler = *static_cast<Handler*>(self);
  CP_ARBITER_GET_SHAPES(arbiter, piece_a, piece_b);
  const Shape& a = shape_of(piece_a);
  const Shape& b = shape_of(piece_b);
  if (handler.remix_friction_) {
    cpArbiterSetFriction(arbiter, mix(handler.friction_.rule(), a.friction, b.friction));
  }
  if (handler.remix_restitution_) {
    cpArbiterSetRestitution(arbiter,
                            mix(handler.restitution_.rule(), a.restitution, b.restitution));
  }
  return !handler.screen_pairs_ || handler.admit(arbiter, piece_a, piece_b);
}

bool Handler::admit(cpArbiter* arbiter, const cpShape* a, const cpShape* b) {
  if (!filters_collide(shape_of(a).filter, shape_of(b).filter)) return false;
  if (shape_of(a).sensor || shape_of(b).sensor) {
    if (record_ && (body_of(a).type == BodyType::Dynamic || body_of(b).type == BodyType::Dynamic)) {
      contacts.emplace_back(between(a, b)).sensor = true;
    }
    return false;
  }
  const cpVect normal = cpArbiterGetNormal(arbiter);
  if (pushes_backward(a, normal) || pushes_backward(b, cpvneg(normal))) {
    return cpArbiterIgnore(arbiter);
  }
  // A shape's own surface velocity points one way in the world, and would not run around it.
  cpArbiterSetSurfaceVelocity(
      arbiter, cpvmult(cpvperp(normal), shape_of(a).surface_speed + shape_of(b).surface_speed));
  return blocks(arbiter, a, b, normal) && blocks(arbiter, b, a, cpvneg(normal));
}

bool Handler::blocks(cpArbiter* arbiter, const cpShape* platform, const cpShape* visitor,
                     cpVect normal) {
  if (!shape_of(platform).one_way) return true;
  const double depth = -std::min(cpArbiterGetDepth(arbiter, 0),
                                 cpArbiterGetDepth(arbiter, cpArbiterGetCount(arbiter) - 1));
  return gate.blocks({body_of(platform).id, index_of(platform), body_of(visitor).id},
                     cpvunrotate(normal, cpBodyGetRotation(cpShapeGetBody(platform))).y, depth);
}

void Handler::post_solve(cpArbiter* arbiter, cpSpace* /*space*/, cpDataPointer self) {
  CP_ARBITER_GET_SHAPES(arbiter, a, b);
  const int last = cpArbiterGetCount(arbiter) - 1;
  if (last < 0) return;
  Contact& record = static_cast<Handler*>(self)->contacts.emplace_back(between(a, b));
  record.point =
      from_engine(cpvlerp(cpArbiterGetPointA(arbiter, 0), cpArbiterGetPointB(arbiter, last), 0.5));
  record.normal = from_engine(cpArbiterGetNormal(arbiter));
  // The total includes friction.
  record.impulse = std::abs(dot(from_engine(cpArbiterTotalImpulse(arbiter)), record.normal));
}

}  // namespace physbench::chipmunk
