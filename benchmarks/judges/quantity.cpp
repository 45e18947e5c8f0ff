#include "quantity.hpp"

#include "scenarios/geometry/vec2.hpp"

namespace physbench {

const std::vector<QuantityInfo>& quantities() {
  static const std::vector<QuantityInfo> kAll = {
      {Quantity::X, "x", "x", "m", 0.005},
      {Quantity::Y, "y", "y", "m", 0.005},
      {Quantity::Angle, "angle", "angle", "rad", 0.01},
      {Quantity::Vx, "vx", "vx", "m/s", 0.02},
      {Quantity::Vy, "vy", "vy", "m/s", 0.02},
      {Quantity::AngularVelocity, "angular_velocity", "spin", "rad/s", 0.02},
      {Quantity::Speed, "speed", "speed", "m/s", 0.02},
  };
  return kAll;
}

const QuantityInfo& info_of(Quantity quantity) {
  return quantities()[static_cast<std::size_t>(quantity)];
}

double value_of(Quantity quantity, const BodyState& state) {
  switch (quantity) {
    case Quantity::X:
      return state.position.x;
    case Quantity::Y:
      return state.position.y;
    case Quantity::Angle:
      return state.angle;
    case Quantity::Vx:
      return state.velocity.x;
    case Quantity::Vy:
      return state.velocity.y;
    case Quantity::AngularVelocity:
      return state.angular_velocity;
    case Quantity::Speed:
      break;
  }
  return length(state.velocity);
}

double file_scale(Quantity quantity, const Units& units) {
  if (quantity == Quantity::Angle || quantity == Quantity::AngularVelocity) return units.angle(1);
  return quantity == Quantity::Y || quantity == Quantity::Vy ? units.vector({0, 1}).y
                                                             : units.meters;
}

}  // namespace physbench
