#include "contacts.hpp"

#include <box2d/b2_contact.h>

#include <algorithm>

#include "scenarios/geometry/geometry.hpp"

namespace physbench::box2d {
namespace {

Contact between(b2Contact& contact) {
  const Part& a = part_of(contact.GetFixtureA());
  const Part& b = part_of(contact.GetFixtureB());
  return {.a = a.body, .b = b.body, .shape_a = a.shape, .shape_b = b.shape};
}

}  // namespace

Listener::Listener(const World& world)
    : friction_mixing_(world.friction_mixing),
      restitution_mixing_(world.restitution_mixing),
      record_(world.contacts),
      remix_(world.friction_mixing != Mixing::GeometricMean ||
             world.restitution_mixing != Mixing::Max) {}

void Listener::record_sensors(b2World& world) {
  if (!record_) return;
  for (b2Contact* contact = world.GetContactList(); contact; contact = contact->GetNext()) {
    if (contact->IsTouching() &&
        (contact->GetFixtureA()->IsSensor() || contact->GetFixtureB()->IsSensor())) {
      contacts.emplace_back(between(*contact)).sensor = true;
    }
  }
}

void Listener::BeginContact(b2Contact* contact) {
  b2Fixture* a = contact->GetFixtureA();
  b2Fixture* b = contact->GetFixtureB();
  contact->SetTangentSpeed(part_of(a).surface_speed + part_of(b).surface_speed);
  if (!remix_) return;
  contact->SetFriction(saturated(mix(friction_mixing_, a->GetFriction(), b->GetFriction())));
  contact->SetRestitution(
      saturated(mix(restitution_mixing_, a->GetRestitution(), b->GetRestitution())));
}

void Listener::PreSolve(b2Contact* contact, const b2Manifold* /*before*/) {
  const Part& a = part_of(contact->GetFixtureA());
  const Part& b = part_of(contact->GetFixtureB());
  if (!a.screened() && !b.screened()) return;
  const b2Body& body_a = *contact->GetFixtureA()->GetBody();
  const b2Body& body_b = *contact->GetFixtureB()->GetBody();
  // An edge is always the first fixture.
  if (!a.faces(from_engine(body_a.GetLocalPoint(body_b.GetWorldPoint(to_engine(b.centroid)))))) {
    return contact->SetEnabled(false);
  }
  if (!a.one_way && !b.one_way) return;
  b2WorldManifold manifold;
  contact->GetWorldManifold(&manifold);
  const double depth = -*std::min_element(
      manifold.separations, manifold.separations + contact->GetManifold()->pointCount);
  const auto blocks = [&](const Part& platform, const Part& visitor, b2Vec2 local_normal) {
    return !platform.one_way ||
           gate.blocks({platform.body, platform.shape, visitor.body}, local_normal.y, depth);
  };
  contact->SetEnabled(blocks(a, b, body_a.GetLocalVector(manifold.normal)) &&
                      blocks(b, a, body_b.GetLocalVector(-manifold.normal)));
}

/// Also called for each hit of the continuous pass, whose impulses never reach the manifold.
void Listener::PostSolve(b2Contact* contact, const b2ContactImpulse* impulse) {
  if (!record_) return;
  b2WorldManifold manifold;
  contact->GetWorldManifold(&manifold);
  const int last = contact->GetManifold()->pointCount - 1;
  Contact& record = contacts.emplace_back(between(*contact));
  record.point = from_engine(0.5F * (manifold.points[0] + manifold.points[last]));
  record.normal = from_engine(manifold.normal);
  record.impulse = 0;
  for (int i = 0; i < impulse->count; ++i) *record.impulse += impulse->normalImpulses[i];
}

}  // namespace physbench::box2d
