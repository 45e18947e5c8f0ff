// An engine driven as its manual shows, sharing no code with the scene loader or the adapters.
#pragma once

#include <memory>
#include <optional>
#include <stdexcept>
#include <vector>

#include "physbench/world.hpp"

namespace physbench::testing {

struct BareBody {
  Vec2 position;
  double mass = 0;  ///< 0 for a static body. The engine works out the inertia.
  Vec2 velocity;
  double angle = 0;
  double friction = 0.6;
  double restitution = 0;
  bool fixed_rotation = false;
  bool ghost = false;  ///< Collides with nothing.
};

/// Bodies are numbered in order of creation.
class BareEngine {
 public:
  virtual ~BareEngine() = default;

  /// `damping` is a rate per second, on the linear velocity of bodies added later.
  virtual void set_air(Vec2 gravity, double damping) = 0;
  virtual int add_circle(const BareBody& body, double radius) = 0;
  virtual int add_polygon(const BareBody& body, const std::vector<Vec2>& corners) = 0;
  /// Between the two bodies' centers.
  virtual void add_rod(int a, int b) = 0;
  virtual void add_spring(int a, int b, double length, double stiffness) = 0;
  virtual void add_hinge(int a, int b, Vec2 point) = 0;
  virtual void step(double dt) = 0;
  virtual Vec2 position(int body) const = 0;

  // Only the findings of Box2D 3 need these. A limit is on b's angle minus a's.
  virtual void add_motor(int /*a*/, int /*b*/, Vec2 /*point*/, JointMotor /*motor*/,
                         std::optional<JointLimit> /*limit*/) {
    throw std::logic_error("no motors");
  }
  virtual void set_bullet(int /*body*/) { throw std::logic_error("no bullets"); }
  virtual void set_balance(int /*body*/, Vec2 /*center_of_mass*/, double /*inertia*/) {
    throw std::logic_error("no balance");
  }

  int add_box(const BareBody& body, double width, double height) {
    const double x = width / 2;
    const double y = height / 2;
    return add_polygon(body, {{-x, -y}, {x, -y}, {x, y}, {-x, y}});
  }
};

/// Bits, so that a finding can name several.
enum Peer { kBox2d2 = 1, kChipmunk = 2, kBox2d3InFloats = 4, kBox2d3InDoubles = 8 };

// The engine that this program is linked with.
std::unique_ptr<BareEngine> bare_engine();
Peer bare_peer();

}  // namespace physbench::testing
