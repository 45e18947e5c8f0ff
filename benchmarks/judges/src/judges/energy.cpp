// Mechanical energy: motion, gravity, the central force and springs.
#include "bodies.hpp"
#include "judge.hpp"
#include "overlap/convex.hpp"

namespace physbench {
namespace {

double kinetic_energy(const Body& body, const BodyState& state) {
  return 0.5 * (body.mass * dot(state.velocity, state.velocity) +
                body.inertia * state.angular_velocity * state.angular_velocity);
}

double spring_energy(const World& world, const Frame& frame) {
  double energy = 0;
  for (const Joint& joint : world.joints) {
    if (joint.kind != JointKind::Spring) continue;
    const BodyState* a = find_body(frame, joint.a);
    const BodyState* b = find_body(frame, joint.b);
    if (a == nullptr || b == nullptr) continue;
    const double stretch =
        length(to_world(*b, joint.anchor_b) - to_world(*a, joint.anchor_a)) - joint.length;
    energy += 0.5 * joint.stiffness * stretch * stretch;
  }
  return energy;
}

/// The depth of the central force's well, G·M·m / r.
double binding_energy(const World& world, const Body& body, Vec2 center) {
  if (!world.central_force) return 0;
  const double r = length(center - world.central_force->center);
  return r > 0 ? world.central_force->strength * body.mass / r : 0;
}

bool has_running_motor(const World& world) {
  return std::any_of(world.joints.begin(), world.joints.end(), [](const Joint& joint) {
    return joint.motor && joint.motor->speed != 0 && joint.motor->max_force > 0;
  });
}

class EnergyJudge : public Judge {
 public:
  explicit EnergyJudge(const Scene& scene)
      : world_(scene.world), down_(down_of(world_)), driven_(has_running_motor(world_)) {}

  void observe(const Moment& moment, FrameMarks& marks) override {
    double energy = spring_energy(world_, moment.frame);
    double kinetic = 0;
    for (const BodyState& state : moment.frame) {
      if (start_.empty() || state.id > start_.back().id) start_.push_back(state);
      const Body& body = moment.bodies[state.id].body;
      if (body.type == BodyType::Kinematic) {
        driven_ |= state.velocity != Vec2{} || state.angular_velocity != 0;
      }
      if (body.type != BodyType::Dynamic) continue;
      const Vec2 center = center_of(body, state);
      kinetic += kinetic_energy(body, state);
      energy -= binding_energy(world_, body, center) +
                body.mass * body.gravity_scale * dot(world_.gravity, center);
      lowest_ = std::max(lowest_, dot(center, down_));
    }
    energy += kinetic;
    if (!moment.commands.empty()) {
      // What changes in a step with commands is their work, and not the engine's.
      supplied_ += std::max(0.0, kinetic - kinetic_);
    } else if (moment.step > 0) {
      change_ += energy - energy_;
      gain_.offer(change_, moment.step);
      judged_any_step_ = true;
    }
    kinetic_ = kinetic;
    marks.energy = energy_ = energy;
  }

  Measurements conclude(const Moment& last) override {
    if (driven_ || !judged_any_step_) return {};
    // In a world where nothing has a reason to move, any motion counts against 1 mJ.
    const double scale = std::max(energy_in_play(last), 1e-3);
    return {{"energy_drift", {change_ / scale, last.step}},
            {"energy_gain", {gain_.value / scale, gain_.step}}};
  }

 private:
  /// What could have turned into motion. Unlike the total, it does not depend on where y = 0 is.
  double energy_in_play(const Moment& last) const {
    double energy = supplied_ + spring_energy(world_, start_);
    for (const BodyState& state : start_) {
      const Body& body = last.bodies[state.id].body;
      if (body.type != BodyType::Dynamic) continue;
      const Vec2 center = center_of(body, state);
      const double drop = std::max(lowest_ - dot(center, down_), size_of(body));
      energy += std::max(kinetic_energy(body, state), binding_energy(world_, body, center) / 2) +
                body.mass * std::abs(body.gravity_scale) * length(world_.gravity) * drop;
    }
    return energy;
  }

  const World& world_;
  Vec2 down_;
  bool driven_;  ///< By a motor or a kinematic body, whose work the states do not show.
  bool judged_any_step_ = false;
  Frame start_;                 ///< Each body as it was first seen.
  double lowest_ = -kInfinity;  ///< The farthest that any body came along `down_`.
  double energy_ = 0;
  double kinetic_ = 0;
  double change_ = 0;
  double supplied_ = 0;
  Largest gain_;
};

}  // namespace

JudgeKind energy_judge() {
  return {
      .metrics = {{"energy_drift", "energy drift", "share",
                   "The change in energy by the end, over the energy in play; negative for a loss.",
                   Worse::Either, 0.02},
                  {"energy_gain", "energy gain", "share",
                   "The most that energy ever rose above its start, over the energy in play.",
                   Worse::Higher, 0.01}},
      .seat = seat<EnergyJudge>};
}

}  // namespace physbench
