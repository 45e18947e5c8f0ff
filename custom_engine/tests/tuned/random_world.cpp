#include "random_world.hpp"

#include <bit>

namespace physbench::tuned {
namespace {

std::uint64_t scramble(std::uint64_t bits) {
  bits = (bits ^ (bits >> 30)) * 0xBF58476D1CE4E5B9;
  bits = (bits ^ (bits >> 27)) * 0x94D049BB133111EB;
  return bits ^ (bits >> 31);
}

ShapeDef random_shape(Dice& dice, Vec2 center) {
  const double size = dice(0.1, 0.5);
  ShapeDef shape{Circle{size, center}, dice(0.5, 2)};
  if (dice.below(2) == 0) {
    // Some corners of an octagon, at least three of them well apart.
    const Vec2 corners[] = {{1, 0},  {0.7, 0.7},   {0, 1},  {-0.7, 0.7},
                            {-1, 0}, {-0.7, -0.7}, {0, -1}, {0.7, -0.7}};
    Polygon polygon;
    for (int i = 0; i < 8; ++i) {
      if (i % 3 != 0 && dice.below(2) == 0) continue;
      polygon.vertices.push_back({center.x + size * corners[i].x, center.y + size * corners[i].y});
    }
    if (dice.below(4) == 0) polygon.radius = 0.05;
    shape.geometry = polygon;
  } else if (dice.below(3) == 0) {
    shape.geometry = capsule(center, {center.x + size, center.y}, size / 2);
  }
  shape.friction = dice.below(3) == 0 ? 0 : dice(0, 1);
  shape.restitution = dice.below(2) == 0 ? 0 : dice(0, 1);
  if (dice.below(8) == 0) shape.rolling_resistance = 0.1;
  if (dice.below(30) == 0) shape.density = 100;
  return shape;
}

void meddle(World& world, Dice& dice, BodyId& body) {
  const Vec2 vector = dice.point(4);
  const double angle = dice(-3, 3);
  switch (dice.below(24)) {
    case 0:
      world.remove_body(body);
      body = world.add_body(random_body(dice, 4));
      break;
    case 1:
      return world.set_pose(body, vector, angle);
    case 2:
      return world.set_velocity(body, {20 * vector.x, 20 * vector.y}, angle);
    case 3:
      return world.apply_force(body, vector, angle);
    case 4:
      return world.apply_impulse(body, {vector.x / 10, vector.y / 10});
    case 5:
      return world.set_type(body, angle > 2 ? BodyType::Static : BodyType::Dynamic);
    default:
      break;
  }
}

}  // namespace

double Dice::operator()(double low, double high) {
  state += 0x9E3779B97F4A7C15;
  return low + (high - low) * static_cast<double>(scramble(state) >> 11) * 0x1p-53;
}

BodyDef random_body(Dice& dice, double reach) {
  BodyDef def{.position = dice.point(reach),
              .angle = dice(-3, 3),
              .velocity = dice.point(5),
              .angular_velocity = dice(-5, 5),
              .shapes = {random_shape(dice, {})},
              .bullet = dice.below(10) == 0};
  if (dice.below(4) == 0) def.shapes.push_back(random_shape(dice, dice.point(0.3)));
  return def;
}

Player::Player(World& world, std::uint64_t seed, int count) : dice{seed} {
  world.add_body({.type = BodyType::Static,
                  .shapes = {{Chain{{{-6, -5}, {0, -6}, {6, -5}, {6, 6}, {-6, 6}}, true}},
                             {.geometry = Circle{2}, .sensor = true}}});
  world.add_body({.type = BodyType::Kinematic, .angular_velocity = 1, .shapes = {{box(3, 0.2)}}});
  for (int i = 0; i < count; ++i) {
    BodyDef def = random_body(dice, 4);
    def.linear_damping = dice(0, 0.5);
    def.shapes[0].filter.group = static_cast<std::int16_t>(dice.below(3) - 1);
    const bool jointed = i % 5 == 1;
    if (jointed) def.position = world.state(bodies.back()).position;
    bodies.push_back(world.add_body(def));
    if (!jointed) continue;
    JointDef joint{static_cast<JointKind>(i / 5 % 6), bodies[i - 1], bodies[i], dice.point(0.3)};
    joint.length = 1;
    joint.stiffness = dice(1, 100);
    if (dice.below(2) == 0) joint.limit = {-0.5, 1};
    if (dice.below(2) == 0) joint.motor = {1, 0.5};
    world.add_joint(joint);
  }
}

void Player::play(World& world, int steps) {
  const auto record = [this](std::initializer_list<double> values) {
    for (const double value : values) hash = scramble(hash + std::bit_cast<std::uint64_t>(value));
  };
  for (int step = 0; step < steps; ++step) {
    meddle(world, dice, bodies[dice.below(static_cast<int>(bodies.size()))]);
    world.step(dice.below(10) == 0 ? 1.0 / 30 : 1.0 / 60);
    for (const BodyId body : bodies) {
      const BodyState s = world.state(body);
      record({s.position.x, s.position.y, s.angle, s.velocity.x, s.velocity.y, s.angular_velocity,
              s.awake ? 1.0 : 0.0});
    }
    for (const ContactEvent& event : world.contacts()) {
      record({static_cast<double>(event.phase), static_cast<double>(event.a.index), event.impulse,
              event.point.x, event.normal.y, event.approach_speed});
    }
  }
}

std::uint64_t crowd_hash(int threads, const TaskRunner& runner) {
  World world(reporting());
  world.set_threads(threads, runner);
  Player player(world, 1, 60);
  Dice dice{2};
  world.add_body({.type = BodyType::Static, .shapes = {{box(200, 2, {120, -1})}}});
  for (int i = 0; i < 2400; ++i) {
    BodyDef def = random_body(dice, 0);
    const int row = i / 120;
    def.position = {30 + 0.7 * (i % 120), 0.5 + 0.7 * row};
    player.bodies.push_back(world.add_body(def));
    const auto tie = [&](int back) {
      world.add_joint({.kind = JointKind::Distance,
                       .a = player.bodies.end()[-1 - back],
                       .b = player.bodies.back(),
                       .length = 0.7});
    };
    if (i % 120 % 6 != 0 || (row >= 10 && i % 120 != 0)) tie(1);
    if (row > 10) tie(120);
  }
  player.play(world, 15);
  return player.hash;
}

}  // namespace physbench::tuned
