// A scene's definitions in the tuned engine's terms. The conventions are the same.
#pragma once

#include "physbench/engine.hpp"
#include "physbench/tuned.hpp"

namespace physbench::tuned_adapter {

inline tuned::Vec2 translate(Vec2 vector) { return {vector.x, vector.y}; }
inline Vec2 translate(tuned::Vec2 vector) { return {vector.x, vector.y}; }

tuned::BodyType translate(BodyType type);
tuned::Settings translate(const World& world, const Settings& settings);
/// The tag is the body's id.
tuned::BodyDef translate(const Body& body);
tuned::JointDef translate(const Joint& joint, tuned::BodyId a, tuned::BodyId b);

}  // namespace physbench::tuned_adapter
