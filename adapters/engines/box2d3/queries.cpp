#include "adapters/common/queries.hpp"

#include "scenarios/geometry/vec2.hpp"
#include "translation.hpp"

namespace physbench::box2d3 {
namespace {

/// The context of Box2D's callbacks. Box2D itself applies the filter.
struct Search {
  const Query& query;
  const Pieces& pieces;
  Answer answer;

  bool sees(b2ShapeId shape) const {
    return query.ignore != pieces[shape].body && !b2Shape_IsSensor(shape);
  }
};

float report_cast(b2ShapeId shape, Position point, b2Vec2 normal, float fraction, void* context) {
  Search& search = *static_cast<Search*>(context);
  // Box2D reports a shape that a cast starts in at a fraction of 0.
  if (fraction == 0 || !search.sees(shape)) return -1;
  const Piece& piece = search.pieces[shape];
  return search.answer.offer(
      {piece.body, piece.shape, fraction, from_engine(point), from_engine(normal)});
}

bool report_overlap(b2ShapeId shape, void* context) {
  Search& search = *static_cast<Search*>(context);
  const Piece& piece = search.pieces[shape];
  if (search.sees(shape) && !piece.twin) search.answer.offer({piece.body, piece.shape});
  return true;
}

bool report_holder(b2ShapeId shape, void* context) {
  const Vec2 point = static_cast<Search*>(context)->query.from;
  return !b2Shape_TestPoint(shape, to_position(point)) || report_overlap(shape, context);
}

template <class Points>
b2ShapeProxy proxy_of(const Points& points, double radius) {
  b2ShapeProxy proxy{};
  for (const Vec2 point : points) proxy.points[proxy.count++] = to_engine(point);
  proxy.radius = narrow(radius);
  return proxy;
}

}  // namespace

void answer_query(b2WorldId world, const Pieces& pieces, const Query& query,
                  std::vector<Hit>& hits) {
  Search search{query, pieces, {query, hits}};
  const b2QueryFilter filter{query.category, query.mask};
  const Vec2 way = query.to - query.from;
  switch (query.kind) {
    case QueryKind::Ray:
    case QueryKind::RayAll:
      b2World_CastRay(world, to_position(query.from), to_engine(way), filter, report_cast, &search);
      return;
    case QueryKind::ShapeCast:
      return cast_shape(world, query.from, proxy_of(query.points, query.radius), way, filter,
                        report_cast, &search);
    case QueryKind::PointOverlap:
      return overlap_bounds(world, query.from, filter, report_holder, &search);
    case QueryKind::BoxOverlap: {
      const Vec2 corners[] = {{0, 0}, {way.x, 0}, way, {0, way.y}};
      return overlap_shape(world, query.from, proxy_of(corners, 0), filter, report_overlap,
                           &search);
    }
  }
}

}  // namespace physbench::box2d3
