#include "amount.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

namespace physbench {
namespace {

constexpr std::size_t kStepVariable = 1;
constexpr std::size_t kClockVariables = 4;

/// In the order of body_variables.
const std::vector<std::string>& variable_names() {
  static const std::vector<std::string> names = {
      "t",  "step", "dt",   "fired",  "index", "x", "y", "angle", "vx", "vy", "angular_velocity",
      "x0", "y0",   "mass", "inertia"};
  return names;
}

}  // namespace

Variables clock_variables(const Scene& scene, const Moment& moment, int fired) {
  return {moment.time, static_cast<double>(moment.step), next_dt(scene, moment),
          static_cast<double>(fired)};
}

Variables body_variables(const Scene& scene, const Moment& moment, const OrderBook& orders,
                         int fired, BodyId id, int index) {
  const Units from_si{1 / scene.units.meters, scene.units.y_down};
  const bool is_new = id >= moment.bodies.size();
  const Body arrival = is_new ? orders.placed(id) : Body();
  const Body& body = is_new ? arrival : moment.bodies[id].body;
  const BodyState state =
      is_new ? BodyState{id, body.position, body.angle, body.velocity, body.angular_velocity}
             : orders.state(id);
  const Vec2 position = from_si.vector(state.position);
  const Vec2 velocity = from_si.vector(state.velocity);
  const Vec2 start = from_si.vector(body.position);
  Variables variables = clock_variables(scene, moment, fired);
  variables.insert(variables.end(),
                   {static_cast<double>(index), position.x, position.y, from_si.angle(state.angle),
                    velocity.x, velocity.y, from_si.angle(state.angular_velocity), start.x, start.y,
                    body.mass, body.inertia * from_si.meters * from_si.meters});
  return variables;
}

Values named_clock_variables(const Variables& variables) {
  Values values;
  for (std::size_t i = 0; i < kClockVariables; ++i) values[variable_names()[i]] = variables[i];
  return values;
}

Amount::Amount(const Table& table, std::string_view key, Form form) : place_(table.place(key)) {
  place_.key = key;
  if (!table.has(key)) return;
  if (form == Form::Number) {
    formulas_ = {table.formula(key, variable_names())};
    return;
  }
  formulas_ = table.formulas(key, variable_names());
  if (formulas_.size() != 2) table.fail(key, "must be a pair, [x, y]");
}

const Amount& Amount::required() const {
  if (!*this) throw InputError(place_, "is missing");
  return *this;
}

double Amount::part(std::size_t index, const Variables& variables) const {
  const double value = formulas_[index](variables);
  if (!std::isfinite(value)) {
    throw InputError(place_, fmt::format("is not finite at step {}", variables[kStepVariable]));
  }
  return value;
}

}  // namespace physbench
