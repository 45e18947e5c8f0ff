// Turns an engine's list of touching pairs into events that begin, persist and end.
#pragma once

#include <vector>

#include "scenarios/model/moment.hpp"

namespace physbench {

/// The events of the step that led to `moment`, whose `contacts` are still those of the step
/// before.
std::vector<ContactEvent> contact_events(const std::vector<Contact>& touching,
                                         const Moment& moment);
/// The same for its `shape_contacts`. A shape that does not exist has no name.
std::vector<ContactEvent> shape_contact_events(const std::vector<Contact>& touching,
                                               const Moment& moment);

}  // namespace physbench
