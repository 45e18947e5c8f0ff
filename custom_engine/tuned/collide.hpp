// Where two convex shapes touch, or will. Everything is in the frame of the first one's body.
#pragma once

#include <cstdint>

#include "vectors.hpp"

namespace physbench::tuned::detail {

/// All that lies within `radius` of a convex polygon, its core. Entries past a shape's own vertices
/// repeat its first, so that shapes with different counts can go through one loop side by side.
template <class F>
struct alignas(32) Convex {
  F x[kMaxVertices];
  F y[kMaxVertices];
  /// Outward, of the face that starts at the same vertex. Zero if the core is a point.
  F normal_x[kMaxVertices];
  F normal_y[kMaxVertices];
  F radius;
  int count;
  int faces;  ///< As many as vertices, unless only the first counts.
};

enum class Form : std::uint8_t { Convex, Segment, OneSidedSegment };

/// A shape's geometry, relative to the point that its body turns about. A segment's vertices 2 and
/// 3 are its ghost vertices: the chain's points beyond 0 and 1, or those again where the chain
/// ends.
struct Hull : Convex<float> {
  Vec center;           ///< The centroid.
  float thickness = 0;  ///< The radius of the largest circle around `center` that fits inside.
  Form form = Form::Convex;
  bool one_way = false;

  Vec vertex(int i) const { return {x[i], y[i]}; }
  Vec normal(int i) const { return {normal_x[i], normal_y[i]}; }
  bool centered_circle() const { return count == 1 && x[0] == 0 && y[0] == 0; }
};

/// A one-way shape stops what meets it with a normal within 60° of its up. This is the cosine.
inline constexpr float kUpward = 0.5F;

/// The second body in the frame of the first.
struct Placement {
  Rotation rotation;
  Vec offset;

  Vec operator()(Vec point) const { return rotate(rotation, point) + offset; }
};

struct Manifold {
  Vec normal;               ///< From the first shape to the second.
  float separation = kFar;  ///< Along the normal. Negative in an overlap.
  Vec points[2];            ///< In order along left(normal), so each keeps its place between steps.
  /// kFar for a point that is absent. Both are where shapes only graze, or a neighbor takes over.
  float gaps[2] = {kFar, kFar};
  bool corner = false;  ///< The normal is that of no face.

  int deepest() const { return gaps[1] < gaps[0] ? 1 : 0; }
};

/// Takes a segment as a shape of its own, with two sides and no neighbors.
Manifold collide_alone(const Hull& a, const Hull& b, const Placement& placement, float slop);
/// Only `a` may be a segment.
Manifold collide(const Hull& a, const Hull& b, const Placement& placement, float slop);

/// Conservative advancement (Mirtich, thesis, 1996) takes two or three rounds, and at most these.
inline constexpr int kMaxAdvances = 20;

/// Moves b along `travel` until the separation is down to `target`, and returns the share of the
/// way that takes. If that never happens, stops where the manifold's plane proves it. `manifold`
/// comes in as the one at the start, and leaves as the one at the returned time.
float advance(const Hull& a, const Hull& b, Placement placement, Vec travel, float target,
              float slop, Manifold& manifold, decltype(&collide) measure = collide);

/// Whether advance() reached its target.
inline bool reached(const Manifold& manifold, float target, float slop) {
  return manifold.separation <= target + 0.1F * slop;
}

/// A circle of no radius.
inline Hull point_at(Vec point) {
  Hull hull{};
  hull.x[0] = point.x;
  hull.y[0] = point.y;
  hull.center = point;
  hull.count = hull.faces = 1;
  return hull;
}

/// Around the center of mass, in the world's orientation.
inline Box bounds(const Hull& hull, Rotation rotation) {
  Box box;
  for (int i = 0; i < hull.count; ++i) {
    const Vec vertex = rotate(rotation, hull.vertex(i));
    box = merged(box, {vertex, vertex});
  }
  return grown(box, hull.radius);
}

}  // namespace physbench::tuned::detail
