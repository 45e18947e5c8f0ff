// The changes that make a draft simpler without taking a part away.
#pragma once

#include <functional>
#include <vector>

#include "scenarios/draft/draft.hpp"
#include "scenarios/model/moment.hpp"

namespace physbench {

/// The box around nothing.
constexpr Bounds kNowhere{1e30, 1e30, -1e30, -1e30};

/// Each list has the boldest first. An edit may change nothing.
const std::vector<std::function<void(Draft&)>>& scene_edits();
const std::vector<std::function<void(Body&)>>& body_edits();
const std::vector<std::function<void(Joint&)>>& joint_edits();
const std::vector<std::function<void(DraftCommand&)>>& command_edits();

/// Gives a body new shapes. A mass that followed from the old ones follows from these.
void reshape(Body& body, const std::function<void(std::vector<Shape>&)>& change);

/// Where `after` has moved a body or an anchor of `before`, moves the other anchor too, so that
/// the joint does not start pulled apart.
void keep_joints_closed(const Draft& before, Draft& after);

/// The draft that starts at `moment` of its run, whose bodies are numbered as the scene's.
Draft started_at(Draft draft, const Moment& moment);

}  // namespace physbench
