// A draft as a scene file. Bodies and joints go through the importers' writer.
#include <algorithm>
#include <map>
#include <set>

#include "draft_parts.hpp"
#include "scenarios/document/toml_writer.hpp"
#include "scenarios/format/table_source.hpp"
#include "scenarios/geometry/geometry.hpp"
#include "scenarios/import/level.hpp"
#include "scenarios/model/kinds.hpp"
#include "scenarios/support/text.hpp"

namespace physbench {
namespace {

Node plain_text(std::string_view text) { return text_node(std::string(text)); }

Node numbers_node(const std::vector<double>& numbers) {
  Node list = list_node();
  for (const double number : numbers) list.items.push_back(number_node(number));
  return list;
}

// By a density where that gives the very same numbers, and otherwise with all that differs.
void describe_mass(const Body& body, bool in_meters, LevelBody& entry) {
  const double density = in_meters ? density_of(body) : 0;
  Body derived = body;
  if (density > 0) set_mass_from_shapes(derived, density);
  if (density > 0 && derived.mass == body.mass) {
    for (LevelShape& part : entry.shapes) part.density = density;
  } else {
    entry.mass = body.mass;
    if (density > 0) set_mass_from_shapes(derived, 1);
    derived.inertia *= body.mass / derived.mass;
  }
  if (density == 0 || derived.inertia != body.inertia) entry.inertia = body.inertia;
  if (density == 0 || derived.center_of_mass != body.center_of_mass) {
    entry.center_of_mass = body.center_of_mass;
  }
}

class DraftWriter {
 public:
  explicit DraftWriter(const Draft& draft, bool in_meters)
      : draft_(draft), scene_(draft.scene), in_meters_(in_meters) {}

  Node write() {
    root_.set("name", text_node(scene_.about.name));
    if (!scene_.about.purpose.empty()) root_.set("purpose", text_node(scene_.about.purpose));
    root_.set("laws", boolean_node(true));
    if (!in_meters_) {
      Node& units = root_.set("units", table_node());
      units.set("pixels_per_meter", number_node(round_to_digits(1 / scene_.units.meters, 15)));
      units.set("y_down", boolean_node(scene_.units.y_down));
    }
    keep_materials();
    write_world();
    write_run_options();
    write_bodies_and_joints();
    for (const DraftCommand& command : draft_.commands) write_command(command);
    for (const Table& table : scene_.actions) root_.append("action", standalone_node(table));
    for (const Table& table : scene_.rules) root_.append("rule", standalone_node(table));
    for (const Table& table : scene_.queries) root_.append("query", standalone_node(table));
    for (const Table& table : scene_.measures) root_.append("measure", standalone_node(table));
    for (const Expectation& expectation : scene_.expectations) write_expectation(expectation);
    write_waiver();
    return std::move(root_);
  }

 private:
  bool has_rules() const { return !scene_.actions.empty() || !scene_.rules.empty(); }

  // Actions and rules may add bodies that lean on them.
  void keep_materials() {
    if (!has_rules()) return;
    const Table& any = scene_.actions.empty() ? scene_.rules[0] : scene_.actions[0];
    const Table file = table_at(any, any.source().document->root);
    for (const char* key : {"defaults", "material"}) {
      if (file.has(key)) root_.set(key, evaluated_node(file.table(key)));
    }
  }

