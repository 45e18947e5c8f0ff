#include <algorithm>

#include "keys.hpp"
#include "loader.hpp"
#include "quantities.hpp"
#include "scenarios/geometry/convex.hpp"
#include "scenarios/geometry/geometry.hpp"
#include "shape_reader.hpp"

namespace physbench {
namespace {

constexpr double kShortestRay = 0.001;  // m.

const std::string* outline_key(const Table& table) {
  const auto key = std::ranges::find_if(keys::kOutlines, [&](auto& one) { return table.has(one); });
  return key != keys::kOutlines.end() ? &*key : nullptr;
}

void read_cast(const Table& table, const Units& units, Query& query) {
  const Table ray = table.table("ray");
  ray.allow_only({"from", "to"});
  for (const char* key : {"from", "to"}) {
    if (!ray.has(key)) ray.fail(key, "this key is missing");
  }
  query.from = read_vector(ray, "from", units);
  query.to = read_vector(ray, "to", units);
  if (length(query.to - query.from) < kShortestRay) {
    table.fail("ray", "has no length; its two ends must be 1 mm or more apart");
  }
  query.kind = table.boolean("all", false) ? QueryKind::RayAll : QueryKind::Ray;

  const std::vector<Shape> shapes =
      read_outline(table, {}, read_angle(table, "angle", units), units);
  if (shapes.empty()) {
    if (table.has("angle")) table.fail("angle", "there is no shape here to turn");
    return;
  }
  if (query.kind == QueryKind::RayAll) table.fail("all", "a shape cast finds only the first shape");
  if (shapes.size() > 1) {
    table.fail(*outline_key(table), "only a convex shape of at most 8 corners can be cast");
  }
  query.kind = QueryKind::ShapeCast;
  for_each_part(shapes[0], [&](const Convex& part) {
    query.points.assign(part.points.begin(), part.points.end());
    query.radius = part.radius;
  });
}

void read_query_region(const Table& table, const Units& units, Query& query) {
  const std::vector<double> sides = table.numbers("region");
  if (sides.size() != 4 || sides[0] >= sides[2] || sides[1] == sides[3]) {
    table.fail("region", "must be [left, bottom, right, top] and have an area");
  }
  query.kind = QueryKind::BoxOverlap;
  query.from = units.vector({sides[0], sides[1]});
  query.to = units.vector({sides[2], sides[3]});
  if (query.from.y > query.to.y) std::swap(query.from.y, query.to.y);
  for (const double side : {query.from.x, query.from.y, query.to.x, query.to.y}) {
    bounded(table, "region", side);
  }
  const Vec2 size = query.to - query.from;
  if (std::min(size.x, size.y) < 0.01) table.fail("region", "must be 1 cm or more each way");
}

}  // namespace

Query read_query(const Table& table, const Units& units) {
  forbid_both(table, "ray", "point");
  forbid_both(table, "ray", "region");
  forbid_both(table, "point", "region");
  Query query;
  query.category = static_cast<std::uint16_t>(table.integer("category", 0, 0xFFFF, query.category));
  query.mask = static_cast<std::uint16_t>(table.integer("mask", 0, 0xFFFF, query.mask));
  if (table.has("ray")) {
    read_cast(table, units, query);
    return query;
  }
  if (const std::string* key = outline_key(table)) table.fail(*key, "needs a ray to be cast along");
  for (const char* key : {"all", "angle", "corner_radius"}) {
    if (table.has(key)) table.fail(key, "applies only with a ray");
  }
  if (table.has("region")) {
    read_query_region(table, units, query);
  } else if (table.has("point")) {
    query.kind = QueryKind::PointOverlap;
    query.from = query.to = read_vector(table, "point", units);
  } else {
    table.fail("query", "needs one of ray, point, region");
  }
  return query;
}

bool query_uses(const Table& table, const std::vector<std::string>& variables) {
  return std::ranges::any_of(keys::kQuestion,
                             [&](const std::string& key) { return table.uses(key, variables); });
}

}  // namespace physbench
