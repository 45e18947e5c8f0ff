#include "description.hpp"

#include <set>

#include "adapters/common/settings.hpp"
#include "adapters/common/survey.hpp"
#include "scenarios/geometry/geometry.hpp"

namespace physbench {
namespace {

bool is_solid(const Shape& shape) { return !shape.sensor; }

/// The bounds take the place of the walls.
bool is_replaced(const World& world, const Body& body) { return body.wall && world.bounds; }

bool has_stand_in(const World& world, const Body& body) {
  if (is_replaced(world, body)) return false;
  return any_shape(body, [](const Shape& shape) { return shape.kind != ShapeKind::Circle; }) ||
         (body.shapes.size() > 1 && may_be_dynamic(world, body));
}

/// Whether two bodies, one of them dynamic, could rub. Every rule grows with both values.
bool has_friction(const World& world) {
  std::vector<const Body*> bodies;
  for (const Body& body : world.bodies) bodies.push_back(&body);
  for (const Body& body : world.arrivals) bodies.insert(bodies.end(), 2, &body);
  const auto grip = [](const Body* body) {
    double most = -1;
    for (const Shape& shape : body->shapes) {
      if (is_solid(shape)) most = std::max(most, shape.friction);
    }
    return most;
  };
  std::erase_if(bodies, [&](const Body* body) { return grip(body) < 0; });
  std::stable_sort(bodies.begin(), bodies.end(),
                   [&](const Body* a, const Body* b) { return grip(a) > grip(b); });
  const auto mover = std::find_if(bodies.begin(), bodies.end(),
                                  [&](const Body* body) { return may_be_dynamic(world, *body); });
  if (mover == bodies.end() || bodies.size() < 2) return false;
  const Body* other = bodies[mover == bodies.begin() ? 1 : 0];
  return mix(world.friction_mixing, grip(*mover), grip(other)) > 0;
}

bool has_rotation(const World& world, bool friction) {
  const bool driven = may_command(world, CommandKind::Force) ||
                      may_command(world, CommandKind::Impulse) ||
                      may_command(world, CommandKind::SetVelocity);
  return any_body(world, [&](const Body& body) {
    if (!may_be_dynamic(world, body) || body.fixed_rotation) return false;
    return friction || driven || body.angular_velocity != 0 ||
           any_shape(body, [&](const Shape& shape) {
             return shape.kind != ShapeKind::Circle || shape.center != body.center_of_mass;
           });
  });
}

bool bounds_bounce_differently(const World& world) {
  std::set<double> walls;
  for (const Body& body : world.bodies) {
    if (!is_replaced(world, body)) continue;
    for (const Shape& shape : body.shapes) walls.insert(shape.restitution);
  }
  return any_body(world, [&](const Body& body) {
    return may_be_dynamic(world, body) && any_shape(body, [&](const Shape& shape) {
             return std::any_of(walls.begin(), walls.end(), [&](double wall) {
               return mix(world.restitution_mixing, shape.restitution, wall) != shape.restitution;
             });
           });
  });
}

/// A row that is too long must be declined now, and not when a command asks for it.
void check_later_circles(const World& world) {
  const bool retyped = may_command(world, CommandKind::SetType);
  for (const Body& body : world.arrivals) circles_for(body, retyped ? BodyType::Static : body.type);
  for (const Body& body : world.bodies) {
    if (retyped && !is_replaced(world, body)) circles_for(body, BodyType::Static);
  }
}

}  // namespace

EngineInfo minimal_info(const std::string& name, int float_bits) {
  EngineInfo info;
  info.name = name;
  info.version = PHYSBENCH_VERSION;
  info.float_bits = float_bits;
#if defined(NDEBUG) && defined(__OPTIMIZE__)
  info.build_type = "release";
#else
  info.build_type = "debug";
#endif
  info.all_pairs = true;
  info.features = {.commands = true, .contacts = true, .snapshots = true};
  info.settings = {
      count_setting({"substeps", "Calls of step for each step of the scene",
                     "for (int i = 0, n = {}; i < n; ++i) step(world, dt / n);"},
                    1, {1, 2, 4, 8}),
      choice_setting({"integrator", "Euler's method: symplectic, or explicit, which gains energy",
                      "world.options.integrator = Integrator::SymplecticEuler;  // if {}; else "
                      "ExplicitEuler"},
                     {"symplectic", "explicit"}, false),
      number_setting({"max_dt", "Longer steps are cut to this many seconds; 0 for no clamp",
                      "if ({} > 0) world.options.max_dt = {};"},
                     0),
      number_setting({"max_speed", "Faster bodies are slowed to this many m/s; 0 for no cap",
                      "if ({} > 0) world.options.max_speed = {};"},
                     0),
  };
  return info;
}

Differences minimal_differences(const World& world) {
  if (!world.joints.empty()) throw Unsupported("has no joints");
  Differences differences;
  const auto declare = [&differences](bool applies, const char* text) {
    if (applies) differences.approximations.emplace_back(text);
  };
  for (const Body& body : world.bodies) {
    if (has_stand_in(world, body)) {
      differences.stand_ins.push_back({body.id, circles_for(body, body.type)});
    }
  }
  check_later_circles(world);
  const bool friction = has_friction(world);
  declare(any_body(world, [&](const Body& body) { return has_stand_in(world, body); }),
          "shape: inscribed circles (within 100%)");
  declare(any_shape(world, [](const Shape& shape) { return shape.kind == ShapeKind::Chain; }),
          "chain: a two-sided string of beads (within 100%)");
  declare(friction, "friction: none (within 400%)");
  declare(has_rotation(world, friction), "rotation: none (within 100%)");
  declare(bounds_bounce_differently(world), "restitution: the bounds use the body's own");
  declare(world.sleep, "sleep: none (within 150%)");
  declare(any_body(world, [](const Body& body) { return body.bullet; }),
          "bullet: no continuous collision");
  return differences;
}

}  // namespace physbench
