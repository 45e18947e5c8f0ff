#include <algorithm>
#include <set>

#include "generator.hpp"
#include "readers.hpp"
#include "scenarios/support/hasher.hpp"
#include "scenarios/support/member_count.hpp"
#include "scenarios/support/text.hpp"
#include "table_source.hpp"

namespace physbench {
namespace {

// A new member of one of these stops the build here. Hash it below with add_later(), unless it
// cannot bear on a result, and then count it.
static_assert(member_count<Filter>() == 3 && member_count<Shape>() == 14);
static_assert(member_count<Body>() == 17 && member_count<BodyLabel>() == 4);
static_assert(member_count<JointLimit>() == 2 && member_count<JointMotor>() == 2);
static_assert(member_count<AngularSpring>() == 2 && member_count<Joint>() == 22);
static_assert(member_count<CentralForce>() == 2 && member_count<World>() == 15);
static_assert(member_count<Units>() == 2 && member_count<Settling>() == 3);
static_assert(member_count<Expectation>() == 8 && member_count<Scene>() == 30);

// For what version 1.0 lacked. Its default adds nothing, so that an old scene keeps its hash.
void add_later(Hasher& hasher, std::string_view key, double value, double usual = 0) {
  if (value != usual) hasher.text(key).number(value);
}

void add_later(Hasher& hasher, std::string_view key, Vec2 value) {
  if (value != Vec2{}) hasher.text(key).vector(value);
}

void add_later(Hasher& hasher, std::string_view key, const std::vector<std::string>& names) {
  for (std::size_t i = 0; i < names.size(); ++i) {
    if (!names[i].empty()) hasher.text(key).integer(i).text(names[i]);
  }
}

template <typename Enum>
std::uint64_t code(Enum value) {
  return static_cast<std::uint64_t>(value);
}

void add(Hasher& hasher, const std::optional<double>& value) {
  hasher.integer(value.has_value()).number(value.value_or(0));
}

void add(Hasher& hasher, const Values& values) {
  hasher.integer(values.size());
  for (const auto& [name, value] : values) hasher.text(name).text(to_text(value));
}

// Whatever the order of its keys.
std::uint64_t digest(const Node& node) {
  std::vector<std::uint64_t> items;
  for (const Node& item : node.items) items.push_back(derive_seed(digest(item), item.key));
  if (node.is(Node::Kind::Table)) std::sort(items.begin(), items.end());
  Hasher hasher;
  hasher.integer(code(node.kind)).number(node.number).text(node.text);
  for (const std::uint64_t item : items) hasher.integer(item);
  return hasher.digest();
}

// Formulas by which starts differ, which the bodies of one start do not show.
void collect_member_formulas(const Node& node, std::set<std::string>& formulas) {
  if (node.key == "purpose" || node.key == "reason" || node.key == "notes") return;
  if (node.text.find("member") != std::string::npos) {
    std::string formula = node.text;
    std::erase(formula, ' ');
    formulas.insert(formula);
  }
  for (const Node& item : node.items) collect_member_formulas(item, formulas);
}

std::uint64_t digest(const Body& body, const BodyLabel& label) {
  Hasher hasher;
  hasher.integer(code(body.type)).vector(body.position).number(body.angle).vector(body.velocity);
  hasher.number(body.angular_velocity).number(body.mass).number(body.inertia);
  hasher.vector(body.center_of_mass).number(body.linear_damping).number(body.angular_damping);
  hasher.number(body.gravity_scale).integer(body.fixed_rotation).integer(body.bullet);
  hasher.integer(body.awake).integer(body.shapes.size());
  for (const Shape& shape : body.shapes) {
    hasher.integer(code(shape.kind)).vector(shape.center).number(shape.radius);
    hasher.integer(shape.loop).integer(shape.one_sided).integer(shape.sensor);
    hasher.number(shape.friction).number(shape.restitution).number(shape.filter.group);
    hasher.integer(shape.filter.category).integer(shape.filter.mask).integer(shape.vertices.size());
    for (const Vec2 vertex : shape.vertices) hasher.vector(vertex);
    add_later(hasher, "corner_radius", shape.corner_radius);
    add_later(hasher, "one_way", shape.one_way ? 1 : 0);
    add_later(hasher, "surface_speed", shape.surface_speed);
    add_later(hasher, "rolling_resistance", shape.rolling_resistance);
  }
  add_later(hasher, "shape", label.shape_names);
  hasher.text(label.name);
  for (const std::string& tag : label.tags) hasher.text(tag);
  return hasher.digest();
}

void add(Hasher& hasher, const Joint& joint) {
  hasher.integer(code(joint.kind)).integer(joint.a).integer(joint.b).integer(joint.collide);
  hasher.vector(joint.anchor_a).vector(joint.anchor_b).vector(joint.axis);
  hasher.number(joint.reference_angle).number(joint.length);
  hasher.number(joint.stiffness).number(joint.damping);
  if (joint.limit) hasher.text("limit").number(joint.limit->lower).number(joint.limit->upper);
  if (joint.motor) hasher.text("motor").number(joint.motor->speed).number(joint.motor->max_force);
  if (const auto& spring = joint.angular_spring) {
    hasher.text("angular_spring").number(spring->stiffness).number(spring->damping);
  }
  add_later(hasher, "break_force", joint.break_force.value_or(0));
  add_later(hasher, "joint_a", joint.joint_a);
  add_later(hasher, "joint_b", joint.joint_b);
  add_later(hasher, "ratio", joint.ratio, 1);
  add_later(hasher, "ground_a", joint.ground_a);
  add_later(hasher, "ground_b", joint.ground_b);
  add_later(hasher, "target", joint.target);
  add_later(hasher, "max_force", joint.max_force);
}

void add_world(Hasher& hasher, const Scene& scene) {
  const World& world = scene.world;
  hasher.vector(world.gravity).number(world.dt).integer(world.sleep);
  hasher.integer(code(world.friction_mixing)).integer(code(world.restitution_mixing));
  hasher.integer(world.bounds.has_value());  // Its walls are among the bodies.
  if (const auto& force = world.central_force) hasher.vector(force->center).number(force->strength);
  hasher.integer(world.bodies.size()).integer(world.joints.size());
  for (const Body& body : world.bodies) hasher.integer(digest(body, scene.labels[body.id]));
  for (const Joint& joint : world.joints) add(hasher, joint);
  add_later(hasher, "joint", scene.joint_names);
}

// Tables that others read count as written, with all that their formulas and bodies may draw on.
void add_tables(Hasher& hasher, const Table& root, const Values& parameters, const Scene& scene) {
  std::map<const Node*, std::uint64_t> digests;
  const auto add_table = [&](const Table& table) {
    const Node* node = table.source().node;
    if (!digests.contains(node)) digests[node] = digest(*node);
    hasher.integer(digests[node]);
  };
  for (const auto* tables : {&scene.actions, &scene.rules, &scene.measures}) {
    hasher.integer(tables->size());
    std::for_each(tables->begin(), tables->end(), add_table);
  }
  add_later(hasher, "queries", static_cast<double>(scene.queries.size()));
  std::for_each(scene.queries.begin(), scene.queries.end(), add_table);
  for (std::size_t id = 0; id < scene.labels.size(); ++id) {
    if (scene.labels[id].data.source().node->items.empty()) continue;
    hasher.integer(id);
    add_table(scene.labels[id].data);
  }
  if (digests.empty()) return;
  add(hasher, parameters);
  hasher.number(scene.units.meters).integer(scene.units.y_down);
  add_table(root.table("defaults"));
  add_table(root.table("material"));
}

bool starts_driven(const World& world) {
  const auto drives = [](const Body& body) {
    const bool moves = body.velocity != Vec2{} || body.angular_velocity != 0;
    return (body.type == BodyType::Kinematic && moves) ||
           std::any_of(body.shapes.begin(), body.shapes.end(),
                       [](const Shape& shape) { return shape.restitution > 1; });
  };
  const auto runs = [](const Joint& joint) { return joint.motor && joint.motor->speed != 0; };
  return std::any_of(world.bodies.begin(), world.bodies.end(), drives) ||
         std::any_of(world.joints.begin(), world.joints.end(), runs);
}

// Version 1.0 gave these to a scene that states none, and hashed them. An unchanged scene keeps its
// hash, so they still stand for "no expectations" here.
std::vector<Expectation> first_default_expectations(const Scene& scene) {
  std::vector<Expectation> all = {{.metric = "escaped", .max = 0, .combine = Combine::Worst},
                                  {.metric = "relative_overlap", .max = 0.2}};
  if (!scene.actions.empty() || !scene.rules.empty()) return all;
  all.push_back({.metric = "fall_share", .min = 1});
  if (!starts_driven(scene.world)) all.push_back({.metric = "energy_gain", .max = 0.1});
  return all;
}

// What the scene says of the laws counts. Their limits do not, since those are physbench's.
void add_laws(Hasher& hasher, const Table& root, const Scene& scene) {
  if (root.has("laws")) hasher.text("laws").integer(scene.laws_bind);
  for (const Table& waiver : chosen_tables(root, "waive")) {
    hasher.text("waive");
    for (const std::string& law : waiver.texts("law")) hasher.text(lowercase(law));
  }
}

}  // namespace

void hash_scene(const Table& root, const Values& parameters, Scene& scene) {
  Hasher hasher;
  add_world(hasher, scene);
  hasher.number(scene.steps).number(scene.count_from).number(scene.count_to);
  for (const auto* lengths : {&scene.step_lengths, &scene.frame_lengths}) {
    hasher.integer(lengths->size());
    for (const double seconds : *lengths) hasher.number(seconds);
  }
  hasher.number(scene.settling.steps).number(scene.settling.zero_every);
  hasher.integer(scene.settling.zero_at_end);
  for (const auto& [engine, settings] : scene.engine_settings) add(hasher.text(engine), settings);
  add_tables(hasher, root, parameters, scene);
  for (const Expectation& expectation :
       root.has("expect") ? scene.expectations : first_default_expectations(scene)) {
    hasher.text(expectation.metric).integer(code(expectation.combine));
    add(hasher, expectation.min);
    add(hasher, expectation.max);
  }
  const Ensemble ensemble = read_ensemble(root, scene.units);
  if (scene.ensemble_size > 1) {
    hasher.number(scene.ensemble_size).number(ensemble.jitter);
    std::set<std::string> formulas;
    collect_member_formulas(*root.source().node, formulas);
    for (const std::string& formula : formulas) hasher.text(formula);
    scene.starts_listed = !formulas.empty();
  }
  scene.plain_hash = hasher.hex();
  add_laws(hasher, root, scene);
  if (ensemble.shuffle) hasher.text("shuffle");
  if (ensemble.mirror) hasher.text("mirror");
  scene.hash = hasher.hex();
}

}  // namespace physbench
