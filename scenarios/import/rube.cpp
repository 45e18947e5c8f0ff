// R.U.B.E.'s JSON export (b2dJson). A value that it omits is 0 or false, with a few exceptions.
#include <fmt/core.h>

#include <bit>
#include <charconv>
#include <cmath>
#include <limits>

#include "box2d_joints.hpp"
#include "importers.hpp"
#include "scenarios/formula/portable_math.hpp"
#include "scenarios/geometry/vec2.hpp"
#include "scenarios/support/text.hpp"

namespace physbench {
namespace {

// A 32-bit float, in decimals or as 8 hexadecimal digits of its bits. Either way the result is the
// shortest decimal for that float.
double real(const Field& field, double fallback = 0) {
  if (!field) return field.number(fallback);
  double value = 0;
  if (field.is(Node::Kind::Text)) {
    const std::string& digits = field.node()->text;
    std::uint32_t bits = 0;
    const char* end = digits.data() + digits.size();
    if (digits.size() != 8 || std::from_chars(digits.data(), end, bits, 16).ptr != end) {
      field.fail("expected a number, or a float as 8 hexadecimal digits");
    }
    value = std::bit_cast<float>(bits);
  } else {
    value = field.number();
  }
  if (!(std::abs(value) <= std::numeric_limits<float>::max())) field.fail("is not a finite float");
  return std::get<double>(parse_value(fmt::format("{}", static_cast<float>(value))));
}

Vec2 real_pair(const Field& field) {
  if ((field.is(Node::Kind::Number) || field.is_null()) && field.number() == 0) return {};
  return {real(field["x"]), real(field["y"])};
}

std::vector<Vec2> vertices(const Field& shape) {
  const std::vector<Field> x = shape["vertices"]["x"].items();
  const std::vector<Field> y = shape["vertices"]["y"].items();
  if (x.size() != y.size()) shape["vertices"].fail("x and y differ in length");
  std::vector<Vec2> points;
  for (std::size_t i = 0; i < x.size(); ++i) points.push_back({real(x[i]), real(y[i])});
  return points;
}

class RubeReader {
 public:
  Level read(const Field& root) {
    level_.source = "R.U.B.E";
    level_.gravity = real_pair(root["gravity"]);
    level_.hz = real(root["stepsPerSecond"], 60);
    level_.sleep = root["allowSleep"].boolean();
    for (const Field& body : root["body"].items()) read_body(body);
    for (const Field& joint : root["joint"].items()) read_joint(joint);
    for (const Field& image : root["image"].items()) {
      level_.losses.left_out("image", image["name"].text());
    }
    count_properties(root);
    for (const char* key : {"velocityIterations", "positionIterations"}) {
      if (root[key]) level_.losses.left_out("solver setting", key);
    }
    for (const char* key : {"warmStarting", "continuousPhysics", "autoClearForces"}) {
      if (!root[key].boolean(true)) level_.losses.left_out("solver setting", key);
    }
    if (root["subStepping"].boolean()) level_.losses.left_out("solver setting", "subStepping");
    return std::move(level_);
  }

 private:
  void count_properties(const Field& owner) {
    for (const Field& property : owner["customProperties"].items()) {
      level_.losses.left_out("custom property", property["name"].text());
    }
  }

  void read_outline(const Field& fixture, const std::string& owner, Shape& shape) {
    if (const Field circle = fixture["circle"]) {
      shape.center = real_pair(circle["center"]);
      shape.radius = real(circle["radius"]);
      return;
    }
    shape.kind = ShapeKind::Chain;
    const Field edge = fixture["edge"];
    const Field chain = fixture["chain"] ? fixture["chain"] : fixture["loop"];
    if (edge) {
      shape.vertices = {real_pair(edge["vertex1"]), real_pair(edge["vertex2"])};
    } else if (chain) {
      const std::vector<Vec2>& points = shape.vertices = vertices(chain);
      shape.loop = fixture["loop"] || (points.size() > 3 && points.front() == points.back());
    } else if (fixture["polygon"]) {
      shape.vertices = vertices(fixture["polygon"]);
      if (shape.vertices.size() != 2) shape.kind = ShapeKind::Polygon;
    } else {
      fixture.fail("has no circle, edge, chain or polygon");
    }
    for (const Field& ghost :
         {edge["hasVertex0"], edge["hasVertex3"], chain["hasPrevVertex"], chain["hasNextVertex"]}) {
      if (ghost.boolean() && !shape.loop) level_.losses.left_out("ghost vertex", owner);
    }
  }

  LevelShape read_fixture(const Field& fixture, const std::string& owner) {
    Shape shape;
    shape.friction = real(fixture["friction"]);
    shape.restitution = real(fixture["restitution"]);
    shape.sensor = fixture["sensor"].boolean();
    const auto bits = [&](const char* key, int fallback) {
      return static_cast<std::uint16_t>(fixture[key].integer(-0x8000, 0xFFFF, fallback));
    };
    shape.filter = {bits("filter-categoryBits", 1), bits("filter-maskBits", 0xFFFF),
                    static_cast<std::int16_t>(bits("filter-groupIndex", 0))};
    read_outline(fixture, owner, shape);
    count_properties(fixture);
    return {std::move(shape), real(fixture["density"])};
  }

