// Picks joints and contacts by the names that a scene gives them.
#pragma once

#include <string>
#include <vector>

#include "scenarios/model/moment.hpp"

namespace physbench {

/// The selectors that pick a joint: its name, and that of which it is a numbered copy, as "axle" is
/// for "axle_2" and "axle#17".
std::vector<std::string> selectors_of_joint(std::string name);

/// The contacts between what two lists of selectors pick, one for each pair of bodies, turned so
/// that `a` is of the first. An empty list picks all. Where a selector names a shape, the pair
/// begins and ends to touch as that shape does.
std::vector<ContactEvent> contacts_between(const Moment& moment,
                                           const std::vector<std::string>& first,
                                           const std::vector<std::string>& second);

}  // namespace physbench
