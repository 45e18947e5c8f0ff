#include "definitions.hpp"

#include <stdexcept>

namespace physbench::tuned {

Polygon box(double width, double height, Vec2 center) {
  const double left = center.x - width / 2, right = center.x + width / 2;
  const double bottom = center.y - height / 2, top = center.y + height / 2;
  detail::require(width > 0 && height > 0, "a box needs a positive width and height");
  return {{{left, bottom}, {right, bottom}, {right, top}, {left, top}}};
}

namespace detail {
namespace {

/// The least length, and the least mass and inertia, that the engine's floats can work with.
constexpr double kShortest = 1e-6;
constexpr double kLightest = 1e-24;

Vec2 minus(Vec2 a, Vec2 b) { return {a.x - b.x, a.y - b.y}; }
double dot(Vec2 a, Vec2 b) { return a.x * b.x + a.y * b.y; }
double cross(Vec2 a, Vec2 b) { return a.x * b.y - a.y * b.x; }
double norm(Vec2 a) { return std::sqrt(dot(a, a)); }
bool not_negative(double value) { return value >= 0 && usable(value); }

void check_path(const std::vector<Vec2>& points, bool closed) {
  for (std::size_t i = 0; i < points.size(); ++i) {
    require(usable(points[i]), "a shape's point is not finite, or beyond 1e12");
    const Vec2 before = points[(i + points.size() - 1) % points.size()];
    require((i == 0 && !closed) || norm(minus(points[i], before)) >= kShortest,
            "a shape repeats a point");
  }
}

/// Area, inertia for a density of 1, and centroid.
Mass figure(const Polygon& polygon) {
  const Vec2 origin = polygon.vertices[0];
  Mass sum{0, 0, {}};
  for (std::size_t i = 2; i < polygon.vertices.size(); ++i) {
    const Vec2 a = minus(polygon.vertices[i - 1], origin);
    const Vec2 b = minus(polygon.vertices[i], origin);
    const double area = cross(a, b) / 2;
    sum.mass += area;
    sum.inertia += area * (dot(a, a) + dot(a, b) + dot(b, b)) / 6;
    sum.center = {sum.center.x + area * (a.x + b.x) / 3, sum.center.y + area * (a.y + b.y) / 3};
  }
  const Vec2 center{sum.center.x / sum.mass, sum.center.y / sum.mass};
  return {sum.mass,
          sum.inertia - sum.mass * dot(center, center),
          {origin.x + center.x, origin.y + center.y}};
}

Mass figure(const Circle& circle) {
  const double area = 3.141592653589793 * circle.radius * circle.radius;
  return {area, area * circle.radius * circle.radius / 2, circle.center};
}

Mass figure(const Chain& /*chain*/) { return {0, 0, {}}; }

void check_geometry(const Circle& circle) {
  require(circle.radius >= kShortest && usable(circle.radius), "a circle needs a positive radius");
  require(usable(circle.center), "a circle's center is not finite, or beyond 1e12");
}

void check_geometry(const Polygon& polygon) {
  const std::vector<Vec2>& vertices = polygon.vertices;
  require(vertices.size() >= 3 && vertices.size() <= kMaxVertices,
          "a polygon needs 3 to 8 vertices");
  check_path(vertices, true);
  for (std::size_t i = 0; i < vertices.size(); ++i) {
    const Vec2 edge = minus(vertices[(i + 1) % vertices.size()], vertices[i]);
    for (const Vec2 vertex : vertices) {
      require(cross(edge, minus(vertex, vertices[i])) >= -kShortest * norm(edge),
              "a polygon must be convex and counterclockwise");
    }
  }
  require(figure(polygon).mass >= kShortest * kShortest, "a polygon has no area");
}

void check_geometry(const Chain& chain) {
  require(chain.points.size() >= (chain.loop ? 3 : 2), "a chain needs 2 points, and a loop 3");
  check_path(chain.points, chain.loop);
}

/// Builds one body's shapes in its own frame.
class ShapeBuilder {
 public:
  ShapeBuilder(State& state, Index body, const ShapeDef& def)
      : state_(state), body_(state.bodies[body]) {
    shape_.body = body;
    shape_.friction = static_cast<float>(def.friction);
    shape_.restitution = static_cast<float>(def.restitution);
    shape_.filter = def.filter;
    shape_.sensor = def.sensor;
  }

