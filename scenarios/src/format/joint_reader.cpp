#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <numbers>

#include "format/generator.hpp"
#include "format/keys.hpp"
#include "format/quantities.hpp"
#include "format/readers.hpp"
#include "formula/portable_math.hpp"
#include "scenarios/text.hpp"
#include "scenarios/vec2.hpp"
#include "support/limits.hpp"

namespace physbench {
namespace {

// In the order of JointKind.
const std::array<keys::List, 5> kOwnKeys = {{
    {"reference_angle", "limit", "motor"},
    {"length", "limit"},
    {"length", "limit", "stiffness", "damping", "frequency", "damping_ratio"},
    {"reference_angle", "limit", "motor", "axis", "local_axis"},
    {"reference_angle"},
}};

Vec2 in_world(const Body& body, Vec2 local) {
  return body.position + portable::rotated(local, body.angle);
}

Vec2 in_body(const Body& body, Vec2 point) {
  return portable::rotated(point - body.position, -body.angle);
}

class JointReader {
 public:
  JointReader(const Table& table, const Scene& scene, const BodyNames& names)
      : table_(table),
        units_(scene.units),
        a_(scene.world.bodies[names.at(table, "a")]),
        b_(scene.world.bodies[names.at(table, "b")]) {}

  Joint read() {
    const std::size_t kind = table_.choice("kind", keys::kJointKinds);
    for (const std::string& key : table_.keys()) {
      if (std::count(keys::kAnyJoint.begin(), keys::kAnyJoint.end(), key) == 0 &&
          std::count(kOwnKeys[kind].begin(), kOwnKeys[kind].end(), key) == 0) {
        table_.fail(key, fmt::format("does not apply to a {} joint", keys::kJointKinds[kind]));
      }
    }
    if (a_.id == b_.id) {
      table_.fail("b", fmt::format("joins '{}' to itself", printable(table_.text("b"))));
    }
    if (a_.type != BodyType::Dynamic && b_.type != BodyType::Dynamic) {
      table_.fail("b", "one of a joint's two bodies must be dynamic");
    }
    joint_ = {.kind = static_cast<JointKind>(kind), .a = a_.id, .b = b_.id};
    joint_.collide = table_.boolean("collide", false);
    read_anchors();
    if (table_.has("limit")) read_limit();
    if (table_.has("motor")) read_motor(table_.table("motor"));
    if (spans()) {
      read_length();
    } else {
      joint_.reference_angle = read_angle(table_, "reference_angle", units_, b_.angle - a_.angle);
    }
    if (joint_.kind == JointKind::Spring) read_spring();
    if (joint_.kind == JointKind::Prismatic) read_axis();
    return joint_;
  }

 private:
  bool spans() const {
    return joint_.kind == JointKind::Distance || joint_.kind == JointKind::Spring;
  }
  bool turns() const { return joint_.kind == JointKind::Revolute; }

  std::optional<Vec2> read_anchor(const Body& body, const std::string& key) const {
    const std::string local = "local_" + key;
    forbid_both(table_, key, local);
    forbid_both(table_, "anchor", key);
    forbid_both(table_, "anchor", local);
    if (table_.has(local)) return read_vector(table_, local, units_);
    if (table_.has(key)) return in_body(body, read_vector(table_, key, units_));
    if (table_.has("anchor")) return in_body(body, read_vector(table_, "anchor", units_));
    return std::nullopt;
  }

  void read_anchors() {
    const std::optional<Vec2> on_a = read_anchor(a_, "anchor_a");
    const std::optional<Vec2> on_b = read_anchor(b_, "anchor_b");
    joint_.anchor_a = on_a.value_or(Vec2{});
    joint_.anchor_b = on_b.value_or(Vec2{});
    if (spans()) return;
    if (!on_a) joint_.anchor_a = in_body(a_, in_world(b_, joint_.anchor_b));
    if (on_a && !on_b) joint_.anchor_b = in_body(b_, in_world(a_, *on_a));
  }

  double coordinate(const Table& table, std::string_view key, double value) const {
    return bounded(table, key, turns() ? units_.angle(value) : units_.length(value));
  }

  void read_limit() {
    const Vec2 given = table_.vec2("limit");
    if (given.x > given.y) table_.fail("limit", "the lower limit is above the upper");
    const double first = coordinate(table_, "limit", given.x);
    const double second = coordinate(table_, "limit", given.y);
    joint_.limit = {std::min(first, second), std::max(first, second)};
    if (spans() && (first < 0 || second < limits::kShortestEdge)) {
      table_.fail("limit", "a length cannot be negative, and the upper limit must be 5 mm or more");
    }
  }

  void read_motor(const Table& motor) {
    motor.allow_only({"speed", "max_force"});
    if (!motor.has("max_force")) motor.fail("max_force", "this key is missing");
    const double force = units_.length(motor.non_negative("max_force", 0));
    joint_.motor = {coordinate(motor, "speed", motor.number("speed", 0)),
                    within(motor, "max_force", turns() ? units_.length(force) : force, 0, 1e18)};
  }

  void read_length() {
    joint_.length = table_.has("length")
                        ? bounded(table_, "length", units_.length(table_.non_negative("length", 0)))
                        : length(in_world(b_, joint_.anchor_b) - in_world(a_, joint_.anchor_a));
    const bool rod = joint_.kind == JointKind::Distance && !joint_.limit;
    if (rod && joint_.length < limits::kShortestEdge) {
      table_.fail("length", "a distance joint must be 5 mm or longer; use a revolute joint");
    }
  }

  void read_spring() {
    forbid_both(table_, "stiffness", "frequency");
    forbid_both(table_, "damping", "damping_ratio");
    const auto inverse_mass = [](const Body& body) {
      return body.type == BodyType::Dynamic ? 1 / body.mass : 0;
    };
    const double mass = 1 / (inverse_mass(a_) + inverse_mass(b_));
    const bool by_frequency = table_.has("frequency");
    const char* key = by_frequency ? "frequency" : "stiffness";
    if (!table_.has(key)) table_.fail(key, "a spring needs stiffness or frequency");
    const double omega = 2 * std::numbers::pi * table_.positive(key);
    joint_.stiffness = within(
        table_, key, by_frequency ? mass * omega * omega : table_.positive(key), 1e-12, 1e18);
    const double critical = 2 * std::sqrt(joint_.stiffness * mass);
    const double damping = table_.non_negative("damping_ratio", 0) * critical;
    joint_.damping = within(table_, "damping", table_.non_negative("damping", damping), 0, 1e18);
  }

  void read_axis() {
    forbid_both(table_, "axis", "local_axis");
    const char* key = table_.has("local_axis") ? "local_axis" : "axis";
    Vec2 axis = read_vector(table_, key, {.y_down = units_.y_down}, {1, 0});
    if (length(axis) < 1e-9) table_.fail(key, "an axis cannot be [0, 0]");
    if (!table_.has("local_axis")) axis = portable::rotated(axis, -a_.angle);
    joint_.axis = axis / length(axis);
  }

  const Table& table_;
  const Units& units_;
  const Body& a_;
  const Body& b_;
  Joint joint_;
};

}  // namespace

void read_joints(const Table& root, Scene& scene) {
  if (!root.has("joint")) return;
  const Generators joints(root, "joint", limits::kJoints, keys::kJoint);
  const BodyNames names(scene);
  joints.each([&](const Table& table, int, int) {
    scene.world.joints.push_back(JointReader(table, scene, names).read());
  });
}

}  // namespace physbench
