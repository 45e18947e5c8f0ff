#include "runner/contact_log.hpp"

#include <algorithm>
#include <utility>

#include "scenarios/vec2.hpp"

namespace physbench {
namespace {

template <class Pair>
std::pair<BodyId, BodyId> key_of(const Pair& pair) {
  return {pair.a, pair.b};
}

// One entry for each pair, a < b. Impulses add up; point and normal are those of the hardest hit.
std::vector<Contact> merge_pairs(std::vector<Contact> touching) {
  for (Contact& contact : touching) {
    if (contact.a < contact.b) continue;
    std::swap(contact.a, contact.b);
    contact.normal = -contact.normal;
  }
  std::stable_sort(touching.begin(), touching.end(), [](const Contact& x, const Contact& y) {
    if (key_of(x) != key_of(y)) return key_of(x) < key_of(y);
    return x.sensor != y.sensor ? y.sensor : x.impulse > y.impulse;
  });
  std::vector<Contact> merged;
  for (const Contact& contact : touching) {
    if (merged.empty() || key_of(merged.back()) != key_of(contact)) {
      merged.push_back(contact);
    } else if (contact.impulse && !contact.sensor) {
      *merged.back().impulse += *contact.impulse;
    }
  }
  return merged;
}

// Of the body's material at a point of the world, before the step: v + ω × r.
Vec2 velocity_before(const Moment& moment, BodyId id, Vec2 point) {
  const Body& body = moment.bodies[id].body;
  const BodyState* found = find_body(moment.previous, id);
  BodyState state = found != nullptr ? *found
                                     : BodyState{id, body.position, body.angle, body.velocity,
                                                 body.angular_velocity};
  for (const Command& command : moment.commands) {
    if (command.body != id) continue;
    if (command.kind == CommandKind::SetVelocity) {
      state.velocity = command.linear;
      state.angular_velocity = command.angular;
    } else if (command.kind == CommandKind::Impulse && body.type == BodyType::Dynamic) {
      state.velocity += command.linear / body.mass;
      if (!body.fixed_rotation) state.angular_velocity += command.angular / body.inertia;
    }
  }
  if (state.angular_velocity == 0) return state.velocity;
  const Vec2 center = state.position + rotated(body.center_of_mass, state.angle);
  return state.velocity + state.angular_velocity * perpendicular(point - center);
}

// Engines fall silent about a pair that sleeps, though it still touches.
bool sleeps_on(const Moment& moment, const ContactEvent& pair) {
  const auto rests = [&](BodyId id) {
    const BodyState* state = find_body(moment.frame, id);
    return state != nullptr && (moment.bodies[id].body.type == BodyType::Static || !state->awake);
  };
  return rests(pair.a) && rests(pair.b);
}

}  // namespace

std::vector<ContactEvent> contact_events(std::vector<Contact> touching, const Moment& moment) {
  std::vector<ContactEvent> events;
  auto earlier = moment.contacts.begin();
  const auto carry_over = [&](const ContactEvent& pair) {
    if (pair.phase == ContactPhase::End) return;
    const ContactPhase phase = sleeps_on(moment, pair) ? ContactPhase::Persist : ContactPhase::End;
    events.push_back({pair.a, pair.b, phase, pair.sensor, pair.point, pair.normal});
  };

  for (const Contact& contact : merge_pairs(std::move(touching))) {
    if (find_body(moment.frame, contact.a) == nullptr ||
        find_body(moment.frame, contact.b) == nullptr) {
      continue;
    }
    while (earlier != moment.contacts.end() && key_of(*earlier) < key_of(contact)) {
      carry_over(*earlier++);
    }
    ContactEvent event{contact.a,     contact.b,      ContactPhase::Begin, contact.sensor,
                       contact.point, contact.normal, contact.impulse};
    if (earlier != moment.contacts.end() && key_of(*earlier) == key_of(contact)) {
      if ((earlier++)->phase != ContactPhase::End) event.phase = ContactPhase::Persist;
    }
    if (!contact.sensor) {
      event.approach_speed = dot(velocity_before(moment, contact.a, contact.point) -
                                     velocity_before(moment, contact.b, contact.point),
                                 contact.normal);
    }
    events.push_back(event);
  }
  std::for_each(earlier, moment.contacts.end(), carry_over);
  return events;
}

}  // namespace physbench
