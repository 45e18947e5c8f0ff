#pragma once

#include <gmock/gmock.h>

#include <functional>
#include <string>

#include "scenarios/format/loader.hpp"
#include "scenarios/testing/support.hpp"

namespace physbench {

using ::testing::AllOf;
using ::testing::Contains;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::Not;
using ::testing::StartsWith;

inline std::string fixture(const std::string& name) {
  return testing::source_dir() / "scenarios/tests/fixtures" / name;
}

/// The message of the InputError that the action throws.
inline std::string refusal(const std::function<void()>& action) {
  try {
    action();
  } catch (const InputError& error) {
    return error.what();
  }
  return "(accepted)";
}

inline std::string refusal_of(const std::string& toml) {
  return refusal([&] { parse_scene(toml); });
}

inline const Body& body_named(const Scene& scene, const std::string& name) {
  for (const Body& body : scene.world.bodies) {
    if (scene.labels[body.id].name == name) return body;
  }
  throw std::out_of_range("no body " + name);
}

inline ::testing::Matcher<Vec2> is_at(double x, double y, double tolerance = 1e-9) {
  return AllOf(::testing::Field("x", &Vec2::x, ::testing::DoubleNear(x, tolerance)),
               ::testing::Field("y", &Vec2::y, ::testing::DoubleNear(y, tolerance)));
}

inline void PrintTo(const Vec2& v, std::ostream* out) { *out << "(" << v.x << ", " << v.y << ")"; }

}  // namespace physbench
