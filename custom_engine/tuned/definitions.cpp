#include "definitions.hpp"

#include <stdexcept>

namespace physbench::tuned {

Polygon box(double width, double height, Vec2 center) {
  const double left = center.x - width / 2, right = center.x + width / 2;
  const double bottom = center.y - height / 2, top = center.y + height / 2;
  detail::require(width > 0 && height > 0, "a box needs a positive width and height");
  return {{{left, bottom}, {right, bottom}, {right, top}, {left, top}}};
}

Polygon capsule(Vec2 from, Vec2 to, double radius) {
  detail::require(radius > 0, "a capsule needs a positive radius");
  return {{from, to}, radius};
}

namespace detail {
namespace {

/// The least length, and the least mass and inertia, that the engine's floats can work with.
constexpr double kShortest = 1e-6;
constexpr double kLightest = 1e-24;

Vec2 minus(Vec2 a, Vec2 b) { return {a.x - b.x, a.y - b.y}; }
Vec2 plus(Vec2 a, double k, Vec2 b) { return {a.x + k * b.x, a.y + k * b.y}; }
double dot(Vec2 a, Vec2 b) { return a.x * b.x + a.y * b.y; }
double cross(Vec2 a, Vec2 b) { return a.x * b.y - a.y * b.x; }
double norm(Vec2 a) { return std::sqrt(dot(a, a)); }
bool not_negative(double value) { return value >= 0 && usable(value); }

/// Of the face that starts at a vertex.
Vec2 normal_of(std::span<const Vec2> points, std::size_t i) {
  const Vec2 edge = minus(points[(i + 1) % points.size()], points[i % points.size()]);
  return points.size() == 1 ? Vec2{} : Vec2{edge.y / norm(edge), -edge.x / norm(edge)};
}

/// The angle between unit vectors. The standard library's differs between platforms, so this halves
/// it until the series of the arctangent is exact to a double's last bits.
double angle_between(Vec2 a, Vec2 b) {
  double t = norm(minus(b, a)) / (2 + norm(plus(a, 1, b)));  // tan(angle / 4)
  for (int i = 0; i < 4; ++i) t /= 1 + std::sqrt(1 + t * t);
  const double z = t * t;
  return 64 * t * (1 - z * (1. / 3 - z * (1. / 5 - z * (1. / 7 - z / 9))));
}

/// Area, inertia for a density of 1, and centroid: of the core, a strip on each face, and a sector
/// at each vertex.
Mass figure(std::span<const Vec2> points, double r) {
  if (points.size() == 1) {
    const double area = 3.141592653589793 * r * r;
    return {area, area * r * r / 2, points[0]};
  }
  double area = 0, second_moment = 0;
  Vec2 moment;
  for (std::size_t i = 0; i < points.size(); ++i) {
    const Vec2 a = minus(points[i], points[0]);
    const Vec2 b = minus(points[(i + 1) % points.size()], points[0]);
    const double triangle = cross(a, b) / 2;
    area += triangle;
    moment = plus(moment, triangle / 3, plus(a, 1, b));
    second_moment += triangle * (dot(a, a) + dot(a, b) + dot(b, b)) / 6;
    if (r == 0) continue;

    const Vec2 normal = normal_of(points, i), next = normal_of(points, i + 1);
    const double side = norm(minus(b, a));
    const Vec2 middle = plus(plus(a, 0.5, minus(b, a)), r / 2, normal);
    const double sector = angle_between(normal, next) * r * r / 2;
    const Vec2 outward = plus({}, r * r * r / 3, {next.y - normal.y, normal.x - next.x});
    area += side * r + sector;
    moment = plus(plus(plus(moment, side * r, middle), sector, b), 1, outward);
    second_moment += side * r * ((side * side + r * r) / 12 + dot(middle, middle)) +
                     sector * (r * r / 2 + dot(b, b)) + 2 * dot(b, outward);
  }
  const Vec2 center{moment.x / area, moment.y / area};
  return {area, second_moment - area * dot(center, center), plus(points[0], 1, center)};
}

Mass figure(const Polygon& polygon) { return figure(polygon.vertices, polygon.radius); }
Mass figure(const Circle& circle) { return figure({&circle.center, 1}, circle.radius); }
Mass figure(const Chain& /*chain*/) { return {0, 0, {}}; }

void check_path(std::span<const Vec2> points, bool closed) {
  for (std::size_t i = 0; i < points.size(); ++i) {
    require(usable(points[i]), "a shape's point is not finite, or beyond 1e12");
    const Vec2 before = points[(i + points.size() - 1) % points.size()];
    require((i == 0 && !closed) || norm(minus(points[i], before)) >= kShortest,
            "a shape repeats a point");
  }
}

void check_geometry(const Circle& circle) {
  require(circle.radius >= kShortest && usable(circle.radius), "a circle needs a positive radius");
  require(usable(circle.center), "a circle's center is not finite, or beyond 1e12");
}

void check_geometry(const Polygon& polygon) {
  require(polygon.vertices.size() >= (polygon.radius >= kShortest ? 2 : 3) &&
              polygon.vertices.size() <= kMaxVertices,
          "a polygon needs 3 to 8 vertices, or 2 and a radius");
  check_convex(polygon.vertices, polygon.radius);
}

void check_geometry(const Chain& chain) {
  require(chain.points.size() >= (chain.loop ? 3 : 2), "a chain needs 2 points, and a loop 3");
  check_path(chain.points, chain.loop);
}

}  // namespace

void refuse(const char* message) { throw std::invalid_argument(message); }

void check_convex(std::span<const Vec2> points, double radius) {
  require(!points.empty() && points.size() <= kMaxVertices, "a shape needs 1 to 8 points");
  require(not_negative(radius), "a radius must not be negative");
  check_path(points, points.size() > 1);
  if (points.size() < 3) return;
  for (std::size_t i = 0; i < points.size(); ++i) {
    const Vec2 normal = normal_of(points, i);
    for (const Vec2 point : points) {
      require(dot(normal, minus(point, points[i])) <= kShortest,
              "a polygon must be convex and counterclockwise");
    }
  }
  require(figure(points, 0).mass >= kShortest * kShortest, "a polygon has no area");
}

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

void check(const ShapeDef& def, BodyType type) {
  std::visit([](const auto& geometry) { check_geometry(geometry); }, def.geometry);
  require(not_negative(def.density) && not_negative(def.friction) && not_negative(def.restitution),
          "density, friction and restitution must not be negative");
  require(usable(def.surface_speed) && not_negative(def.rolling_resistance),
          "a surface speed must be finite, and rolling resistance not negative");
  require(type != BodyType::Dynamic || !std::holds_alternative<Chain>(def.geometry),
          "a dynamic body cannot have a chain");
  require(!def.one_way || (type != BodyType::Dynamic && !def.sensor),
          "a one-way shape cannot be a sensor, or on a dynamic body");
}

void check(const BodyDef& def) {
  require(usable(def.position) && usable(def.angle) && usable(def.velocity) &&
              usable(def.angular_velocity) && usable(def.gravity_scale),
          "a body's pose, velocity or gravity scale is not finite, or beyond 1e12");
  require(not_negative(def.linear_damping) && not_negative(def.angular_damping),
          "damping must not be negative");
  for (const ShapeDef& shape : def.shapes) check(shape, def.type);
}

void check(const Mass& mass) {
  const auto fits = [](double value) { return value >= kLightest && value <= 1 / kLightest; };
  require(fits(mass.mass) && (mass.inertia == 0 || fits(mass.inertia)) && usable(mass.center),
          "mass and inertia must be between 1e-24 and 1e24");
}

void check(const Motor& motor) {
  require(usable(motor.speed) && motor.max_force >= 0,
          "a motor needs a finite speed, and a force that is not negative");
}

void check(const JointDef& def) {
  require(usable(def.anchor_a) && usable(def.anchor_b) && usable(def.reference_angle),
          "a joint's anchor or angle is not finite, or beyond 1e12");
  require(usable(def.axis) && norm(def.axis) >= kShortest, "a joint's axis has no direction");
  require(not_negative(def.length) && not_negative(def.stiffness) && not_negative(def.damping),
          "a joint's length, stiffness and damping must not be negative");
  require(!def.limit || (usable(def.limit->lower) && usable(def.limit->upper) &&
                         def.limit->lower <= def.limit->upper),
          "a joint's limits must be finite, and the lower not above the upper");
  if (def.motor) check(*def.motor);
  if (def.angular_spring) {
    require(def.kind == JointKind::Revolute || def.kind == JointKind::Weld,
            "only a revolute or weld joint takes an angular spring");
    require(
        not_negative(def.angular_spring->stiffness) && not_negative(def.angular_spring->damping),
        "an angular spring's stiffness and damping must not be negative");
  }
  require(!def.break_force || (*def.break_force >= 0 && def.kind != JointKind::Gear),
          "a break force must not be negative, and a gear takes none");
  require(usable(def.ratio) && (def.kind == JointKind::Gear ? def.ratio != 0 : def.ratio > 0),
          "a gear's ratio must not be 0, and any other must be positive");
  require(usable(def.ground_a) && usable(def.ground_b) && usable(def.target) && def.max_force >= 0,
          "a joint's ground points and target must be finite, and its force not negative");
}

Mass mass_of(std::span<const ShapeDef> shapes) {
  Mass total{0, 0, {}};
  for (const ShapeDef& shape : shapes) {
    const Mass part = std::visit([](const auto& form) { return figure(form); }, shape.geometry);
    const double added = shape.density * part.mass;
    if (added == 0) continue;
    const Vec2 offset = minus(part.center, total.center);
    const double share = added / (total.mass + added);
    total.inertia += shape.density * part.inertia + total.mass * share * dot(offset, offset);
    total.center = plus(total.center, share, offset);
    total.mass += added;
  }
  return total.mass > 0 ? total : Mass{};
}

Hull make_hull(std::span<const Vec2> points, double radius, Vec2 origin) {
  Hull hull{};
  hull.count = hull.faces = static_cast<int>(points.size());
  hull.radius = static_cast<float>(radius);
  const Vec2 center = points.size() > 2 ? figure(points, 0).center
                                        : plus(points[0], 0.5, minus(points.back(), points[0]));
  hull.center = between(origin, center);
  double depth = kHuge;
  for (std::size_t i = 0; i < points.size(); ++i) {
    const Vec2 normal = normal_of(points, i);
    depth = std::min(depth, dot(normal, minus(points[i], center)));
    // The first vertex also fills the entries past the last.
    for (std::size_t k = i; k < (i == 0 ? kMaxVertices : i + 1); ++k) {
      hull.x[k] = between(origin, points[i]).x;
      hull.y[k] = between(origin, points[i]).y;
      hull.normal_x[k] = narrow(normal).x;
      hull.normal_y[k] = narrow(normal).y;
    }
  }
  hull.thickness = static_cast<float>(std::max(depth, 0.0) + radius);
  return hull;
}

}  // namespace detail
}  // namespace physbench::tuned