  void write_world() {
    const World& world = scene_.world;
    const World usual;
    Node table = table_node();
    if (!in_meters_ || world.gravity != usual.gravity)
      table.set("gravity", vector_node(world.gravity));
    if (const double hz = std::round(1 / world.dt); 1 / hz != world.dt) {
      table.set("dt", number_node(world.dt));
    } else if (world.dt != usual.dt) {
      table.set("hz", number_node(hz));
    }
    table.set("steps", number_node(scene_.steps));
    if (!scene_.step_lengths.empty()) {
      const bool clamped = !scene_.frame_lengths.empty();
      std::vector<double> frames = clamped ? scene_.frame_lengths : scene_.step_lengths;
      frames.resize(static_cast<std::size_t>(scene_.steps));
      table.set("frame_time", numbers_node(frames));
      if (clamped) table.set("max_dt", number_node(std::ranges::max(scene_.step_lengths)));
    }
    if (world.sleep) table.set("sleep", boolean_node(true));
    if (world.friction_mixing != usual.friction_mixing)
      table.set("friction_mixing", plain_text(name_of(world.friction_mixing)));
    if (world.restitution_mixing != usual.restitution_mixing)
      table.set("restitution_mixing", plain_text(name_of(world.restitution_mixing)));
    if (const auto& force = world.central_force) {
      Node& pull = table.set("central_force", table_node());
      pull.set("center", vector_node(force->center));
      pull.set("strength", number_node(force->strength));
    }
    if (world.bounds) write_container(*world.bounds, table);
    root_.set("world", std::move(table));
  }

  void write_container(const Bounds& box, Node& world) {
    world.set("bounds", numbers_node({box.left, box.bottom, box.right, box.top}));
    const auto wall = std::ranges::find_if(draft_.bodies, [](auto& one) { return one.body.wall; });
    if (wall == draft_.bodies.end()) return;
    Node surface = shape_nodes(wall->body.shapes)[0];
    std::erase_if(surface.items, [](const Node& item) { return item.key == "box"; });
    if (surface.items.empty()) return;
    if (!root_.find("material")) root_.set("material", table_node());
    root_.find("material")->set("bounds_surface", std::move(surface));
    world.set("bounds_material", text_node("bounds_surface"));
  }

  void write_run_options() {
    if (const DraftStarts& starts = draft_.starts; starts.size > 1) {
      Node& table = root_.set("ensemble", table_node());
      table.set("size", number_node(starts.size));
      table.set("jitter", number_node(starts.jitter));
      if (starts.shuffle) table.set("shuffle", boolean_node(true));
      if (starts.mirror) table.set("mirror", boolean_node(true));
    }
    if (const Settling& settling = scene_.settling; settling.steps > 0) {
      Node& table = root_.set("settle", table_node());
      table.set("steps", number_node(settling.steps));
      table.set("zero_at_end", boolean_node(settling.zero_at_end));
      table.set("zero_every", number_node(settling.zero_every));
    }
    Node engines = table_node();
    for (const auto& [engine, settings] : scene_.engine_settings) {
      Node& table = engines.set(engine, table_node());
      for (const auto& [key, value] : settings) table.set(key, value_node(value));
    }
    if (!engines.items.empty()) root_.set("settings", std::move(engines));
  }

  static std::vector<Node> shape_nodes(const std::vector<Shape>& shapes) {
    std::vector<Node> nodes;
    for (const Shape& shape : shapes) {
      Node& node = nodes.emplace_back(body_node({.shapes = {{shape}}}));
      std::erase_if(node.items, [](const Node& item) { return item.key == "name"; });
    }
    return nodes;
  }

  // Any body's mass counts if an action can make it dynamic.
  Level as_level() const {
    std::set<BodyId> retyped;
    std::set<JointId> named;
    for (const DraftCommand& one : draft_.commands) {
      if (one.command.kind == CommandKind::SetType) retyped.insert(one.command.body);
      if (acts_on_joint(one.command.kind)) named.insert(one.command.joint);
    }
    Level level;
    std::map<BodyId, BodyId> body_places;
    for (const DraftBody& one : draft_.bodies) {
      body_places[one.body.id] = static_cast<BodyId>(level.bodies.size());
      LevelBody& entry =
          level.bodies.emplace_back(LevelBody{.name = one.label.name, .body = one.body});
      if (has_rules() || !scene_.measures.empty() || !scene_.queries.empty())
        entry.tags = one.label.tags;
      for (const Shape& shape : one.body.shapes) entry.shapes.push_back({shape});
      if (has_rules() || retyped.contains(one.body.id)) entry.body.type = BodyType::Dynamic;
      describe_mass(one.body, in_meters_, entry);
    }
    std::map<JointId, JointId> joint_places;
    for (const DraftJoint& one : draft_.joints) {
      joint_places[one.id] = static_cast<JointId>(level.joints.size());
      if (one.joint.kind == JointKind::Gear) named.insert({one.joint.joint_a, one.joint.joint_b});
      Joint& joint = level.joints.emplace_back(LevelJoint{.joint = one.joint}).joint;
      joint.a = body_places.at(joint.a);
      joint.b = body_places.at(joint.b);
      if (joint.kind == JointKind::Gear) {
        joint.joint_a = joint_places.at(joint.joint_a);
        joint.joint_b = joint_places.at(joint.joint_b);
      }
      if (const auto& spring = joint.angular_spring) {
        joint.stiffness = spring->stiffness;
        joint.damping = spring->damping;
      }
    }
    for (const DraftJoint& one : draft_.joints) {
      const bool needs_name = one.name.empty() && named.contains(one.id);
      level.joints[joint_places[one.id]].name =
          needs_name ? "joint_" + std::to_string(one.id) : one.name;
    }
    return level;
  }

