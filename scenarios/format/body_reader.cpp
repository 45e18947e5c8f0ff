#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "generator.hpp"
#include "keys.hpp"
#include "loader.hpp"
#include "quantities.hpp"
#include "readers.hpp"
#include "scenarios/geometry/geometry.hpp"
#include "scenarios/geometry/mass.hpp"
#include "scenarios/support/limits.hpp"
#include "scenarios/support/text.hpp"
#include "shape_reader.hpp"
#include "table_source.hpp"

namespace physbench {
namespace {

constexpr double kWallThickness = 2;

// Counts a scene's vertices, and refuses a generator as soon as one item shows it too large.
class VertexBudget {
 public:
  // `tried` is the number of shapes that the item made or that `when` left out.
  void spend(const Table& table, std::span<const Shape> shapes, int tried, int more_alike) {
    std::int64_t count = 0;
    for (const Shape& shape : shapes)
      count += std::max<std::int64_t>(std::ssize(shape.vertices), 4);
    count = std::max<std::int64_t>(count, 4 * tried);
    spent_ += count;
    if (spent_ + count * more_alike > limits::kVertices) {
      table.fail({}, fmt::format("the scene is over the limit of {} vertices", limits::kVertices));
    }
  }

 private:
  std::int64_t spent_ = 0;
};

// Adds the shapes of a body's or a shape's table to a body, with their names and densities.
class ShapeAdder {
 public:
  ShapeAdder(const Units& units, LabeledBody& owner, Shape surface = {})
      : units_(units),
        body_(owner.body),
        names_(owner.label.shape_names),
        surface_(std::move(surface)) {}

  std::size_t add(const Table& table, const Layers& layers, double angle) {
    const std::vector<Shape> shapes =
        read_outline(table, read_surface(layers, units_, surface_), angle, units_);
    if (body_.type == BodyType::Dynamic && !shapes.empty()) {
      if (table.has("chain")) {
        table.fail("chain", "a chain cannot be on a dynamic body; set type = \"static\"");
      }
      if (shapes[0].one_way) {
        layers.giving("one_way").fail(
            "one_way", "a dynamic body cannot be one-way; set type = \"static\" or \"kinematic\"");
      }
    }
    body_.shapes.insert(body_.shapes.end(), shapes.begin(), shapes.end());
    densities_.resize(body_.shapes.size(),
                      read_non_negative(layers.giving("density"), "density", 1));
    return shapes.size();
  }

  // Those of the tables under the key `shape`.
  void add_listed(const Table& table, const Layers& layers) {
    VertexBudget budget;
    Generators(table, "shape", limits::kBodies, keys::kShape)
        .each([&](const Table& shape, int, int remaining) {
          const std::size_t added =
              add(shape, layers.under(shape), read_angle(shape, "angle", units_));
          if (added == 0) shape.fail("shape", "needs one of " + join(keys::kOutlines, ", "));
          budget.spend(shape, std::span(body_.shapes).last(added), 1, remaining);
          if (!shape.has("name")) return;
          names_.resize(body_.shapes.size() - added);
          names_.resize(body_.shapes.size(), read_name(shape));
        });
  }

  const std::vector<double>& densities() const { return densities_; }

