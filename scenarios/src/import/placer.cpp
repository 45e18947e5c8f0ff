#include "import/placer.hpp"

#include <algorithm>
#include <limits>

#include "formula/portable_math.hpp"
#include "scenarios/geometry.hpp"

namespace physbench {
namespace {

constexpr int kTriesPerPlace = 40;
constexpr double kReach = 0.6;  // Half the width of a body's space, in body sizes.
constexpr double kInfinity = std::numeric_limits<double>::infinity();
constexpr Bounds kNoBounds{kInfinity, kInfinity, -kInfinity, -kInfinity};

void include(Bounds& box, Vec2 point) {
  box = {std::min(box.left, point.x), std::min(box.bottom, point.y), std::max(box.right, point.x),
         std::max(box.top, point.y)};
}

Bounds box_around(const std::vector<Vec2>& points) {
  Bounds box = kNoBounds;
  for (const Vec2 point : points) include(box, point);
  return box;
}

std::vector<Vec2> square_around(Vec2 center, double half) {
  return {center + Vec2{-half, -half}, center + Vec2{half, -half}, center + Vec2{half, half},
          center + Vec2{-half, half}};
}

// Whether an edge of the first outline has all of the second outside it.
bool has_separating_edge(const std::vector<Vec2>& first, const std::vector<Vec2>& second) {
  for (std::size_t i = 0; i < first.size(); ++i) {
    const Vec2 edge = first[(i + 1) % first.size()] - first[i];
    const auto outside = [&](Vec2 point) { return cross(edge, point - first[i]) <= 0; };
    if (std::all_of(second.begin(), second.end(), outside)) return true;
  }
  return false;
}

}  // namespace

Placer::Placer(const World& world, std::optional<Bounds> area, double size, std::uint64_t seed)
    : area_(area), size_(size), random_(seed), extent_(kNoBounds) {
  for (const Body& body : world.bodies) {
    include(extent_, body.position);
    for (const Shape& shape : body.shapes) {
      if (!shape.sensor) add_shape(body, shape);
    }
  }
}

std::optional<Lane> Placer::above_ground() { return find_lane(ledges_, 1, 4); }

std::optional<Lane> Placer::facing_scenery() { return find_lane(targets_, 1, 3); }

std::optional<Vec2> Placer::anywhere() {
  for (int tries = 0; tries < kTriesPerPlace && effort_ > 0; ++tries) {
    const Vec2 spot{random_.uniform(extent_.left, extent_.right),
                    random_.uniform(extent_.bottom, extent_.top + headroom_)};
    if (claim(square_around(spot, kReach * size_))) return spot;
    if (tries > kTriesPerPlace / 4) headroom_ += size_;
  }
  return std::nullopt;
}

Bounds Placer::container() const {
  Bounds box = extent_;
  for (const Obstacle& obstacle : obstacles_) {
    for (const Vec2 point : obstacle.points) include(box, point);
  }
  return {box.left - size_, box.bottom - size_, box.right + size_, box.top + size_};
}

void Placer::add_shape(const Body& body, const Shape& shape) {
  const auto placed = [&](Vec2 p) { return body.position + portable::rotated(p, body.angle); };
  std::vector<Vec2> points;
  for (const Vec2 vertex : shape.vertices) points.push_back(placed(vertex));
  if (shape.kind == ShapeKind::Circle) points = square_around(placed(shape.center), shape.radius);
  for (const Vec2 point : points) include(extent_, point);
  const bool chain = shape.kind == ShapeKind::Chain;
  const bool ground = body.type == BodyType::Static && shape.kind != ShapeKind::Circle &&
                      filters_collide(shape.filter, {});
  for (std::size_t i = 0; i < points.size() - (chain && !shape.loop ? 1 : 0); ++i) {
    const Vec2 from = points[i];
    const Vec2 to = points[(i + 1) % points.size()];
    if (chain) obstacles_.push_back({{from, to}, box_around({from, to})});
    if (!ground) continue;
    double thickness = 0;
    for (std::size_t k = 0; !chain && k < points.size(); ++k) {
      thickness = std::max(thickness, cross(to - from, points[k] - from) / length(to - from));
    }
    add_face(from, to, thickness, shape);
    if (chain && !shape.one_sided) add_face(to, from, thickness, shape);
  }
  if (!chain) obstacles_.push_back({points, box_around(points)});
}

void Placer::add_face(Vec2 from, Vec2 to, double thickness, const Shape& shape) {
  const double room = length(to - from) - 2 * kReach * size_;
  if (room <= 0) return;
  const Vec2 along = (to - from) / length(to - from);
  const auto add_to = [&](std::vector<Face>& faces, double weight) {
    faces.push_back({from + kReach * size_ * along, to - kReach * size_ * along,
                     shape.restitution > 0,
                     weight + (faces.empty() ? 0 : faces.back().weight_so_far)});
  };
  if (along.x < 0 && std::abs(along.y) <= 1e-6) add_to(ledges_, room);
  const double bulk = std::max(thickness / (2 * size_), 1.0);
  if (shape.restitution == 0) add_to(targets_, room / (bulk * bulk * bulk));
}

// The start lies from `nearest` to `farthest` body sizes before the face.
std::optional<Lane> Placer::find_lane(const std::vector<Face>& faces, double nearest,
                                      double farthest) {
  for (int tries = 0; tries < kTriesPerPlace && !faces.empty() && effort_ > 0; ++tries) {
    const Face& face = *std::ranges::lower_bound(
        faces, random_.uniform(0, faces.back().weight_so_far), {}, &Face::weight_so_far);
    const Vec2 along = (face.to - face.from) / length(face.to - face.from);
    const Vec2 normal = -perpendicular(along);
    const Vec2 foot = face.from + random_.uniform() * (face.to - face.from);
    const Vec2 start = foot + size_ * random_.uniform(nearest, farthest) * normal;
    // Below the scenery, a body would count as fallen.
    const Bounds open = area_.value_or(Bounds{-kInfinity, -kInfinity, kInfinity, kInfinity});
    if (start.x < open.left || start.x > open.right || start.y > open.top ||
        start.y < std::max(open.bottom, extent_.bottom)) {
      continue;
    }
    const Vec2 near = foot + size_ / 100 * normal;
    const Vec2 far = start + kReach * size_ * normal;
    const Vec2 side = kReach * size_ * along;
    if (claim({near + side, near - side, far - side, far + side})) {
      return Lane{start, normal, face.bouncy};
    }
  }
  return std::nullopt;
}

// Takes this space if it is free.
bool Placer::claim(std::vector<Vec2> outline) {
  const Bounds box = box_around(outline);
  const auto overlaps = [&](const Obstacle& other) {
    return other.box.left < box.right && other.box.right > box.left && other.box.bottom < box.top &&
           other.box.top > box.bottom && !has_separating_edge(other.points, outline) &&
           !has_separating_edge(outline, other.points);
  };
  effort_ -= std::ssize(obstacles_);
  if (std::any_of(obstacles_.begin(), obstacles_.end(), overlaps)) return false;
  obstacles_.push_back({std::move(outline), box});
  return true;
}

}  // namespace physbench
