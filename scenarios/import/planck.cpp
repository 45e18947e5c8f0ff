// What planck's Serializer.toJson makes: a list of objects, the world first, which refer to each
// other by index. Bodies, fixtures and joints are listed newest first.
#include <fmt/core.h>

#include <algorithm>

#include "box2d_joints.hpp"
#include "importers.hpp"
#include "scenarios/support/limits.hpp"
#include "scenarios/support/text.hpp"

namespace physbench {
namespace {

Vec2 point_of(const Field& field) {
  if (field.is_null()) field.fail("expected a point, not null");
  return {field["x"].number(0), field["y"].number(0)};
}

class PlanckReader {
 public:
  explicit PlanckReader(const Field& root) : objects_(root.items()) {}

  Level read() {
    const Field& world = objects_.at(0);
    level_.source = "planck";
    level_.gravity = point_of(world["gravity"]);
    for (const Field& body : oldest_first(world["bodies"])) read_body(body);
    for (const Field& joint : oldest_first(world["joints"])) read_joint(joint);
    level_.notes.emplace_back(
        "assumed: 60 Hz, sleep on, and no damping, gravity scale or custom mass, which planck does "
        "not save");
    return std::move(level_);
  }

 private:
  Field resolve(const Field& field) {
    if (!field) field.fail("this value is missing");
    const Field index = field["refIndex"];
    if (!index) return field;
    const auto at = static_cast<std::size_t>(index.integer(0, 1 << 30));
    if (at >= objects_.size()) index.fail(fmt::format("there is no object {}", at));
    spend(field, 1);
    return objects_[at];
  }

  // One object can be referred to many times, so a small file could stand for a huge world.
  void spend(const Field& field, std::size_t values) {
    spent_ += values;
    if (spent_ > limits::kValues) {
      field.fail(fmt::format("the world is over the limit of {} values", limits::kValues));
    }
  }

  std::vector<Field> oldest_first(const Field& list) {
    std::vector<Field> fields = list.items();
    spend(list, 4 * fields.size());
    for (Field& field : fields) field = resolve(field);
    std::reverse(fields.begin(), fields.end());
    return fields;
  }

  void read_outline(const Field& field, Shape& shape) {
    const std::string type = lowercase(field["type"].text());
    if (type == "circle") {
      shape.center = point_of(field["p"]);
      shape.radius = field["radius"].number();
    } else if (type == "edge") {
      shape.kind = ShapeKind::Chain;
      shape.vertices = {point_of(field["vertex1"]), point_of(field["vertex2"])};
    } else if (type == "chain" || type == "polygon") {
      shape.kind = type == "chain" ? ShapeKind::Chain : ShapeKind::Polygon;
      shape.loop = type == "chain" && field["isLoop"].boolean();
      for (const Field& vertex : field["vertices"].items())
        shape.vertices.push_back(point_of(vertex));
      spend(field, shape.vertices.size());
    } else {
      field["type"].fail(
          unknown_name("shape", printable(type), {"circle", "edge", "chain", "polygon"}));
    }
    for (const char* key : {"hasPrevVertex", "hasNextVertex"}) {
      if (field[key].boolean() && !shape.loop) level_.losses.left_out("ghost vertex");
    }
  }

  LevelShape read_fixture(const Field& fixture) {
    Shape shape;
    shape.friction = fixture["friction"].number(0.2);
    shape.restitution = fixture["restitution"].number(0);
    shape.sensor = fixture["isSensor"].boolean();
    const auto bits = [&](const char* key, std::int64_t fallback) {
      return fixture[key].integer(-0x80000000LL, 0xFFFFFFFFLL, fallback);
    };
    const std::int64_t category = bits("filterCategoryBits", 1);
    const std::int64_t group = bits("filterGroupIndex", 0);
    shape.filter = {static_cast<std::uint16_t>(category),
                    static_cast<std::uint16_t>(bits("filterMaskBits", 0xFFFF)),
                    static_cast<std::int16_t>(group)};
    if (shape.filter.category != category || shape.filter.group != group) {
      level_.losses.changed("collision filter, cut to 16 bits");
    }
    read_outline(resolve(fixture["shape"]), shape);
    return {std::move(shape), fixture["density"].number(0)};
  }

