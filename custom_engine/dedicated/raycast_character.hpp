// A platformer's character: an upright box that casts rays ahead of itself and moves only as far as
// they allow, so no speed carries it through a wall. y points up.
#pragma once

#include <algorithm>
#include <cmath>
#include <numbers>
#include <optional>
#include <span>

namespace physbench::dedicated {

class RaycastCharacter {
 public:
  struct Vector {
    double x = 0;
    double y = 0;
  };
  /// Solid to a ray that comes from the right of its direction, as the edges of a counterclockwise
  /// polygon are from outside.
  struct Edge {
    Vector from;
    Vector to;
  };

  Vector position;   ///< Of the box's center.
  Vector half_size;  ///< Each part is larger than `skin`.
  /// On the ground, x is the speed along the slope and y is 0. Set x to walk and y to jump.
  Vector velocity;
  double skin = 0.02;  ///< Rays start this far inside the box, so they see what it touches.
  int rays = 4;        ///< From each leading side, at least 2. A thinner spike slips between them.
  double bounce = 0;   ///< The share of its speed that it keeps, reversed, when it hits something.
  double max_slope = std::numbers::pi / 4;  ///< Radians. From here on a slope is a wall.

  bool grounded() const { return ground_.has_value(); }

  /// `gravity` is the downward acceleration.
  void step(std::span<const Edge> edges, double gravity, double dt) {
    if (velocity.y > 0) ground_.reset();
    if (grounded()) {
      velocity.y = 0;
      walk(edges, velocity.x * dt);
    } else {
      velocity.y -= gravity * dt;
      fly(edges, gravity, dt);
    }
  }

 private:
  static constexpr double kTiny = 1e-9;
  static constexpr int kMostTurns = 8;  ///< Changes of slope in one step.

  struct Hit {
    double distance = 0;
    Vector normal;
  };

  static double dot(Vector a, Vector b) { return a.x * b.x + a.y * b.y; }
  static double cross(Vector a, Vector b) { return a.x * b.y - a.y * b.x; }
  static Vector minus(Vector a, Vector b) { return {a.x - b.x, a.y - b.y}; }
  /// Along a surface that faces up, to the right for a positive `side`.
  static Vector tangent(Vector normal, double side) {
    return side > 0 ? Vector{normal.y, -normal.x} : Vector{-normal.y, normal.x};
  }

  bool walkable(Vector normal) const { return normal.y > std::cos(max_slope) + kTiny; }

  /// Follows the ground for the same distance whatever its slope, then keeps to it.
  void walk(std::span<const Edge> edges, double travel) {
    double left = std::abs(travel);
    for (int turn = 0; turn < kMostTurns && left > 0; ++turn) {
      const std::optional<Hit> hit = advance(edges, tangent(*ground_, travel), left);
      if (!hit) break;
      if (!walkable(hit->normal)) {
        velocity.x *= -bounce;
        break;
      }
      ground_ = hit->normal;
      left -= hit->distance;
    }
    // Over a ridge, the steepest way up can turn into the steepest way down.
    const double reach = 2 * std::sin(max_slope) / std::cos(max_slope) * std::abs(travel) + skin;
    const std::optional<Hit> below = cast(edges, {0, -1}, reach);
    ground_.reset();
    if (below && walkable(below->normal)) {
      position.y -= below->distance;
      ground_ = below->normal;
    }
  }

  /// Sideways first and then vertically, so that pushing against a steep slope never climbs it.
  void fly(std::span<const Edge> edges, double gravity, double dt) {
    const double side = std::copysign(1.0, velocity.x);
    std::optional<Hit> hit = advance(edges, {side, 0}, std::abs(velocity.x) * dt);
    if (hit && !walkable(hit->normal)) velocity.x *= -bounce;

    const double drop = -velocity.y * dt;
    hit = advance(edges, {0, drop > 0 ? -1.0 : 1.0}, std::abs(drop));
    if (hit && drop > 0 && !walkable(hit->normal)) {
      const Vector downhill = tangent(hit->normal, hit->normal.x);
      hit = advance(edges, downhill, (drop - hit->distance) / -downhill.y);
    }
    if (!hit) return;
    velocity.y *= -bounce;
    // A bounce that gravity would undo at once is a landing.
    if (walkable(hit->normal) && velocity.y <= 2 * gravity * dt) {
      velocity.y = 0;
      ground_ = hit->normal;
    }
  }

  /// Moves by `distance` along a unit vector, or up to the first hit.
  std::optional<Hit> advance(std::span<const Edge> edges, Vector direction, double distance) {
    if (distance <= 0) return std::nullopt;
    const std::optional<Hit> hit = cast(edges, direction, distance);
    const double allowed = hit ? hit->distance : distance;
    position = {position.x + direction.x * allowed, position.y + direction.y * allowed};
    return hit;
  }

  /// The nearest hit of the rays from the sides that face `direction`.
  std::optional<Hit> cast(std::span<const Edge> edges, Vector direction, double distance) const {
    const Vector inner{half_size.x - skin, half_size.y - skin};
    std::optional<Hit> nearest;
    const auto shoot = [&](double x, double y) {
      for (const Edge& edge : edges) {
        const std::optional<Hit> hit = meet({position.x + x, position.y + y}, direction, edge);
        if (hit && hit->distance <= (nearest ? nearest->distance : distance)) nearest = hit;
      }
    };
    for (int ray = 0; ray < rays; ++ray) {
      const double spread = 2.0 * ray / (rays - 1) - 1;
      if (direction.x != 0) shoot(std::copysign(inner.x, direction.x), inner.y * spread);
      if (direction.y != 0) shoot(inner.x * spread, std::copysign(inner.y, direction.y));
    }
    return nearest;
  }

  /// How far a ray's origin can go before the skin around it touches the edge.
  std::optional<Hit> meet(Vector origin, Vector direction, const Edge& edge) const {
    const Vector along = minus(edge.to, edge.from);
    const double turn = cross(direction, along);  // The edge's length × normal · direction.
    if (turn >= 0) return std::nullopt;
    const Vector offset = minus(edge.from, origin);
    const double distance = cross(offset, along) / turn;
    const double place = cross(offset, direction) / turn;
    if (distance < 0 || place < -kTiny || place > 1 + kTiny) return std::nullopt;
    const double size = std::sqrt(dot(along, along));
    const Vector normal{along.y / size, -along.x / size};
    const double closing = -turn / size;
    if (closing < kTiny) return std::nullopt;
    const double margin = skin * (std::abs(normal.x) + std::abs(normal.y));
    return Hit{std::max(distance - margin / closing, 0.0), normal};
  }

  std::optional<Vector> ground_;  ///< The normal of what it stands on.
};

}  // namespace physbench::dedicated