  static void read_mass(const Field& field, LevelBody& entry) {
    const double mass = real(field["massData-mass"]);
    if (mass <= 0) return;
    const Vec2 center = real_pair(field["massData-center"]);
    const double inertia = real(field["massData-I"]) - mass * dot(center, center);
    entry.mass = mass;
    entry.center_of_mass = center;
    if (inertia > 0 && !entry.body.fixed_rotation) {
      entry.inertia = inertia;
    } else {
      entry.body.fixed_rotation = true;  // Box2D's meaning of no inertia.
    }
  }

  void read_body(const Field& field) {
    LevelBody entry{.name = field["name"].text(), .line = field.line()};
    if (!field["active"].boolean(true)) {
      level_.losses.left_out("inactive body", entry.name);
      ids_.emplace_back();
      return;
    }
    Body& body = entry.body;
    body.type = static_cast<BodyType>(field["type"].integer(0, 2, 0));
    body.position = real_pair(field["position"]);
    body.angle = real(field["angle"]);
    body.velocity = real_pair(field["linearVelocity"]);
    body.angular_velocity = real(field["angularVelocity"]);
    body.linear_damping = real(field["linearDamping"]);
    body.angular_damping = real(field["angularDamping"]);
    body.gravity_scale = real(field["gravityScale"], 1);
    body.fixed_rotation = field["fixedRotation"].boolean();
    body.bullet = field["bullet"].boolean();
    body.awake = field["awake"].boolean();
    if (level_.sleep && !field["allowSleep"].boolean(true)) {
      level_.losses.changed("body that never sleeps, allowed to", entry.name);
    }
    for (const Field& fixture : field["fixture"].items()) {
      entry.shapes.push_back(read_fixture(fixture, entry.name));
    }
    read_mass(field, entry);
    count_properties(field);
    ids_.emplace_back(static_cast<BodyId>(level_.bodies.size()));
    level_.bodies.push_back(std::move(entry));
  }

  std::optional<BodyId> body_of(const Field& index) const {
    const auto at = static_cast<std::size_t>(index.integer(0, 1 << 30, 0));
    if (at >= ids_.size()) index.fail(fmt::format("there is no body {}", at));
    return ids_[at];
  }

  void read_joint(const Field& field) {
    LevelJoint entry{.name = field["name"].text(), .line = field.line(), .id = joints_++};
    const std::string type = lowercase(field["type"].text());
    if (type.empty()) field["type"].fail("this value is missing");
    const std::optional<BodyId> a = body_of(field["bodyA"]);
    const std::optional<BodyId> b = body_of(field["bodyB"]);
    if (!a || !b) return level_.losses.left_out("joint of an inactive body", entry.name);
    Joint& joint = entry.joint;
    joint.a = *a;
    joint.b = *b;
    joint.anchor_a = real_pair(field["anchorA"]);
    joint.anchor_b = real_pair(field["anchorB"]);
    joint.axis = real_pair(field[field["localAxisA"] ? "localAxisA" : "localAxis1"]);
    joint.reference_angle = real(field["refAngle"]);
    joint.length = real(field[type == "rope" ? "maxLength" : "length"]);
    joint.collide = field["collideConnected"].boolean();
    if (field["enableLimit"].boolean()) {
      joint.limit = {real(field["lowerLimit"]), real(field["upperLimit"])};
    }
    if (field["enableMotor"].boolean()) {
      joint.motor = {real(field["motorSpeed"]),
                     real(field[type == "prismatic" ? "maxMotorForce" : "maxMotorTorque"])};
    }
    entry.frequency = real(field[type == "wheel" ? "springFrequency" : "frequency"]);
    entry.damping_ratio = real(field[type == "wheel" ? "springDampingRatio" : "dampingRatio"]);
    joint.joint_a = static_cast<JointId>(field["joint1"].integer(0, 1 << 30, 0));
    joint.joint_b = static_cast<JointId>(field["joint2"].integer(0, 1 << 30, 0));
    joint.ratio = real(field["ratio"]);
    joint.ground_a = real_pair(field["groundAnchorA"]);
    joint.ground_b = real_pair(field["groundAnchorB"]);
    if (type == "pulley")
      joint.length = real(field["lengthA"]) + joint.ratio * real(field["lengthB"]);
    if (type == "mouse") {
      // Its anchor is saved in the world.
      const Body& body = level_.bodies[*b].body;
      joint.anchor_b = portable::rotated(joint.anchor_b - body.position, -body.angle);
      joint.target = real_pair(field["target"]);
      joint.max_force = real(field["maxForce"]);
    }
    count_properties(field);
    add_box2d_joint(type, std::move(entry), level_);
  }

  Level level_;
  JointId joints_ = 0;
  std::vector<std::optional<BodyId>> ids_;  // By the file's index.
};

}  // namespace

Level read_rube(const Field& root) { return RubeReader().read(root); }

}  // namespace physbench
