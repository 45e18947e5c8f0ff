#include "edits.hpp"

#include <algorithm>
#include <cmath>
#include <map>

#include "scenarios/geometry/convex.hpp"
#include "scenarios/geometry/geometry.hpp"

namespace physbench {
namespace {

double rounded_to(double value, double per_unit) {
  return std::round(value * per_unit) / per_unit + 0.0;
}
Vec2 rounded_to(Vec2 value, double per_unit) {
  return {rounded_to(value.x, per_unit), rounded_to(value.y, per_unit)};
}

// Of the numbers that a user would type: whole ones, tenths, hundredths, then ten-thousandths.
constexpr double kGrids[] = {1, 10, 100, 10'000};
constexpr int kDigits[] = {1, 2, 4};

bool mass_follows_shapes(const Body& body) {
  Body derived = body;
  set_mass_from_shapes(derived, density_of(body));
  return std::abs(derived.inertia - body.inertia) <= 1e-9 * body.inertia &&
         length(derived.center_of_mass - body.center_of_mass) <= 1e-9;
}

void set_density(Body& body, double density) {
  if (density_of(body) == 0) return;
  if (mass_follows_shapes(body)) return set_mass_from_shapes(body, density);
  const Body before = body;
  set_mass_from_shapes(body, density);
  body.center_of_mass = before.center_of_mass;
  body.inertia = round_to_digits(before.inertia * body.mass / before.mass, 6);
}

Bounds box_around(const std::vector<Shape>& shapes) {
  Bounds box = kNowhere;
  for (const Shape& shape : shapes) box = including(box, shape, {});
  return box;
}

// Gives a shape another outline, and keeps its surface.
void redraw(Shape& shape, const Shape& outline, Vec2 center) {
  shape.kind = outline.kind;
  shape.radius = outline.radius;
  shape.vertices = outline.vertices;
  shape.center = outline.kind == ShapeKind::Circle ? center : Vec2{};
  for (Vec2& vertex : shape.vertices) vertex += center;
  shape.corner_radius = 0;
}

// A circle is simpler than a box, and a box than the rest.
void make_plain(std::vector<Shape>& shapes, ShapeKind kind, bool centered) {
  if (shapes.empty() || std::ranges::count(shapes, ShapeKind::Chain, &Shape::kind) > 0) return;
  if (shapes.size() == 1 && shapes[0].kind == ShapeKind::Circle) kind = ShapeKind::Circle;
  const Bounds box = box_around(shapes);
  const Vec2 size = rounded_to(Vec2{box.right - box.left, box.top - box.bottom}, 1e9);
  const Vec2 center = rounded_to(Vec2{box.right + box.left, box.top + box.bottom} / 2, 1e9);
  shapes.resize(1);
  redraw(shapes[0],
         kind == ShapeKind::Circle ? circle_shape(std::min(size.x, size.y) / 2)
                                   : box_shape(size.x, size.y),
         centered ? Vec2{} : center);
}

void round_outline(Shape& shape, double grid) {
  const bool is_box =
      shape.vertices.size() == 4 &&
      std::ranges::is_permutation(
          shape.vertices,
          box_shape(2 * std::abs(shape.vertices[0].x), 2 * std::abs(shape.vertices[0].y)).vertices);
  const auto sized = [&](double value) {
    return value == 0 ? 0 : std::max(rounded_to(value, grid), 1 / grid);
  };
  shape.radius = sized(shape.radius);
  shape.corner_radius = rounded_to(shape.corner_radius, grid);
  shape.center = rounded_to(shape.center, grid);
  for (Vec2& vertex : shape.vertices)
    vertex = is_box ? rounded_to(2 * vertex, grid) / 2 : rounded_to(vertex, grid);
}

template <class Owner, class Field>
std::function<void(Owner&)> to_default(Field Owner::*field) {
  return [field](Owner& owner) { owner.*field = Owner().*field; };
}

std::function<void(Body&)> for_shapes(std::function<void(Shape&)> edit) {
  return [edit = std::move(edit)](Body& body) {
    reshape(body, [&](std::vector<Shape>& shapes) { std::ranges::for_each(shapes, edit); });
  };
}

void add_roundings(std::vector<std::function<void(Body&)>>& edits) {
  for (const double grid : kGrids) {
    edits.push_back(for_shapes([=](Shape& shape) { round_outline(shape, grid); }));
    edits.emplace_back([=](Body& body) { body.angle = rounded_to(body.angle, grid); });
    for (double Vec2::*axis : {&Vec2::x, &Vec2::y}) {
      for (Vec2 Body::*vector : {&Body::position, &Body::velocity}) {
        edits.emplace_back(
            [=](Body& body) { body.*vector.*axis = rounded_to(body.*vector.*axis, grid); });
      }
    }
    edits.emplace_back(
        [=](Body& body) { body.angular_velocity = rounded_to(body.angular_velocity, grid); });
    edits.emplace_back([=](Body& body) {
      if (!mass_follows_shapes(body)) body.center_of_mass = rounded_to(body.center_of_mass, grid);
    });
  }
  for (const int digits : kDigits) {
    edits.emplace_back(
        [=](Body& body) { set_density(body, round_to_digits(density_of(body), digits)); });
    edits.emplace_back([=](Body& body) {
      if (!mass_follows_shapes(body)) body.inertia = round_to_digits(body.inertia, digits);
    });
    edits.push_back(for_shapes([=](Shape& shape) {
      for (double* value : {&shape.friction, &shape.restitution, &shape.surface_speed})
        *value = round_to_digits(*value, digits);
    }));
  }
}

BodyState pose_of(const Body& body) { return {body.id, body.position, body.angle}; }

}  // namespace

void reshape(Body& body, const std::function<void(std::vector<Shape>&)>& change) {
  const double density = density_of(body);
  const bool follows = density > 0 && mass_follows_shapes(body);
  const std::vector<Shape> before = body.shapes;
  change(body.shapes);
  if (follows && body.shapes != before && density_of(body) > 0) set_mass_from_shapes(body, density);
}

const std::vector<std::function<void(Draft&)>>& scene_edits() {
  static const std::vector<std::function<void(Draft&)>> kEdits = [] {
    std::vector<std::function<void(Draft&)>> edits = {
        [](Draft& draft) { draft.starts = {}; }, [](Draft& draft) { draft.scene.settling = {}; },
        [](Draft& draft) { draft.scene.engine_settings.clear(); },
        [](Draft& draft) { draft.scene.step_lengths = draft.scene.frame_lengths = {}; },
        // The container's walls become bodies, which can go one by one.
        [](Draft& draft) {
          draft.scene.world.bounds.reset();
          for (DraftBody& one : draft.bodies) one.body.wall = false;
        }};
    for (const auto& edit :
         {to_default(&World::sleep), to_default(&World::dt), to_default(&World::central_force),
          to_default(&World::friction_mixing), to_default(&World::restitution_mixing)}) {
      edits.emplace_back([edit](Draft& draft) { edit(draft.scene.world); });
    }
    edits.emplace_back([](Draft& draft) { draft.scene.world.gravity = {}; });
    return edits;
  }();
  return kEdits;
}

const std::vector<std::function<void(Body&)>>& body_edits() {
  static const std::vector<std::function<void(Body&)>> kEdits = [] {
    std::vector<std::function<void(Body&)>> edits = {[](Body& body) {
                                                       body.type = BodyType::Static;
                                                       body.velocity = {};
                                                       body.angular_velocity = 0;
                                                     },
                                                     to_default(&Body::velocity),
                                                     to_default(&Body::angular_velocity),
                                                     to_default(&Body::linear_damping),
                                                     to_default(&Body::angular_damping),
                                                     to_default(&Body::gravity_scale),
                                                     to_default(&Body::fixed_rotation),
                                                     to_default(&Body::bullet),
                                                     to_default(&Body::awake),
                                                     [](Body& body) {
                                                       if (density_of(body) > 0)
                                                         set_mass_from_shapes(body,
                                                                              density_of(body));
                                                     },
                                                     [](Body& body) { set_density(body, 1); },
                                                     [](Body& body) {
                                                       if (body.type != BodyType::Dynamic)
                                                         body.shapes.clear();
                                                     }};
    for (const auto& edit :
         {to_default(&Shape::restitution), to_default(&Shape::friction), to_default(&Shape::filter),
          to_default(&Shape::sensor), to_default(&Shape::one_way), to_default(&Shape::one_sided),
          to_default(&Shape::surface_speed), to_default(&Shape::rolling_resistance),
          to_default(&Shape::corner_radius)}) {
      edits.push_back(for_shapes(edit));
    }
    for (const ShapeKind kind : {ShapeKind::Circle, ShapeKind::Polygon}) {
      for (const bool centered : {true, false}) {
        edits.emplace_back([=](Body& body) {
          // A round floor is no simpler than a flat one.
          if (kind == ShapeKind::Circle && body.type != BodyType::Dynamic) return;
          reshape(body, [&](std::vector<Shape>& shapes) { make_plain(shapes, kind, centered); });
        });
      }
    }
    edits.push_back(to_default(&Body::angle));
    add_roundings(edits);
    return edits;
  }();
  return kEdits;
}

const std::vector<std::function<void(Joint&)>>& joint_edits() {
  static const std::vector<std::function<void(Joint&)>> kEdits = [] {
    std::vector<std::function<void(Joint&)>> edits = {
        to_default(&Joint::motor),          to_default(&Joint::limit),
        to_default(&Joint::angular_spring), to_default(&Joint::break_force),
        to_default(&Joint::collide),        to_default(&Joint::damping),
        to_default(&Joint::anchor_b)};
    for (const double grid : kGrids) {
      edits.emplace_back([=](Joint& joint) { joint.anchor_b = rounded_to(joint.anchor_b, grid); });
      edits.emplace_back([=](Joint& joint) {
        if (auto& limit = joint.limit)
          limit = {rounded_to(limit->lower, grid), rounded_to(limit->upper, grid)};
      });
    }
    for (const int digits : kDigits) {
      edits.emplace_back([=](Joint& joint) {
        for (double* value : {&joint.stiffness, &joint.damping})
          *value = round_to_digits(*value, digits);
        if (auto& motor = joint.motor)
          motor = {round_to_digits(motor->speed, digits),
                   round_to_digits(motor->max_force, digits)};
      });
    }
    return edits;
  }();
  return kEdits;
}

const std::vector<std::function<void(DraftCommand&)>>& command_edits() {
  static const std::vector<std::function<void(DraftCommand&)>> kEdits = [] {
    std::vector<std::function<void(DraftCommand&)>> edits = {
        to_default(&DraftCommand::count), [](DraftCommand& one) { one.command.angular = 0; }};
    for (const int digits : kDigits) {
      edits.emplace_back([=](DraftCommand& one) {
        Command& command = one.command;
        for (double* value : {&command.linear.x, &command.linear.y, &command.angular})
          *value = round_to_digits(*value, digits);
      });
    }
    return edits;
  }();
  return kEdits;
}

void keep_joints_closed(const Draft& before, Draft& after) {
  constexpr double kGrid = 10'000;
  for (std::size_t i = 0; i < after.joints.size(); ++i) {
    const Joint& old = before.joints[i].joint;
    Joint& joint = after.joints[i].joint;
    const BodyState old_a = pose_of(before.find(old.a)->body);
    const BodyState old_b = pose_of(before.find(old.b)->body);
    const BodyState a = pose_of(after.find(joint.a)->body);
    const BodyState b = pose_of(after.find(joint.b)->body);
    if (after.joints[i].added_at || (a == old_a && b == old_b && joint.anchor_b == old.anchor_b))
      continue;
    const Vec2 old_span = to_world(old_b, old.anchor_b) - to_world(old_a, old.anchor_a);
    const Vec2 on_b = to_world(b, joint.anchor_b);
    if (joint.kind == JointKind::Distance || joint.kind == JointKind::Spring) {
      const double longer = length(on_b - to_world(a, joint.anchor_a)) - length(old_span);
      joint.length = rounded_to(joint.length + longer, kGrid);
      if (joint.limit) joint.limit->upper = rounded_to(joint.limit->upper + longer, kGrid);
    } else if (joint.kind != JointKind::Gear && joint.kind != JointKind::Pulley &&
               joint.kind != JointKind::Target) {
      const Vec2 local_span = rotated(old_span, -old_a.angle);
      joint.anchor_a = rounded_to(rotated(on_b - a.position, -a.angle) - local_span, kGrid);
      joint.reference_angle = b.angle - a.angle - (old_b.angle - old_a.angle - old.reference_angle);
    }
  }
}

Draft started_at(Draft draft, const Moment& moment) {
  const int skipped = moment.step;
  std::map<std::string, const BodyState*> living;
  for (const BodyState& state : moment.frame) living[moment.bodies[state.id].label.name] = &state;
  const auto advance = [&](std::optional<int>& step) {
    step = step && *step >= skipped ? std::optional(*step - skipped) : std::nullopt;
  };
  for (DraftBody& one : draft.bodies) advance(one.added_at);
  for (DraftJoint& one : draft.joints) advance(one.added_at);
  std::erase_if(draft.bodies, [&](const DraftBody& one) {
    return !one.added_at && !living.contains(one.label.name);
  });
  for (DraftBody& one : draft.bodies) {
    if (one.added_at) continue;
    const BodyState& state = *living.at(one.label.name);
    Body& body = one.body;
    body.type = moment.bodies[state.id].body.type;
    if (body.type == BodyType::Static) continue;
    body.position = rounded_to(state.position, 1e6);
    body.angle = rounded_to(state.angle, 1e6);
    body.velocity = rounded_to(state.velocity, 1e6);
    body.angular_velocity = body.fixed_rotation ? 0 : rounded_to(state.angular_velocity, 1e6);
    body.awake = true;
  }
  for (DraftCommand& one : draft.commands) {
    one.count = std::min(one.count, one.step + one.count - skipped);
    one.step = std::max(0, one.step - skipped);
  }
  std::erase_if(draft.commands, [](const DraftCommand& one) { return one.count <= 0; });
  Scene& scene = draft.scene;
  scene.steps -= skipped;
  scene.settling = {};
  for (std::vector<double>* lengths : {&scene.step_lengths, &scene.frame_lengths}) {
    if (!lengths->empty()) lengths->erase(lengths->begin(), lengths->begin() + skipped);
  }
  return draft;
}

}  // namespace physbench
