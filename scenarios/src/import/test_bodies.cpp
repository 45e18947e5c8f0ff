// Seeded boxes and circles for a level in which nothing moves.
#include <fmt/core.h>

#include <algorithm>
#include <limits>

#include "formula/portable_math.hpp"
#include "import/importers.hpp"
#include "scenarios/geometry.hpp"
#include "scenarios/random.hpp"

namespace physbench {
namespace {

constexpr int kUsualCount = 20;
constexpr int kTriesPerBody = 40;
constexpr double kInfinity = std::numeric_limits<double>::infinity();

// A convex outline, or one segment of a chain, in the world.
struct Obstacle {
  std::vector<Vec2> points;
  Bounds box{kInfinity, kInfinity, -kInfinity, -kInfinity};
};

void include(Bounds& box, Vec2 point) {
  box = {std::min(box.left, point.x), std::min(box.bottom, point.y), std::max(box.right, point.x),
         std::max(box.top, point.y)};
}

std::vector<Vec2> corners(const Bounds& box) {
  return {
      {box.left, box.bottom}, {box.right, box.bottom}, {box.right, box.top}, {box.left, box.top}};
}

// By the separating axis theorem.
bool overlaps(const Obstacle& obstacle, const Bounds& box) {
  const Bounds& own = obstacle.box;
  if (own.left >= box.right || own.right <= box.left) return false;
  if (own.bottom >= box.top || own.top <= box.bottom) return false;
  const std::vector<Vec2> others = corners(box);
  for (std::size_t i = 0; i < obstacle.points.size(); ++i) {
    const Vec2 from = obstacle.points[i];
    const Vec2 edge = obstacle.points[(i + 1) % obstacle.points.size()] - from;
    const auto outside = [&](Vec2 point) { return cross(edge, point - from) <= 0; };
    if (std::all_of(others.begin(), others.end(), outside)) return false;
  }
  return true;
}

class Placer {
 public:
  Placer(const World& world, double size, std::uint64_t seed) : size_(size), random_(seed) {
    for (const Body& body : world.bodies) {
      include(extent_, body.position);
      for (const Shape& shape : body.shapes) {
        if (!shape.sensor) add_shape(body, shape);
      }
    }
  }

  // Above level ground, with a clear drop, so that a correct engine keeps it there.
  std::optional<Vec2> above_ground() {
    for (int tries = 0; tries < kTriesPerBody && !ledges_.empty() && effort_ > 0; ++tries) {
      const double along = random_.uniform(0, ledge_ends_.back());
      const auto at = std::lower_bound(ledge_ends_.begin(), ledge_ends_.end(), along);
      const Vec2 start = ledges_[static_cast<std::size_t>(at - ledge_ends_.begin())];
      const Vec2 spot{start.x + *at - along, start.y + size_ * random_.uniform(1, 4)};
      if (claim(spot, start.y + size_ / 100)) return spot;
    }
    return std::nullopt;
  }

  // Anywhere free, within the level or above it.
  std::optional<Vec2> anywhere() {
    for (int tries = 0; tries < kTriesPerBody && effort_ > 0; ++tries) {
      const Vec2 spot{random_.uniform(extent_.left, extent_.right),
                      random_.uniform(extent_.bottom, extent_.top + headroom_)};
      if (claim(spot, spot.y - 0.6 * size_)) return spot;
      if (tries > kTriesPerBody / 4) headroom_ += size_;
    }
    return std::nullopt;
  }

  Bounds container() const {
    return {extent_.left - size_, extent_.bottom - size_, extent_.right + size_,
            extent_.top + headroom_ + size_};
  }

 private:
  void add_obstacle(std::vector<Vec2> points) {
    Obstacle& obstacle = obstacles_.emplace_back(Obstacle{std::move(points)});
    for (const Vec2 point : obstacle.points) include(obstacle.box, point);
  }

