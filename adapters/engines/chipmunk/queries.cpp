#include "adapters/common/queries.hpp"

#include <chipmunk/chipmunk.h>
// Must follow chipmunk.h. It lets the box of a query live on the stack.
#include <chipmunk/chipmunk_structs.h>

#include "translation.hpp"

namespace physbench::chipmunk {
namespace {

/// The data of Chipmunk's callbacks.
struct Search {
  const Query& query;
  Answer answer;

  /// Returns whether the query sees the shape.
  bool offer(const cpShape* shape, double fraction = 0, cpVect point = {}, cpVect normal = {}) {
    const BodyId body = body_of(shape).id;
    if (!sees(query, body, shape_of(shape).filter, shape_of(shape).sensor)) return false;
    answer.offer({body, index_of(shape), fraction, from_engine(point), from_engine(normal)});
    return true;
  }
};

void report_ray(cpShape* shape, cpVect point, cpVect normal, cpFloat fraction, void* search) {
  // Chipmunk reports a shape that a ray starts in at a fraction of 0.
  if (fraction > 0) static_cast<Search*>(search)->offer(shape, fraction, point, normal);
}

void report_holder(cpShape* shape, cpVect /*point*/, cpFloat /*distance*/, cpVect /*gradient*/,
                   void* search) {
  static_cast<Search*>(search)->offer(shape);
}

void report_overlap(cpShape* shape, cpContactPointSet* /*points*/, void* search) {
  static_cast<Search*>(search)->offer(shape);
}

/// The quick query takes no callback, so it settles nothing if it stops at a shape to pass over.
bool cast_to_first(cpSpace* space, cpShapeFilter filter, Search& search) {
  const Query& query = search.query;
  if (query.ignore) return false;
  cpSegmentQueryInfo hit;
  return !cpSpaceSegmentQueryFirst(space, to_engine(query.from), to_engine(query.to), 0, filter,
                                   &hit) ||
         (hit.alpha > 0 && search.offer(hit.shape, hit.alpha, hit.point, hit.normal));
}

}  // namespace

void answer_query(cpSpace* space, const Query& query, std::vector<Hit>& hits) {
  Search search{query, {query, hits}};
  const cpShapeFilter filter{CP_NO_GROUP, query.category, query.mask};
  const cpVect from = to_engine(query.from);
  const cpVect to = to_engine(query.to);
  switch (query.kind) {
    case QueryKind::Ray:
      if (cast_to_first(space, filter, search)) return;
      [[fallthrough]];
    case QueryKind::RayAll:
      return cpSpaceSegmentQuery(space, from, to, 0, filter, report_ray, &search);
    case QueryKind::PointOverlap:
      return cpSpacePointQuery(space, from, 0, filter, report_holder, &search);
    case QueryKind::BoxOverlap: {
      cpPolyShape box{};
      cpBoxShapeInit2(&box, nullptr, {from.x, from.y, to.x, to.y}, 0);
      cpShapeSetFilter(&box.shape, filter);
      cpShapeUpdate(&box.shape, cpTransformIdentity);
      cpSpaceShapeQuery(space, &box.shape, report_overlap, &search);
      return cpShapeDestroy(&box.shape);
    }
    case QueryKind::ShapeCast:
      throw Unsupported("casts no shapes");
  }
}

}  // namespace physbench::chipmunk
