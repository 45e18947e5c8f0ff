#include "placer.hpp"

#include <algorithm>

#include "scenarios/formula/portable_math.hpp"
#include "scenarios/geometry/convex.hpp"
#include "scenarios/geometry/geometry.hpp"

namespace physbench {
namespace {

constexpr int kTriesPerPlace = 40;
constexpr double kReach = 0.6;  // Half the width of a body's space, in body sizes.

Bounds box_around(const std::vector<Vec2>& points) {
  Bounds box = kNoBounds;
  for (const Vec2 point : points) box = united(box, point);
  return box;
}

std::vector<Vec2> square_around(Vec2 center, double half) {
  return {center + Vec2{-half, -half}, center + Vec2{half, -half}, center + Vec2{half, half},
          center + Vec2{-half, half}};
}

// A convex outline that holds all within `radius` of the core, and runs along its flat sides.
std::vector<Vec2> outline_around(const std::vector<Vec2>& core, double radius) {
  if (radius == 0) return core;
  if (core.size() == 1) return square_around(core[0], radius);
  std::vector<Vec2> points;
  for (std::size_t i = 0; i < core.size(); ++i) {
    const Vec2 from = core[i];
    const Vec2 to = core[(i + 1) % core.size()];
    const Vec2 after = core[(i + 2) % core.size()];
    const Vec2 in = (to - from) / length(to - from);
    const Vec2 out = (after - to) / length(after - to);
    // Two corners of a bevel around the arc: tan of a quarter of the turn from its ends.
    const double half_cosine = std::sqrt(std::max(0.0, (1 + dot(in, out)) / 2));
    const double reach = std::sqrt(std::max(0.0, 1 - half_cosine) / (1 + half_cosine));
    points.push_back(to + radius * (reach * in - perpendicular(in)));
    points.push_back(to - radius * (reach * out + perpendicular(out)));
  }
  return points;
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

Placer::Placer(const World& world, const Terrain& terrain, std::optional<Bounds> area, double size,
               std::uint64_t seed)
    : terrain_(terrain),
      area_(area),
      walkable_(terrain.walkable()),
      size_(size),
      random_(seed),
      extent_(kNoBounds) {
  for (const Body& body : world.bodies) {
    extent_ = united(extent_, body.position);
    for (const Shape& shape : body.shapes) {
      if (!shape.sensor) add_shape(body, shape);
    }
  }
}

std::optional<Lane> Placer::above_ground() { return find_lane(ledges_, 1, 4); }

std::optional<Lane> Placer::facing_scenery() { return find_lane(targets_, 1, 3); }

std::optional<Vec2> Placer::in_the_open() {
  for (int tries = 0; tries < kTriesPerPlace && !walkable_.empty() && effort_ > 0; ++tries) {
    const Vec2 spot =
        walkable_[static_cast<std::size_t>(random_.below(static_cast<int>(walkable_.size())))];
    if (is_in_play(spot) && claim(square_around(spot, kReach * size_))) return spot;
  }
  return std::nullopt;
}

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
    for (const Vec2 point : obstacle.points) box = united(box, point);
  }
  return {box.left - size_, box.bottom - size_, box.right + size_, box.top + size_};
}

void Placer::add_shape(const Body& body, const Shape& shape) {
  for_each_part(shape, [&](const Convex& part) {
    std::vector<Vec2> core;
    for (const Vec2 point : part.points)
      core.push_back(body.position + portable::rotated(point, body.angle));
    obstacles_.push_back({outline_around(core, part.radius)});
    obstacles_.back().box = box_around(obstacles_.back().points);
    extent_ = united(extent_, obstacles_.back().box);
    if (body.type != BodyType::Static || part.is_circle() || !filters_collide(shape.filter, {}))
      return;
    for (std::size_t i = 0; i < (part.one_sided ? 1 : core.size()); ++i) {
      const Vec2 from = core[i];
      const Vec2 along = core[(i + 1) % core.size()] - from;
      double thickness = 0;
      for (const Vec2 point : core)
        thickness = std::max(thickness, cross(along, point - from) / length(along));
      const Vec2 start = from - part.radius / length(along) * perpendicular(along);
      add_face(start, start + along, thickness + 2 * part.radius, shape);
    }
  });
}

bool Placer::is_in_play(Vec2 point) const {
  if (!confined_) return true;
  const bool inside = !area_ || united(*area_, point) == *area_;
  return inside && !terrain_.is_cut_off(point);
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
  if (shape.restitution == 0 && shape.surface_speed == 0 && !shape.one_way &&
      filters_collide(shape.filter, kShotFilter))
    add_to(targets_, room / (bulk * bulk * bulk));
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
    if (!is_in_play(start) || start.y < extent_.bottom) continue;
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
