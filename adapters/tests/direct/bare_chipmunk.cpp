#include <chipmunk/chipmunk.h>

#include <cmath>

#include "bare_engine.hpp"

namespace physbench::testing {
namespace {

cpVect vect(Vec2 v) { return {v.x, v.y}; }

class BareChipmunk final : public BareEngine {
 public:
  BareChipmunk() { cpSpaceSetCollisionSlop(space_, 0.005); }
  ~BareChipmunk() override {
    cpSpaceFree(space_);
    for (cpConstraint* joint : joints_) cpConstraintFree(joint);
    for (cpShape* shape : shapes_) cpShapeFree(shape);
    for (cpBody* body : bodies_) cpBodyFree(body);
  }

  /// The space's own damping would slow the spin too.
  void set_air(Vec2 gravity, double damping) override {
    cpSpaceSetGravity(space_, vect(gravity));
    damping_ = damping;
  }

  int add_circle(const BareBody& body, double radius) override {
    cpBody* handle = create(body, cpMomentForCircle(body.mass, 0, radius, cpvzero));
    return attach(body, cpCircleShapeNew(handle, radius, cpvzero));
  }

  int add_polygon(const BareBody& body, const std::vector<Vec2>& corners) override {
    std::vector<cpVect> points;
    for (const Vec2 corner : corners) points.push_back(vect(corner));
    const int count = static_cast<int>(points.size());
    cpBody* handle = create(body, cpMomentForPoly(body.mass, count, points.data(), cpvzero, 0));
    return attach(body, cpPolyShapeNew(handle, count, points.data(), cpTransformIdentity, 0));
  }

  void add_rod(int a, int b) override { join(cpPinJointNew(at(a), at(b), cpvzero, cpvzero)); }

  void add_spring(int a, int b, double length, double stiffness) override {
    join(cpDampedSpringNew(at(a), at(b), cpvzero, cpvzero, length, stiffness, 0));
  }

  void add_hinge(int a, int b, Vec2 point) override {
    join(cpPivotJointNew(at(a), at(b), vect(point)));
  }

  void step(double dt) override { cpSpaceStep(space_, dt); }

  Vec2 position(int body) const override {
    return {cpBodyGetPosition(at(body)).x, cpBodyGetPosition(at(body)).y};
  }

 private:
  static void update_velocity(cpBody* body, cpVect gravity, cpFloat /*damping*/, cpFloat dt) {
    const double rate = *static_cast<const double*>(cpBodyGetUserData(body));
    cpBodySetVelocity(body, cpvmult(cpBodyGetVelocity(body), std::exp(-rate * dt)));
    cpBodyUpdateVelocity(body, gravity, 1, dt);
  }

  cpBody* at(int body) const { return bodies_[static_cast<std::size_t>(body)]; }

  cpBody* create(const BareBody& body, double moment) {
    cpBody* handle = body.mass > 0 ? cpBodyNew(body.mass, body.fixed_rotation ? INFINITY : moment)
                                   : cpBodyNewStatic();
    cpBodySetPosition(handle, vect(body.position));
    cpBodySetAngle(handle, body.angle);
    cpBodySetVelocity(handle, vect(body.velocity));
    cpBodySetUserData(handle, &damping_);
    if (damping_ > 0) cpBodySetVelocityUpdateFunc(handle, update_velocity);
    return bodies_.emplace_back(cpSpaceAddBody(space_, handle));
  }

  /// Chipmunk multiplies a pair's values, so each shape gets the root.
  int attach(const BareBody& body, cpShape* shape) {
    cpShapeSetFriction(shape, std::sqrt(body.friction));
    cpShapeSetElasticity(shape, std::sqrt(body.restitution));
    if (body.ghost) cpShapeSetFilter(shape, CP_SHAPE_FILTER_NONE);
    shapes_.push_back(cpSpaceAddShape(space_, shape));
    return static_cast<int>(bodies_.size()) - 1;
  }

  void join(cpConstraint* joint) {
    cpConstraintSetCollideBodies(joint, cpFalse);
    joints_.push_back(cpSpaceAddConstraint(space_, joint));
  }

  cpSpace* space_ = cpSpaceNew();
  double damping_ = 0;
  std::vector<cpBody*> bodies_;
  std::vector<cpShape*> shapes_;
  std::vector<cpConstraint*> joints_;
};

}  // namespace

std::unique_ptr<BareEngine> bare_engine() { return std::make_unique<BareChipmunk>(); }
Peer bare_peer() { return kChipmunk; }

}  // namespace physbench::testing
