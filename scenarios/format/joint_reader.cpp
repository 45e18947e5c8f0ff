#include <fmt/core.h>

#include <algorithm>
#include <numbers>
#include <tuple>

#include "generator.hpp"
#include "keys.hpp"
#include "loader.hpp"
#include "quantities.hpp"
#include "readers.hpp"
#include "scenarios/formula/portable_math.hpp"
#include "scenarios/geometry/vec2.hpp"
#include "scenarios/model/kinds.hpp"
#include "scenarios/support/limits.hpp"
#include "scenarios/support/text.hpp"

namespace physbench {
namespace {

keys::List keys_of(JointKind kind) {
  using keys::joined, keys::kSpring, keys::kTwoBodies;
  const keys::List any = {"kind", "name", "break_force"};
  switch (kind) {
    case JointKind::Revolute:
      return joined({any, kTwoBodies, kSpring, {"reference_angle", "limit", "motor"}});
    case JointKind::Distance:
      return joined({any, kTwoBodies, {"length", "limit"}});
    case JointKind::Spring:
      return joined({any, kTwoBodies, kSpring, {"length", "limit"}});
    case JointKind::Prismatic:
      return joined({any, kTwoBodies, {"reference_angle", "limit", "motor", "axis", "local_axis"}});
    case JointKind::Weld:
      return joined({any, kTwoBodies, kSpring, {"reference_angle"}});
    case JointKind::Wheel:
      return joined({any, kTwoBodies, kSpring, {"limit", "motor", "axis", "local_axis"}});
    case JointKind::Gear:
      return {"kind", "name", "joint_a", "joint_b", "ratio", "collide"};
    case JointKind::Pulley:
      return joined({any, kTwoBodies, {"ground_a", "ground_b", "ratio", "length"}});
    case JointKind::Target:
      return joined({any, keys::kAnchors, kSpring, {"b", "target", "max_force"}});
  }
  return {};
}

// Also refuses the keys of other kinds.
JointKind read_joint_kind(const Table& table) {
  static const auto kKinds = [] {
    std::pair<keys::List, std::vector<keys::List>> all;
    for (const JointKind kind : all_values<JointKind>()) {
      all.first.emplace_back(name_of(kind));
      all.second.push_back(keys_of(kind));
    }
    return all;
  }();
  const std::size_t kind = table.choice("kind", kKinds.first);
  for (const std::string& key : table.keys()) {
    if (std::ranges::count(kKinds.second[kind], key) == 0) {
      table.fail(key, fmt::format("does not apply to a {} joint", kKinds.first[kind]));
    }
  }
  return static_cast<JointKind>(kind);
}

// What a joint's angle or travel, as written, is multiplied by to give SI units.
double coordinate_scale(const Units& units, JointKind kind) {
  return kind == JointKind::Revolute ? units.angle(1) : units.meters;
}

Vec2 in_world(const Body& body, Vec2 local) {
  return body.position + portable::rotated(local, body.angle);
}

Vec2 in_body(const Body& body, Vec2 point) {
  return portable::rotated(point - body.position, -body.angle);
}

Joint read_gear(const Table& table, const Units& units, JointFinder& finder) {
  const auto driver = [&](const char* key) {
    const auto found = finder.joint(table, key);
    const Joint& joint = found.second;
    const std::string name = printable(table.text(key));
    if (joint.kind != JointKind::Revolute && joint.kind != JointKind::Prismatic) {
      table.fail(key, fmt::format("'{}' is a {} joint; only a revolute or a prismatic one can "
                                  "drive a gear",
                                  name, name_of(joint.kind)));
    }
    if (finder.body(joint.b).type != BodyType::Dynamic) {
      table.fail(key,
                 fmt::format("'{}' cannot drive a gear, since its body b is not dynamic", name));
    }
    return found;
  };
  const auto [first_id, first] = driver("joint_a");
  const auto [second_id, second] = driver("joint_b");
  if (first.b == second.b) table.fail("joint_b", "both joints of the gear have the same body b");
  const double ratio = table.number("ratio", 1) * coordinate_scale(units, first.kind) /
                       coordinate_scale(units, second.kind);
  if (ratio == 0) table.fail("ratio", "a gear's ratio cannot be 0");
  within(table, "ratio", std::abs(ratio), 1e-6, 1e6);
  return {.kind = JointKind::Gear,
          .a = first.b,
          .b = second.b,
          .collide = table.boolean("collide", false),
          .joint_a = first_id,
          .joint_b = second_id,
          .ratio = ratio};
}

// Of every kind that has anchors.
class JointReader {
 public:
  JointReader(const Table& table, const Units& units, JointKind kind, const Body& a, const Body& b)
      : table_(table), units_(units), a_(a), b_(b), joint_{.kind = kind, .a = a.id, .b = b.id} {}

