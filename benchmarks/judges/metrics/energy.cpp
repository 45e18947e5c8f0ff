// Energy grows by no more than motors, kinematic bodies and commands can have put in.
#include "benchmarks/judges/bodies.hpp"
#include "benchmarks/judges/drivers.hpp"
#include "benchmarks/judges/energies.hpp"
#include "benchmarks/judges/joint_errors.hpp"
#include "benchmarks/judges/judge.hpp"
#include "benchmarks/judges/lift.hpp"
#include "benchmarks/judges/overlap/convex.hpp"

namespace physbench {
namespace {

constexpr double kLeastEnergy = 1e-3;  // J: where nothing has a reason to move, any motion counts.
constexpr double kSeenSpeed = 1;       // m/s: a tenth of its energy is a plain creep.

class EnergyJudge : public Judge {
 public:
  EnergyJudge(const Scene& scene, const Evidence& evidence)
      : world_(scene.world), evidence_(evidence), down_(down_of(world_)) {
    for (const Body& body : world_.bodies) {
      if (body.type == BodyType::Dynamic || !is_solid(body)) continue;
      scenery_end_ = std::max(scenery_end_, support(body, initial_state(body), down_));
    }
  }

  void observe(const Moment& moment, FrameMarks& marks) override {
    const Totals totals = add_up(moment);
    marks.energy = totals.energy;
    const bool driven = drivers_.find(moment, evidence_);
    driven_ |= driven;
    lifted_ += lifting_energy(world_, moment, evidence_, 0);
    if (moment.step == 0) {
      start_springs_ = totals.springs;
      skins_ = lifting_energy(world_, moment, evidence_, Evidence::kSkin) - lifted_;
    } else if (was_left_alone(moment)) {
      drift_ += totals.gain;
      drift_judged_ = true;
    } else {
      supplied_ += std::max(0.0, totals.kinetic - kinetic_);
    }
    kinetic_ = totals.kinetic;
    if (moment.step == 0) return;

    // What a driven body loses is first taken from what drivers gave. Otherwise a motor that works
    // against friction would run up a credit without end.
    const DrivenChange change =
        driven ? drivers_.explain(world_, moment, evidence_, gains_) : DrivenChange();
    const double returned = std::min(driven_in_ + change.explained, change.lost);
    driven_in_ += change.explained - returned;
    most_driven_in_ = std::max(most_driven_in_, driven_in_);
    own_ += totals.gain - change.explained + returned;
    gain_.offer(own_ - lifted_, moment.step, totals.top_gainer);
    excess_.offer(own_ - lifted_ - skins_ - totals.wobble, moment.step, totals.top_gainer);
  }

  Measurements conclude(const Moment& last) override {
    if (last.step == 0) return {};
    double mass = 0;
    for (const BodyState& state : start_) mass += last.bodies[state.id].body.mass;
    const double scale = std::max(energy_in_play(last, lowest_, 1), kLeastEnergy);
    const double visible_scale = std::max({energy_in_play(last, lowest_in_level_, 0.25),
                                           mass * kSeenSpeed * kSeenSpeed / 2, kLeastEnergy});
    Measurements found{{"energy_gain", gain_.over(scale)},
                       {"energy_excess", excess_.over(visible_scale)}};
    if (drift_judged_ && !driven_) found["energy_drift"] = {drift_ / scale, last.step};
    return found;
  }

 private:
  struct Totals {
    double energy = 0;
    double kinetic = 0;
    double springs = 0;
    double gain = 0;  ///< Since the launch, so without the work of commands.
    /// A first-order integrator's energy is off by up to one step's work of the forces.
    double wobble = 0;
    std::optional<BodyId> top_gainer;  ///< Over the whole run.
  };

