#include "geometry.hpp"

#include <algorithm>
#include <numbers>

#include "convex.hpp"
#include "mass.hpp"
#include "scenarios/formula/portable_math.hpp"

namespace physbench {
namespace {

// Of a shape of density 1.
struct Moments {
  double area = 0;
  Vec2 centroid;
  double inertia = 0;  // About the centroid.
};

// Sums a fan of triangles from the first vertex, which stays accurate far from the origin.
Moments polygon_moments(std::span<const Vec2> vertices) {
  Moments total;
  Vec2 first_moment;
  for (std::size_t i = 1; i + 1 < vertices.size(); ++i) {
    const Vec2 a = vertices[i] - vertices[0];
    const Vec2 b = vertices[i + 1] - vertices[0];
    const double triangle = cross(a, b) / 2;
    total.area += triangle;
    first_moment += triangle * (a + b);
    total.inertia += triangle * (dot(a, a) + dot(a, b) + dot(b, b));
  }
  if (total.area == 0) return {};
  const Vec2 offset = first_moment / (3 * total.area);
  total.centroid = vertices[0] + offset;
  total.inertia = total.inertia / 6 - total.area * dot(offset, offset);
  return total;
}

// The polygon, a strip along each of its edges, and a sector at each corner.
Moments rounded_moments(const Convex& part) {
  const double r = part.radius;
  const Vec2 origin = part.points[0];
  Moments total;
  Vec2 first_moment;
  const auto add = [&](const Moments& piece) {
    const Vec2 arm = piece.centroid - origin;
    total.area += piece.area;
    first_moment += piece.area * arm;
    total.inertia += piece.inertia + piece.area * dot(arm, arm);
  };
  add(polygon_moments(part.points));
  const std::size_t count = part.points.size();
  for (std::size_t i = 0; i < count; ++i) {
    const Vec2 from = part.points[i];
    const Vec2 corner = part.points[(i + 1) % count];
    const Vec2 next = part.points[(i + 2) % count];
    const double side = length(corner - from);
    const Vec2 in = (corner - from) / side;
    const Vec2 out = (next - corner) / length(next - corner);
    add({side * r, (from + corner) / 2 - r / 2 * perpendicular(in),
         side * r * (side * side + r * r) / 12});
    const double sector = portable::atan2(std::abs(cross(in, out)), dot(in, out)) * r * r / 2;
    if (sector == 0) continue;
    const Vec2 offset = r * r * r / 3 * (in - out) / sector;
    add({sector, corner + offset, sector * (r * r / 2 - dot(offset, offset))});
  }
  const Vec2 offset = first_moment / total.area;
  return {total.area, origin + offset, total.inertia - total.area * dot(offset, offset)};
}

Moments moments(const Convex& part) {
  if (part.radius == 0) return polygon_moments(part.points);
  if (!part.is_circle()) return rounded_moments(part);
  const double disc = std::numbers::pi * part.radius * part.radius;
  return {disc, part.points[0], disc * part.radius * part.radius / 2};
}

// A shape has one part, or else only parts that weigh nothing.
Moments moments(const Shape& shape) {
  Moments last;
  for_each_part(shape, [&](const Convex& part) { last = moments(part); });
  return last;
}

}  // namespace

Shape circle_shape(double radius) { return {.kind = ShapeKind::Circle, .radius = radius}; }

Shape box_shape(double width, double height) {
  const double x = width / 2;
  const double y = height / 2;
  return {.kind = ShapeKind::Polygon, .vertices = {{-x, -y}, {x, -y}, {x, y}, {-x, y}}};
}

Shape capsule_shape(Vec2 from, Vec2 to, double radius) {
  return {.kind = ShapeKind::Capsule, .radius = radius, .vertices = {from, to}};
}

double area(const Shape& shape) { return moments(shape).area; }

double signed_area(std::span<const Vec2> outline) { return polygon_moments(outline).area; }

bool set_mass_from_densities(Body& body, std::span<const double> densities) {
  double mass = 0;
  double reach = 0;
  Vec2 first_moment;
  for (std::size_t i = 0; i < body.shapes.size(); ++i) {
    const Moments part = moments(body.shapes[i]);
    mass += densities[i] * part.area;
    first_moment += densities[i] * part.area * part.centroid;
    reach = std::max(reach, std::sqrt(std::abs(part.area)));
  }
  if (!(mass > 0)) {
    body.mass = body.inertia = 1;
    body.center_of_mass = {};
    return false;
  }
  // A symmetric body's center is its origin exactly, not to within rounding.
  const auto snapped = [&](double value) { return std::abs(value) < 1e-13 * reach ? 0 : value; };
  body.center_of_mass = {snapped(first_moment.x / mass), snapped(first_moment.y / mass)};
  body.mass = mass;
  body.inertia = 0;
  for (std::size_t i = 0; i < body.shapes.size(); ++i) {
    const Moments part = moments(body.shapes[i]);
    const Vec2 arm = part.centroid - body.center_of_mass;
    body.inertia += densities[i] * (part.inertia + part.area * dot(arm, arm));
  }
  return true;
}

void set_mass_from_shapes(Body& body, double density) {
  set_mass_from_densities(body, std::vector<double>(body.shapes.size(), density));
}

bool filters_collide(const Filter& a, const Filter& b) {
  if (a.group != 0 && a.group == b.group) return a.group > 0;
  return (a.category & b.mask) != 0 && (b.category & a.mask) != 0;
}

double mix(Mixing rule, double a, double b) {
  switch (rule) {
    case Mixing::GeometricMean:
      return std::sqrt(a * b);
    case Mixing::Min:
      return std::min(a, b);
    case Mixing::Max:
      return std::max(a, b);
    case Mixing::Multiply:
      return a * b;
    case Mixing::Average:
      break;
  }
  return (a + b) / 2;
}

}  // namespace physbench
