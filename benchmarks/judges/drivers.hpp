// The work that motors, kinematic bodies and the like can have done in one step.
#pragma once

#include <vector>

#include "evidence.hpp"

namespace physbench {

/// Of the bodies that a driver can reach, through contacts and joints.
struct DrivenChange {
  double explained = 0;  ///< J gained that the drivers can have put in.
  double lost = 0;       ///< J lost.
};

class Drivers {
 public:
  /// Called for step 0 and after every step. Returns whether anything drives the world in it.
  bool find(const Moment& moment, const Evidence& evidence);
  /// `gains` has each dynamic body's change in energy over that step, by id.
  DrivenChange explain(const World& world, const Moment& moment, const Evidence& evidence,
                       const std::vector<double>& gains) const;

 private:
  struct Drive {
    BodyId body = 0;   ///< Dynamic.
    double work = 0;   ///< J, at most.
    double speed = 0;  ///< m/s of a surface or an anchor that pushes with no limit of force.
  };

  /// By id, the speed of its surface apart from its own motion. Endless for a restitution over 1.
  std::vector<double> surface_speeds_;
  bool any_surface_ = false;
  std::vector<Drive> drives_;
};

}  // namespace physbench