  void write_bodies_and_joints() {
    Node written = to_document(as_level(), "");
    for (std::size_t i = 0; i < draft_.bodies.size(); ++i) {
      const DraftBody& one = draft_.bodies[i];
      Node& node = written.find("body")->items[i];
      body_names_[one.body.id] = *node.find("name");
      if (one.body.wall) continue;
      finish_body(one, node);
      place("body", "add", one.added_at, std::move(node));
    }
    for (std::size_t i = 0; i < draft_.joints.size(); ++i) {
      const DraftJoint& one = draft_.joints[i];
      const Joint& joint = one.joint;
      Node& node = written.find("joint")->items[i];
      if (const Node* name = node.find("name")) joint_names_[one.id] = *name;
      if (joint.break_force) node.set("break_force", number_node(*joint.break_force));
      const bool has_angle = joint.kind == JointKind::Revolute || joint.kind == JointKind::Weld ||
                             joint.kind == JointKind::Prismatic;
      if (one.added_at && has_angle)
        node.set("reference_angle", number_node(joint.reference_angle));
      place("joint", "add_joint", one.added_at, std::move(node));
    }
  }

  void finish_body(const DraftBody& one, Node& node) const {
    if (one.body.type != BodyType::Dynamic) node.set("type", plain_text(name_of(one.body.type)));
    if (has_rules() && !one.label.data.keys().empty())
      node.set("data", evaluated_node(one.label.data));
    if (Node* shapes = node.find("shape")) {
      for (std::size_t i = 0; i < one.label.shape_names.size() && i < shapes->items.size(); ++i) {
        const std::string& name = one.label.shape_names[i];
        if (!name.empty()) shapes->items[i].set("name", literal_node(name));
      }
    }
    const Node* defaults = root_.find("defaults");
    if (defaults == nullptr) return;
    // What the body leaves out has the format's default, and not the file's.
    const Values usual = {{"friction", Shape().friction},
                          {"density", 1.0},
                          {"category", 1.0},
                          {"mask", 65535.0},
                          {"gravity_scale", 1.0}};
    for (const Node& item : defaults->items) {
      if (node.find(item.key) || item.key == "data" || (item.key == "density" && node.find("mass")))
        continue;
      node.set(item.key,
               usual.contains(item.key) ? value_node(usual.at(item.key)) : number_node(0));
    }
  }

  // Under its own header, or in the action that adds it.
  void place(const char* key, const char* action, std::optional<int> step, Node node) {
    if (!step) return root_.append(key, std::move(node));
    Node table = table_node();
    table.set("kind", text_node(action));
    table.set("step", number_node(*step));
    table.set(key, std::move(node));
    root_.append("action", std::move(table));
  }

