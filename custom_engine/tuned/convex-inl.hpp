// The manifold of two rounded convex shapes: the separating axis test, then clipping (Gregorius,
// "The Separating Axis Test between Convex Polyhedra", GDC 2013). Circles, capsules and polygons
// all take this one path. It has no branch on a lane's data, so F may be float or Wide.
#if defined(PHYSBENCH_TUNED_CONVEX) == defined(HWY_TARGET_TOGGLE)
#ifdef PHYSBENCH_TUNED_CONVEX
#undef PHYSBENCH_TUNED_CONVEX
#else
#define PHYSBENCH_TUNED_CONVEX
#endif

#include "collide.hpp"
#include "wide-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace physbench::tuned::detail::HWY_NAMESPACE {

template <class F>
using MaskOf = decltype(F{} < F{});

/// See Manifold.
template <class F>
struct ManifoldOf {
  Vector<F> normal;
  F separation;
  Vector<F> points[2];
  F gaps[2];
  MaskOf<F> corner;
  MaskOf<F> flipped;  ///< The reference face is the second shape's.
};

template <class F>
struct Face {
  Vector<F> normal, from, to;
};

template <class M, class F>
HWY_INLINE Face<F> select(M mask, const Face<F>& a, const Face<F>& b) {
  return {select(mask, a.normal, b.normal), select(mask, a.from, b.from), select(mask, a.to, b.to)};
}

template <class F>
HWY_INLINE Face<F> face_of(const Convex<F>& shape, int i) {
  const int next = i + 1 == shape.count ? 0 : i + 1;
  return {{shape.normal_x[i], shape.normal_y[i]},
          {shape.x[i], shape.y[i]},
          {shape.x[next], shape.y[next]}};
}

template <class F>
HWY_INLINE MaskOf<F> is_point(const Convex<F>& shape) {
  return abs(shape.normal_x[0]) + abs(shape.normal_y[0]) == 0;
}

template <class F>
HWY_INLINE void place(const Convex<F>& shape, const Vector<F>& rotation, const Vector<F>& offset,
                      Convex<F>& placed) {
  for (int i = 0; i < shape.count; ++i) {
    const Vector<F> vertex = rotate(rotation, Vector<F>{shape.x[i], shape.y[i]}) + offset;
    const Vector<F> normal = rotate(rotation, Vector<F>{shape.normal_x[i], shape.normal_y[i]});
    placed.x[i] = vertex.x;
    placed.y[i] = vertex.y;
    placed.normal_x[i] = normal.x;
    placed.normal_y[i] = normal.y;
  }
  placed.radius = shape.radius;
  placed.count = shape.count;
  placed.faces = shape.faces;
}

/// The face of `shape` that all of `other` is farthest in front of. Returns how far that is.
template <class F>
HWY_INLINE F best_face(const Convex<F>& shape, const Convex<F>& other, Face<F>& best) {
  F farthest = splat<F>(-kHuge);
  best = face_of(shape, 0);
  for (int i = 0; i < shape.faces; ++i) {
    const Face<F> face = face_of(shape, i);
    F lowest = dot(face.normal, Vector<F>{other.x[0], other.y[0]});
    for (int j = 1; j < other.count; ++j) {
      lowest = min(lowest, dot(face.normal, Vector<F>{other.x[j], other.y[j]}));
    }
    const F separation = lowest - dot(face.normal, face.from);
    best = select(separation > farthest, face, best);
    farthest = max(separation, farthest);
  }
  return is_point(shape) ? splat<F>(-kHuge) : farthest;
}

/// The face that points most nearly against `normal`.
template <class F>
HWY_INLINE Face<F> incident_face(const Convex<F>& shape, const Vector<F>& normal) {
  Face<F> best = face_of(shape, 0);
  F least = dot(best.normal, normal);
  for (int i = 1; i < shape.faces; ++i) {
    const Face<F> face = face_of(shape, i);
    const F alignment = dot(face.normal, normal);
    best = select(alignment < least, face, best);
    least = min(alignment, least);
  }
  return best;
}

