// How far a joint is from what it allows.
#pragma once

#include <algorithm>

#include "scenarios/model/moment.hpp"

namespace physbench {

/// Whether one of the moment's joints acted in the step that led to it, if only to break.
inline bool acted(const Moment& moment, const LabeledJoint& joint) {
  return joint.alive ||
         std::ranges::binary_search(moment.broken_joints,
                                    static_cast<JointId>(&joint - moment.joints.data()));
}

/// Meters from where the joint allows its second anchor to be.
double gap_of(const Joint& joint, const BodyState& a, const BodyState& b);
/// Radians from the angles that the joint allows. For a gear, see Evidence::error().
double twist_of(const Joint& joint, const BodyState& a, const BodyState& b);

/// b's angle in the joint.
inline double angle_of(const Joint& joint, const BodyState& a, const BodyState& b) {
  return b.angle - a.angle - joint.reference_angle;
}
/// How far b's anchor is along the joint's axis, m.
double travel_of(const Joint& joint, const BodyState& a, const BodyState& b);

/// J, of all the joint's springs. A target joint's is left out, since commands move it.
double spring_energy(const Joint& joint, const BodyState& a, const BodyState& b);

}  // namespace physbench
