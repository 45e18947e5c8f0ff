// Where two convex shapes touch, or will. Everything is in the frame of the first one's body.
#pragma once

#include <cstdint>

#include "vectors.hpp"

namespace physbench::tuned::detail {

/// In a pair, the first shape's form is never before the second's in this list.
enum class Form : std::uint8_t { Circle, Polygon, Segment, OneSidedSegment };

/// A segment is a hull of two vertices. Its vertices 2 and 3 are the chain's points beyond vertices
/// 0 and 1, or repeat those where the chain ends.
struct Hull {
  Vec vertices[kMaxVertices];
  Vec normals[kMaxVertices];  ///< Outward, of the face that starts at the same vertex.
  int count = 0;
};

/// A shape's geometry, relative to its body's center of mass.
struct Outline {
  Form form = Form::Circle;
  Vec center;
  float radius = 0;  ///< Of the largest circle around `center` that fits inside.
  const Hull* hull = nullptr;
};

/// The second body in the frame of the first.
struct Placement {
  Rotation rotation;
  Vec offset;

  Vec operator()(Vec point) const { return rotate(rotation, point) + offset; }
};

struct Manifold {
  Vec normal;                ///< From the first shape to the second.
  float separation = kHuge;  ///< Along the normal. Negative in an overlap.
  int count = 0;             ///< 0 also where the shapes only graze, or a neighbor takes over.
  Vec points[2];
  float gaps[2] = {};
  std::uint8_t face = 0;  ///< Whose normal it is: the first hull's, or kMaxVertices + the second's.
};

Manifold collide(const Outline& a, const Outline& b, const Placement& placement, float slop);

/// The manifold of two polygons on a face that an earlier one chose, without the search. It has no
/// points if the separation exceeds `reach`.
Manifold collide_on_face(const Hull& a, const Hull& b, const Placement& placement,
                         std::uint8_t face, float reach, float slop);

/// Moves b along `travel` until the separation is down to `target`, and returns the share of the
/// way that takes. If that never happens, stops where the manifold's plane proves it. `manifold`
/// comes in as the one at the start, and leaves as the one at the returned time.
float advance(const Outline& a, const Outline& b, Placement placement, Vec travel, float target,
              float slop, Manifold& manifold);

/// Whether advance() reached its target.
inline bool reached(const Manifold& manifold, float target, float slop) {
  return manifold.separation <= target + 0.1F * slop;
}

/// Around the center of mass, in the world's orientation.
Box bounds(const Outline& outline, Rotation rotation);

}  // namespace physbench::tuned::detail