  void operator()(const Circle& circle) {
    shape_.center = narrow(circle.center);
    shape_.radius = static_cast<float>(circle.radius);
    link();
  }

  void operator()(const Polygon& polygon) {
    shape_.form = Form::Polygon;
    const Hull& hull = add_hull(polygon.vertices);
    shape_.center = narrow(figure(polygon).center);
    shape_.radius = kHuge;
    for (int i = 0; i < hull.count; ++i) {
      const float depth = detail::dot(hull.normals[i], hull.vertices[i] - shape_.center);
      shape_.radius = std::min(shape_.radius, std::max(depth, 0.0F));
    }
    link();
  }

  void operator()(const Chain& chain) {
    shape_.form = chain.one_sided ? Form::OneSidedSegment : Form::Segment;
    const std::vector<Vec2>& points = chain.points;
    const std::size_t count = points.size();
    for (std::size_t i = 0; i < (chain.loop ? count : count - 1); ++i) {
      const Vec2 ends[] = {points[i], points[(i + 1) % count]};
      Hull& hull = add_hull(ends);
      hull.vertices[2] = narrow(chain.loop || i > 0 ? points[(i + count - 1) % count] : ends[0]);
      hull.vertices[3] = narrow(chain.loop || i + 2 < count ? points[(i + 2) % count] : ends[1]);
      link();
    }
  }

 private:
  Hull& add_hull(std::span<const Vec2> vertices) {
    shape_.hull = state_.hulls.acquire();
    Hull& hull = state_.hulls[shape_.hull] = Hull{};
    hull.count = static_cast<int>(vertices.size());
    for (std::size_t i = 0; i < vertices.size(); ++i) {
      const Vec2 edge = minus(vertices[(i + 1) % vertices.size()], vertices[i]);
      hull.vertices[i] = narrow(vertices[i]);
      hull.normals[i] = narrow({edge.y / norm(edge), -edge.x / norm(edge)});
    }
    return hull;
  }

  void link() {
    body_.thickness = std::min(body_.thickness, shape_.radius);
    shape_.next = body_.first_shape;
    body_.first_shape = state_.shapes.acquire();
    state_.shapes[body_.first_shape] = shape_;
  }

