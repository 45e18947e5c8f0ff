// Swaps left and right, about x = 0. Only signs change, so mirroring twice gives the same bits.
#pragma once

#include "physbench/world.hpp"

namespace physbench {

/// A point or a velocity, in the world's frame or a body's.
inline void mirror(Vec2& vector) { vector.x = -vector.x; }

void mirror(Shape& shape);
void mirror(Body& body);
/// A gear's ratio is left alone: it changes sign only between a hinge and a slider.
void mirror(Joint& joint);
/// Likewise the speed of SetMotor, which changes sign only on a joint that turns.
void mirror(Command& command);
void mirror(Query& query);
void mirror(BodyState& state);
void mirror(Contact& contact);
void mirror(Hit& hit);
void mirror(World& world);

template <class T>
void mirror(std::vector<T>& all) {
  for (T& one : all) mirror(one);
}

/// Whether the joint's motor gives an angular speed, whose sign a mirror changes.
bool motor_turns(JointKind kind);

}  // namespace physbench