  // A counterclockwise outline's top edges run from right to left.
  void add_ledge(Vec2 right, Vec2 left) {
    const double room = right.x - left.x - 1.2 * size_;
    if (room <= 0 || std::abs(right.y - left.y) > 1e-6 * room) return;
    ledges_.push_back({left.x + 0.6 * size_, left.y});
    ledge_ends_.push_back(room + (ledge_ends_.empty() ? 0 : ledge_ends_.back()));
  }

  void add_shape(const Body& body, const Shape& shape) {
    const auto placed = [&](Vec2 p) { return body.position + portable::rotated(p, body.angle); };
    std::vector<Vec2> points;
    for (const Vec2 vertex : shape.vertices) points.push_back(placed(vertex));
    if (shape.kind == ShapeKind::Circle) {
      const auto [x, y] = placed(shape.center);
      points = corners({x - shape.radius, y - shape.radius, x + shape.radius, y + shape.radius});
    }
    for (const Vec2 point : points) include(extent_, point);
    const bool chain = shape.kind == ShapeKind::Chain;
    const bool ground = body.type == BodyType::Static && shape.kind != ShapeKind::Circle &&
                        filters_collide(shape.filter, {});
    for (std::size_t i = 0; i < points.size() - (chain && !shape.loop ? 1 : 0); ++i) {
      const Vec2 next = points[(i + 1) % points.size()];
      if (chain) add_obstacle({points[i], next});
      if (ground) add_ledge(points[i], next);
      if (ground && chain && !shape.one_sided) add_ledge(next, points[i]);
    }
    if (!chain) add_obstacle(std::move(points));
  }

  // Takes the space of a body and that below it, if it is free.
  bool claim(Vec2 spot, double bottom) {
    const double reach = 0.6 * size_;
    const Bounds space{spot.x - reach, bottom, spot.x + reach, spot.y + reach};
    effort_ -= std::ssize(obstacles_);
    for (const Obstacle& obstacle : obstacles_) {
      if (overlaps(obstacle, space)) return false;
    }
    add_obstacle(corners(space));
    return true;
  }

  double size_;
  Random random_;
  std::vector<Obstacle> obstacles_;
  std::vector<Vec2> ledges_;        // The leftmost place on each.
  std::vector<double> ledge_ends_;  // The running sum of their usable lengths.
  Bounds extent_ = Obstacle().box;
  double headroom_ = 0;
  std::int64_t effort_ = 1'000'000'000;  // Overlap tests left: a few seconds' worth.
};

LevelBody test_body(const Level& level, Vec2 spot, double size, bool round) {
  const double scale = level.pixels_per_meter;
  const auto tidy = [](double value) { return std::round(value * 1e4) / 1e4; };
  LevelBody entry{.name = "test", .tags = {"test"}};
  entry.body.position = {tidy(scale * spot.x), tidy(scale * (level.y_down ? -spot.y : spot.y))};
  entry.shapes = {{round ? circle_shape(scale * size / 2) : box_shape(scale * size, scale * size)}};
  return entry;
}

}  // namespace

std::optional<Bounds> add_test_bodies(Level& level, const World& world,
                                      const ImportOptions& options) {
  const int wanted = options.test_bodies.value_or(kUsualCount);
  const double size = std::max(level.feature_size / 2, 0.02);
  Placer placer(world, size, options.seed);
  int placed = 0;
  const auto fill = [&](std::optional<Vec2> (Placer::*find)()) {
    for (int tries = wanted - placed; tries > 0; --tries) {
      const std::optional<Vec2> spot = (placer.*find)();
      if (spot) level.bodies.push_back(test_body(level, *spot, size, placed++ % 2 == 1));
    }
  };
  if (world.gravity.x == 0 && world.gravity.y < 0) fill(&Placer::above_ground);
  const bool loose = placed < (options.test_bodies ? wanted : 1);
  if (loose) fill(&Placer::anywhere);
  level.notes.push_back(fmt::format(
      "added: {} test bodies{}{}", placed, loose ? " and a container" : "",
      options.test_bodies ? "" : ", as nothing moves; `import --test-bodies N` sets how many"));
  return loose ? std::optional(placer.container()) : std::nullopt;
}

}  // namespace physbench
