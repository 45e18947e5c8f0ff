#include "import/level.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "geometry/convex_parts.hpp"
#include "scenarios/text.hpp"
#include "scenarios/vec2.hpp"
#include "support/limits.hpp"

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
  if (shape.kind == ShapeKind::Circle) {
    return units.length(shape.radius) >= limits::kSmallestRadius || drop("circle with no size");
  }
  const bool dynamic = owner.body.type == BodyType::Dynamic;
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
  if (joint.a == joint.b || (!moves(joint.a) && !moves(joint.b))) {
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

}  // namespace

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
  std::map<std::string, int> uses;
  for (LevelBody& body : bodies) {
    body.name = body.name.empty() ? "body" : shortened(body.name);
    for (std::string& tag : body.tags) tag = shortened(tag);
    ++uses[body.name];
  }
  for (const char* wall : {"bounds_left", "bounds_bottom", "bounds_right", "bounds_top"})
    ++uses[wall];
  std::map<std::string, int> next;
  for (LevelBody& body : bodies) {
    const std::string stem = body.name;
    if (uses[stem] == 1) continue;
    do {
      body.name = fmt::format("{}_{}", stem, next[stem]++);
    } while (!uses.emplace(body.name, 1).second);
  }
}

void make_presentable(Level& level) {
  for (LevelBody& body : level.bodies) mend_body(body, level.units(), level.losses);
  std::vector<LevelJoint> kept;
  for (LevelJoint& joint : level.joints) {
    if (mend_joint(joint, level)) kept.push_back(std::move(joint));
  }
  level.joints = std::move(kept);
  make_names_unique(level.bodies);
}

}  // namespace physbench
