// Decides whether one engine can afford the next, larger variant of a scene.
#pragma once

#include <algorithm>
#include <cmath>

namespace physbench {

/// Extends the growth of the last two variants, which is taken to be from linear to quadratic.
class PassForecast {
 public:
  void add(int bodies, double seconds) {
    if (bodies > bodies_ && bodies_ > 0 && seconds_ > 0 && seconds > 0) {
      exponent_ =
          std::clamp(std::log(seconds / seconds_) / std::log(1.0 * bodies / bodies_), 1.0, 2.0);
    }
    bodies_ = bodies;
    seconds_ = seconds;
  }

  /// 0 while nothing is known.
  double seconds_for(int bodies) const {
    return bodies_ == 0 ? 0 : seconds_ * std::pow(1.0 * bodies / bodies_, exponent_);
  }

 private:
  int bodies_ = 0;
  double seconds_ = 0;
  double exponent_ = 1;
};

}  // namespace physbench
