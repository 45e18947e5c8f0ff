// A free body, or a free jointed group, keeps its momentum and its spin, but for gravity, damping
// and commands. The errors of a flight add up until it may have touched something.
#include <fmt/core.h>

#include "benchmarks/judges/bodies.hpp"
#include "benchmarks/judges/judge.hpp"

namespace physbench {
namespace {

// Errors are shares of at least these, so that falling asleep is none.
constexpr double kLeastSpeed = 1;  // m/s
constexpr double kLeastSpin = 1;   // rad/s
constexpr double kLeastError = 1e-3;
constexpr double kLowestRate = 10;  // m/s or rad/s: no engine caps below it.
constexpr double kSameRate = 1e-3;  // Two speeds this close are one cap.

/// The error of one quantity over one flight. Spin uses x alone.
struct Account {
  Vec2 error;
  double slack = 0;  ///< What integrators may differ by.
  double scale = 0;  ///< The most that was in play.

  double share() const { return scale > 0 ? (length(error) - slack) / scale : 0; }
};

/// Finds a cap on one body's speed or spin: it is cut to a value, and then stays at that value.
class CapWatch {
 public:
  void see(double due, double actual) {
    if (cut_to_ > 0 && std::abs(actual - cut_to_) < kSameRate * cut_to_) cap_ = cut_to_;
    cut_to_ = actual > kLowestRate && actual < due * (1 - 2 * kSameRate) ? actual : 0;
  }
  void interrupt() { cut_to_ = 0; }
  double cap() const { return cap_; }

 private:
  double cut_to_ = 0;
  double cap_ = 0;
};

class FreeFlightJudge : public Judge {
 public:
  FreeFlightJudge(const Scene& scene, const Evidence& evidence)
      : world_(scene.world), evidence_(evidence) {}

  void observe(const Moment& moment, FrameMarks& /*marks*/) override {
    while (flights_.size() < moment.bodies.size()) {
      dormant_.push_back(!moment.bodies[flights_.size()].body.awake);
      under_way_.push_back(false);
      flights_.emplace_back();
    }
    if (moment.step == 0) return;
    for (const BodyId id : evidence_.dynamics()) {
      const Trace& trace = evidence_[id];
      if (dormant_[id] && trace.now.awake) dormant_[id] = false;
      if (evidence_.regrouped()) land(id);
      if (trace.group < 0) fly(moment, {&id, 1});
    }
    for (const JointedGroup& group : evidence_.groups()) {
      if (!group.anchored) fly(moment, group.bodies);
    }
  }

  Measurements conclude(const Moment& /*last*/) override {
    name_cap(momentum_, &Flight::speed_cap, "speed", "m/s");
    name_cap(spin_, &Flight::spin_cap, "spin", "rad/s");
    return {{"free_momentum_error", momentum_}, {"free_spin_error", spin_}};
  }

 private:
  /// Kept under the first body of a group.
  struct Flight {
    Account momentum;
    Account spin;
    CapWatch speed_cap;
    CapWatch spin_cap;
  };
  /// A body's velocities at the end of the step, had nothing but gravity and damping acted.
  struct Forecast {
    Vec2 velocity;
    double spin = 0;
    double velocity_slack = 0;
    double spin_slack = 0;
  };

  void land(BodyId id) {
    if (!under_way_[id]) return;
    under_way_[id] = false;
    Flight& flight = flights_[id];
    flight.momentum = flight.spin = {};
    flight.speed_cap.interrupt();
    flight.spin_cap.interrupt();
  }

  Forecast forecast(const Body& body, const Trace& trace, double dt) const {
    const Vec2 pull = dt * acceleration_of(world_, body, trace.launch_center);
    Forecast due{trace.launch.velocity + pull, trace.launch.angular_velocity};
    if (world_.central_force) {
      due.velocity_slack = length(dt * acceleration_of(world_, body, trace.center) - pull);
    }
    // Engines damp by 1 / (1 + x), 1 − x or e^−x, before or after the other forces.
    if (const double x = body.linear_damping * dt; x > 0) {
      due.velocity_slack += x * (x * length(due.velocity) + length(pull) +
                                 length(trace.now.velocity - trace.launch.velocity));
      due.velocity = std::exp(-x) * due.velocity;
    }
    if (const double x = body.angular_damping * dt; x > 0) {
      due.spin_slack =
          x * (x * std::abs(due.spin) + std::abs(trace.now.angular_velocity - due.spin));
      due.spin *= std::exp(-x);
    }
    return due;
  }

