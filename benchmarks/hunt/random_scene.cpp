#include "random_scene.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "scenarios/geometry/geometry.hpp"
#include "workshop.hpp"

namespace physbench {
namespace {

constexpr double kMostMassRatio = 10;  // Box2D's manual warns of more.
constexpr double kShelfWidth = 150;    // Of a large scene, in typical bodies.

int moving_bodies(const Draft& draft) {
  return static_cast<int>(std::ranges::count_if(
      draft.bodies, [](const DraftBody& one) { return one.body.type == BodyType::Dynamic; }));
}

// A slab, tiles or hills that reach up to `level`, with a wall at each end.
void add_ground(Workshop& shop, double left, double right, double level, double height) {
  shop.begin_group("ground");
  const double width = snapped(right - left);
  const int kind = shop.whole(0, 9);
  const int pieces = std::clamp(static_cast<int>(width / (2 * shop.scale)), 2, 100);
  const double piece = snapped(width / pieces);
  std::vector<Shape> shapes;
  if (kind < 6) {
    shapes = {box_shape(width, 2)};
  } else if (kind < 7) {
    for (int i = 0; i < pieces; ++i) {
      for (Vec2& corner : shapes.emplace_back(box_shape(piece, 2)).vertices)
        corner = {snapped((i + (corner.x > 0 ? 1 : 0)) * piece - width / 2), corner.y};
    }
  } else {
    Shape& hills =
        shapes.emplace_back(Shape{.kind = ShapeKind::Chain, .one_sided = shop.chance(0.5)});
    const double depth = shop.between(0.1, 1) * shop.scale;
    for (int i = 0; i <= pieces; ++i)
      hills.vertices.push_back(snapped(Vec2{width / 2 - i * piece, 1 - shop.between(0, depth)}));
  }
  Body& ground = shop.body(shop.add(BodyType::Static, shapes, {(left + right) / 2, level - 1}));
  if (shop.extended && kind < 6 && shop.chance(0.15))
    ground.shapes[0].surface_speed = shop.between(-3, 3);
  for (const double x : {left, right}) {
    shop.add(BodyType::Static, {box_shape(2, snapped(height + 4))}, {x, level + height / 2 - 1});
  }
}

// Contraptions side by side, until there are enough bodies or the shelf is full. Returns its top.
double add_shelf(Workshop& shop, double level, int wanted, int groups) {
  double x = 0;
  double top = level;
  for (; groups > 0 && moving_bodies(shop.draft) < wanted && x < kShelfWidth * shop.scale;
       --groups) {
    Contraption kind = shop.one_of(contraptions());
    while (kind.needs_gravity && shop.weightless) kind = shop.one_of(contraptions());
    shop.begin_group(kind.name);
    kind.build(shop);
    const Bounds box = shop.group_box();
    shop.move_group({x - box.left, level});
    x += box.right - box.left + shop.between(0.3, 1.5) * shop.scale;
    top = std::max(top, level + box.top);
  }
  if (shop.weightless) return top;
  const double margin = std::ceil(shop.between(6, 14) * shop.scale) + 2;
  top += 6 * shop.scale;
  add_ground(shop, -margin, std::ceil(x) + margin, level, std::ceil(top - level));
  return top;
}

void even_out_masses(Draft& draft) {
  double heaviest = 0;
  for (const DraftBody& one : draft.bodies) {
    if (one.body.type == BodyType::Dynamic) heaviest = std::max(heaviest, one.body.mass);
  }
  for (DraftBody& one : draft.bodies) {
    Body& body = one.body;
    if (body.type != BodyType::Dynamic) {
      if (density_of(body) > 0) set_mass_from_shapes(body, 1);
      continue;
    }
    const double factor = 1.01 * heaviest / kMostMassRatio / body.mass;
    if (factor <= 1) continue;
    const Body before = body;
    set_mass_from_shapes(body, round_to_digits(density_of(body) * factor, 3));
    if (body.center_of_mass == before.center_of_mass) continue;
    body.center_of_mass = before.center_of_mass;
    body.inertia = round_to_digits(before.inertia * body.mass / before.mass, 4);
  }
}

void add_command(Workshop& shop) {
  Draft& draft = shop.draft;
  const Body& body =
      shop.body(static_cast<BodyId>(shop.whole(0, static_cast<int>(draft.bodies.size()) - 1)));
  if (body.type != BodyType::Dynamic) return;
  DraftCommand timed{.step = shop.chance(0.3) ? 0 : shop.whole(0, draft.scene.steps / 2)};
  const double speed = shop.magnitude(0.01, 8);
  const Vec2 push = rotated({body.mass * speed, 0}, shop.between(0, 6.28));
  const double twist = shop.chance(0.5) ? 0 : body.inertia * shop.between(-speed, speed);
  const int kind = shop.whole(0, 9);
  timed.command = {kind < 6 ? CommandKind::Impulse : CommandKind::Force,
                   body.id,
                   {round_to_digits(push.x, 3), round_to_digits(push.y, 3)},
                   round_to_digits(twist, 3)};
  if (kind >= 6) timed.count = shop.whole(5, 60);
  if (kind == 9) timed = {timed.step, 1, {CommandKind::Remove, body.id}};
  draft.commands.push_back(timed);
}

}  // namespace

Draft random_scene(std::uint64_t seed, std::int64_t number, int bodies) {
  constexpr std::uint64_t kGolden = 0x9E3779B97F4A7C15;  // Keeps the series of two seeds apart.
  Workshop shop(seed * kGolden + static_cast<std::uint64_t>(number));
  Scene& scene = shop.draft.scene;
  scene.about = {.name = fmt::format("random_{}_{}", seed, number),
                 .purpose = fmt::format("Random scene {} of seed {}.", number, seed)};
  shop.scale = shop.magnitude(0.4, 1.5);
  shop.extended = shop.chance(0.25);
  shop.weightless = bodies == 0 && shop.chance(0.2);
  if (shop.weightless) scene.world.gravity = {};
  scene.world.sleep = shop.chance(0.2);
  if (bodies == 0) {
    add_shelf(shop, 0, 15, shop.one_of<int>({1, 1, 1, 2, 2, 3}));
  } else {
    shop.crowd = std::clamp(bodies / 100, 1, 20);
    for (double level = 0; moving_bodies(shop.draft) < bodies;)
      level = std::ceil(add_shelf(shop, level, bodies, bodies)) + 4;
  }
  // A slow fault needs time to show, and few bodies leave time for it.
  const int moving = moving_bodies(shop.draft);
  scene.steps = bodies > 0 ? 300 : 60 * std::clamp(shop.whole(20, 40) / moving, 3, 30);
  even_out_masses(shop.draft);
  for (int count = shop.whole(shop.weightless ? 1 : 0, 2); count > 0; --count) add_command(shop);
  std::ranges::stable_sort(shop.draft.commands, {}, &DraftCommand::step);
  return std::move(shop.draft);
}

}  // namespace physbench