/// Cuts the incident face down to the width of the reference face. Where rounded shapes are nearest
/// past the end of that face, gives the one point between the two corners. The normal points out of
/// the reference shape, whose radius is `radius`.
template <class F>
HWY_INLINE ManifoldOf<F> clip(Face<F> reference, const Face<F>& incident, F radius, F radii,
                              F separation, float slop) {
  using V = Vector<F>;
  const F zero{};
  const F far = splat<F>(kFar);
  const auto on_point = taxicab(reference.normal) == 0;
  const auto of_point = taxicab(incident.normal) == 0;
  const V normal = select(on_point, V{zero, splat<F>(1)}, reference.normal);
  const V tangent = left(normal);

  // In the reference face's coordinates: x along it and y above it.
  const V one{dot(incident.to - reference.from, tangent),
              dot(incident.to - reference.from, normal)};
  const V two{dot(incident.from - reference.from, tangent),
              dot(incident.from - reference.from, normal)};
  const V low = select(two.x < one.x, two, one);
  const V high = select(two.x < one.x, one, two);
  const V edge = high - low;
  const F width = dot(reference.to - reference.from, tangent);

  // Corners that barely overlap sideways slide past, so nothing snags on the seam between tiles.
  // A narrow tip that comes at a slant is at no seam, and is all corner, so it counts as round.
  const F quarter = 0.25F * min(width, taxicab(edge));
  const auto tip = quarter < slop && abs(edge.y) > 0.25F * edge.x;
  const auto rounded = radii > 0 || of_point || tip;
  const F needed = rounded ? zero : min(splat<F>(slop), quarter);
  const auto misses = min(high.x, width - low.x) < needed;

  const F slope = edge.x > 1e-9F ? edge.y / edge.x : zero;
  V ends[2] = {{clamp(low.x, zero, width), zero}, {clamp(high.x, zero, width), zero}};
  ends[0].y = low.y + slope * (ends[0].x - low.x);
  ends[1].y = high.y + slope * (ends[1].x - high.x);

  ManifoldOf<F> manifold;
  manifold.normal = normal;
  manifold.separation = separation - radii;
  for (int i = 0; i < 2; ++i) {
    const F gap = ends[i].y - radii;
    manifold.points[i] = reference.from + ends[i].x * tangent + (radius + 0.5F * gap) * normal;
    manifold.gaps[i] = misses ? far : gap;
  }
  manifold.gaps[1] = of_point ? far : manifold.gaps[1];

  const auto low_is_deeper = low.y <= high.y;
  const V deepest = select(low_is_deeper, low, high);
  const float tolerance = 0.1F * slop;
  manifold.corner =
      on_point || (rounded && deepest.y > -tolerance && (deepest.x < 0 || deepest.x > width));
  if (bits(manifold.corner) == 0) return manifold;

  const F end = deepest.x < 0 ? zero : width;
  const V start{low.x - end, low.y};
  const V way =
      start + clamp(-dot(start, edge) / (dot(edge, edge) + 1e-30F), zero, splat<F>(1)) * edge;
  const F distance = length(way);
  // Two points hold better than one, so the clipped ones stay if they are nearly as close.
  manifold.corner =
      on_point || (manifold.corner && (misses || min(ends[0].y, ends[1].y) - distance > tolerance));
  const V unit = direction(way, distance);
  const V across = unit.x * tangent + unit.y * normal;
  const F gap = distance - radii;
  const V point = reference.from + end * tangent + (radius + 0.5F * gap) * across;
  manifold.normal = select(manifold.corner, across, normal);
  manifold.separation = manifold.corner ? gap : manifold.separation;
  manifold.gaps[0] = manifold.corner ? (low_is_deeper ? gap : far) : manifold.gaps[0];
  manifold.gaps[1] = manifold.corner ? (low_is_deeper ? far : gap) : manifold.gaps[1];
  for (V& each : manifold.points) each = select(manifold.corner, point, each);
  return manifold;
}

/// Both shapes are in one frame.
template <class F>
HWY_INLINE ManifoldOf<F> collide_convex(const Convex<F>& a, const Convex<F>& b, float slop) {
  Face<F> of_a, of_b;
  const F separation_a = best_face(a, b, of_a);
  const F separation_b = best_face(b, a, of_b);
  // The first shape's face wins a near tie, so that the choice does not flicker.
  const auto flipped = separation_b > separation_a + 0.02F * slop;
  const Face<F> reference = select(flipped, of_b, of_a);
  Face<F> incident = reference;
  if (bits(!flipped) != 0) incident = incident_face(b, reference.normal);
  if (bits(flipped) != 0) incident = select(flipped, incident_face(a, reference.normal), incident);

  const ManifoldOf<F> own = clip(reference, incident, flipped ? b.radius : a.radius,
                                 a.radius + b.radius, flipped ? separation_b : separation_a, slop);
  const auto reversed = flipped && !is_point(a);
  return {select(flipped, -own.normal, own.normal),
          own.separation,
          {select(reversed, own.points[1], own.points[0]),
           select(reversed, own.points[0], own.points[1])},
          {reversed ? own.gaps[1] : own.gaps[0], reversed ? own.gaps[0] : own.gaps[1]},
          own.corner,
          flipped};
}

}  // namespace physbench::tuned::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
#endif
