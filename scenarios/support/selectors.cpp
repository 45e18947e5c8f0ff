#include "selectors.hpp"

#include <algorithm>

#include "scenarios/geometry/vec2.hpp"

namespace physbench {
namespace {

ContactEvent turned(ContactEvent contact) {
  std::swap(contact.a, contact.b);
  std::swap(contact.shape_a, contact.shape_b);
  contact.normal = -contact.normal;
  return contact;
}

// Adds another pair of shapes of the same two bodies.
void merge_into(ContactEvent& pair, const ContactEvent& more) {
  const ContactPhase phase = pair.phase == more.phase ? pair.phase : ContactPhase::Persist;
  const auto pushes = [](const ContactEvent& one) {
    return one.phase != ContactPhase::End && !one.sensor;
  };
  if (pair.phase == ContactPhase::End || (pushes(more) && !pushes(pair))) {
    pair = more;
  } else if (pushes(more)) {
    if (pair.impulse && more.impulse) *pair.impulse += *more.impulse;
    pair.approach_speed = std::max(pair.approach_speed, more.approach_speed);
  }
  pair.phase = phase;
}

}  // namespace

bool BodyLabel::matches(std::string_view selector) const {
  return name == selector || std::find(tags.begin(), tags.end(), selector) != tags.end();
}

bool BodyLabel::matches(std::string_view selector, std::string_view shape_name) const {
  if (matches(selector)) return true;
  if (shape_name.empty() || !selector.ends_with(shape_name)) return false;
  selector.remove_suffix(shape_name.size());
  return selector.ends_with('.') && matches(selector.substr(0, selector.size() - 1));
}

std::vector<std::string> selectors_of_joint(std::string name) {
  std::vector<std::string> selectors;
  while (!name.empty()) {
    selectors.push_back(name);
    const std::size_t mark = name.find_last_not_of("0123456789");
    if (mark >= name.size() - 1 || (name[mark] != '_' && name[mark] != '#')) break;
    name.resize(mark);
  }
  return selectors;
}

std::vector<ContactEvent> contacts_between(const Moment& moment,
                                           const std::vector<std::string>& first,
                                           const std::vector<std::string>& second) {
  const auto picks = [&](const std::vector<std::string>& selectors, BodyId body,
                         const std::string& shape) {
    return selectors.empty() || std::ranges::any_of(selectors, [&](const std::string& selector) {
             return moment.bodies[body].label.matches(selector, shape);
           });
  };
  std::vector<ContactEvent> found;
  for (const ContactEvent& event :
       moment.shape_contacts.empty() ? moment.contacts : moment.shape_contacts) {
    const bool forward =
        picks(first, event.a, event.shape_a) && picks(second, event.b, event.shape_b);
    if (!forward &&
        !(picks(first, event.b, event.shape_b) && picks(second, event.a, event.shape_a)))
      continue;
    if (found.empty() ||
        std::minmax(found.back().a, found.back().b) != std::minmax(event.a, event.b)) {
      found.push_back(forward ? event : turned(event));
    } else {
      merge_into(found.back(), found.back().a == event.a ? event : turned(event));
    }
  }
  return found;
}

}  // namespace physbench
