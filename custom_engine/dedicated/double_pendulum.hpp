// Two point masses on rigid rods, from their Lagrangian. Meters, kilograms, seconds and radians.
#pragma once

#include <array>
#include <cmath>

namespace physbench::dedicated {

struct DoublePendulum {
  /// The inner and outer rod's angles from straight down, then their rates.
  using State = std::array<double, 4>;

  double inner_mass = 1;
  double outer_mass = 1;
  double inner_length = 1;
  double outer_length = 1;
  double gravity = 9.8;
  State state{};

  /// With Δ = θ₁ − θ₂ and μ = m₂ / (m₁ + m₂), the Euler-Lagrange equations are
  ///   l₁·θ₁″ + μ·cos Δ·l₂·θ₂″ = −g·sin θ₁ − μ·l₂·θ₂′²·sin Δ
  ///   cos Δ·l₁·θ₁″ + l₂·θ₂″   = −g·sin θ₂ + l₁·θ₁′²·sin Δ
  State rates(const State& s) const {
    const double mu = outer_mass / (inner_mass + outer_mass);
    const double cosine = std::cos(s[0] - s[1]);
    const double sine = std::sin(s[0] - s[1]);
    const double inner = -gravity * std::sin(s[0]) - mu * outer_length * s[3] * s[3] * sine;
    const double outer = -gravity * std::sin(s[1]) + inner_length * s[2] * s[2] * sine;
    const double determinant = 1 - mu * cosine * cosine;
    return {s[2], s[3], (inner - mu * cosine * outer) / (inner_length * determinant),
            (outer - cosine * inner) / (outer_length * determinant)};
  }

  /// One classical Runge-Kutta step. Euler's methods drift here, as the mass depends on the angles.
  void step(double dt) {
    const auto moved = [](State from, const State& rate, double time) {
      for (std::size_t i = 0; i < from.size(); ++i) from[i] += time * rate[i];
      return from;
    };
    const State k1 = rates(state);
    const State k2 = rates(moved(state, k1, dt / 2));
    const State k3 = rates(moved(state, k2, dt / 2));
    const State k4 = rates(moved(state, k3, dt));
    state = moved(moved(moved(moved(state, k1, dt / 6), k2, dt / 3), k3, dt / 3), k4, dt / 6);
  }
};

}  // namespace physbench::dedicated