  Joint read() {
    if (a_.id == b_.id && joint_.kind != JointKind::Target) {
      table_.fail("b", fmt::format("joins '{}' to itself", printable(table_.text("b"))));
    }
    if (a_.type != BodyType::Dynamic && b_.type != BodyType::Dynamic) {
      table_.fail("b", a_.id == b_.id ? "a target joint's body must be dynamic"
                                      : "one of a joint's two bodies must be dynamic");
    }
    joint_.collide = table_.boolean("collide", false);
    read_anchors();
    if (table_.has("limit")) read_limit();
    if (table_.has("motor")) read_motor(table_.table("motor"));
    if (table_.has("break_force")) joint_.break_force = read_force("break_force");
    read_what_is_its_own();
    return joint_;
  }

 private:
  void read_what_is_its_own() {
    const bool springy =
        std::ranges::any_of(keys::kSpring, [&](auto& key) { return table_.has(key); });
    switch (joint_.kind) {
      case JointKind::Revolute:
      case JointKind::Weld:
        read_reference_angle();
        if (springy) read_angular_spring();
        break;
      case JointKind::Distance:
        read_length();
        break;
      case JointKind::Spring:
        read_length();
        read_linear_spring();
        break;
      case JointKind::Prismatic:
        read_reference_angle();
        read_axis({1, 0});
        break;
      case JointKind::Wheel:
        read_axis({0, 1});
        if (springy) read_linear_spring();
        break;
      case JointKind::Pulley:
        read_pulley();
        break;
      case JointKind::Target:
        read_target();
        break;
      case JointKind::Gear:
        break;
    }
  }

  bool spans() const {
    return joint_.kind == JointKind::Distance || joint_.kind == JointKind::Spring ||
           joint_.kind == JointKind::Pulley;
  }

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

  double read_force(std::string_view key) const {
    return within(table_, key, units_.length(table_.positive(key)), 0, 1e18);
  }

  void read_reference_angle() {
    joint_.reference_angle = read_angle(table_, "reference_angle", units_, b_.angle - a_.angle);
  }

  void read_limit() {
    const Vec2 given = table_.vec2("limit");
    if (given.x > given.y) table_.fail("limit", "the lower limit is above the upper");
    const double scale = coordinate_scale(units_, joint_.kind);
    const double first = bounded(table_, "limit", given.x * scale);
    const double second = bounded(table_, "limit", given.y * scale);
    joint_.limit = {std::min(first, second), std::max(first, second)};
    if (spans() && (first < 0 || second < limits::kShortestEdge)) {
      table_.fail("limit", "a length cannot be negative, and the upper limit must be 5 mm or more");
    }
  }

  void read_motor(const Table& motor) {
    motor.allow_only({"speed", "max_force"});
    if (!motor.has("max_force")) motor.fail("max_force", "this key is missing");
    joint_.motor = motor_in_si(motor, units_, joint_.kind,
                               {motor.number("speed", 0), motor.non_negative("max_force", 0)});
  }

  double length_or(double fallback) const {
    return table_.has("length")
               ? bounded(table_, "length", units_.length(table_.non_negative("length", 0)))
               : fallback;
  }

  void read_length() {
    joint_.length =
        length_or(length(in_world(b_, joint_.anchor_b) - in_world(a_, joint_.anchor_a)));
    const bool rod = joint_.kind == JointKind::Distance && !joint_.limit;
    if (rod && joint_.length < limits::kShortestEdge) {
      table_.fail("length", "a distance joint must be 5 mm or longer; use a revolute joint");
    }
  }

  // Stiffness and damping for a mass or an inertia. `scale` turns them into SI units.
  std::pair<double, double> read_spring(double mass, double scale) const {
    forbid_both(table_, "stiffness", "frequency");
    forbid_both(table_, "damping", "damping_ratio");
    const bool by_frequency = table_.has("frequency");
    const char* key = by_frequency ? "frequency" : "stiffness";
    if (!table_.has(key)) table_.fail(key, "a spring needs stiffness or frequency");
    const double omega = 2 * std::numbers::pi * table_.positive(key);
    const double stiffness =
        within(table_, key, by_frequency ? mass * omega * omega : scale * table_.positive(key),
               1e-12, 1e18);
    const double damping = table_.has("damping") ? scale * table_.non_negative("damping", 0)
                                                 : table_.non_negative("damping_ratio", 0) *
                                                       (2 * std::sqrt(stiffness * mass));
    return {stiffness, within(table_, "damping", damping, 0, 1e18)};
  }

  // Of the two bodies' masses or inertias; of the one, for a target joint.
  double reduced(double Body::*amount) const {
    const auto inverse = [&](const Body& body) {
      return body.type == BodyType::Dynamic ? 1 / body.*amount : 0;
    };
    return 1 / (inverse(a_) + (a_.id == b_.id ? 0 : inverse(b_)));
  }

  void read_linear_spring() {
    std::tie(joint_.stiffness, joint_.damping) = read_spring(reduced(&Body::mass), 1);
  }

