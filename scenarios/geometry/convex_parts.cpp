#include "convex_parts.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <limits>

#include "mass.hpp"
#include "scenarios/support/limits.hpp"
#include "triangulation.hpp"
#include "vec2.hpp"

namespace physbench {
namespace {

constexpr std::size_t kMostCorners = 8;

Vec2 corner(const Outline& outline, std::size_t i) { return outline[i % outline.size()]; }

// How far rounding to 32 bits can move a point, with room for the arithmetic that follows.
double float_error(Vec2 point) {
  return 4 * std::numeric_limits<float>::epsilon() * std::max(std::abs(point.x), std::abs(point.y));
}

// How far corner i + 1 stands out from the line through its neighbors; negative if it is concave.
double bulge(const Outline& outline, std::size_t i) {
  const Vec2 a = corner(outline, i);
  const Vec2 b = corner(outline, i + 1);
  const Vec2 c = corner(outline, i + 2);
  return a == c ? 0 : cross(b - a, c - b) / length(c - a);
}

// Removes corners, for which `unwanted(i)` looks at corner i + 1, until none is left.
template <typename Test>
void remove_corners(Outline& outline, Test unwanted) {
  for (std::size_t i = 0, kept = 0; outline.size() >= 3 && kept < outline.size();) {
    if (unwanted(i)) {
      outline.erase(outline.begin() + static_cast<std::ptrdiff_t>((i + 1) % outline.size()));
      kept = 0;
    } else {
      ++kept;
      ++i;
    }
    i %= outline.size();
  }
}

bool segments_meet(Vec2 a, Vec2 b, Vec2 c, Vec2 d) {
  const auto apart = [](double a0, double a1, double b0, double b1) {
    return std::max(a0, a1) < std::min(b0, b1) || std::max(b0, b1) < std::min(a0, a1);
  };
  if (apart(a.x, b.x, c.x, d.x) || apart(a.y, b.y, c.y, d.y)) return false;
  return cross(b - a, c - a) * cross(b - a, d - a) <= 0 &&
         cross(d - c, a - c) * cross(d - c, b - c) <= 0;
}

bool crosses_itself(const Outline& outline) {
  for (std::size_t i = 0; i < outline.size(); ++i) {
    for (std::size_t j = i + 2; j < outline.size() - (i == 0 ? 1 : 0); ++j) {
      if (segments_meet(outline[i], outline[i + 1], outline[j], corner(outline, j + 1)))
        return true;
    }
  }
  return false;
}

// The least distance between two parallel lines around a convex outline.
double width(const Outline& outline) {
  double least = std::numeric_limits<double>::infinity();
  for (std::size_t i = 0; i < outline.size(); ++i) {
    const Vec2 edge = corner(outline, i + 1) - outline[i];
    double depth = 0;
    for (const Vec2 point : outline) depth = std::max(depth, cross(edge, point - outline[i]));
    least = std::min(least, depth / length(edge));
  }
  return least;
}

// Drops the corners of a convex part that an engine could not tell from their neighbors, and says
// whether enough is left.
bool make_sturdy(Outline& part) {
  double error = 0;
  for (const Vec2 point : part) error = std::max(error, float_error(point));
  remove_corners(part, [&](std::size_t i) {
    return !far_enough(part[i], corner(part, i + 1)) || bulge(part, i) <= error;
  });
  for (std::size_t i = 0; i < part.size(); ++i) {
    for (std::size_t j = 0; j < i; ++j) {
      if (!far_enough(part[i], part[j])) return false;
    }
  }
  return part.size() >= 3 && width(part) >= std::max(0.999 * limits::kThinnestPolygon, 2 * error);
}

// Slices of a convex outline around its middle, which are fatter than any cut along diagonals.
std::vector<Outline> slices(const Outline& outline) {
  Vec2 middle;
  for (const Vec2 point : outline) middle += point / static_cast<double>(outline.size());
  const std::size_t count = std::max<std::size_t>(3, (outline.size() + 5) / 6);
  const std::size_t most_edges = (outline.size() + count - 1) / count;
  std::vector<Outline> parts;
  for (std::size_t i = 0; i < outline.size();) {
    Outline part = {middle, outline[i]};
    do {
      part.push_back(corner(outline, ++i));
    } while (i < outline.size() && part.size() < most_edges + 2 &&
             cross(part[1] - middle, corner(outline, i + 1) - middle) > 0);
    parts.push_back(std::move(part));
  }
  return parts;
}

std::vector<Outline> split(const Outline& outline) {
  bool convex = true;
  for (std::size_t i = 0; i < outline.size(); ++i) convex = convex && bulge(outline, i) > 0;
  if (convex && outline.size() <= kMostCorners) return {outline};
  if (convex) return slices(outline);
  std::vector<Outline> parts;
  for (const Piece& piece : split_along_diagonals(outline, kMostCorners)) {
    parts.emplace_back();
    for (const std::size_t index : piece) parts.back().push_back(outline[index]);
  }
  return parts;
}

}  // namespace

bool far_enough(Vec2 a, Vec2 b) {
  return length(a - b) > 1.0001 * limits::kShortestEdge + std::max(float_error(a), float_error(b));
}

std::vector<Outline> convex_parts(Outline outline) {
  if (outline.size() > limits::kPolygonVertices) {
    throw ShapeError(fmt::format("over the limit of {} vertices", limits::kPolygonVertices));
  }
  if (outline.size() < 3) throw ShapeError("the polygon is degenerate: it needs 3 or more points");
  // Repeated points, and points along a straight edge, change nothing.
  remove_corners(outline, [&](std::size_t i) {
    return std::abs(bulge(outline, i)) <= 1e-12 * length(corner(outline, i + 1));
  });
  if (outline.size() < 3) throw ShapeError("the polygon is degenerate: it has no area");
  for (std::size_t i = 0; i < outline.size(); ++i) {
    if (!far_enough(outline[i], corner(outline, i + 1))) {
      throw ShapeError(
          "the polygon is degenerate: an edge must be over 5 mm long, and longer far from the "
          "body's origin");
    }
  }
  if (crosses_itself(outline)) throw ShapeError("the polygon crosses or touches itself");
  if (signed_area(outline) < 0) std::reverse(outline.begin(), outline.end());

  std::vector<Outline> parts;
  double kept = 0;
  for (Outline& part : split(outline)) {
    if (!make_sturdy(part)) continue;
    kept += signed_area(part);
    parts.push_back(std::move(part));
  }
  if (parts.empty() || kept < 0.99 * signed_area(outline)) {
    throw ShapeError("the polygon is degenerate: it must be 1 mm thick, and thicker if it is huge");
  }
  return parts;
}

}  // namespace physbench
