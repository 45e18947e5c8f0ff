#include "figure.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "scenarios/geometry/vec2.hpp"

namespace physbench {
namespace {

constexpr std::size_t kMostSummed = 40;  // Bodies in one formula.

// A formula's text together with its value, so that the two cannot differ.
struct Term {
  Term(std::string source, double result, bool sum = false)
      : text(std::move(source)), value(result), is_sum(sum) {}
  Term(double number)
      : text(fmt::format("{}", number + 0.0)),
        value(number),
        is_sum(number < 0),
        constant(true) {}  // NOLINT(google-explicit-constructor)

  bool is(double number) const { return constant && value == number; }
  std::string factor() const { return is_sum ? "(" + text + ")" : text; }

  std::string text;
  double value;
  bool is_sum;
  bool constant = false;
};

Term operator+(const Term& a, const Term& b) {
  if (a.is(0) || b.is(0)) return a.is(0) ? b : a;
  return {a.text + " + " + (b.constant ? b.factor() : b.text), a.value + b.value, true};
}
Term operator-(const Term& a, const Term& b) {
  return b.is(0) ? a : Term{a.text + " - " + b.factor(), a.value - b.value, true};
}
Term operator*(const Term& a, const Term& b) {
  if (a.is(0) || b.is(1)) return a;
  if (b.is(0) || a.is(1)) return b;
  return {a.factor() + " * " + b.factor(), a.value * b.value};
}
Term sine(const Term& a) { return {"sin(" + a.text + ")", std::sin(a.value)}; }
Term cosine(const Term& a) { return {"cos(" + a.text + ")", std::cos(a.value)}; }
Term norm(const Term& x, const Term& y) {
  return {"hypot(" + x.text + ", " + y.text + ")", std::hypot(x.value, y.value)};
}
Term within_a_turn(const Term& a) {
  return {"atan2(" + sine(a).text + ", " + cosine(a).text + ")",
          std::atan2(std::sin(a.value), std::cos(a.value))};
}

struct Place2 {
  Term x;
  Term y;
};

struct StateTerms {
  explicit StateTerms(const BodyState& state)
      : x(part(state, "x", state.position.x)),
        y(part(state, "y", state.position.y)),
        angle(part(state, "angle", state.angle)),
        vx(part(state, "vx", state.velocity.x)),
        vy(part(state, "vy", state.velocity.y)),
        spin(part(state, "spin", state.angular_velocity)) {}

  static Term part(const BodyState& state, const char* name, double value) {
    return {fmt::format("s{}.{}", state.id, name), value};
  }
  Place2 point(Vec2 local) const {
    return {x + local.x * cosine(angle) - local.y * sine(angle),
            y + local.x * sine(angle) + local.y * cosine(angle)};
  }

  Term x, y, angle, vx, vy, spin;
};

using States = std::map<BodyId, StateTerms>;

struct Recipe {
  std::string label;
  std::string unit;
  std::set<BodyId> bodies;
  std::function<Term(const States&)> formula;
  std::optional<double> ideal;  // From theory. The step is then the one that is farthest from it.
  std::string right;

