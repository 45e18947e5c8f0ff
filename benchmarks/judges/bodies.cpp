#include "bodies.hpp"

#include <algorithm>

#include "benchmarks/judges/overlap/convex.hpp"
#include "scenarios/support/text.hpp"

namespace physbench {
namespace {

[[noreturn]] void fail_unknown_body(const Scene& scene, const Table& table, std::string_view key,
                                    const std::string& name) {
  std::vector<std::string> names;
  for (const BodyLabel& label : scene.labels) names.push_back(label.name);
  table.fail(key, unknown_name("body", name, names));
}

bool can_add_bodies(const Scene& scene) {
  return !scene.rules.empty() ||
         std::any_of(scene.actions.begin(), scene.actions.end(), [](const Table& action) {
           return lowercase(action.text("kind", "")) == "add";
         });
}

}  // namespace

BodyState initial_state(const Body& body) {
  return {body.id, body.position, body.angle, body.velocity, body.angular_velocity, body.awake};
}

double support(const Body& body, const BodyState& state, Vec2 direction) {
  const Vec2 local = rotated(direction, -state.angle);
  double reach = body.shapes.empty() ? 0 : -kInfinity;
  for (const Shape& shape : body.shapes) {
    for_each_part(shape,
                  [&](const Convex& part) { reach = std::max(reach, support(part, local)); });
  }
  return dot(state.position, direction) + reach;
}

double size_of(const Body& body) {
  double size = 0;
  for (const Shape& shape : body.shapes) {
    if (shape.sensor) continue;
    for_each_part(shape, [&](const Convex& part) { size = std::max(size, width_of(part)); });
  }
  return size;
}

bool is_solid(const Body& body) {
  return std::any_of(body.shapes.begin(), body.shapes.end(),
                     [](const Shape& shape) { return !shape.sensor; });
}

Vec2 down_of(const World& world) {
  const double strength = length(world.gravity);
  return strength > 0 ? world.gravity / strength : Vec2{};
}

Vec2 acceleration_of(const World& world, const Body& body, Vec2 center) {
  Vec2 acceleration = body.gravity_scale * world.gravity;
  if (world.central_force) {
    const Vec2 inward = world.central_force->center - center;
    if (const double r = length(inward); r > 0) {
      acceleration += world.central_force->strength / (r * r * r) * inward;
    }
  }
  return acceleration;
}

bool was_commanded(const Moment& moment, BodyId id) {
  return std::any_of(moment.commands.begin(), moment.commands.end(), [id](const Command& command) {
    return command.body == id || std::ranges::count(command.added_joints, id, &Joint::a) > 0;
  });
}

bool was_left_alone(const Moment& moment) {
  constexpr double kNoticeable = 1e-4;  // m/s; the rounding of a 32-bit speed of 1,000 m/s.
  return std::ranges::all_of(moment.commands, [&](const Command& command) {
    return command.kind == CommandKind::Force && command.angular == 0 &&
           length(command.linear) * moment.dt < kNoticeable * moment.bodies[command.body].body.mass;
  });
}

BodyId read_body_id(const Scene& scene, const Table& table, std::string_view key) {
  const std::string name = table.text(key);
  for (BodyId id = 0; id < scene.labels.size(); ++id) {
    if (scene.labels[id].name == name) return id;
  }
  fail_unknown_body(scene, table, key, name);
}

Selection::Selection(const Scene& scene, const Table& table, std::string_view key, bool of_shapes)
    : selectors_(table.texts(key)) {
  for (const std::string& selector : table.texts(key)) {
    if (of_shapes && selector.find('.') != std::string::npos) {
      for (std::size_t dot = 0; (dot = selector.find('.', dot + 1)) != std::string::npos;) {
        selectors_.push_back(selector.substr(0, dot));
      }
      continue;
    }
    const bool found = std::any_of(scene.labels.begin(), scene.labels.end(),
                                   [&](const BodyLabel& label) { return label.matches(selector); });
    if (!found && !can_add_bodies(scene)) fail_unknown_body(scene, table, key, selector);
  }
}

const std::vector<BodyId>& Selection::ids(const Moment& moment) {
  for (; seen_ < moment.bodies.size(); ++seen_) {
    const LabeledBody& candidate = moment.bodies[seen_];
    const auto picks = [&](const std::string& selector) {
      return candidate.label.matches(selector);
    };
    if (selectors_.empty() ? candidate.body.type == BodyType::Dynamic
                           : std::any_of(selectors_.begin(), selectors_.end(), picks)) {
      ids_.push_back(seen_);
    }
  }
  return ids_;
}

bool Selection::contains(const Moment& moment, BodyId id) {
  const std::vector<BodyId>& all = ids(moment);
  return std::binary_search(all.begin(), all.end(), id);
}

}  // namespace physbench
