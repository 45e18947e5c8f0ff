#include "adapters/common/chains.hpp"
#include "adapters/common/polygons.hpp"
#include "translation.hpp"

namespace physbench::box2d3 {
namespace {

/// Filled in as b2MakeBox does. b2ComputeHull would weld corners 2 cm apart.
b2Polygon polygon_of(const Shape& shape) {
  const std::vector<Vec2>& corners = shape.vertices;
  b2Polygon polygon{};
  polygon.count = static_cast<int>(corners.size());
  for (std::size_t i = 0; i < corners.size(); ++i) {
    polygon.vertices[i] = to_engine(corners[i]);
    polygon.normals[i] = to_engine(edge_normal(corners, i));
  }
  polygon.centroid = to_engine(polygon_centroid(corners));
  polygon.radius = narrow(shape.corner_radius);
  return polygon;
}

/// Solid to its right. An open chain's first and last points are ghosts, so two are added; at a
/// free end the ghost turns away behind the edge, which makes the end a solid corner.
std::vector<b2ShapeId> add_chain_side(b2BodyId body, const std::vector<Edge>& edges,
                                      const b2ShapeDef& shape) {
  if (edges.empty()) return {};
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
  std::vector<b2ShapeId> segments(edges.size());
  b2Chain_GetSegments(b2CreateChain(body, &definition), segments.data(),
                      static_cast<int>(segments.size()));
  return segments;
}

/// Makes the engine's shapes for one of ours, and enters them in `pieces`.
class ShapeMaker {
 public:
  ShapeMaker(b2BodyId body, const b2ShapeDef& definition, Piece piece, Pieces& pieces)
      : body_(body), definition_(definition), piece_(std::move(piece)), pieces_(pieces) {}

  void make(const Shape& shape) {
    switch (shape.kind) {
      case ShapeKind::Circle: {
        const b2Circle circle{to_engine(shape.center), narrow(shape.radius)};
        return enter(b2CreateCircleShape(body_, &definition_, &circle));
      }
      case ShapeKind::Polygon: {
        const b2Polygon polygon = polygon_of(shape);
        return enter(b2CreatePolygonShape(body_, &definition_, &polygon));
      }
      case ShapeKind::Capsule: {
        const b2Capsule capsule{to_engine(shape.vertices[0]), to_engine(shape.vertices[1]),
                                narrow(shape.radius)};
        return enter(b2CreateCapsuleShape(body_, &definition_, &capsule));
      }
      case ShapeKind::Chain:
        return shape.sensor ? make_segments(shape) : make_chain(shape);
    }
  }

 private:
  void enter(b2ShapeId shape) {
    if (B2_IS_NULL(shape)) throw Unsupported("a shape is too small");
    b2Shape_EnablePreSolveEvents(shape, piece_.screened());
    pieces_.set(shape, piece_);
  }

  void make_chain(const Shape& chain) {
    for (const ChainSide& side : sides_of(chain, piece_)) {
      piece_ = side.piece;
      for (const b2ShapeId segment : add_chain_side(body_, *side.edges, definition_)) {
        enter(segment);
        ++piece_.edge;
      }
    }
  }

  /// A chain cannot be a sensor, but its segments can. Edges that are too short merge with the
  /// next.
  void make_segments(const Shape& chain) {
    Vec2 from = chain.vertices.front();
    for (const Edge& edge : edges_of(chain)) {
      const b2Segment segment{to_engine(from), to_engine(edge.to)};
      if (b2Distance(segment.point1, segment.point2) <= 1.01 * kShortest) continue;
      enter(b2CreateSegmentShape(body_, &definition_, &segment));
      from = edge.to;
    }
  }

  b2BodyId body_;
  const b2ShapeDef& definition_;
  Piece piece_;
  Pieces& pieces_;
};

}  // namespace

void add_shapes(b2BodyId handle, BodyId id, const std::vector<Shape>& shapes, b2ShapeDef definition,
                Pieces& pieces) {
  for (ShapeIndex i = 0; i < shapes.size(); ++i) {
    const Shape& shape = shapes[i];
    definition.material.friction = narrow(shape.friction);
    definition.material.restitution = narrow(shape.restitution);
    definition.material.tangentSpeed = narrow(shape.surface_speed);
    definition.material.rollingResistance = narrow(shape.rolling_resistance);
    definition.isSensor = shape.sensor;
    definition.filter = filter_of(shape.filter);
    ShapeMaker(handle, definition, piece_of(id, i, shape), pieces).make(shape);
  }
}

void fetch_shapes(b2BodyId body, std::vector<b2ShapeId>& shapes) {
  const int count = b2Body_GetShapeCount(body);
  shapes.resize(static_cast<std::size_t>(count));
  b2Body_GetShapes(body, shapes.data(), count);
}

void remove_shapes(b2BodyId body) {
  std::vector<b2ShapeId> shapes;
  fetch_shapes(body, shapes);
  for (const b2ShapeId shape : shapes) {
    if (!b2Shape_IsValid(shape)) continue;  // It went with its chain.
    if (b2Shape_GetType(shape) == b2_chainSegmentShape) {
      b2DestroyChain(b2Shape_GetParentChain(shape));
    } else {
      b2DestroyShape(shape, false);
    }
  }
}

}  // namespace physbench::box2d3