  void read_angular_spring() {
    // A body that cannot turn has no part in the swing.
    const bool one_turns = a_.fixed_rotation != b_.fixed_rotation;
    const double inertia =
        one_turns ? (a_.fixed_rotation ? b_ : a_).inertia : reduced(&Body::inertia);
    const auto [stiffness, damping] = read_spring(inertia, units_.meters * units_.meters);
    joint_.angular_spring = {stiffness, damping};
  }

  // The fallback points along +x, or up.
  void read_axis(Vec2 fallback) {
    forbid_both(table_, "axis", "local_axis");
    const char* key = table_.has("local_axis") ? "local_axis" : "axis";
    Vec2 axis = read_vector(table_, key, {.y_down = units_.y_down}, fallback);
    if (length(axis) < 1e-9) table_.fail(key, "an axis cannot be [0, 0]");
    if (!table_.has("local_axis")) axis = portable::rotated(axis, -a_.angle);
    joint_.axis = axis / length(axis);
  }

  void read_pulley() {
    const auto side = [&](const char* key, Vec2& ground, Vec2 anchor) {
      if (!table_.has(key)) table_.fail(key, "this key is missing");
      ground = read_vector(table_, key, units_);
      if (length(ground - anchor) < limits::kShortestEdge) {
        table_.fail(key, "must be 5 mm or more from its body's anchor");
      }
      return length(ground - anchor);
    };
    const double first = side("ground_a", joint_.ground_a, in_world(a_, joint_.anchor_a));
    const double second = side("ground_b", joint_.ground_b, in_world(b_, joint_.anchor_b));
    joint_.ratio = within(table_, "ratio", table_.positive("ratio", 1), 1e-6, 1e6);
    joint_.length = length_or(first + joint_.ratio * second);
    if (joint_.length < limits::kShortestEdge) table_.fail("length", "must be 5 mm or more");
  }

  void read_target() {
    constexpr double kUsualAcceleration = 1000;  // m/s².
    joint_.anchor_a = joint_.anchor_b;
    joint_.target = read_vector(table_, "target", units_, in_world(b_, joint_.anchor_b));
    joint_.max_force =
        table_.has("max_force") ? read_force("max_force") : kUsualAcceleration * b_.mass;
    read_linear_spring();
  }

  const Table& table_;
  const Units& units_;
  const Body& a_;
  const Body& b_;
  Joint joint_;
};

// Among a scene's bodies, and its joints so far.
class SceneJointFinder final : public JointFinder {
 public:
  explicit SceneJointFinder(const Scene& scene) : world_(scene.world), bodies_(scene) {}

  const Body& body(const Table& table, std::string_view key) override {
    return body(bodies_.at(table, key));
  }
  const Body& body(BodyId id) override { return world_.bodies[id]; }

  std::pair<JointId, Joint> joint(const Table& table, std::string_view key) override {
    const std::string name = table.text(key);
    if (const auto found = ids_.find(name); found != ids_.end()) {
      return {found->second, world_.joints[found->second]};
    }
    std::vector<std::string> known;
    for (const auto& entry : ids_) known.push_back(entry.first);
    table.fail(key, known.empty()
                        ? fmt::format("no joint before this one is named '{}'", printable(name))
                        : unknown_name("earlier joint", printable(name), known));
  }

  void name_the_last(const Table& table, const std::string& name) {
    if (!name.empty() && !ids_.emplace(name, world_.joints.size() - 1).second) {
      table.fail("name", fmt::format("duplicate joint name '{}'", printable(name)));
    }
  }

 private:
  const World& world_;
  BodyNames bodies_;
  std::map<std::string, JointId> ids_;
};

Joint read_checked_joint(const Table& table, const Units& units, JointFinder& finder) {
  const JointKind kind = read_joint_kind(table);
  if (kind == JointKind::Gear) return read_gear(table, units, finder);
  const Body& a = finder.body(table, kind == JointKind::Target ? "b" : "a");
  return JointReader(table, units, kind, a, kind == JointKind::Target ? a : finder.body(table, "b"))
      .read();
}

}  // namespace

JointMotor motor_in_si(const Table& table, const Units& units, JointKind kind, JointMotor motor) {
  const bool slides = kind == JointKind::Prismatic;
  const double force = units.length(motor.max_force);
  return {bounded(table, "speed", slides ? units.length(motor.speed) : units.angle(motor.speed)),
          within(table, "max_force", slides ? force : units.length(force), 0, 1e18)};
}

Joint read_joint(const Table& table, const Units& units, JointFinder& finder) {
  table.allow_only(keys::kJoint);
  read_name(table);
  return read_checked_joint(table, units, finder);
}

void read_joints(const Table& root, Scene& scene) {
  if (!root.has("joint")) return;
  const Generators joints(root, "joint", limits::kJoints, keys::kJoint);
  SceneJointFinder finder(scene);
  joints.each([&](const Table& table, int index, int) {
    scene.world.joints.push_back(read_checked_joint(table, scene.units, finder));
    scene.joint_names.push_back(numbered(read_name(table), table, index));
    finder.name_the_last(table, scene.joint_names.back());
  });
}

}  // namespace physbench