  std::optional<Term> at(const Frame& frame) const {
    States states;
    for (const BodyId id : bodies) {
      const BodyState* state = find_body(frame, id);
      if (state == nullptr) return std::nullopt;
      states.emplace(id, *state);
    }
    return formula(states);
  }
};

Recipe quantity_recipe(BodyId id, const std::string& name, Quantity quantity) {
  // In the order of Quantity.
  constexpr const char* kNames[] = {"x", "y", "angle", "vx", "vy", "spin", "speed"};
  constexpr const char* kUnits[] = {"m", "m", "rad", "m/s", "m/s", "rad/s", "m/s"};
  const auto index = static_cast<std::size_t>(quantity);
  return {
      fmt::format("{} of {}", kNames[index], name), kUnits[index], {id}, [=](const States& states) {
        const StateTerms& s = states.at(id);
        return std::vector{s.x, s.y, s.angle, s.vx, s.vy, s.spin, norm(s.vx, s.vy)}[index];
      }};
}

std::optional<Recipe> joint_recipe(const Check& check, const Moment& moment) {
  const auto found = std::ranges::find_if(moment.joints, [&](const LabeledJoint& one) {
    return std::minmax(moment.bodies[one.joint.a].label.name,
                       moment.bodies[one.joint.b].label.name) ==
           std::minmax(check.body, check.other);
  });
  if (found == moment.joints.end()) return std::nullopt;
  const Joint joint = found->joint;
  const std::string pair = "the joint of " + check.body + " and " + check.other;
  if (check.metric == "joint_bend") {
    const JointLimit limit =
        joint.kind == JointKind::Revolute ? joint.limit.value_or(JointLimit{}) : JointLimit{};
    const double middle = (limit.lower + limit.upper) / 2;
    return Recipe{"turn of " + pair,
                  "rad",
                  {joint.a, joint.b},
                  [=](const States& s) {
                    return within_a_turn(s.at(joint.b).angle - s.at(joint.a).angle -
                                         (joint.reference_angle + middle)) +
                           middle;
                  },
                  middle,
                  limit.lower == limit.upper ? ""
                                             : fmt::format("should be from {:.4g} to {:.4g} rad",
                                                           limit.lower, limit.upper)};
  }
  const bool rod = joint.kind == JointKind::Distance;
  if (!rod && joint.kind != JointKind::Revolute && joint.kind != JointKind::Weld)
    return std::nullopt;
  return Recipe{
      "distance between the anchors of " + pair,
      "m",
      {joint.a, joint.b},
      [=](const States& s) {
        const Place2 a = s.at(joint.a).point(joint.anchor_a);
        const Place2 b = s.at(joint.b).point(joint.anchor_b);
        return norm(b.x - a.x, b.y - a.y);
      },
      !rod          ? 0
      : joint.limit ? joint.limit->lower
                    : joint.length,
      rod && joint.limit ? fmt::format("should be at most {:.4g} m", joint.limit->upper) : ""};
}

// A sum over bodies of what `each` gives.
Recipe sum_recipe(std::string label, std::string unit, const std::vector<Body>& bodies,
                  const std::function<Term(const Body&, const StateTerms&)>& each) {
  Recipe recipe{std::move(label), std::move(unit)};
  for (const Body& body : bodies) recipe.bodies.insert(body.id);
  recipe.formula = [=](const States& states) {
    Term sum = 0;
    for (const Body& body : bodies) sum = sum + each(body, states.at(body.id));
    return sum;
  };
  return recipe;
}

std::optional<Recipe> energy_recipe(const Scene& scene, const Moment& moment, const Frame& first) {
  std::vector<Body> bodies;
  bool closed = scene.actions.empty() && scene.rules.empty() && !scene.world.central_force;
  for (const BodyState& state : moment.frame) {
    const Body& body = moment.bodies[state.id].body;
    if (body.type == BodyType::Dynamic) bodies.push_back(body);
    closed &= body.type != BodyType::Kinematic &&
              std::ranges::all_of(body.shapes,
                                  [](const Shape& shape) { return shape.surface_speed == 0; });
  }
  for (const LabeledJoint& one : moment.joints)
    closed &= !one.joint.motor && one.joint.stiffness == 0 && !one.joint.angular_spring;
  if (bodies.size() > kMostSummed) return std::nullopt;
  const Vec2 gravity = scene.world.gravity;
  Recipe recipe = sum_recipe(
      "energy of motion and height", "J", bodies, [=](const Body& body, const StateTerms& s) {
        const Place2 center = s.point(body.center_of_mass);
        const Vec2 weight = -body.mass * body.gravity_scale * gravity;
        return body.mass / 2 * (s.vx * s.vx + s.vy * s.vy) + body.inertia / 2 * s.spin * s.spin +
               weight.x * center.x + weight.y * center.y;
      });
  if (const std::optional<Term> start = recipe.at(first); start && closed) {
    recipe.ideal = start->value;
    recipe.right = fmt::format("should be at most {:.6g} J, as at the start", start->value);
  }
  return recipe;
}

// The body with all that joints tie to it.
std::vector<Body> jointed_group(BodyId id, const Moment& moment) {
  std::set<BodyId> ids = {id};
  for (std::size_t before = 0; before != ids.size() && ids.size() <= kMostSummed;) {
    before = ids.size();
    for (const LabeledJoint& one : moment.joints) {
      if (one.alive && (ids.contains(one.joint.a) || ids.contains(one.joint.b)))
        ids.insert({one.joint.a, one.joint.b});
    }
  }
  std::vector<Body> bodies;
  for (const BodyId each : ids) bodies.push_back(moment.bodies[each].body);
  return bodies;
}

// About the group's center of mass: Σ m·r×v + I·ω, less M·R×V.
Recipe spin_recipe(const std::vector<Body>& bodies, const std::string& name) {
  Recipe recipe =
      sum_recipe("angular momentum of the group of " + name, "kg m^2/s", bodies,
                 [](const Body& body, const StateTerms& s) {
                   const Place2 center = s.point(body.center_of_mass);
                   return body.inertia * s.spin + body.mass * (center.x * s.vy - center.y * s.vx);
                 });
  recipe.formula = [bodies, about_origin = recipe.formula](const States& states) {
    double mass = 0;
    Place2 moment{0, 0};
    Place2 momentum{0, 0};
    for (const Body& body : bodies) {
      const StateTerms& s = states.at(body.id);
      const Place2 center = s.point(body.center_of_mass);
      mass += body.mass;
      moment = {moment.x + body.mass * center.x, moment.y + body.mass * center.y};
      momentum = {momentum.x + body.mass * s.vx, momentum.y + body.mass * s.vy};
    }
    return about_origin(states) - 1 / mass * (moment.x * momentum.y - moment.y * momentum.x);
  };
  return recipe;
}

// The ones that could show the failure. The one that differs most from the witness's is taken.
std::vector<Recipe> recipes_for(const Check& check, const Scene& scene, const Moment& moment,
                                const Frame& first) {
  const auto own = std::ranges::find(scene.expectations, check.metric, &Expectation::metric);
  const std::optional<Probe> probe = own != scene.expectations.end() ? own->probe : std::nullopt;
  const std::string& name = probe ? probe->body : check.body;
  std::optional<Recipe> recipe;
  if (check.law == "joints") recipe = joint_recipe(check, moment);
  if (check.law == "energy") recipe = energy_recipe(scene, moment, first);
  if (recipe) return {*recipe};
  const auto blamed =
      std::ranges::find(moment.bodies, name, [](const LabeledBody& one) { return one.label.name; });
  if (blamed == moment.bodies.end()) return {};
  const BodyId id = blamed->body.id;
  if (probe) {
    recipe = quantity_recipe(id, name, probe->quantity);
    recipe->right = check.min && check.max
                        ? fmt::format("should be from {:.6g} to {:.6g}", *check.min, *check.max)
                    : check.min ? fmt::format("should be at least {:.6g}", *check.min)
                                : fmt::format("should be at most {:.6g}", *check.max);
    recipe->right += " " + recipe->unit;
    return {*recipe};
  }
  const std::vector<Body> group = jointed_group(id, moment);
  if (check.law == "spin" && group.size() > 1 && group.size() <= kMostSummed)
    return {spin_recipe(group, name)};
  if (check.law == "spin") return {quantity_recipe(id, name, Quantity::AngularVelocity)};
  if (check.law == "momentum" && group.size() <= kMostSummed) {
    return {sum_recipe("x momentum of the group of " + name, "kg m/s", group,
                       [](const Body& body, const StateTerms& s) { return body.mass * s.vx; }),
            sum_recipe("y momentum of the group of " + name, "kg m/s", group,
                       [](const Body& body, const StateTerms& s) { return body.mass * s.vy; })};
  }
  return {quantity_recipe(id, name, Quantity::Y), quantity_recipe(id, name, Quantity::X)};
}

}  // namespace

std::optional<ShownFigure> figure_of(const Failure& failure, const Scene& scene, Tester& suspect,
                                     Tester* witness) {
  if (failure.status != Status::Ok) return std::nullopt;
  const Check& check = failure.check;
  const auto own = std::ranges::find(scene.expectations, check.metric, &Expectation::metric);
  const bool probed = own != scene.expectations.end() && own->probe;
  const int step = probed ? own->probe->step : check.step.value_or(scene.steps);
  const Frame others = witness != nullptr && !probed ? witness->frame_at(scene, step) : Frame();
  Frame first;
  std::optional<Recipe> chosen;
  std::optional<ShownFigure> figure;
  double widest = -1;
  suspect.watch(scene, [&](const Moment& now) {
    if (now.step == 0) first = now.frame;
    std::vector<Recipe> recipes;
    if (now.step == step) recipes = recipes_for(check, scene, now, first);
    if (now.step > step && chosen && chosen->ideal) recipes = {*chosen};
    for (const Recipe& recipe : recipes) {
      const std::optional<Term> term = recipe.at(now.frame);
      const std::optional<Term> other = recipe.at(others);
      if (!term) continue;
      const double right = recipe.ideal.value_or(other ? other->value : term->value);
      const double gap = check.law == "energy" ? std::max(0.0, term->value - right)
                                               : std::abs(term->value - right);
      if (gap <= widest) continue;
      widest = gap;
      chosen = recipe;
      figure = {now.step, recipe.bodies, term->text, recipe.label, recipe.unit, recipe.right};
      if (!recipe.right.empty()) continue;
      if (recipe.ideal) figure->right = fmt::format("should be {:.6g} {}", right, recipe.unit);
      if (!recipe.ideal && other)
        figure->right = fmt::format("{}, which passes, has {:.6g} {}", witness->contender().label,
                                    right, recipe.unit);
    }
  });
  return figure;
}

}  // namespace physbench