  State& state_;
  Body& body_;
  Shape shape_;
};

}  // namespace

void require(bool condition, const char* message) {
  if (!condition) throw std::invalid_argument(message);
}

bool usable(double value) { return std::abs(value) <= 1e12; }
bool usable(Vec2 value) { return usable(value.x) && usable(value.y); }

void check(const Settings& settings) {
  require(usable(settings.gravity), "gravity is not finite, or beyond 1e12");
  require(!settings.attractor ||
              (usable(settings.attractor->center) && std::abs(settings.attractor->strength) < 1e24),
          "the attractor is not finite, or too strong");
  require(settings.substeps >= 1 && settings.substeps <= 64, "substeps must be 1 to 64");
  require(settings.slop >= kShortest && usable(settings.slop), "slop must be at least 1e-6");
  require(settings.contact_hertz >= 1 && usable(settings.contact_hertz),
          "contact_hertz must be at least 1");
  require(not_negative(settings.time_to_sleep), "time_to_sleep must not be negative");
}

void check(const BodyDef& def) {
  require(usable(def.position) && usable(def.angle) && usable(def.velocity) &&
              usable(def.angular_velocity) && usable(def.gravity_scale),
          "a body's pose, velocity or gravity scale is not finite, or beyond 1e12");
  require(not_negative(def.linear_damping) && not_negative(def.angular_damping),
          "damping must not be negative");
  for (const ShapeDef& shape : def.shapes) {
    std::visit([](const auto& geometry) { check_geometry(geometry); }, shape.geometry);
    require(not_negative(shape.density) && not_negative(shape.friction) &&
                not_negative(shape.restitution),
            "density, friction and restitution must not be negative");
    require(def.type != BodyType::Dynamic || !std::holds_alternative<Chain>(shape.geometry),
            "a dynamic body cannot have a chain");
  }
  const Mass mass = mass_of(def);
  const auto fits = [](double value) { return value >= kLightest && value <= 1 / kLightest; };
  require(fits(mass.mass) && (mass.inertia == 0 || fits(mass.inertia)) && usable(mass.center),
          "mass and inertia must be between 1e-24 and 1e24");
}

void check(const Motor& motor) {
  require(usable(motor.speed) && motor.max_force >= 0,
          "a motor needs a finite speed, and a force that is not negative");
}

void check(const JointDef& def) {
  require(def.a != def.b, "a joint needs two different bodies");
  require(usable(def.anchor_a) && usable(def.anchor_b) && usable(def.reference_angle),
          "a joint's anchor or angle is not finite, or beyond 1e12");
  require(usable(def.axis) && norm(def.axis) >= kShortest, "a joint's axis has no direction");
  require(not_negative(def.length) && not_negative(def.stiffness) && not_negative(def.damping),
          "a joint's length, stiffness and damping must not be negative");
  require(!def.limit || (usable(def.limit->lower) && usable(def.limit->upper) &&
                         def.limit->lower <= def.limit->upper),
          "a joint's limits must be finite, and the lower not above the upper");
  if (def.motor) check(*def.motor);
}

Mass mass_of(const BodyDef& def) {
  if (def.mass) return *def.mass;
  Mass total{0, 0, {}};
  for (const ShapeDef& shape : def.shapes) {
    const Mass part = std::visit([](const auto& form) { return figure(form); }, shape.geometry);
    const double added = shape.density * part.mass;
    if (added == 0) continue;
    const Vec2 offset = minus(part.center, total.center);
    const double share = added / (total.mass + added);
    total.inertia += shape.density * part.inertia + total.mass * share * dot(offset, offset);
    total.center = {total.center.x + share * offset.x, total.center.y + share * offset.y};
    total.mass += added;
  }
  return total.mass > 0 ? total : Mass{};
}

void add_shapes(State& state, Index body, const BodyDef& def) {
  state.bodies[body].thickness = def.shapes.empty() ? 0 : kHuge;
  for (const ShapeDef& shape : def.shapes)
    std::visit(ShapeBuilder(state, body, shape), shape.geometry);
}

void center_on(State& state, Index index, Vec center) {
  Body& body = state.bodies[index];
  Pose& pose = state.poses[index];
  const Vec offset = center - body.local_center;
  body.local_center = center;
  pose = {pose.center + rotate(rotation(body.angle), offset), rotation(body.angle)};
  for (Index i = body.first_shape; i != kNone; i = state.shapes[i].next) {
    Shape& shape = state.shapes[i];
    shape.center = shape.center - offset;
    if (shape.form == Form::Circle) {
      pose.swing = std::max(pose.swing, length(shape.center));
      pose.extent = std::max(pose.extent, length(shape.center) + shape.radius);
      continue;
    }
    Hull& hull = state.hulls[shape.hull];
    for (Vec& vertex : hull.vertices) vertex = vertex - offset;
    for (int k = 0; k < hull.count; ++k)
      pose.swing = std::max(pose.swing, length(hull.vertices[k]));
  }
  pose.extent = std::max(pose.extent, pose.swing);
  state.for_each_joint(index, [&](Index joint, Index) {
    Vec& anchor = state.joints[joint].anchors[state.joints[joint].side_of(index)];
    anchor = anchor - offset;
  });
}

}  // namespace detail
}  // namespace physbench::tuned