  void read_body(const Field& field) {
    const std::vector<std::string> types = {"static", "kinematic", "dynamic"};
    const std::string type = field["type"] ? lowercase(field["type"].text()) : types[0];
    const auto found = std::find(types.begin(), types.end(), type);
    if (found == types.end()) field["type"].fail(unknown_name("body type", printable(type), types));
    LevelBody entry{.line = field.line()};
    Body& body = entry.body;
    body.type = static_cast<BodyType>(found - types.begin());
    body.position = point_of(field["position"]);
    body.angle = field["angle"].number(0);
    body.velocity = point_of(field["linearVelocity"]);
    body.angular_velocity = field["angularVelocity"].number(0);
    body.fixed_rotation = field["fixedRotation"].boolean();
    body.bullet = field["bullet"].boolean();
    // A game can add these with the serializer's postSerialize hook.
    entry.name = field["name"].text();
    body.linear_damping = field["linearDamping"].number(0);
    body.angular_damping = field["angularDamping"].number(0);
    body.gravity_scale = field["gravityScale"].number(1);
    for (const Field& fixture : oldest_first(field["fixtures"])) {
      entry.shapes.push_back(read_fixture(fixture));
    }
    if (!ids_.emplace(field.node(), level_.bodies.size()).second) {
      field.fail("the world lists this body twice");
    }
    level_.bodies.push_back(std::move(entry));
  }

  BodyId body_of(const Field& reference) {
    const auto found = ids_.find(resolve(reference).node());
    if (found == ids_.end()) reference.fail("this body is not in the world");
    return found->second;
  }

  JointId joint_id(const Field& joint) {
    return joint_ids_.try_emplace(joint.node(), joint_ids_.size()).first->second;
  }

  void read_joint(const Field& field) {
    std::string type = lowercase(field["type"].text());
    if (!type.ends_with("-joint")) field["type"].fail("expected a joint, such as 'revolute-joint'");
    type.erase(type.rfind('-'));
    const bool slides = type == "prismatic";
    LevelJoint entry{field["name"].text(), field.line(), {}, joint_id(field)};
    Joint& joint = entry.joint;
    joint.a = body_of(field["bodyA"]);
    joint.b = body_of(field["bodyB"]);
    joint.anchor_a = point_of(field["localAnchorA"]);
    joint.anchor_b = point_of(field[type == "mouse" ? "_localAnchorB" : "localAnchorB"]);
    joint.axis = point_of(field["localAxisA"]);
    joint.reference_angle = field["referenceAngle"].number(0);
    joint.length = field[type == "rope" ? "maxLength" : "length"].number(0);
    joint.collide = field["collideConnected"].boolean();
    if (field["enableLimit"].boolean()) {
      joint.limit = {field[slides ? "lowerTranslation" : "lowerAngle"].number(0),
                     field[slides ? "upperTranslation" : "upperAngle"].number(0)};
    }
    if (field["enableMotor"].boolean()) {
      joint.motor = {field["motorSpeed"].number(0),
                     field[slides ? "maxMotorForce" : "maxMotorTorque"].number(0)};
    }
    entry.frequency = field["frequencyHz"].number(0);
    entry.damping_ratio = field["dampingRatio"].number(0);
    joint.ratio = field["ratio"].number(1);
    if (type == "gear") {
      joint.joint_a = joint_id(resolve(field["joint1"]));
      joint.joint_b = joint_id(resolve(field["joint2"]));
    } else if (type == "pulley") {
      joint.ground_a = point_of(field["groundAnchorA"]);
      joint.ground_b = point_of(field["groundAnchorB"]);
      joint.length = field["lengthA"].number(0) + joint.ratio * field["lengthB"].number(0);
    } else if (type == "mouse") {
      joint.target = point_of(field["target"]);
      joint.max_force = field["maxForce"].number(0);
    }
    add_box2d_joint(type, std::move(entry), level_);
  }

  std::vector<Field> objects_;
  std::map<const Node*, BodyId> ids_;
  std::map<const Node*, JointId> joint_ids_;
  std::size_t spent_ = 0;
  Level level_;
};

}  // namespace

Level read_planck(const Field& root) { return PlanckReader(root).read(); }

}  // namespace physbench