  void write_command(const DraftCommand& timed) {
    const Command& command = timed.command;
    Node table = table_node();
    table.set("kind", plain_text(name_of(command.kind)));
    if (acts_on_joint(command.kind)) {
      table.set("joint", joint_names_.at(command.joint));
    } else {
      table.set("body", body_names_.at(command.body));
    }
    table.set(timed.count == 1 ? "step" : "from", number_node(timed.step));
    if (timed.count > 1) table.set("until", number_node(timed.step + timed.count));
    write_effect(command, table);
    root_.append("action", std::move(table));
  }

  static void write_effect(const Command& command, Node& table) {
    const auto amounts = [&](const char* linear, const char* angular) {
      table.set(linear, vector_node(command.linear));
      table.set(angular, number_node(command.angular));
    };
    switch (command.kind) {
      case CommandKind::Force:
        return amounts("force", "torque");
      case CommandKind::Impulse:
        return amounts("impulse", "angular_impulse");
      case CommandKind::SetVelocity:
        return amounts("velocity", "angular_velocity");
      case CommandKind::SetPose:
        return amounts("position", "angle");
      case CommandKind::SetType:
        table.set("type", plain_text(name_of(command.type)));
        break;
      case CommandKind::SetMotor:
        table.set("speed", number_node(command.motor.speed));
        table.set("max_force", number_node(command.motor.max_force));
        break;
      case CommandKind::SetTarget:
        table.set("target", vector_node(command.linear));
        break;
      case CommandKind::SetShapes:
        table.set("shape", list_node(shape_nodes(command.shapes)));
        break;
      case CommandKind::SetFilter:
        table.set("category", number_node(command.filter.category));
        table.set("mask", number_node(command.filter.mask));
        table.set("group", number_node(command.filter.group));
        break;
      case CommandKind::Add:
      case CommandKind::AddJoint:
      case CommandKind::Remove:
      case CommandKind::RemoveJoint:
        break;
    }
  }

  void write_expectation(const Expectation& expectation) {
    // In the orders of Quantity and Combine.
    constexpr const char* kProbed[] = {"x", "y", "angle", "vx", "vy", "angular_velocity", "speed"};
    constexpr const char* kCombined[] = {"", "median", "worst", "mean"};
    Node table = table_node();
    if (const auto& probe = expectation.probe) {
      table.set("body", literal_node(probe->body));
      table.set("quantity", text_node(kProbed[static_cast<int>(probe->quantity)]));
      table.set("step", number_node(probe->step));
    } else {
      table.set("metric", literal_node(expectation.metric));
    }
    if (expectation.min) table.set("min", number_node(*expectation.min));
    if (expectation.max) table.set("max", number_node(*expectation.max));
    if (expectation.combine != Combine::Usual && draft_.starts.size > 1)
      table.set("ensemble", text_node(kCombined[static_cast<int>(expectation.combine)]));
    if (!expectation.reason.empty()) table.set("reason", literal_node(expectation.reason));
    root_.append("expect", std::move(table));
  }

  void write_waiver() {
    std::set<std::string> waived;
    static const std::vector<Expectation> kAll = empty_draft().scene.laws;
    for (const Expectation& limit : kAll) waived.insert(limit.law);
    for (const Expectation& limit : scene_.laws) waived.erase(limit.law);
    if (waived.empty()) return;
    Node table = table_node();
    for (const std::string& law : waived) table.append("law", text_node(law));
    table.set("reason", text_node("The scene that this comes from is not held to it."));
    root_.append("waive", std::move(table));
  }

  const Draft& draft_;
  const Scene& scene_;
  bool in_meters_;
  Node root_ = table_node();
  std::map<BodyId, Node> body_names_;
  std::map<JointId, Node> joint_names_;
};

}  // namespace

std::string to_toml(const Draft& draft) {
  const Scene& scene = draft.scene;
  const bool keeps_tables = !scene.actions.empty() || !scene.rules.empty() ||
                            !scene.queries.empty() || !scene.measures.empty();
  if (!keeps_tables || (scene.units.meters == 1 && !scene.units.y_down)) {
    return to_toml(DraftWriter(draft, true).write());
  }
  return to_toml(DraftWriter(in_file_units(draft), false).write());
}

}  // namespace physbench
