#include <box2d/b2_circle_shape.h>
#include <box2d/b2_edge_shape.h>
#include <box2d/b2_polygon_shape.h>

#include <algorithm>

#include "adapters/common/polygons.hpp"
#include "translation.hpp"

namespace physbench::box2d {
namespace {

float parallel_axis_term(const b2MassData& data) {
  return data.mass * b2Dot(data.center, data.center);
}

/// Makes the fixtures of one of our shapes.
class ShapeMaker {
 public:
  ShapeMaker(b2Body& body, const b2FixtureDef& fixture, std::forward_list<Part>& parts)
      : body_(body), fixture_(fixture), parts_(parts) {}

  void make(const Shape& shape, const Piece& whole) {
    surface_speed_ = narrow(shape.surface_speed);
    if (shape.kind != ShapeKind::Chain) begin(whole);
    switch (shape.kind) {
      case ShapeKind::Circle:
        return make_circle(shape.center, shape.radius);
      case ShapeKind::Polygon:
        if (shape.corner_radius == 0) return make_polygon(shape.vertices);
        return make_rounded(shape.vertices, shape.corner_radius);
      case ShapeKind::Capsule:
        return make_rounded(shape.vertices, shape.radius);
      case ShapeKind::Chain:
        // Two chains back to back stay smooth at the joins, where two-sided edges would snag.
        for (const ChainSide& side : sides_of(shape, whole)) make_side(side);
    }
  }

 private:
  void begin(const Piece& piece) {
    parts_.push_front({piece, surface_speed_});
    fixture_.userData.pointer = reinterpret_cast<uintptr_t>(&parts_.front());
  }

  void attach(const b2Shape& geometry) {
    fixture_.shape = &geometry;
    body_.CreateFixture(&fixture_);
    ++fixture_count_;
  }

  void make_circle(Vec2 center, double radius) {
    b2CircleShape circle;
    circle.m_p = to_engine(center);
    circle.m_radius = narrow(radius);
    attach(circle);
  }

  /// Filled in as SetAsBox does. Set() would weld corners 2.5 mm apart, and abort on a small
  /// polygon.
  void make_polygon(const std::vector<Vec2>& corners) {
    b2PolygonShape polygon;
    polygon.m_count = static_cast<int32>(corners.size());
    for (std::size_t i = 0; i < corners.size(); ++i) {
      polygon.m_vertices[i] = to_engine(corners[i]);
      polygon.m_normals[i] = to_engine(edge_normal(corners, i));
    }
    polygon.m_centroid = to_engine(polygon_centroid(corners));
    attach(polygon);
  }

  /// A circle at each point, and polygons between them. A polygon wears a skin and a circle does
  /// not, so the flat sides are set back by that much to meet the arcs without a step.
  void make_rounded(const std::vector<Vec2>& points, double radius) {
    const double reach = std::max(radius - b2_polygonRadius, radius / 10);
    const bool fits = 2 * points.size() <= b2_maxPolygonVertices;
    std::vector<Vec2> outline;
    for (std::size_t i = 0; i < points.size(); ++i) {
      const Vec2 from = points[i];
      const Vec2 to = points[(i + 1) % points.size()];
      const Vec2 out = edge_normal(points, i) * reach;
      outline.insert(outline.end(), {from + out, to + out});
      if (!fits) make_polygon({from, from + out, to + out, to});
      make_circle(from, radius);
    }
    make_polygon(fits ? outline : points);
    parts_.front().sibling_count = fixture_count_;
    parts_.front().first_sibling = body_.GetFixtureList();
  }

  /// These are the edges that a b2ChainShape yields, without its abort on points 5 mm apart.
  void make_side(const ChainSide& side) {
    Piece piece = side.piece;
    for (const Edge& edge : *side.edges) {
      b2EdgeShape geometry;
      geometry.SetOneSided(to_engine(edge.before), to_engine(edge.from), to_engine(edge.to),
                           to_engine(edge.after));
      begin(piece);
      attach(geometry);
      ++piece.edge;
    }
  }

  b2Body& body_;
  b2FixtureDef fixture_;
  std::forward_list<Part>& parts_;
  float surface_speed_ = 0;
  int fixture_count_ = 0;
};

}  // namespace

b2MassData mass_data(const Body& body) {
  b2MassData data{narrow_divisor(body.mass), to_engine(body.center_of_mass), 0};
  if (body.fixed_rotation) return data;
  const float shift = parallel_axis_term(data);
  // Box2D aborts unless something is left after the subtraction.
  data.I = std::max(narrow_divisor(body.inertia) + shift, shift * (1 + 4 * b2_epsilon));
  return data;
}

bool loses_inertia(const Body& body) {
  if (body.fixed_rotation) return false;
  const b2MassData data = mass_data(body);
  return std::abs(data.I - parallel_axis_term(data) - body.inertia) > 0.01 * body.inertia;
}

b2Filter filter_of(const Filter& filter) {
  b2Filter bits;
  bits.categoryBits = filter.category;
  bits.maskBits = filter.mask;
  bits.groupIndex = filter.group;
  return bits;
}

std::forward_list<Part> add_shapes(b2Body& body, BodyId id, const std::vector<Shape>& shapes,
                                   float bounce_threshold) {
  std::forward_list<Part> parts;
  for (ShapeIndex i = 0; i < shapes.size(); ++i) {
    const Shape& shape = shapes[i];
    b2FixtureDef fixture;
    fixture.friction = narrow(shape.friction);
    fixture.restitution = narrow(shape.restitution);
    fixture.restitutionThreshold = bounce_threshold;
    fixture.isSensor = shape.sensor;
    fixture.filter = filter_of(shape.filter);
    ShapeMaker(body, fixture, parts).make(shape, piece_of(id, i, shape));
  }
  return parts;
}

}  // namespace physbench::box2d
