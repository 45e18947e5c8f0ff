// What the engine reports about the contacts of body 0, against how that body moved.
#include <algorithm>
#include <set>

#include "adapters/conformance/trial.hpp"

namespace physbench::conformance {
namespace {

constexpr double kWatchedMass = 3;

World watched(World world) {
  world.contacts = true;
  world.bodies[0].mass = kWatchedMass;
  return world;
}

/// Turned so that `a` is body 0.
std::vector<Contact> contacts_in(const std::vector<StepFrame>& frames) {
  std::vector<Contact> contacts;
  for (const StepFrame& frame : frames) {
    for (Contact contact : frame.contacts) {
      if (contact.b == 0) {
        std::swap(contact.a, contact.b);
        std::swap(contact.shape_a, contact.shape_b);
        contact.normal = -contact.normal;
      }
      if (contact.a == 0) contacts.push_back(contact);
    }
  }
  return contacts;
}

double total_impulse(const std::vector<StepFrame>& frames) {
  const std::vector<Contact> contacts = contacts_in(frames);
  require(!contacts.empty(), "no contact was reported for two bodies that touched");
  double total = 0;
  for (const Contact& contact : contacts) {
    if (!contact.impulse) throw Unsupported("reports no impulses");
    total += *contact.impulse;
  }
  return total;
}

void contact_geometry(Trial& trial) {
  trial.build(watched(weightless({ball({1, 2}, {2, 0}), fixed(ball({3, 2}))})));
  require(contacts_in(trial.run(20)).empty(), "a contact was reported between bodies 30 cm apart");
  const std::vector<Contact> contacts = contacts_in(trial.run(15));
  require(!contacts.empty(), "no contact was reported for two bodies that touched");
  const Contact& first = contacts.front();
  require(first.b == 1 && !first.sensor, "a contact names its two bodies, and is no sensor's");
  expect({"the normal's x", first.normal.x, 1, 0.05}, "a normal is a unit vector",
         {{-1, "the normal must point from a to b"}});
  expect({"the point's miss in m", length(first.point - Vec2{2.5, 2}), 0, 0.12},
         "a contact point is in world coordinates");
}

/// The fast ball is for engines that stop it in a separate, continuous pass.
void impact_impulse(Trial& trial) {
  for (const double speed : {4.0, 25.0}) {
    for (const BodyType target : {BodyType::Static, BodyType::Dynamic}) {
      World world = watched(weightless({ball({-2.05, 0}, {speed, 0}), ball({})}));
      world.bodies[1].type = target;
      for (Body& body : world.bodies) body.shapes[0].restitution = 0.5;
      trial.build(world);
      const double reported = total_impulse(trial.run(30));
      const double change = kWatchedMass * (speed - trial[0].velocity.x);
      expect({"an impact's impulse in N·s", reported, change, 0.05 * change},
             "impulses must add up to mass × change of velocity, over substeps and bounces too");
    }
  }
}

/// The slab slides, so an impulse that includes friction is too large.
void resting_impulse(Trial& trial) {
  World world = watched(on_earth({body_of(box_shape(2, 0.5), {-8, 0.25}, {12, 0})}));
  world = enclosed(world, {-10, 0, 10, 5});
  for (Body& body : world.bodies) body.shapes[0].friction = 0.8;
  trial.build(world);
  trial.run(30);
  const double weight = kWatchedMass * kGravity;
  expect({"the floor's force on 30 N, in N", total_impulse(trial.run(30)) / (30 * kDt), weight,
          0.05 * weight},
         "an impulse is the total along the normal over the whole step",
         {{2 * weight, "the impulse is counted twice"},
          {weight / 4, "the impulse covers one substep only"},
          {weight * 1.28, "the impulse must leave friction out"}});
}

void sensor_contacts(Trial& trial) {
  World world = watched(weightless({ball({-2, 0.1}, {2, 0}), fixed(ball({}))}));
  world.bodies[1].shapes[0].sensor = true;
  trial.build(world);
  require(contacts_in(trial.run(24)).empty(), "a sensor reports a body that has not reached it");
  trial.run(12);
  for (const StepFrame& frame : trial.run(48)) {
    require(std::any_of(frame.contacts.begin(), frame.contacts.end(),
                        [](const Contact& contact) { return contact.sensor; }),
            "a sensor must report a body in every step of their overlap");
  }
  trial.run(14);
  require(contacts_in(trial.run(5)).empty(), "a sensor still reports a body that has left");
}

/// Of body 0, shape 1 stands on the ground's shape 2, and the sensor 2 reaches into its shape 1.
void contact_shapes(Trial& trial) {
  Body walker = body_of(circle_shape(0.2), {0, 0.5});
  walker.fixed_rotation = true;
  walker.shapes.push_back(box_shape(1, 1));
  walker.shapes.push_back({.center = {0.9, 0.3}, .radius = 0.3, .sensor = true});
  Body level = ground();
  level.shapes.insert(level.shapes.begin(),
                      {{.center = {-5, 2}, .radius = 0.5}, {.center = {1.5, 2}, .radius = 0.5}});
  World world = watched(on_earth({walker, level}));
  world.contact_shapes = true;
  trial.build(world);
  trial.run(10);
  std::set<std::pair<ShapeIndex, ShapeIndex>> pairs;
  for (const Contact& contact : contacts_in(trial.run(1)))
    pairs.emplace(contact.shape_a, contact.shape_b);
  require(pairs.erase({1, 2}) == 1, "a contact names each shape by its index in its body");
  require(pairs.erase({2, 1}) == 1, "a moving sensor reports a static shape, and names it");
  require(pairs.empty(), "a contact names shapes that do not touch");
}

}  // namespace

Checks contact_checks() {
  return {
      {"contact point and normal", {"contacts"}, contact_geometry},
      {"impact impulse", {"contacts"}, impact_impulse},
      {"resting impulse", {"contacts"}, resting_impulse},
      {"sensor contacts", {"sensor", "contacts"}, sensor_contacts},
      {"contact shapes", {"contacts", "sensor"}, contact_shapes},
  };
}

}  // namespace physbench::conformance
