#include "contact_log.hpp"

#include <algorithm>
#include <tuple>
#include <utility>

#include "scenarios/geometry/vec2.hpp"

namespace physbench {
namespace {

auto key_of(const ContactEvent& pair) {
  return std::tie(pair.a, pair.b, pair.shape_a, pair.shape_b);
}

std::string name_of_shape(const Moment& moment, BodyId body, ShapeIndex shape) {
  const std::vector<std::string>& names = moment.bodies[body].label.shape_names;
  return shape < names.size() ? names[shape] : "";
}

// One entry for each pair, a < b. Impulses add up; point and normal are those of the hardest hit.
std::vector<ContactEvent> merge_pairs(const std::vector<Contact>& touching, const Moment& moment,
                                      bool by_shape) {
  std::vector<ContactEvent> all;
  all.reserve(touching.size());
  for (Contact contact : touching) {
    if (contact.a > contact.b) {
      std::swap(contact.a, contact.b);
      std::swap(contact.shape_a, contact.shape_b);
      contact.normal = -contact.normal;
    }
    all.push_back({contact.a, contact.b, ContactPhase::Begin, contact.sensor, contact.point,
                   contact.normal, contact.impulse});
    if (!by_shape) continue;
    all.back().shape_a = name_of_shape(moment, contact.a, contact.shape_a);
    all.back().shape_b = name_of_shape(moment, contact.b, contact.shape_b);
  }
  std::stable_sort(all.begin(), all.end(), [](const ContactEvent& x, const ContactEvent& y) {
    if (key_of(x) != key_of(y)) return key_of(x) < key_of(y);
    return x.sensor != y.sensor ? y.sensor : x.impulse > y.impulse;
  });
  std::vector<ContactEvent> merged;
  for (ContactEvent& contact : all) {
    if (merged.empty() || key_of(merged.back()) != key_of(contact)) {
      merged.push_back(std::move(contact));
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

std::vector<ContactEvent> events_after(const std::vector<ContactEvent>& before,
                                       std::vector<ContactEvent> touching, const Moment& moment) {
  std::vector<ContactEvent> events;
  auto earlier = before.begin();
  const auto carry_over = [&](ContactEvent pair) {
    if (pair.phase == ContactPhase::End) return;
    pair.phase = sleeps_on(moment, pair) ? ContactPhase::Persist : ContactPhase::End;
    pair.impulse.reset();
    pair.approach_speed = 0;
    events.push_back(std::move(pair));
  };

  for (ContactEvent& event : touching) {
    if (find_body(moment.frame, event.a) == nullptr ||
        find_body(moment.frame, event.b) == nullptr) {
      continue;
    }
    while (earlier != before.end() && key_of(*earlier) < key_of(event)) carry_over(*earlier++);
    if (earlier != before.end() && key_of(*earlier) == key_of(event)) {
      if ((earlier++)->phase != ContactPhase::End) event.phase = ContactPhase::Persist;
    }
    if (!event.sensor) {
      event.approach_speed = dot(velocity_before(moment, event.a, event.point) -
                                     velocity_before(moment, event.b, event.point),
                                 event.normal);
    }
    events.push_back(std::move(event));
  }
  std::for_each(earlier, before.end(), carry_over);
  return events;
}

}  // namespace

std::vector<ContactEvent> contact_events(const std::vector<Contact>& touching,
                                         const Moment& moment) {
  return events_after(moment.contacts, merge_pairs(touching, moment, false), moment);
}

std::vector<ContactEvent> shape_contact_events(const std::vector<Contact>& touching,
                                               const Moment& moment) {
  return events_after(moment.shape_contacts, merge_pairs(touching, moment, true), moment);
}

}  // namespace physbench
