// Turns an engine's list of touching pairs into events that begin, persist and end.
#pragma once

#include <vector>

#include "scenarios/moment.hpp"

namespace physbench {

/// The events of the step that led to `moment`, whose `contacts` are still those of the step
/// before.
std::vector<ContactEvent> contact_events(std::vector<Contact> touching, const Moment& moment);

}  // namespace physbench
