// Rope and cloth as knots joined by damped springs: in a line, a rope; in a grid, a cloth. Nothing
// collides. Meters, kilograms and seconds.
#pragma once

#include <cmath>
#include <cstddef>
#include <vector>

namespace physbench::dedicated {

struct SpringMesh {
  struct Knot {
    double x = 0, y = 0;
    double vx = 0, vy = 0;
    double inverse_mass = 1;  ///< 0 pins the knot.
    double drag = 0;          ///< 1/s.
    double fx = 0, fy = 0;    ///< Gathered for the next step, N.
  };
  struct Spring {
    std::size_t a = 0, b = 0;  ///< Indices of knots.
    double length = 1;         ///< At rest.
    double stiffness = 0;      ///< N/m.
    double damping = 0;        ///< N·s/m.
  };

  std::vector<Knot> knots;
  std::vector<Spring> springs;
  double gravity_x = 0, gravity_y = -9.8;

  /// Symplectic Euler. For each spring, let w be the sum over its two knots of inverse mass times
  /// the knot's number of springs. The step is stable while w·(stiffness·dt² + 2·damping·dt) < 4,
  /// so a stiff mesh takes several steps a frame.
  void step(double dt) {
    for (const Spring& spring : springs) {
      Knot& a = knots[spring.a];
      Knot& b = knots[spring.b];
      const double distance = std::sqrt((b.x - a.x) * (b.x - a.x) + (b.y - a.y) * (b.y - a.y));
      if (distance == 0) continue;
      const double nx = (b.x - a.x) / distance;
      const double ny = (b.y - a.y) / distance;
      const double parting = (b.vx - a.vx) * nx + (b.vy - a.vy) * ny;
      const double pull = spring.stiffness * (distance - spring.length) + spring.damping * parting;
      a.fx += pull * nx;
      a.fy += pull * ny;
      b.fx -= pull * nx;
      b.fy -= pull * ny;
    }
    for (Knot& knot : knots) {
      if (knot.inverse_mass > 0) {
        const double kept = 1 / (1 + knot.drag * dt);
        knot.vx = (knot.vx + (gravity_x + knot.inverse_mass * knot.fx) * dt) * kept;
        knot.vy = (knot.vy + (gravity_y + knot.inverse_mass * knot.fy) * dt) * kept;
        knot.x += knot.vx * dt;
        knot.y += knot.vy * dt;
      }
      knot.fx = knot.fy = 0;
    }
  }
};

}  // namespace physbench::dedicated