 private:
  const Units& units_;
  Body& body_;
  std::vector<std::string>& names_;
  Shape surface_;
  std::vector<double> densities_;
};

void read_mass(const Table& table, const std::vector<double>& densities, const Units& units,
               Body& body) {
  forbid_both(table, "mass", "density");
  bool weighs = set_mass_from_densities(body, densities);
  if (!weighs)
    weighs = set_mass_from_densities(body, std::vector<double>(densities.size(), 1)) &&
             table.has("mass");
  if (body.type == BodyType::Dynamic && !weighs && !(table.has("mass") && table.has("inertia"))) {
    if (!body.shapes.empty()) table.fail("density", "a dynamic body needs a positive density");
    table.fail("body", "a dynamic body needs a shape (" + join(keys::kOutlines, ", ") +
                           "), or else mass and inertia");
  }
  if (table.has("mass")) {
    const double mass = table.positive("mass");
    body.inertia *= mass / body.mass;
    body.mass = mass;
  }
  body.center_of_mass = read_vector(table, "center_of_mass", units, body.center_of_mass);
  if (table.has("inertia")) body.inertia = units.length(units.length(table.positive("inertia")));

  // Box2D takes the inertia about the origin, subtracts m·c² in 32 bits, and aborts at 0.
  const double least_inertia =
      std::max(1e-24, 2e-6 * body.mass * dot(body.center_of_mass, body.center_of_mass));
  if (body.type != BodyType::Dynamic) {  // Their mass is only in reserve.
    body.mass = std::clamp(body.mass, 1e-12, 1e15);
    body.inertia = std::min(std::max(body.inertia, least_inertia), 1e30);
    return;
  }
  within(table, "mass", body.mass, 1e-12, 1e15);
  within(table, "inertia", body.inertia, 1e-24, 1e30);
  if (body.inertia < least_inertia) {
    table.fail("inertia", "too small for a center of mass so far from the body's origin");
  }
}

// "link_{i}" and "link" both give "link".
std::string tag_of_generator(const Table& table) {
  std::string stem = table.source().find("name")->text;
  stem.erase(std::min(stem.find('{'), stem.size()));
  if (stem.ends_with('_')) stem.pop_back();
  return stem;
}

LabeledBody read_checked_body(const Table& table, const Units& units) {
  static const std::vector<std::string> kTypes = {"static", "kinematic", "dynamic"};
  const auto& document = table.source().document;
  const Table defaults = document ? table_at(table, document->root).table("defaults") : Table();
  const Layers layers = Layers().under(defaults).under(table);
  const auto flag = [&](std::string_view key) { return layers.giving(key).boolean(key, false); };
  const auto rate = [&](std::string_view key) {
    return read_non_negative(layers.giving(key), key, 0);
  };

  LabeledBody read;
  auto& [body, label] = read;
  body.type = static_cast<BodyType>(table.choice("type", kTypes, 2));
  body.position = read_vector(table, "position", units);
  body.angle = read_angle(table, "angle", units);
  body.velocity = read_vector(table, "velocity", units);
  body.angular_velocity = read_angle(table, "angular_velocity", units);
  body.linear_damping = rate("linear_damping");
  body.angular_damping = rate("angular_damping");
  const Table& scaled = layers.giving("gravity_scale");
  body.gravity_scale =
      within(scaled, "gravity_scale", scaled.number("gravity_scale", 1), -1e6, 1e6);
  body.fixed_rotation = flag("fixed_rotation");
  body.bullet = flag("bullet");
  body.awake = table.boolean("awake", true);
  if (body.type == BodyType::Static && (body.velocity != Vec2{} || body.angular_velocity != 0)) {
    table.fail(body.velocity != Vec2{} ? "velocity" : "angular_velocity",
               "a static body cannot move; set type = \"kinematic\"");
  }
  if (body.fixed_rotation && body.type == BodyType::Dynamic && body.angular_velocity != 0) {
    table.fail("angular_velocity", "a body with fixed_rotation cannot spin");
  }
  ShapeAdder shapes(units, read);
  shapes.add(table, layers, 0);
  if (table.has("shape")) shapes.add_listed(table, layers);
  read_mass(table, shapes.densities(), units, body);

  label.name = read_name(table);
  label.tags = table.texts("tags");
  if (table.has("material")) label.tags.push_back(table.text("material"));
  if (layers.giving("data").has("data")) label.data = layers.giving("data").table("data");
  std::size_t bytes = label.name.size();
  for (const std::string& tag : label.tags) bytes += tag.size() + sizeof(std::string);
  if (bytes > 10 * limits::kNameBytes) table.fail("tags", "too many, or too long");
  return read;
}

void add_body(Scene& scene, LabeledBody added) {
  added.body.id = static_cast<BodyId>(scene.world.bodies.size());
  // An engine cannot hold a body asleep where sleep is off, or while it moves.
  added.body.awake = added.body.awake || !scene.world.sleep || added.body.velocity != Vec2{} ||
                     added.body.angular_velocity != 0;
  scene.world.bodies.push_back(std::move(added.body));
  scene.labels.push_back(std::move(added.label));
}

void add_walls(const Table& world, Scene& scene) {
  const Shape surface = read_surface(Layers().under(world, "bounds_material"), scene.units);
  if (surface.one_way) world.fail("bounds_material", "a container cannot be one-way");
  const auto add = [&](const char* side, Vec2 position, double width, double height) {
    Body wall{.type = BodyType::Static, .position = position, .wall = true, .shapes = {surface}};
    wall.shapes[0].kind = ShapeKind::Polygon;
    wall.shapes[0].vertices = box_shape(width, height).vertices;
    set_mass_from_shapes(wall, 1);
    add_body(scene, {std::move(wall), {std::string("bounds_") + side, {"bounds"}}});
  };
  const auto [left, bottom, right, top] = *scene.world.bounds;
  const Vec2 middle{(left + right) / 2, (bottom + top) / 2};
  const double half = kWallThickness / 2;
  const double width = right - left + 2 * kWallThickness;
  const double height = top - bottom + 2 * kWallThickness;
  add("left", {left - half, middle.y}, kWallThickness, height);
  add("bottom", {middle.x, bottom - half}, width, kWallThickness);
  add("right", {right + half, middle.y}, kWallThickness, height);
  add("top", {middle.x, top + half}, width, kWallThickness);
}

}  // namespace

LabeledBody read_body(const Table& table, const Units& units) {
  table.allow_only(keys::kBody);
  return read_checked_body(table, units);
}

LabeledBody read_new_shapes(const Table& table, const Units& units, LabeledBody body) {
  const std::vector<Shape> old = std::exchange(body.body.shapes, {});
  body.label.shape_names.clear();
  const auto solid = std::ranges::find(old, false, &Shape::sensor);
  ShapeAdder(units, body, solid != old.end() ? *solid : Shape()).add_listed(table, Layers());
  return body;
}

std::string read_name(const Table& table) {
  std::string name = table.text("name", "");
  if (name.size() > limits::kNameBytes) {
    table.fail("name", fmt::format("over the limit of {} bytes", limits::kNameBytes));
  }
  return name;
}

std::string numbered(std::string name, const Table& table, int index) {
  if (index < 0 || name.empty()) return name;
  const bool by_formula = table.source().find("name")->text.find('{') != std::string::npos;
  return by_formula ? name : fmt::format("{}_{}", name, index);
}

void read_bodies(const Table& root, Scene& scene) {
  root.table("defaults").allow_only(keys::kMaterial);
  const Table materials = root.table("material");
  if (materials.keys().size() > limits::kVariants) {
    root.fail("material", fmt::format("over the limit of {} materials", limits::kVariants));
  }
  for (const std::string& name : materials.keys())
    materials.table(name).allow_only(keys::kMaterial);

  std::map<std::string, int> lines;  // By name.
  if (scene.world.bounds) {
    lines = {{"bounds_left", 0}, {"bounds_bottom", 0}, {"bounds_right", 0}, {"bounds_top", 0}};
  }
  VertexBudget budget;
  Generators(root, "body", limits::kBodies, keys::kBody)
      .each([&](const Table& table, int index, int remaining) {
        LabeledBody added = read_checked_body(table, scene.units);
        const int tried =
            table.has("shape") ? Generators(table, "shape", limits::kBodies).size() : 1;
        budget.spend(table, added.body.shapes, tried, remaining);
        std::string& name = added.label.name;
        if (index >= 0 && !name.empty()) {
          const std::string tag = tag_of_generator(table);
          if (!tag.empty()) added.label.tags.push_back(tag);
          name = numbered(name, table, index);
        }
        if (!name.empty() && !lines.emplace(name, table.source().find("name")->line).second) {
          table.fail("name",
                     fmt::format("duplicate name '{}', {}", printable(name),
                                 lines[name] > 0 ? fmt::format("first used on line {}", lines[name])
                                                 : "which a wall of the container has"));
        }
        add_body(scene, std::move(added));
      });
  for (std::size_t id = 0; id < scene.labels.size(); ++id) {
    std::string& name = scene.labels[id].name;
    if (!name.empty()) continue;
    for (name = fmt::format("body_{}", id); lines.contains(name);) name += '_';
  }
  if (scene.world.bounds) add_walls(root.table("world"), scene);
}

BodyNames::BodyNames(const Scene& scene) {
  for (const Body& body : scene.world.bodies) ids_[scene.labels[body.id].name] = body.id;
}

BodyId BodyNames::at(const Table& table, std::string_view key) const {
  const std::string name = table.text(key);
  if (const auto found = ids_.find(name); found != ids_.end()) return found->second;
  std::vector<std::string> known;
  for (const auto& entry : ids_) known.emplace_back(entry.first);
  table.fail(key, unknown_name("body", printable(name), known));
}

}  // namespace physbench
