#include "adapters/common/queries.hpp"

#include <box2d/b2_distance.h>
#include <box2d/b2_world_callbacks.h>

#include "translation.hpp"

namespace physbench::box2d {
namespace {

bool is_seen(const Query& query, b2Fixture* fixture) {
  const b2Filter& bits = fixture->GetFilterData();
  return sees(query, part_of(fixture).body, {bits.categoryBits, bits.maskBits},
              fixture->IsSensor());
}

/// Whether `test` holds for any fixture of a rounded shape.
template <class Test>
bool any_sibling(const Part& part, Test test) {
  b2Fixture* sibling = part.first_sibling;
  for (int i = 0; i < part.sibling_count; ++i, sibling = sibling->GetNext()) {
    if (test(sibling)) return true;
  }
  return false;
}

float offer(Answer& answer, const Part& part, float fraction = 0, b2Vec2 point = b2Vec2_zero,
            b2Vec2 normal = b2Vec2_zero) {
  const Hit hit{part.body, part.shape, fraction, from_engine(point), from_engine(normal)};
  return part.sibling_count > 0 ? answer.offer_once(hit) : answer.offer(hit);
}

void cast_ray(const b2World& world, const Query& query, Answer& answer) {
  struct Callback final : b2RayCastCallback {
    Callback(const Query& asked, Answer& given) : query(asked), answer(given) {}
    float ReportFixture(b2Fixture* fixture, const b2Vec2& point, const b2Vec2& normal,
                        float fraction) override {
      const auto holds_start = [this](b2Fixture* own) {
        return own->TestPoint(to_engine(query.from));
      };
      if (!is_seen(query, fixture) || any_sibling(part_of(fixture), holds_start)) return -1;
      return offer(answer, part_of(fixture), fraction, point, normal);
    }
    const Query& query;
    Answer& answer;
  } callback(query, answer);
  const b2Vec2 from = to_engine(query.from);
  const b2Vec2 to = to_engine(query.to);
  // Box2D aborts on a ray that rounds to a point.
  if (b2DistanceSquared(from, to) > 0) world.RayCast(&callback, from, to);
}

/// Visits each fixture that the query sees and whose bounds meet the box.
template <class Visit>
void for_each_near(const b2World& world, const Query& query, const b2AABB& box, Visit visit) {
  struct Callback final : b2QueryCallback {
    Callback(const Query& asked, Visit& visitor) : query(asked), visit(visitor) {}
    bool ReportFixture(b2Fixture* fixture) override {
      if (!part_of(fixture).twin && is_seen(query, fixture)) visit(fixture);
      return true;
    }
    const Query& query;
    Visit& visit;
  } callback(query, visit);
  world.QueryAABB(&callback, box);
}

/// Points of the world with a radius, as Box2D's functions of distance take them.
class Probe {
 public:
  template <class Points>
  Probe(const Points& points, Vec2 origin, double radius) : radius_(narrow(radius)) {
    for (const Vec2 point : points) points_[count_++] = to_engine(origin + point);
  }

  b2AABB swept(b2Vec2 way) const {
    b2AABB box{points_[0], points_[0]};
    for (int i = 1; i < count_; ++i) box.Combine({points_[i], points_[i]});
    const b2Vec2 margin(radius_, radius_);
    return {box.lowerBound + b2Min(way, b2Vec2_zero) - margin,
            box.upperBound + b2Max(way, b2Vec2_zero) + margin};
  }

  /// A polygon's skin does not count, as it does not for a ray.
  bool overlaps(b2Fixture* fixture) const {
    auto input = against<b2DistanceInput>(fixture);
    input.useRadii = false;
    b2SimplexCache cache{};
    b2DistanceOutput output;
    b2Distance(&output, &cache, &input);
    const bool round = fixture->GetType() == b2Shape::e_circle;
    return output.distance < radius_ + (round ? input.proxyA.m_radius : 0) + 10 * b2_epsilon;
  }

  bool cast(b2Fixture* fixture, b2Vec2 way, b2ShapeCastOutput& output) const {
    auto input = against<b2ShapeCastInput>(fixture);
    input.translationB = way;
    return b2ShapeCast(&output, &input) && output.lambda > 0;
  }

 private:
  template <class Input>
  Input against(b2Fixture* fixture) const {
    Input input;
    input.proxyA.Set(fixture->GetShape(), 0);
    input.proxyB.Set(points_, count_, radius_);
    input.transformA = fixture->GetBody()->GetTransform();
    input.transformB.SetIdentity();
    return input;
  }

  b2Vec2 points_[b2_maxPolygonVertices];
  int count_ = 0;
  float radius_;
};

/// The world has no cast of its own: b2ShapeCast is put to each fixture along the way.
void cast_shape(const b2World& world, const Query& query, Answer& answer) {
  const Probe probe(query.points, query.from, query.radius);
  const b2Vec2 way = to_engine(query.to - query.from);
  const auto holds_start = [&probe](b2Fixture* own) { return probe.overlaps(own); };
  for_each_near(world, query, probe.swept(way), [&](b2Fixture* fixture) {
    b2ShapeCastOutput hit;
    if (probe.cast(fixture, way, hit) && !any_sibling(part_of(fixture), holds_start)) {
      offer(answer, part_of(fixture), hit.lambda, hit.point, hit.normal);
    }
  });
}

}  // namespace

void answer_query(const b2World& world, const Query& query, std::vector<Hit>& hits) {
  Answer answer(query, hits);
  switch (query.kind) {
    case QueryKind::Ray:
    case QueryKind::RayAll:
      return cast_ray(world, query, answer);
    case QueryKind::ShapeCast:
      return cast_shape(world, query, answer);
    case QueryKind::PointOverlap: {
      const b2Vec2 point = to_engine(query.from);
      return for_each_near(world, query, {point, point}, [&](b2Fixture* fixture) {
        if (fixture->TestPoint(point)) offer(answer, part_of(fixture));
      });
    }
    case QueryKind::BoxOverlap: {
      const Vec2 corners[] = {
          query.from, {query.to.x, query.from.y}, query.to, {query.from.x, query.to.y}};
      const Probe box(corners, {}, 0);
      return for_each_near(world, query, box.swept(b2Vec2_zero), [&](b2Fixture* fixture) {
        if (box.overlaps(fixture)) offer(answer, part_of(fixture));
      });
    }
  }
}

}  // namespace physbench::box2d
