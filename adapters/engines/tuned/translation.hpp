// A scene's definitions in the tuned engine's terms. The conventions are the same.
#pragma once

#include "physbench/engine.hpp"
#include "physbench/tuned.hpp"

namespace physbench::tuned_adapter {

inline tuned::Vec2 translate(Vec2 vector) { return {vector.x, vector.y}; }
inline Vec2 translate(tuned::Vec2 vector) { return {vector.x, vector.y}; }

inline tuned::Filter translate(Filter filter) {
  return {filter.category, filter.mask, filter.group};
}

tuned::BodyType translate(BodyType type);
tuned::Settings translate(const World& world, const Settings& settings);
/// The tag is the body's id.
tuned::BodyDef translate(const Body& body);
/// The tag is its index in its body.
tuned::ShapeDef translate(const Shape& shape, ShapeIndex index);
/// Leaves the handles of its bodies and joints to the caller.
tuned::JointDef translate(const Joint& joint);
/// What a game sets to behave as this world does, beyond the engine's settings.
std::vector<std::string> setup_of(const World& world);

}  // namespace physbench::tuned_adapter
