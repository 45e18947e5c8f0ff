#include "effects.hpp"

#include <algorithm>
#include <limits>

#include "scenarios/format/loader.hpp"
#include "scenarios/geometry/geometry.hpp"

namespace physbench {
namespace {

using Form = Amount::Form;
using Push = void (OrderBook::*)(BodyId, Vec2, double);

/// A force or an impulse, at `point` of the body's frame or else at the center of mass.
Effect read_push(const Table& table, const Scene& scene, std::string_view linear_key,
                 std::string_view angular_key, Push push) {
  const Amount linear(table, linear_key, Form::Pair);
  const Amount angular(table, angular_key, Form::Number);
  const Amount point(table, "point", Form::Pair);
  if (!angular) linear.required();
  return [=, units = scene.units](const Subject& subject, OrderBook& orders) {
    const Vec2 along = linear ? units.vector(linear.pair(subject.variables)) : Vec2{};
    double about = angular ? units.torque(angular.number(subject.variables)) : 0;
    if (point) {
      const Vec2 at =
          to_world(orders.state(subject.id), units.vector(point.pair(subject.variables)));
      about += cross(at - orders.center_of_mass(subject.id), along);
    }
    (orders.*push)(subject.id, along, about);
  };
}

Effect read_force(const Table& table, const Scene& scene) {
  return read_push(table, scene, "force", "torque", &OrderBook::force);
}

Effect read_torque(const Table& table, const Scene& scene) {
  Amount(table, "torque", Form::Number).required();
  return read_force(table, scene);
}

Effect read_impulse(const Table& table, const Scene& scene) {
  return read_push(table, scene, "impulse", "angular_impulse", &OrderBook::impulse);
}

Effect read_explosion(const Table& table, const Scene& scene) {
  const Amount center(table, "center", Form::Pair);
  const Amount peak = Amount(table, "impulse", Form::Number).required();
  const double radius = scene.units.length(table.positive("radius"));
  if (!table.has("between")) center.required();
  return [=, units = scene.units](const Subject& subject, OrderBook& orders) {
    Vec2 at;
    if (center) {
      at = units.vector(center.pair(subject.variables));
    } else {
      // Where the first of the two bodies was last seen: the contact may have ended by its removal.
      const BodyId source = subject.firing.contact->a;
      const BodyState* state = find_body(subject.moment.frame, source);
      if (state == nullptr) state = find_body(subject.moment.previous, source);
      if (state == nullptr || source == subject.id) return;
      at = state->position;
    }
    orders.blast(subject.id, at, radius, units.length(peak.number(subject.variables)));
  };
}

Effect read_set_velocity(const Table& table, const Scene& scene) {
  const Amount linear(table, "velocity", Form::Pair);
  const Amount angular(table, "angular_velocity", Form::Number);
  if (!angular) linear.required();
  return [=, units = scene.units](const Subject& subject, OrderBook& orders) {
    const BodyState now = orders.state(subject.id);
    orders.set_velocity(
        subject.id, linear ? units.vector(linear.pair(subject.variables)) : now.velocity,
        angular ? units.angle(angular.number(subject.variables)) : now.angular_velocity);
  };
}

Effect read_set_pose(const Table& table, const Scene& scene) {
  const Amount position(table, "position", Form::Pair);
  const Amount angle(table, "angle", Form::Number);
  if (!angle) position.required();
  return [=, units = scene.units](const Subject& subject, OrderBook& orders) {
    const BodyState now = orders.state(subject.id);
    orders.set_pose(subject.id,
                    position ? units.vector(position.pair(subject.variables)) : now.position,
                    angle ? units.angle(angle.number(subject.variables)) : now.angle);
  };
}

Vec2 limited(Vec2 vector, double longest) {
  const double size = length(vector);
  return size > longest ? vector * (longest / size) : vector;
}

double limit_of(const Table& table, std::string_view key, const Units& units) {
  return table.has(key) ? units.length(table.positive(key))
                        : std::numeric_limits<double>::infinity();
}

/// Gives the body the velocity that would take it to the target in `lag` seconds.
Effect read_drag(const Table& table, const Scene& scene) {
  const Amount target = Amount(table, "target", Form::Pair).required();
  const double lag = table.non_negative("lag", 0.05);
  const double max_speed = limit_of(table, "max_speed", scene.units);
  const double max_force = limit_of(table, "max_force", scene.units);
  return [=, &scene](const Subject& subject, OrderBook& orders) {
    const BodyState now = orders.state(subject.id);
    const double dt = next_dt(scene, subject.moment);
    const Vec2 gap = scene.units.vector(target.pair(subject.variables)) - now.position;
    const Vec2 wanted = limited(gap / std::max(lag, dt), max_speed);
    const double max_change = max_force * dt / subject.moment.bodies[subject.id].body.mass;
    orders.set_velocity(subject.id, now.velocity + limited(wanted - now.velocity, max_change),
                        now.angular_velocity);
  };
}

Effect read_set_type(const Table& table, const Scene& /*scene*/) {
  const auto type = static_cast<BodyType>(table.choice("type", {"static", "kinematic", "dynamic"}));
  return [=](const Subject& subject, OrderBook& orders) {
    const LabeledBody& changed = orders.shaped(subject.id);
    for (const Shape& shape : changed.body.shapes) {
      if (type == BodyType::Dynamic && shape.kind == ShapeKind::Chain) {
        table.fail("type", "'" + changed.label.name + "' has a chain, which cannot be dynamic");
      }
      if (type == BodyType::Dynamic && shape.one_way) {
        table.fail("type", "'" + changed.label.name + "' is one-way, and so cannot be dynamic");
      }
    }
    orders.set_type(subject.id, type);
  };
}

Effect read_set_shapes(const Table& table, const Scene& scene) {
  if (!table.has("shape")) table.fail("shape", "is missing: give the new shapes as tables");
  return [table, units = scene.units](const Subject& subject, OrderBook& orders) {
    LabeledBody body = orders.shaped(subject.id);
    body.body.type = orders.type(subject.id);
    orders.set_shapes(read_new_shapes(table.with(named_clock_variables(subject.variables)), units,
                                      std::move(body)));
  };
}

/// What the table leaves out is as on the body's first shape.
Filter new_filter(const Table& table, const Body& body) {
  const Filter old = body.shapes.empty() ? Filter() : body.shapes[0].filter;
  return {static_cast<std::uint16_t>(table.integer("category", 0, 0xFFFF, old.category)),
          static_cast<std::uint16_t>(table.integer("mask", 0, 0xFFFF, old.mask)),
          static_cast<std::int16_t>(table.integer("group", -32768, 32767, old.group))};
}

LabeledBody with_new_filter(const Table& table, const Units& /*units*/, LabeledBody body) {
  const Filter filter = new_filter(table, body.body);
  for (Shape& shape : body.body.shapes) shape.filter = filter;
  return body;
}

Effect read_set_filter(const Table& table, const Scene& /*scene*/) {
  if (!table.has("category") && !table.has("mask") && !table.has("group")) {
    table.fail("kind", "give category, mask or group");
  }
  return [table](const Subject& subject, OrderBook& orders) {
    orders.set_filter(subject.id, new_filter(table.with(named_clock_variables(subject.variables)),
                                             orders.shaped(subject.id).body));
  };
}

Effect read_remove(const Table& /*table*/, const Scene& /*scene*/) {
  return [](const Subject& subject, OrderBook& orders) { orders.remove(subject.id); };
}

}  // namespace

const std::vector<EffectKind>& effect_kinds() {
  using enum CommandKind;
  static const std::vector<EffectKind> kinds = {
      {"force", Force, {"force", "torque", "point"}, read_force},
      {"torque", Force, {"torque"}, read_torque},
      {"impulse", Impulse, {"impulse", "angular_impulse", "point"}, read_impulse},
      {"explosion", Impulse, {"center", "radius", "impulse"}, read_explosion},
      {"set_velocity", SetVelocity, {"velocity", "angular_velocity"}, read_set_velocity},
      {"set_pose", SetPose, {"position", "angle"}, read_set_pose},
      {"drag", SetVelocity, {"target", "lag", "max_speed", "max_force"}, read_drag},
      {"set_type", SetType, {"type"}, read_set_type},
      {"set_shapes", SetShapes, {"shape"}, read_set_shapes, read_new_shapes},
      {"set_filter", SetFilter, {"category", "mask", "group"}, read_set_filter, with_new_filter},
      {"remove", Remove, {}, read_remove},
  };
  return kinds;
}

}  // namespace physbench
