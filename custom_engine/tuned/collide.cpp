// One pair at a time, for chains, sweeps, sensors and queries.
#include "collide.hpp"

#include <utility>

#include "simd_targets.hpp"

#include "convex-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace physbench::tuned::detail {
namespace {

namespace generic = HWY_NAMESPACE;

Vec plain(const generic::Vector<float>& vector) { return {vector.x, vector.y}; }

Manifold plain(const generic::ManifoldOf<float>& manifold) {
  return {plain(manifold.normal),
          manifold.separation,
          {plain(manifold.points[0]), plain(manifold.points[1])},
          {manifold.gaps[0], manifold.gaps[1]},
          manifold.corner};
}

void place(const Hull& hull, const Placement& placement, Convex<float>& placed) {
  generic::place<float>(hull, {placement.rotation.cos, placement.rotation.sin},
                        {placement.offset.x, placement.offset.y}, placed);
}

/// A segment's one face, which looks to the right of its direction.
Convex<float> face_between(Vec from, Vec to, Vec normal) {
  return {{from.x, to.x}, {from.y, to.y}, {normal.x}, {normal.y}, 0, 2, 1};
}

/// A face that lies on the chain within 3° is taken to be level with it.
float level_tolerance(Vec onward) { return 0.05F * length(onward); }

/// Whether the segment beyond `tip` would leave `other` to this one. A corner that has sunk into a
/// peak can lean toward the far segment as seen from both.
bool neighbor_defers(const Hull& segment, int side, int tip, const Convex<float>& other,
                     float slop) {
  Vec from = segment.vertex(tip);
  Vec to = segment.vertex(2 + tip);
  if (tip == side) std::swap(from, to);
  const Vec normal = direction(left(from - to), length(from - to));
  const auto found = generic::collide_convex(face_between(from, to, normal), other, slop);
  const Vec back = segment.vertex(1 - tip) - segment.vertex(tip);
  return found.flipped && dot(back, plain(found.normal)) > level_tolerance(back);
}

/// Only the side of the segment that faces the other shape counts, and each tip only in the
/// directions that its neighbor leaves free (Catto, "Ghost Collisions", 2020).
Manifold collide_segment(const Hull& segment, int side, const Convex<float>& other, float slop) {
  const Vec normal = segment.normal(side);
  const Convex<float> facing = face_between(segment.vertex(side), segment.vertex(1 - side), normal);
  const generic::ManifoldOf<float> found = generic::collide_convex(facing, other, slop);
  Manifold manifold = plain(found);
  if (!found.flipped && !found.corner) return manifold;

  const int tip = dot(manifold.normal, segment.vertex(1) - segment.vertex(0)) > 0 ? 1 : 0;
  const Vec onward = segment.vertex(2 + tip) - segment.vertex(tip);
  const float tolerance = found.corner ? 0 : level_tolerance(onward);
  if (dot(onward, manifold.normal) <= tolerance) return manifold;
  const bool bends_away = dot(onward, normal) < -tolerance;
  if (found.corner || manifold.separation + other.radius > 0 ||
      (bends_away && !neighbor_defers(segment, side, tip, other, slop))) {
    manifold.gaps[0] = manifold.gaps[1] = kFar;
    return manifold;
  }
  generic::Face<float> face;
  const float separation = generic::best_face(facing, other, face);
  return plain(generic::clip(face, generic::incident_face(other, face.normal), 0.0F, other.radius,
                             separation, bends_away ? 0 : slop));
}

}  // namespace

Manifold collide_alone(const Hull& a, const Hull& b, const Placement& placement, float slop) {
  Convex<float> placed;
  place(b, placement, placed);
  return plain(generic::collide_convex<float>(a, placed, slop));
}

Manifold collide(const Hull& a, const Hull& b, const Placement& placement, float slop) {
  if (a.form == Form::Convex) return collide_alone(a, b, placement, slop);
  const int side = dot(a.normal(0), placement(b.center) - a.vertex(0)) < 0 ? 1 : 0;
  if (side == 1 && a.form == Form::OneSidedSegment) return {};
  Convex<float> placed;
  place(b, placement, placed);
  return collide_segment(a, side, placed, slop);
}

// The shapes cannot meet before the plane between them is used up, so each move is safe.
float advance(const Hull& a, const Hull& b, Placement placement, Vec travel, float target,
              float slop, Manifold& manifold, decltype(&collide) measure) {
  const Vec start = placement.offset;
  float time = 0;
  for (int round = 0; round < kMaxAdvances && !reached(manifold, target, slop); ++round) {
    const float closing = -dot(manifold.normal, travel);
    const float room = manifold.separation - target;
    if (!(closing * (1 - time) > room)) break;
    time += room / closing;
    placement.offset = start + time * travel;
    manifold = measure(a, b, placement, slop);
  }
  return time;
}

}  // namespace physbench::tuned::detail
HWY_AFTER_NAMESPACE();
