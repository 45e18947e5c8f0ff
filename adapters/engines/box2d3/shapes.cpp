#include "common/chains.hpp"
#include "common/polygons.hpp"
#include "translation.hpp"

namespace physbench::box2d3 {
namespace {

/// Filled in as b2MakeBox does. b2ComputeHull would weld corners 2 cm apart.
b2Polygon polygon_of(const std::vector<Vec2>& corners) {
  b2Polygon polygon{};
  polygon.count = static_cast<int>(corners.size());
  for (std::size_t i = 0; i < corners.size(); ++i) {
    polygon.vertices[i] = to_engine(corners[i]);
    polygon.normals[i] = to_engine(edge_normal(corners, i));
  }
  polygon.centroid = to_engine(polygon_centroid(corners));
  return polygon;
}

/// Solid to its right. An open chain's first and last points are ghosts, so two are added; at a
/// free end the ghost turns away behind the edge, which makes the end a solid corner.
void add_chain_side(b2BodyId body, const Shape& chain, const b2ShapeDef& shape) {
  const std::vector<Edge> edges = edges_of(chain);
  if (edges.empty()) return;
  const Edge& first = edges.front();
  const Edge& last = edges.back();
  const Vec2 before = first.from + perpendicular(first.to - first.from);
  const Vec2 after = last.to + perpendicular(last.to - last.from);
  std::vector<b2Vec2> points{to_engine(first.before == first.to ? before : first.before)};
  for (const Edge& edge : edges) points.push_back(to_engine(edge.from));
  points.push_back(to_engine(last.to));
  points.push_back(to_engine(last.after == last.from ? after : last.after));

  b2ChainDef definition = b2DefaultChainDef();
  definition.points = points.data();
  definition.count = static_cast<int>(points.size());
  definition.materials = &shape.material;
  definition.materialCount = 1;
  definition.filter = shape.filter;
  definition.enableSensorEvents = shape.enableSensorEvents;
  b2CreateChain(body, &definition);
}

/// A chain cannot be a sensor, but its segments can. Edges that are too short merge with the next.
void add_segments(b2BodyId body, const Shape& chain, const b2ShapeDef& shape) {
  Vec2 from = chain.vertices.front();
  for (const Edge& edge : edges_of(chain)) {
    const b2Segment segment{to_engine(from), to_engine(edge.to)};
    if (b2Distance(segment.point1, segment.point2) <= 1.01 * kShortest) continue;
    b2CreateSegmentShape(body, &shape, &segment);
    from = edge.to;
  }
}

}  // namespace

void add_shape(b2BodyId body, const Shape& shape, b2ShapeDef definition) {
  definition.material.friction = narrow(shape.friction);
  definition.material.restitution = narrow(shape.restitution);
  definition.isSensor = shape.sensor;
  definition.filter = {shape.filter.category, shape.filter.mask, shape.filter.group};
  if (shape.kind == ShapeKind::Circle) {
    const b2Circle circle{to_engine(shape.center), narrow(shape.radius)};
    b2CreateCircleShape(body, &definition, &circle);
  } else if (shape.kind == ShapeKind::Polygon) {
    const b2Polygon polygon = polygon_of(shape.vertices);
    b2CreatePolygonShape(body, &definition, &polygon);
  } else if (shape.sensor) {
    add_segments(body, shape, definition);
  } else {
    add_chain_side(body, shape, definition);
    if (!shape.one_sided) add_chain_side(body, reversed(shape), definition);
  }
}

}  // namespace physbench::box2d3
