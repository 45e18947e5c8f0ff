// The smallest useful physics engine: circles that fall, bounce off each other and stay in a box.
// It has no broad phase, friction, rotation, sleep or continuous collision. Copy it into a game.
//
// Any consistent units will do, and y may point either way. `Real` is float, double, or a type of
// your own with arithmetic, comparisons, construction from a number and a `sqrt` beside it.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <optional>
#include <vector>

namespace physbench::minimal {

template <class Real>
struct Vector {
  Real x{};
  Real y{};

  friend Vector operator+(Vector a, Vector b) { return {a.x + b.x, a.y + b.y}; }
  friend Vector operator-(Vector a, Vector b) { return {a.x - b.x, a.y - b.y}; }
  friend Vector operator*(Vector a, Real s) { return {a.x * s, a.y * s}; }
  friend Vector operator/(Vector a, Real s) { return {a.x / s, a.y / s}; }
  friend Vector& operator+=(Vector& a, Vector b) { return a = a + b; }
  friend Vector& operator-=(Vector& a, Vector b) { return a = a - b; }
  friend Real dot(Vector a, Vector b) { return a.x * b.x + a.y * b.y; }
  friend bool operator==(const Vector&, const Vector&) = default;
};

template <class Real>
struct Body {
  std::uint32_t id = 0;
  Vector<Real> position;
  Vector<Real> velocity;
  Vector<Real> acceleration;  ///< Gathers gravity and forces until the next integration.
  Real mass = Real(1);
  Real radius = Real(20);
  Real restitution = Real(0.7);
  Real air_drag{};  ///< The share of its velocity that it loses in each step, from 0 to 1.
  /// Nothing here moves a static body. Give one that you move yourself its velocity, too.
  bool is_static = false;
};

template <class Real>
struct Collision {
  Vector<Real> normal;  ///< Unit, from the first body to the second.
  Real depth{};
};

template <class Real>
struct Bounds {
  Vector<Real> min;
  Vector<Real> max;
};

enum class Integrator {
  SymplecticEuler,  ///< Moves with the new velocity. The energy of a spring or orbit stays bounded.
  ExplicitEuler,    ///< Moves with the old velocity, and gains energy.
};

template <class Real>
struct Options {
  Integrator integrator = Integrator::SymplecticEuler;
  std::optional<Real> max_dt;     ///< A longer step is cut to this, and the game slows down.
  std::optional<Real> max_speed;  ///< A faster body is slowed to this.
};

template <class Real>
struct World {
  std::vector<Body<Real>> bodies;
  Vector<Real> gravity;
  std::optional<Bounds<Real>> bounds;
  Options<Real> options;
  std::uint32_t next_id = 0;
};

/// The reference holds until the next body is created.
template <class Real>
Body<Real>& create_body(World<Real>& world, Vector<Real> position) {
  Body<Real>& body = world.bodies.emplace_back();
  body.id = world.next_id++;
  body.position = position;
  return body;
}

template <class Real>
void apply_gravity(Body<Real>& body, Vector<Real> gravity) {
  if (!body.is_static) body.acceleration += gravity;
}

/// Acts for the next step only.
template <class Real>
void apply_force(Body<Real>& body, Vector<Real> force) {
  if (!body.is_static) body.acceleration += force / body.mass;
}

/// v = (v + a·dt)(1 − drag), then x = x + v·dt.
template <class Real>
void integrate(Body<Real>& body, Real dt, const Options<Real>& options = {}) {
  using std::sqrt;
  if (body.is_static) return;
  const Vector<Real> old_velocity = body.velocity;
  body.velocity = (body.velocity + body.acceleration * dt) * (Real(1) - body.air_drag);
  if (options.max_speed) {
    const Real speed = sqrt(dot(body.velocity, body.velocity));
    if (speed > *options.max_speed) body.velocity = body.velocity * (*options.max_speed / speed);
  }
  const bool symplectic = options.integrator == Integrator::SymplecticEuler;
  body.position += (symplectic ? body.velocity : old_velocity) * dt;
  body.acceleration = {};
}

/// None if the circles are apart, or if their centers coincide and so give no direction.
template <class Real>
inline std::optional<Collision<Real>> detect_collision(const Body<Real>& a, const Body<Real>& b) {
  using std::sqrt;
  const Vector<Real> between = b.position - a.position;
  const Real reach = a.radius + b.radius;
  const Real distance_squared = dot(between, between);
  if (distance_squared >= reach * reach || distance_squared == Real(0)) return std::nullopt;
  const Real distance = sqrt(distance_squared);
  return Collision<Real>{between / distance, reach - distance};
}

/// Pushes the bodies apart, the lighter one farther, and bounces them unless they are already
/// separating. Returns the impulse.
template <class Real>
Real resolve_collision(Body<Real>& a, Body<Real>& b, const Collision<Real>& collision,
                       Real restitution) {
  if (a.is_static && b.is_static) return Real(0);
  // Each body takes the other's share of the total mass; a static body's mass is infinite.
  const Real share_a = a.is_static ? Real(0) : b.is_static ? Real(1) : b.mass / (a.mass + b.mass);
  const Real share_b = Real(1) - share_a;
  a.position -= collision.normal * (collision.depth * share_a);
  b.position += collision.normal * (collision.depth * share_b);

  const Real approach_speed = dot(a.velocity - b.velocity, collision.normal);
  if (approach_speed <= Real(0)) return Real(0);
  const Real change = (Real(1) + restitution) * approach_speed;
  a.velocity -= collision.normal * (change * share_a);
  b.velocity += collision.normal * (change * share_b);
  return change * (a.is_static ? b.mass : a.mass * share_a);
}

/// The same, with the smaller of the two restitutions.
template <class Real>
Real resolve_collision(Body<Real>& a, Body<Real>& b, const Collision<Real>& collision) {
  return resolve_collision(a, b, collision, std::min(a.restitution, b.restitution));
}

/// Puts a body that pokes out back inside, and bounces it with its own restitution.
template <class Real>
void keep_in_bounds(Body<Real>& body, const Bounds<Real>& bounds) {
  if (body.is_static) return;
  const auto keep = [&body](Real& position, Real& velocity, Real low, Real high) {
    if (position < low + body.radius) {
      position = low + body.radius;
      if (velocity < Real(0)) velocity = -velocity * body.restitution;
    } else if (position > high - body.radius) {
      position = high - body.radius;
      if (velocity > Real(0)) velocity = -velocity * body.restitution;
    }
  };
  keep(body.position.x, body.velocity.x, bounds.min.x, bounds.max.x);
  keep(body.position.y, body.velocity.y, bounds.min.y, bounds.max.y);
}

/// The time that a step of `dt` really covers.
template <class Real>
Real clamp_dt(Real dt, const Options<Real>& options) {
  return options.max_dt ? std::min(dt, *options.max_dt) : dt;
}

/// One step in which the game decides what happens: `collide(a, b, collision)` is called for each
/// touching pair, and `confine(body, bounds)` for each body if there are bounds.
template <class Real, class Collide, class Confine>
void step(World<Real>& world, Real dt, Collide collide, Confine confine) {
  dt = clamp_dt(dt, world.options);
  for (Body<Real>& body : world.bodies) {
    apply_gravity(body, world.gravity);
    integrate(body, dt, world.options);
  }
  // Every pair once: the cost grows as the square of the number of bodies.
  const auto end = world.bodies.end();
  for (auto a = world.bodies.begin(); a != end; ++a) {
    for (auto b = a + 1; b != end; ++b) {
      if (a->is_static && b->is_static) continue;
      if (const auto collision = detect_collision(*a, *b)) collide(*a, *b, *collision);
    }
  }
  if (!world.bounds) return;
  for (Body<Real>& body : world.bodies) confine(body, *world.bounds);
}

/// Gravity, integration, collisions, bounds.
template <class Real>
void step(World<Real>& world, Real dt) {
  step(
      world, dt, [](auto& a, auto& b, const auto& touch) { resolve_collision(a, b, touch); },
      [](auto& body, const auto& bounds) { keep_in_bounds(body, bounds); });
}

}  // namespace physbench::minimal
