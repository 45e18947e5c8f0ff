#include "level.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "scenarios/geometry/convex_parts.hpp"
#include "scenarios/geometry/vec2.hpp"
#include "scenarios/support/limits.hpp"
#include "scenarios/support/text.hpp"

namespace physbench {
namespace {

constexpr std::size_t kMostNamesShown = 5;
constexpr std::size_t kMostKindsShown = 200;

// Valid text that is short enough to take a suffix.
std::string shortened(const std::string& name) {
  return first_bytes(printable(name.substr(0, limits::kNameBytes)), limits::kNameBytes / 2);
}

// Drops each point that is too near the one before it. Returns whether any was not a mere repeat.
bool weld(std::vector<Vec2>& points, bool closed, const Units& units) {
  bool moved = false;
  const auto too_near = [&](Vec2 a, Vec2 b) {
    const bool near = !far_enough(units.vector(a), units.vector(b));
    moved = moved || (near && a != b);
    return near;
  };
  points.erase(std::unique(points.begin(), points.end(), too_near), points.end());
  while (closed && points.size() > 1 && too_near(points.front(), points.back())) points.pop_back();
  return moved;
}

bool is_usable_polygon(Outline outline, const Units& units) try {
  for (Vec2& point : outline) point = units.vector(point);
  return !convex_parts(std::move(outline)).empty();
} catch (const ShapeError&) {
  return false;
}

// Returns whether the shape can stay.
bool mend_shape(Shape& shape, const LevelBody& owner, const Units& units, Losses& losses) {
  const auto drop = [&](const char* what) {
    losses.left_out(what, owner.name);
    return false;
  };
  const bool dynamic = owner.body.type == BodyType::Dynamic;
  if (shape.one_way && dynamic) losses.left_out("one-way surface of a dynamic body", owner.name);
  if (dynamic || shape.sensor) shape.one_way = false;
  switch (shape.kind) {
    case ShapeKind::Capsule:
      if (!far_enough(units.vector(shape.vertices[0]), units.vector(shape.vertices[1]))) {
        shape.kind = ShapeKind::Circle;
        shape.center = (shape.vertices[0] + shape.vertices[1]) / 2;
        shape.vertices.clear();
      }
      [[fallthrough]];
    case ShapeKind::Circle:
      return units.length(shape.radius) >= limits::kSmallestRadius || drop("circle with no size");
    case ShapeKind::Polygon:
    case ShapeKind::Chain:
      break;
  }
  const bool polygon = shape.kind == ShapeKind::Polygon;
  if (weld(shape.vertices, polygon || shape.loop, units)) {
    losses.changed("outline whose points within 5 mm were joined", owner.name);
  }
  if (polygon && is_usable_polygon(shape.vertices, units)) return true;
  if (shape.vertices.size() < 2) return drop("shape with no size");
  if (dynamic) {
    return drop(polygon ? "degenerate polygon on a dynamic body" : "chain on a dynamic body");
  }
  if (polygon) losses.changed("degenerate or tangled polygon, kept as a chain", owner.name);
  shape.kind = ShapeKind::Chain;
  shape.corner_radius = 0;
  shape.loop = (polygon || shape.loop) && shape.vertices.size() > 2;
  return true;
}

void mend_body(LevelBody& entry, const Units& units, Losses& losses) {
  std::vector<LevelShape> kept;
  for (LevelShape& part : entry.shapes) {
    if (mend_shape(part.shape, entry, units, losses)) kept.push_back(std::move(part));
  }
  entry.shapes = std::move(kept);
  Body& body = entry.body;
  if (body.type == BodyType::Static) {
    body.velocity = {};
    body.angular_velocity = 0;
  }
  if (body.type != BodyType::Dynamic) return;
  const bool weighs = std::any_of(entry.shapes.begin(), entry.shapes.end(),
                                  [](const LevelShape& part) { return part.density > 0; });
  if (!weighs && !entry.mass) {  // As Box2D 2.3 and planck have it.
    entry.mass = 1;
    body.fixed_rotation = true;
    losses.changed("dynamic body with no mass, given 1 kg and no rotation", entry.name);
  }
  if (entry.shapes.empty() && !entry.inertia) entry.inertia = 1;
  if (body.fixed_rotation && body.angular_velocity != 0) {
    body.angular_velocity = 0;
    losses.left_out("spin of a body with fixed rotation", entry.name);
  }
}

// Returns whether the joint can stay.
bool mend_joint(LevelJoint& entry, Level& level) {
  Joint& joint = entry.joint;
  const auto moves = [&](BodyId id) { return level.bodies[id].body.type == BodyType::Dynamic; };
  if ((joint.a == joint.b && joint.kind != JointKind::Target) ||
      (!moves(joint.a) && !moves(joint.b))) {
    level.losses.left_out("joint that moves nothing", entry.name);
    return false;
  }
  const double span = level.units().length(joint.limit ? joint.limit->upper : joint.length);
  if (joint.kind == JointKind::Distance && span < limits::kShortestEdge) {
    joint.kind = JointKind::Revolute;
    joint.limit.reset();
    level.losses.changed("distance joint under 5 mm, made revolute", entry.name);
  }
  return true;
}

// Gears go last, since they name their joints. One that has lost a joint is dropped.
void link_gears(Level& level) {
  std::vector<LevelJoint>& joints = level.joints;
  const auto is_plain = [](const LevelJoint& entry) { return entry.joint.kind != JointKind::Gear; };
  const auto first_gear = std::stable_partition(joints.begin(), joints.end(), is_plain);
  std::vector<LevelJoint> gears(first_gear, joints.end());
  joints.erase(first_gear, joints.end());
  std::map<JointId, JointId> drivers;  // From an id to an index.
  for (JointId i = 0; i < joints.size(); ++i) {
    const Joint& joint = joints[i].joint;
    const bool drives = joint.kind == JointKind::Revolute || joint.kind == JointKind::Prismatic;
    if (drives && level.bodies[joint.b].body.type == BodyType::Dynamic) drivers[joints[i].id] = i;
  }
  for (LevelJoint& gear : gears) {
    const auto a = drivers.find(gear.joint.joint_a);
    const auto b = drivers.find(gear.joint.joint_b);
    if (a == drivers.end() || b == drivers.end() || gear.joint.ratio == 0 ||
        joints[a->second].joint.b == joints[b->second].joint.b) {
      level.losses.left_out("gear joint that does not link two dynamic bodies", gear.name);
      continue;
    }
    gear.joint.joint_a = a->second;
    gear.joint.joint_b = b->second;
    for (const JointId driver : {a->second, b->second}) {
      if (joints[driver].name.empty()) joints[driver].name = "geared";
    }
    joints.push_back(std::move(gear));
  }
}

// Numbers those that share a name, or have one that is `taken`.
template <typename Named>
void number_twins(std::vector<Named>& things, std::initializer_list<const char*> taken) {
  std::map<std::string, int> uses;
  for (Named& thing : things) ++uses[thing.name = shortened(thing.name)];
  for (const char* name : taken) ++uses[name];
  std::map<std::string, int> next;
  for (Named& thing : things) {
    const std::string stem = thing.name;
    if (stem.empty() || uses[stem] == 1) continue;
    do {
      thing.name = fmt::format("{}_{}", stem, next[stem]++);
    } while (!uses.emplace(thing.name, 1).second);
  }
}

}  // namespace

bool LevelBody::blocks() const {
  return std::ranges::any_of(shapes, [](const LevelShape& part) { return !part.shape.sensor; });
}

Bounds Level::in_meters(const Bounds& box) const {
  const Vec2 a = units().vector({box.left, box.bottom});
  const Vec2 b = units().vector({box.right, box.top});
  return {a.x, std::min(a.y, b.y), b.x, std::max(a.y, b.y)};
}

void Losses::left_out(const std::string& what, const std::string& name, int count) {
  add("left out: " + what, name, count);
}

void Losses::changed(const std::string& what, const std::string& name) {
  add("changed: " + what, name, 1);
}

void Losses::add(const std::string& kind, const std::string& name, int count) {
  if (count == 0) return;
  const bool room = tallies_.size() < kMostKindsShown || tallies_.contains(kind);
  Tally& tally = tallies_[room ? kind : "left out: things of still other kinds"];
  tally.count += count;
  if (name.empty() || tally.names.size() > kMostNamesShown) return;
  const std::string shown = "'" + shortened(name) + "'";
  if (std::find(tally.names.begin(), tally.names.end(), shown) != tally.names.end()) return;
  tally.names.push_back(tally.names.size() < kMostNamesShown ? shown : "...");
}

std::vector<std::string> Losses::notes() const {
  std::vector<std::string> lines;
  for (const auto& [kind, tally] : tallies_) {
    lines.push_back(fmt::format("{} ({}{}{})", printable(first_bytes(kind, 200)), tally.count,
                                tally.names.empty() ? "" : ": ", join(tally.names, ", ")));
  }
  return lines;
}

void make_names_unique(std::vector<LevelBody>& bodies) {
  for (LevelBody& body : bodies) {
    if (body.name.empty()) body.name = "body";
    for (std::string& tag : body.tags) tag = shortened(tag);
  }
  number_twins(bodies, {"bounds_left", "bounds_bottom", "bounds_right", "bounds_top"});
}

void make_presentable(Level& level) {
  for (LevelBody& body : level.bodies) mend_body(body, level.units(), level.losses);
  std::vector<LevelJoint> kept;
  for (LevelJoint& joint : level.joints) {
    if (joint.joint.kind == JointKind::Gear || mend_joint(joint, level))
      kept.push_back(std::move(joint));
  }
  level.joints = std::move(kept);
  link_gears(level);
  number_twins(level.joints, {});
  make_names_unique(level.bodies);
}

}  // namespace physbench
