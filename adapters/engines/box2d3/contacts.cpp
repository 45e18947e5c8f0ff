#include "contacts.hpp"

#include <algorithm>

#include "adapters/common/settings.hpp"
#include "scenarios/geometry/geometry.hpp"

namespace physbench::box2d3 {

void fetch_touches(b2BodyId body, std::vector<b2ContactData>& touches) {
  const int capacity = b2Body_GetContactCapacity(body);
  touches.resize(static_cast<std::size_t>(capacity));
  touches.resize(static_cast<std::size_t>(b2Body_GetContactData(body, touches.data(), capacity)));
}

ContactReader::ContactReader(const World& world, const Settings& settings)
    : restitution_mixing_(world.restitution_mixing),
      bounce_threshold_(number_of(settings, "bounce_threshold")),
      substeps_(count_of(settings, "substeps")) {}

void ContactReader::append(const Ledger& ledger, std::vector<Contact>& contacts) {
  for (const Member& member : ledger.members) {
    if (member.is_moving()) append_touches(ledger, member, contacts);
    if (member.has_sensor) append_overlaps(ledger, member, contacts);
  }
}

/// The total of 3.1 counts each substep's impulse twice, once in each solver pass, and the bounce
/// once. Stopping with J and bouncing with e·J gives (2 + e)·J for a true (1 + e)·J. A hit in the
/// last substep is all in `normalImpulse`.
double ContactReader::impulse_of(const b2ContactData& touch, const b2ManifoldPoint& point) const {
  if (kIs32) return point.totalNormalImpulse;
  if (substeps_ == 1) return point.normalImpulse;
  const double e = point.normalVelocity < -bounce_threshold_
                       ? mix(restitution_mixing_, b2Shape_GetRestitution(touch.shapeIdA),
                             b2Shape_GetRestitution(touch.shapeIdB))
                       : 0;
  return std::max<double>(point.normalImpulse, point.totalNormalImpulse * (1 + e) / (2 + e));
}

void ContactReader::append_touches(const Ledger& ledger, const Member& member,
                                   std::vector<Contact>& contacts) {
  fetch_touches(member.handle, touches_);
  for (const b2ContactData& touch : touches_) {
    const Piece& a = ledger.pieces[touch.shapeIdA];
    const Piece& b = ledger.pieces[touch.shapeIdB];
    if (a.body != member.body.id && ledger.members[a.body].is_moving()) continue;  // It records it.
    for (int i = 0; i < touch.manifold.pointCount; ++i) {
      const b2ManifoldPoint& point = touch.manifold.points[i];
      // A speculative point may not have been reached.
      if (point.separation > 0 && point.totalNormalImpulse <= 0) continue;
      contacts.push_back({a.body, b.body, point_of(touch, point),
                          from_engine(touch.manifold.normal),
                          std::max(impulse_of(touch, point), 0.0), false, a.shape, b.shape});
    }
  }
}

void ContactReader::append_overlaps(const Ledger& ledger, const Member& member,
                                    std::vector<Contact>& contacts) {
  fetch_shapes(member.handle, own_shapes_);
  for (const b2ShapeId shape : own_shapes_) {
    if (!b2Shape_IsSensor(shape)) continue;
    fetch_visitors(shape, visitors_);
    for (const b2ShapeId visitor : visitors_) {
      if (!b2Shape_IsValid(visitor)) continue;
      const Piece& other = ledger.pieces[visitor];
      if (member.body.type == BodyType::Dynamic ||
          ledger.members[other.body].body.type == BodyType::Dynamic) {
        contacts.push_back({.a = member.body.id,
                            .b = other.body,
                            .sensor = true,
                            .shape_a = ledger.pieces[shape].shape,
                            .shape_b = other.shape});
      }
    }
  }
}

}  // namespace physbench::box2d3
