// The passes over the joints that joint_rows.cpp has laid out.
#include <span>

#include "simulation.hpp"

namespace physbench::tuned::detail {
namespace {

/// Above this (angular frequency × substep)², a spring is integrated implicitly: that is always
/// stable, but loses energy.
constexpr float kStiffSpring = 0.25F;

float speed(const Simulation& sim, const Joint& joint, const Row& row) {
  return row.along(sim.velocities[joint.bodies[0]], sim.velocities[joint.bodies[1]]);
}

/// Bounded, so that a joint whose body has been moved far away does not fling it.
float correction_speed(const Simulation& sim, Give give, float error) {
  const float fastest = 10 * sim.tuning.push_speed;
  return std::clamp(give.correction / sim.tuning.substep * error, -fastest, fastest);
}

/// What impulses on a joint's locks add up to on each body.
struct Load {
  Motion on_a;
  Motion on_b;
};

Load load_of(const Simulation& sim, const JointFrame& frame, const float (&impulses)[3]) {
  Load load;
  for (int i = 0; i < frame.lock_count; ++i) {
    const Row& row = sim.locks[frame.first_lock + i].row;
    load = {load.on_a + impulses[i] * row.on_a(), load.on_b + impulses[i] * row.on_b()};
  }
  return load;
}

/// Replaces one of the impulses on the free row.
void settle(Simulation& sim, const JointFrame& frame, float& impulse, float value, float sign = 1) {
  const float change = sign * (value - impulse);
  impulse = value;
  sim.push(sim.joints[frame.joint].bodies, change * frame.free.on_a(), change * frame.free.on_b());
}

void warm_start(Simulation& sim, const JointFrame& frame) {
  const Joint& joint = sim.joints[frame.joint];
  const Load load = load_of(sim, frame, joint.locks);
  const float free = joint.spring_impulse + joint.motor_impulse + joint.limit_impulses[0] -
                     joint.limit_impulses[1];
  sim.push(joint.bodies, load.on_a + free * frame.free.on_a(),
           load.on_b + free * frame.free.on_b());
}

void solve_spring(Simulation& sim, const JointFrame& frame) {
  Joint& joint = sim.joints[frame.joint];
  const float h = sim.tuning.substep;
  const float response = frame.free_response;
  const float stiffness = h * h * joint.stiffness;
  const float drag = h * joint.damping + (stiffness * response > kStiffSpring ? stiffness : 0);
  const float pull = h * joint.stiffness * (frame.coordinate - joint.length);
  const float old = joint.spring_impulse;
  settle(sim, frame, joint.spring_impulse,
         old - (old + pull + drag * speed(sim, joint, frame.free)) / (1 + drag * response));
}

void solve_motor_and_limits(Simulation& sim, const JointFrame& frame, bool correct) {
  Joint& joint = sim.joints[frame.joint];
  if (joint.motor_force == 0 && !joint.limited) return;
  const float h = sim.tuning.substep;
  const float mass = inverse_or_zero(frame.free_response);
  if (joint.motor_force > 0) {
    const float shortfall = joint.motor_speed - speed(sim, joint, frame.free);
    const float most = h * joint.motor_force;
    settle(sim, frame, joint.motor_impulse,
           std::clamp(joint.motor_impulse + mass * shortfall, -most, most));
  }
  for (int end = 0; joint.limited && end < 2; ++end) {
    const float sign = end == 0 ? 1 : -1;
    const float gap = sign * (frame.coordinate - (end == 0 ? joint.lower : joint.upper));
    const Give give = gap <= 0 && correct ? kLoneGive : Give{0, 0};
    const float bias = gap > 0 ? gap / h : correction_speed(sim, give, gap);
    float& impulse = joint.limit_impulses[end];
    const float rigid = impulse - mass * (sign * speed(sim, joint, frame.free) + bias);
    settle(sim, frame, impulse, std::max(rigid / (1 + give.compliance), 0.0F), sign);
  }
}

void solve_run(Simulation& sim, std::span<const JointFrame> run, bool correct) {
  const Give give = give_of(run.front());

  Lock* const first = sim.locks.data() + run.front().first_lock;
  Lock* lock = first;
  for (const JointFrame& frame : run) {
    const Joint& joint = sim.joints[frame.joint];
    const auto [a, b] = joint.bodies;
    Motion velocity_a = sim.velocities[a];
    Motion velocity_b = sim.velocities[b];
    if (correct) {
      const Load load = load_of(sim, frame, joint.locks);
      velocity_a = velocity_a + give.compliance * (sim.inverse_masses[a] * load.on_a);
      velocity_b = velocity_b + give.compliance * (sim.inverse_masses[b] * load.on_b);
    }
    for (int i = 0; i < frame.lock_count; ++i, ++lock) {
      const float excess = lock->row.along(velocity_a, velocity_b);
      // The factors include the compliance, which a pass that does not correct takes out again.
      lock->change = correct ? -(excess + correction_speed(sim, give, lock->error))
                             : -excess * (1 + give.compliance);
      for (int k = 0; k < lock->reach; ++k) lock->change -= lock->lower[k] * lock[-k - 1].change;
    }
  }
  for (Lock* each = first; each != lock; ++each) each->change *= each->inverse_diagonal;
  while (--lock != first) {
    for (int k = 0; k < lock->reach; ++k) lock[-k - 1].change -= lock->lower[k] * lock->change;
  }
  for (const JointFrame& frame : run) {
    Joint& joint = sim.joints[frame.joint];
    float changes[3] = {};
    for (int i = 0; i < frame.lock_count; ++i) {
      changes[i] = static_cast<float>(sim.locks[frame.first_lock + i].change);
      joint.locks[i] += changes[i];
    }
    const Load load = load_of(sim, frame, changes);
    sim.push(joint.bodies, load.on_a, load.on_b);
  }
}

/// With `correct`, also undoes errors of position.
void pass(Simulation& sim, bool correct) {
  const std::span<const JointFrame> frames = sim.frames;
  std::size_t start = 0;
  for (std::size_t i = 0; i < frames.size(); ++i) {
    if (correct && sim.joints[frames[i].joint].kind == JointKind::Spring)
      solve_spring(sim, frames[i]);
    solve_motor_and_limits(sim, frames[i], correct);
    if (i + 1 < frames.size() && frames[i + 1].linked) continue;
    if (frames[i].lock_count > 0) solve_run(sim, frames.subspan(start, i + 1 - start), correct);
    start = i + 1;
  }
}

}  // namespace

void solve_joints(Simulation& sim) {
  for (const JointFrame& frame : sim.frames) warm_start(sim, frame);
  pass(sim, true);
}

void relax_joints(Simulation& sim) {
  measure_joints(sim);
  pass(sim, false);
}

}  // namespace physbench::tuned::detail
