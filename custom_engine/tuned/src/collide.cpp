#include "collide.hpp"

namespace physbench::tuned::detail {
namespace {

int next(int vertex, const Hull& hull) { return vertex + 1 == hull.count ? 0 : vertex + 1; }

Placement inverted(const Placement& placement) {
  const Rotation q = placement.rotation;
  return {{q.cos, -q.sin}, -unrotate(q, placement.offset)};
}

/// A circle whose center is `distance` from a surface with the given normal.
Manifold circle_on_surface(Vec normal, float distance, Vec center, float radius) {
  const float gap = distance - radius;
  return {normal, gap, 1, {center - (radius + 0.5F * gap) * normal}, {gap}};
}

Manifold circle_on_point(Vec point, float point_radius, Vec center, float radius) {
  const float distance = length(center - point);
  return circle_on_surface(direction(center - point, distance), distance - point_radius, center,
                           radius);
}

Manifold circle_on_polygon(const Hull& hull, Vec center, float radius) {
  int face = 0;
  float distance = -kHuge;
  for (int i = 0; i < hull.count; ++i) {
    const float height = dot(hull.normals[i], center - hull.vertices[i]);
    face = height > distance ? i : face;
    distance = std::max(distance, height);
  }
  const Vec from = hull.vertices[face];
  const Vec to = hull.vertices[next(face, hull)];
  if (distance > 1e-6F * radius) {
    if (dot(center - from, to - from) < 0) return circle_on_point(from, 0, center, radius);
    if (dot(center - to, to - from) > 0) return circle_on_point(to, 0, center, radius);
  }
  return circle_on_surface(hull.normals[face], distance, center, radius);
}

Manifold circle_on_segment(const Hull& segment, int side, Vec center, float radius) {
  for (int end = 0; end < 2; ++end) {
    const Vec tip = segment.vertices[end];
    if (dot(center - tip, segment.vertices[1 - end] - tip) >= 0) continue;
    Manifold manifold = circle_on_point(tip, 0, center, radius);
    const bool over_neighbor = dot(center - tip, segment.vertices[2 + end] - tip) > 0;
    if (over_neighbor) manifold.count = 0;
    return manifold;
  }
  const Vec normal = segment.normals[side];
  return circle_on_surface(normal, dot(normal, center - segment.vertices[0]), center, radius);
}

/// How far all of `other`, placed in the hull's frame, is in front of one face.
float face_separation(const Hull& hull, int face, const Hull& other, const Placement& placement) {
  const Vec normal = unrotate(placement.rotation, hull.normals[face]);
  float lowest = kHuge;
  for (int i = 0; i < other.count; ++i) lowest = std::min(lowest, dot(normal, other.vertices[i]));
  return lowest + dot(hull.normals[face], placement.offset - hull.vertices[face]);
}

struct Face {
  int index = 0;
  float separation = -kHuge;
};

/// The separating axis test over one hull's faces.
Face best_face(const Hull& hull, const Hull& other, const Placement& placement) {
  Face best;
  for (int i = 0; i < hull.count; ++i) {
    const float separation = face_separation(hull, i, other, placement);
    best.index = separation > best.separation ? i : best.index;
    best.separation = std::max(best.separation, separation);
  }
  return best;
}

/// Cuts the edge of `other` that faces the hull down to the width of the face.
Manifold clip(const Hull& hull, Face face, const Hull& other, const Placement& placement,
              float slop) {
  const Vec normal = hull.normals[face.index];
  Manifold manifold{normal, face.separation};
  manifold.face = static_cast<std::uint8_t>(face.index);

  const Vec seen_from_other = unrotate(placement.rotation, normal);
  int edge = 0;
  float most_opposed = kHuge;
  for (int i = 0; i < other.count; ++i) {
    const float alignment = dot(seen_from_other, other.normals[i]);
    edge = alignment < most_opposed ? i : edge;
    most_opposed = std::min(most_opposed, alignment);
  }

  // In the face's coordinates: x along it and y above it. The edge runs against x.
  const Vec origin = hull.vertices[face.index];
  const Vec tangent = left(normal);
  const auto on_face = [&](int vertex) {
    const Vec point = placement(other.vertices[vertex]) - origin;
    return Vec{dot(point, tangent), dot(point, normal)};
  };
  Vec low = on_face(next(edge, other));
  Vec high = on_face(edge);
  const float width = dot(hull.vertices[next(face.index, hull)] - origin, tangent);

  // Corners that barely overlap sideways slide past, so nothing snags on the seam between tiles.
  const float shortest = std::min(width, taxicab(high - low));
  if (std::min(high.x, width - low.x) < std::min(slop, 0.25F * shortest)) return manifold;

  const float slope = high.x - low.x > 1e-9F ? (high.y - low.y) / (high.x - low.x) : 0;
  low.y += slope * std::max(0.0F, -low.x);
  low.x = std::max(low.x, 0.0F);
  high.y -= slope * std::max(0.0F, high.x - width);
  high.x = std::min(high.x, width);
  for (const Vec end : {low, high}) {
    manifold.points[manifold.count] = origin + end.x * tangent + 0.5F * end.y * normal;
    manifold.gaps[manifold.count++] = end.y;
  }
  return manifold;
}

/// Brings a manifold on the second shape's face into the first one's frame.
Manifold turned_around(const Manifold& manifold, const Placement& placement) {
  return {-rotate(placement.rotation, manifold.normal),
          manifold.separation,
          manifold.count,
          {placement(manifold.points[1]), placement(manifold.points[0])},
          {manifold.gaps[1], manifold.gaps[0]},
          static_cast<std::uint8_t>(manifold.face + kMaxVertices)};
}

/// The first shape's face wins a near tie, so that the choice does not flicker.
bool clearly_better(Face face, Face than, float slop) {
  return face.separation > than.separation + 0.02F * slop;
}

Manifold polygon_on_polygon(const Hull& a, const Hull& b, const Placement& placement, float slop) {
  const Placement reverse = inverted(placement);
  const Face of_a = best_face(a, b, placement);
  const Face of_b = best_face(b, a, reverse);
  if (!clearly_better(of_b, of_a, slop)) return clip(a, of_a, b, placement, slop);
  return turned_around(clip(b, of_b, a, reverse, slop), placement);
}

Manifold polygon_on_segment(const Hull& segment, int side, const Hull& polygon,
                            const Placement& placement, float slop) {
  const Placement reverse = inverted(placement);
  const Face of_segment{side, face_separation(segment, side, polygon, placement)};
  const Face of_polygon = best_face(polygon, segment, reverse);
  if (clearly_better(of_polygon, of_segment, slop)) {
    // The polygon meets a tip. That is real only if the chain does not go on toward the polygon.
    Manifold manifold = turned_around(clip(polygon, of_polygon, segment, reverse, slop), placement);
    const int tip = dot(manifold.normal, segment.vertices[1] - segment.vertices[0]) > 0 ? 1 : 0;
    const Vec onward = segment.vertices[2 + tip] - segment.vertices[tip];
    const float tolerance = 0.05F * length(onward);
    if (dot(onward, manifold.normal) <= tolerance) return manifold;
    const bool bends_away = dot(onward, segment.normals[side]) < -tolerance;
    if (bends_away || of_polygon.separation > 0) {
      manifold.count = 0;
      return manifold;
    }
  }
  return clip(segment, of_segment, polygon, placement, slop);
}

}  // namespace

Manifold collide(const Outline& a, const Outline& b, const Placement& placement, float slop) {
  const Vec center = placement(b.center);
  if (a.form == Form::Circle) return circle_on_point(a.center, a.radius, center, b.radius);
  if (a.form == Form::Polygon) {
    return b.form == Form::Circle ? circle_on_polygon(*a.hull, center, b.radius)
                                  : polygon_on_polygon(*a.hull, *b.hull, placement, slop);
  }
  const int side = dot(a.hull->normals[0], center - a.hull->vertices[0]) < 0 ? 1 : 0;
  if (side == 1 && a.form == Form::OneSidedSegment) return {};
  return b.form == Form::Circle ? circle_on_segment(*a.hull, side, center, b.radius)
                                : polygon_on_segment(*a.hull, side, *b.hull, placement, slop);
}

Manifold collide_on_face(const Hull& a, const Hull& b, const Placement& placement,
                         std::uint8_t face, float reach, float slop) {
  if (face < kMaxVertices) {
    const Face of_a{face, face_separation(a, face, b, placement)};
    return of_a.separation > reach ? Manifold{} : clip(a, of_a, b, placement, slop);
  }
  const Placement reverse = inverted(placement);
  const Face of_b{face - kMaxVertices, face_separation(b, face - kMaxVertices, a, reverse)};
  if (of_b.separation > reach) return {};
  return turned_around(clip(b, of_b, a, reverse, slop), placement);
}

// The shapes cannot meet before the plane between them is used up, so each move is safe. For convex
// shapes this is Newton's method, and it takes two or three rounds.
float advance(const Outline& a, const Outline& b, Placement placement, Vec travel, float target,
              float slop, Manifold& manifold) {
  constexpr int kMaxRounds = 20;
  const Vec start = placement.offset;
  float time = 0;
  for (int round = 0; round < kMaxRounds && !reached(manifold, target, slop); ++round) {
    const float closing = -dot(manifold.normal, travel);
    const float room = manifold.separation - target;
    if (!(closing * (1 - time) > room)) break;
    time += room / closing;
    placement.offset = start + time * travel;
    manifold = collide(a, b, placement, slop);
  }
  return time;
}

Box bounds(const Outline& outline, Rotation rotation) {
  if (outline.form == Form::Circle) {
    const Vec center = rotate(rotation, outline.center);
    return grown({center, center}, outline.radius);
  }
  Box box;
  for (int i = 0; i < outline.hull->count; ++i) {
    const Vec vertex = rotate(rotation, outline.hull->vertices[i]);
    box = merged(box, {vertex, vertex});
  }
  return box;
}

}  // namespace physbench::tuned::detail