  void fly(const Moment& moment, std::span<const BodyId> bodies) {
    Flight& flight = flights_[bodies.front()];
    double mass = 0;
    Vec2 center[2];  // Of the whole, at launch and now.
    Vec2 velocity;
    for (const BodyId id : bodies) {
      const Trace& trace = evidence_[id];
      if (trace.touched || trace.placed || dormant_[id]) return land(bodies.front());
      mass += trace.mass;
      center[0] += trace.mass * trace.launch_center;
      center[1] += trace.mass * trace.center;
      velocity += trace.mass * trace.launch.velocity;
    }
    under_way_[bodies.front()] = true;
    bool turns_freely = true;
    double momentum_scale = 0;
    double spin_scale = 0;
    double inertia = 0;
    for (const BodyId id : bodies) {
      const Trace& trace = evidence_[id];
      const Body& body = moment.bodies[id].body;
      const Forecast due = forecast(body, trace, moment.dt);
      flight.momentum.error += body.mass * (trace.now.velocity - due.velocity);
      flight.momentum.slack += body.mass * due.velocity_slack;
      momentum_scale += body.mass * length(due.velocity);
      flight.spin.error.x += body.inertia * (trace.now.angular_velocity - due.spin);
      flight.spin.slack += body.inertia * due.spin_slack;
      spin_scale += body.inertia * std::abs(due.spin);
      inertia += body.inertia;
      turns_freely &= !body.fixed_rotation;
      if (bodies.size() == 1) {
        flight.speed_cap.see(length(due.velocity), length(trace.now.velocity));
        flight.spin_cap.see(std::abs(due.spin), std::abs(trace.now.angular_velocity));
        continue;
      }
      // About the group's center of mass. Outside forces may act at either end of the step.
      const Vec2 arm = trace.launch_center - center[0] / mass;
      const Vec2 new_arm = trace.center - center[1] / mass;
      const Vec2 own = due.velocity - velocity / mass;
      const Vec2 uneven = due.velocity - trace.launch.velocity - moment.dt * world_.gravity;
      flight.spin.error.x +=
          body.mass * (cross(new_arm, trace.now.velocity - velocity / mass) - cross(arm, own));
      flight.spin.slack +=
          body.mass * (length(arm) * due.velocity_slack + length(new_arm - arm) * length(uneven));
      spin_scale += body.mass * length(arm) * length(own);
      inertia += body.mass * dot(arm, arm);
    }
    flight.momentum.scale = std::max({flight.momentum.scale, momentum_scale, mass * kLeastSpeed});
    flight.spin.scale = std::max({flight.spin.scale, spin_scale, inertia * kLeastSpin});
    offer(momentum_, flight.momentum, moment.step, bodies);
    if (turns_freely) offer(spin_, flight.spin, moment.step, bodies);
  }

  static void offer(Largest& largest, const Account& account, int step,
                    std::span<const BodyId> bodies) {
    const double least = std::max(largest.value, kLeastError) * account.scale;
    if (dot(account.error, account.error) <= least * least || account.share() <= kLeastError)
      return;
    largest.offer({.value = account.share(),
                   .step = step,
                   .body = bodies.front(),
                   .detail = bodies.size() == 1
                                 ? "it touched nothing"
                                 : fmt::format("its group of {} touched nothing", bodies.size())});
  }

  void name_cap(Largest& largest, CapWatch Flight::*watch, const char* what, const char* unit) {
    const double cap = largest.body ? (flights_[*largest.body].*watch).cap() : 0;
    if (cap > 0) largest.explain(fmt::format("the engine caps {} at {:.3g} {}", what, cap, unit));
  }

  const World& world_;
  const Evidence& evidence_;
  // By id. The flags stand apart, since in a pile they are all that is read.
  std::vector<Flight> flights_;
  std::vector<bool> under_way_;
  std::vector<bool> dormant_;  ///< Created asleep, and never woken.
  Largest momentum_;
  Largest spin_;
};

}  // namespace

JudgeKind free_flight_judge() {
  return {.metrics = {{"free_momentum_error", "momentum error in flight", "share",
                       "The most momentum that a body or a jointed group gained or lost while it "
                       "touched nothing, over what it had.",
                       Worse::Higher, 0.02},
                      {"free_spin_error", "spin error in flight", "share",
                       "The same for angular momentum.", Worse::Higher, 0.02}},
          .seat = seat<FreeFlightJudge>};
}

}  // namespace physbench