  Totals add_up(const Moment& moment) {
    Totals totals;
    gains_.resize(moment.bodies.size());
    run_gains_.resize(moment.bodies.size(), kInfinity);
    const double g = length(world_.gravity);
    double most = 0;
    for (const BodyId id : evidence_.dynamics()) {
      const Trace& trace = evidence_[id];
      if (run_gains_[id] == kInfinity) start_.push_back(trace.now), run_gains_[id] = 0;
      const double kinetic = kinetic_energy(trace, trace.now);
      const double potential = potential_energy(world_, trace, trace.center);
      gains_[id] = kinetic - kinetic_energy(trace, trace.launch) + potential -
                   potential_energy(world_, trace, trace.launch_center);
      totals.kinetic += kinetic;
      totals.energy += kinetic + potential;
      totals.gain += gains_[id];
      const double pull =
          world_.central_force
              ? length(acceleration_of(world_, moment.bodies[id].body, trace.center))
              : g * std::abs(trace.gravity_scale);
      totals.wobble += moment.dt * trace.mass * pull * length(trace.now.velocity);
      if ((run_gains_[id] += gains_[id]) > most) most = run_gains_[id], totals.top_gainer = id;
      const double depth = dot(trace.center, down_);
      lowest_ = std::max(lowest_, depth);
      // A body that falls off the level would make any gain look small.
      const bool hangs = trace.group >= 0 && evidence_.groups()[trace.group].anchored;
      if (hangs || depth < scenery_end_ || scenery_end_ == -kInfinity) {
        lowest_in_level_ = std::max(lowest_in_level_, depth);
      }
    }
    for (const LabeledJoint& each : moment.joints) {
      const Joint& joint = each.joint;
      if (!acted(moment, each) || (joint.stiffness == 0 && !joint.angular_spring)) continue;
      const Trace& a = evidence_[joint.a];
      const Trace& b = evidence_[joint.b];
      const double energy = spring_energy(joint, a.now, b.now);
      const double gain = energy - spring_energy(joint, a.launch, b.launch);
      gains_[b.is_dynamic() ? joint.b : joint.a] += gain;
      totals.springs += energy;
      totals.gain += gain;
      totals.wobble += std::abs(gain);
    }
    totals.energy += totals.springs;
    return totals;
  }

  /// What could have turned into motion, if each body fell to `lowest`, or by `least_drop` times
  /// its size. Unlike the total, it does not depend on where y = 0 is.
  double energy_in_play(const Moment& last, double lowest, double least_drop) const {
    double energy = supplied_ + most_driven_in_ + start_springs_;
    for (const BodyState& state : start_) {
      const Body& body = last.bodies[state.id].body;
      const Vec2 center = center_of(body, state);
      const double drop = std::max(lowest - dot(center, down_), least_drop * size_of(body));
      energy += std::max(kinetic_energy(body, state), binding_energy(world_, body, center) / 2) +
                body.mass * std::abs(body.gravity_scale) * length(world_.gravity) * drop;
    }
    return energy;
  }

  const World& world_;
  const Evidence& evidence_;
  Vec2 down_;
  Drivers drivers_;
  Frame start_;                    ///< Each dynamic body as it was first seen.
  std::vector<double> gains_;      ///< By id, in the last step.
  std::vector<double> run_gains_;  ///< By id, so far. Endless until the body is seen.
  // Along `down_`.
  double scenery_end_ = -kInfinity;
  double lowest_ = -kInfinity;
  double lowest_in_level_ = -kInfinity;

  double start_springs_ = 0;
  double kinetic_ = 0;
  double supplied_ = 0;   ///< By commands.
  double driven_in_ = 0;  ///< By drivers, and not yet lost again.
  double most_driven_in_ = 0;
  double lifted_ = 0;  ///< To undo the scene's overlaps.
  double skins_ = 0;   ///< To open the gaps that engines keep.
  double own_ = 0;     ///< The engine's.
  double drift_ = 0;
  bool driven_ = false;
  bool drift_judged_ = false;
  Largest gain_;
  Largest excess_;
};

}  // namespace

JudgeKind energy_judge() {
  return {
      .metrics = {{"energy_drift", "energy drift", "share",
                   "The change in energy by the end, over the energy in play; negative for a loss. "
                   "Absent if a motor or a kinematic body did work.",
                   Worse::Either, 0.02},
                  {"energy_gain", "energy gain", "share",
                   "The most that energy rose beyond what motors, kinematic bodies, commands and "
                   "the scene's own overlaps explain, over the energy in play.",
                   Worse::Higher, 0.01},
                  {"energy_excess", "energy from nowhere", "share",
                   "The energy gain that is left after allowing for an engine's skin and for its "
                   "integrator's error in one step.",
                   Worse::Higher, 0.02}},
      .seat = seat<EnergyJudge>};
}

}  // namespace physbench
