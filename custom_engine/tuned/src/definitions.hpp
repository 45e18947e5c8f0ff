// Checks what users define, and turns it into the engine's own form.
#pragma once

#include "state.hpp"

namespace physbench::tuned::detail {

/// Throws std::invalid_argument with the message unless the condition holds.
void require(bool condition, const char* message);

/// No more than 10¹² in size, which also rules out NaN. Squares of such numbers fit in a float.
bool usable(double value);
bool usable(Vec2 value);

void check(const Settings& settings);
void check(const BodyDef& def);
void check(const JointDef& def);
void check(const Motor& motor);

/// As given, or else from the shapes. A body whose shapes weigh nothing gets 1 kg.
Mass mass_of(const BodyDef& def);

/// Adds a checked body's shapes. center_on() must follow.
void add_shapes(State& state, Index body, const BodyDef& def);

/// Makes a point in the body's frame the one that it turns about, and measures it from there.
void center_on(State& state, Index body, Vec center);

}  // namespace physbench::tuned::detail
