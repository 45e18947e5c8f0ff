// The kinds of things that games contain. Each is built above y = 0, where the ground will be.
#include <algorithm>
#include <numbers>

#include "scenarios/geometry/geometry.hpp"
#include "workshop.hpp"

namespace physbench {
namespace {

constexpr double kPi = std::numbers::pi;
constexpr double kClearance = 0.02;  // m: more than Box2D 2.4's skins.

// Lowers or lifts the group until its lowest point is that high.
void set_down(Workshop& shop, double height) {
  shop.move_group({0, height - shop.group_box().bottom});
}

void maybe_throw(Workshop& shop) {
  if (!shop.chance(shop.weightless ? 0.7 : 0.4)) return;
  const Vec2 velocity{shop.between(-5, 5), shop.between(-5, 5)};
  shop.throw_group(velocity, shop.chance(0.5) ? 0 : shop.between(-2, 2));
}

void add_quirks(Workshop& shop, BodyId id) {
  Body& body = shop.body(id);
  if (shop.chance(0.08)) body.linear_damping = shop.magnitude(0.05, 2);
  if (shop.chance(0.08)) body.angular_damping = shop.magnitude(0.05, 2);
  if (shop.chance(0.05)) body.gravity_scale = shop.between(0.2, 2);
  if (shop.chance(0.06) && body.angular_velocity == 0) body.fixed_rotation = true;
}

void loose_body(Workshop& shop) {
  const double reach = shop.scale * shop.between(0.4, 0.8);
  std::vector<Shape> shapes = shop.any_shapes(reach);
  const BodyId id = shop.add(std::move(shapes), {}, shop.between(-kPi, kPi));
  if (shop.chance(0.5)) shop.weight(id, 0.6 * reach);
  set_down(shop, shop.chance(0.6) ? 0 : shop.between(0.1, 4) * shop.scale);
  if (shop.chance(shop.weightless ? 1 : 0.4)) {
    const Vec2 velocity{shop.between(-8, 8), shop.between(-8, 8)};
    shop.throw_group(velocity, shop.between(-12, 12));
  }
  add_quirks(shop, id);
}

void pile(Workshop& shop) {
  const int count = shop.whole(3, 10) * shop.crowd;
  const int columns = std::max(1, static_cast<int>(std::sqrt(count) * shop.between(0.5, 1.2)));
  const double cell = 1.7 * shop.scale + 0.1;
  for (int i = 0; i < count; ++i) {
    const int row = i / columns;
    const double reach = shop.scale * shop.between(0.4, 0.75);
    std::vector<Shape> shapes = shop.any_shapes(reach);
    const Vec2 place{(i % columns + shop.between(-0.05, 0.05)) * cell, (row + 0.6) * cell};
    const BodyId id = shop.add(std::move(shapes), place, shop.between(-kPi, kPi));
    if (shop.chance(0.1)) shop.weight(id, 0.4 * reach);
    if (shop.weightless) shop.body(id).velocity = {shop.between(-4, 4), shop.between(-4, 4)};
    add_quirks(shop, id);
  }
  if (shop.chance(0.5)) return;
  const double height = snapped(cell * (1 + 0.6 * count / columns));
  for (const double x : {-0.7 * cell - 0.2, (columns - 0.3) * cell + 0.2}) {
    shop.add(BodyType::Static, {box_shape(0.4, height)}, {x, height / 2});
  }
}

void stack(Workshop& shop) {
  const bool pyramid = shop.crowd > 1 || shop.chance(0.4);
  const int rows =
      pyramid ? static_cast<int>(shop.whole(2, 4) * std::sqrt(shop.crowd)) : shop.whole(2, 8);
  const Vec2 size = snapped(Vec2{shop.between(0.8, 2), shop.between(0.4, 1)} * shop.scale);
  const double pitch = 1.05 * size.x + kClearance;
  for (int row = 0; row < rows; ++row) {
    for (int column = 0; column < (pyramid ? rows - row : 1); ++column) {
      const double x = pyramid ? (column + row / 2.0) * pitch : shop.between(-0.1, 0.1) * size.x;
      shop.add({box_shape(size.x, size.y)}, {x, (row + 0.5) * (size.y + kClearance)});
    }
  }
  if (shop.chance(0.5)) return;
  const Bounds box = shop.group_box();
  const double reach = shop.scale * shop.between(0.5, 1.2);
  std::vector<Shape> load = shop.any_shapes(reach);
  shop.add(std::move(load), {(box.left + box.right) / 2, box.top + reach + shop.between(0.1, 3)});
}

void vehicle(Workshop& shop) {
  const double size = shop.scale;
  const double length = shop.between(2.5, 4) * size;
  const double radius = snapped(shop.between(0.35, 0.55) * size);
  const BodyId chassis = shop.add({shop.limb(length, 0.6 * size)}, {0, radius + 0.35 * size});
  const double weight = 10 * shop.body(chassis).mass;
  const JointMotor motor{shop.between(-25, 25),
                         round_to_digits(weight * radius * shop.magnitude(0.2, 2), 3)};
  const int wheels = shop.chance(0.7) || length < 6 * radius ? 2 : 3;
  const bool sprung = shop.extended && shop.chance(0.8);
  const double omega = 2 * kPi * shop.between(2, 5);
  for (int i = 0; i < wheels; ++i) {
    const Vec2 axle{0.8 * length * (i / (wheels - 1.0) - 0.5), radius};
    const BodyId wheel = shop.add({circle_shape(radius)}, axle);
    Joint& joint =
        shop.join(sprung ? JointKind::Wheel : JointKind::Revolute, chassis, wheel, axle, axle);
    if (i == 0 || shop.chance(0.5)) joint.motor = motor;
    if (!sprung) continue;
    const double mass = shop.body(chassis).mass / wheels;
    joint.axis = {0, 1};
    joint.stiffness = round_to_digits(mass * omega * omega, 3);
    joint.damping = round_to_digits(1.4 * mass * omega, 3);
    if (shop.chance(0.5)) joint.limit = {snapped(-0.3 * size), snapped(0.3 * size)};
  }
  if (shop.chance(0.4)) {
    std::vector<Shape> cargo = shop.any_shapes(0.45 * size);
    shop.add(std::move(cargo), {0, radius + 1.2 * size + 0.05});
  }
  set_down(shop, shop.chance(0.6) ? kClearance : shop.between(0.2, 3));
}

// A limb that reaches from `root` in a direction. Returns it and its tip.
std::pair<BodyId, Vec2> add_limb(Workshop& shop, Vec2 root, double direction, double length,
                                 double width) {
  const Vec2 span = rotated({length, 0}, direction);
  return {shop.add({shop.limb(length, width)}, root + span / 2, direction), root + span};
}

void ragdoll(Workshop& shop) {
  const double size = shop.scale;
  const auto hinge = [&](BodyId a, BodyId b, Vec2 at) {
    Joint& joint = shop.join(JointKind::Revolute, a, b, at, at);
    joint.limit = {shop.between(-1.2, -0.2), shop.between(0.2, 1.2)};
    // A motor that aims at rest is a joint's friction.
    if (shop.chance(0.3)) joint.motor = {0, round_to_digits(shop.body(b).mass * size, 2)};
  };
  const auto [torso, neck] = add_limb(shop, {}, kPi / 2, 1.5 * size, 0.6 * size);
  hinge(torso, shop.add({circle_shape(snapped(0.35 * size))}, neck + Vec2{0, 0.35 * size}), neck);
  const bool bends = shop.chance(0.6);
  for (const double side : {-1.0, 1.0}) {
    for (const bool arm : {true, false}) {
      const Vec2 root{side * (arm ? 0.3 : 0.2) * size, arm ? 1.3 * size : 0};
      const double direction =
          -kPi / 2 + side * (arm ? shop.between(0.6, 2) : shop.between(0.1, 0.6));
      const auto [upper, knee] = add_limb(shop, root, direction, 0.9 * size, 0.28 * size);
      hinge(torso, upper, root);
      if (bends) hinge(upper, add_limb(shop, knee, direction, 0.9 * size, 0.24 * size).first, knee);
    }
  }
  shop.excuse_overlaps();
  set_down(shop, shop.between(0.1, 4));
  maybe_throw(shop);
}

JointKind any_joint_kind(Workshop& shop) {
  using enum JointKind;
  return shop.one_of<JointKind>(
      {Revolute, Revolute, Revolute, Weld, Weld, Prismatic, Distance, Spring});
}

// A random tree of limbs, from a line of them to a star, which may be closed into loops.
void linkage(Workshop& shop) {
  struct Socket {
    BodyId body;
    Vec2 place;
    double direction;
  };
  const bool fixed = shop.chance(shop.weightless ? 0.2 : 0.5);
  const double radius = snapped(shop.scale * shop.between(0.3, 0.9));
  const BodyId root =
      shop.add(fixed ? BodyType::Static : BodyType::Dynamic, {circle_shape(radius)}, {});
  const double branching = shop.one_of<double>({0, 0.3, 0.6, 1});
  const bool mixed = shop.chance(0.25);
  const JointKind usual = any_joint_kind(shop);
  const double length = shop.scale * shop.between(1, 4);
  const double width = length * shop.between(0.1, 0.3);
  std::vector<Socket> tips;
  for (int count = shop.whole(1, 7); count > 0; --count) {
    const double direction = shop.between(-kPi, kPi);
    Socket from{root, rotated({radius, 0}, direction), direction};
    if (!tips.empty() && !shop.chance(branching)) {
      from = shop.chance(0.7) ? tips.back() : shop.one_of(tips);
      from.direction += shop.chance(0.5) ? 0 : shop.between(-1.2, 1.2);
    }
    const JointKind kind = mixed ? any_joint_kind(shop) : usual;
    const bool spans = kind == JointKind::Distance || kind == JointKind::Spring;
    const Vec2 start = from.place + rotated({spans ? shop.scale : 0, 0}, from.direction);
    const auto [limb, tip] = add_limb(shop, start, from.direction, length, width);
    shop.join_somehow(kind, from.body, limb, from.place, start);
    tips.push_back({limb, tip, from.direction});
  }
  for (int loops = shop.chance(0.3) ? shop.whole(1, 2) : 0; loops > 0; --loops) {
    const Socket a = shop.one_of(tips);
    const Socket b = shop.one_of(tips);
    const Vec2 gap = b.place - a.place;
    if (physbench::length(gap) < shop.scale || physbench::length(gap) > 10) continue;
    if (shop.chance(0.5)) {
      shop.join(JointKind::Distance, a.body, b.body, a.place, b.place);
      continue;
    }
    const BodyId bar =
        add_limb(shop, a.place, std::atan2(gap.y, gap.x), physbench::length(gap), width).first;
    shop.join(JointKind::Revolute, a.body, bar, a.place, a.place);
    shop.join(JointKind::Revolute, bar, b.body, b.place, b.place);
  }
  shop.excuse_overlaps();
  set_down(shop, shop.between(0.1, fixed ? 6 : 3) * shop.scale);
  if (!fixed) maybe_throw(shop);
}

// Planks in a sagging arc between two posts, and a load.
void bridge(Workshop& shop) {
  const int planks = shop.whole(3, 9);
  const double sag = shop.between(0.3, 0.8);  // The slope at the ends, rad.
  const double length = shop.scale * shop.between(1, 1.6);
  const JointKind kind = shop.chance(0.8) ? JointKind::Revolute : JointKind::Weld;
  const BodyId posts = shop.add(BodyType::Static, {}, {});
  BodyId last = posts;
  Vec2 at;
  for (int i = 0; i < planks; ++i) {
    const auto [plank, tip] =
        add_limb(shop, at, sag * (2.0 * i / (planks - 1) - 1), length, 0.25 * shop.scale);
    shop.join(kind, last, plank, at, at);
    last = plank;
    at = tip;
  }
  shop.join(kind, last, posts, at, at);
  const double reach = shop.scale * shop.between(0.4, 0.9);
  std::vector<Shape> load = shop.any_shapes(reach);
  shop.add(std::move(load),
           {at.x * shop.between(0.2, 0.8), reach + 0.2 * shop.scale + shop.between(0.1, 2)});
  set_down(shop, shop.between(0.5, 2) * shop.scale);
}

// Thin or small, and fast, toward a wall that may be thin too.
void shot(Workshop& shop) {
  const double size = shop.scale;
  std::vector<Shape> shapes = shop.any_shapes(size * shop.between(0.3, 0.6));
  if (shop.chance(0.3)) shapes = {shop.limb(size * shop.between(1.5, 3), 0.1 * size)};
  const BodyId id = shop.add(std::move(shapes), {0, 4 * size}, shop.between(-kPi, kPi));
  const double side = shop.sign();
  const double speed = shop.magnitude(10, 90);
  const Vec2 velocity = rotated({side * speed, 0}, shop.between(-0.4, 0.4));
  shop.throw_group(velocity, shop.chance(0.5) ? 0 : shop.between(-20, 20));
  shop.body(id).bullet = shop.chance(0.5);
  const double height = snapped(7 * size);
  Shape wall = box_shape(shop.magnitude(0.1, 1), height);
  if (shop.chance(0.3))
    wall = {.kind = ShapeKind::Chain, .vertices = {{0, -height / 2}, {0, height / 2}}};
  const Vec2 place{side * (shop.between(3, 6) * size + 0.5), height / 2 + 0.1};
  shop.add(BodyType::Static, {wall}, place, shop.chance(0.5) ? 0 : shop.between(-0.3, 0.3));
}

// A ram, a lift or a paddle, and something in its way.
void pusher(Workshop& shop) {
  const double size = shop.scale;
  const int kind = shop.whole(0, 2);
  const Vec2 extent = snapped(size * (kind == 0 ? Vec2{0.6, 3} : Vec2{5, 0.5}));
  const Vec2 place{kind == 0 ? -3 * size : 0, kind == 2 ? 4.5 * size : extent.y / 2 + kClearance};
  Body& driver = shop.body(shop.add(BodyType::Kinematic, {box_shape(extent.x, extent.y)}, place));
  if (kind == 0) driver.velocity = {shop.between(0.3, 2) * size, 0};
  if (kind == 1) driver.velocity = snapped(Vec2{shop.between(-1, 1), shop.between(0.3, 3)} * size);
  if (kind == 2) driver.angular_velocity = shop.between(-4, 4);
  driver.velocity = snapped(driver.velocity);
  const double floor = kind == 0 ? 0 : place.y + extent.y / 2;
  for (int i = shop.whole(0, 2); i >= 0; --i) {
    const double reach = size * shop.between(0.4, 0.7);
    std::vector<Shape> shapes = shop.any_shapes(reach);
    shop.add(std::move(shapes), {(1.6 * i - 1.6) * size, floor + reach + 0.05});
  }
}

}  // namespace

const std::vector<Contraption>& contraptions() {
  // Linkages and single bodies come up more often, since they vary most.
  static const std::vector<Contraption> kAll = {{"loose", loose_body},
                                                {"loose", loose_body},
                                                {"pile", pile},
                                                {"stack", stack, true},
                                                {"vehicle", vehicle, true},
                                                {"ragdoll", ragdoll},
                                                {"linkage", linkage},
                                                {"linkage", linkage},
                                                {"linkage", linkage},
                                                {"bridge", bridge, true},
                                                {"shot", shot},
                                                {"pusher", pusher}};
  return kAll;
}

}  // namespace physbench
