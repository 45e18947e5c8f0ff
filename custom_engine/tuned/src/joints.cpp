// Every joint is up to three locked rows, solved together, and one free row on which its spring,
// motor and limits act. The rows are measured again after each substep.
#include "simulation.hpp"

namespace physbench::tuned::detail {
namespace {

/// Above this (angular frequency × substep)², a spring is integrated implicitly: that is always
/// stable, but loses energy.
constexpr float kStiffSpring = 0.25F;

void add_lock(JointFrame& frame, const Row& row, float error) {
  frame.locks[frame.lock_count] = row;
  frame.errors[frame.lock_count++] = error;
}

/// A lock that cannot act, such as an angle between bodies that do not turn, gets 1/D = 0.
void factor(JointFrame& frame, const Motion& inverse_a, const Motion& inverse_b) {
  float scaled[3];  // One row of L·D.
  for (int i = 0; i < frame.lock_count; ++i) {
    for (int j = 0; j <= i; ++j) {
      scaled[j] = frame.locks[i].response(frame.locks[j], inverse_a, inverse_b);
      for (int k = 0; k < j; ++k) scaled[j] -= scaled[k] * frame.factors[j][k];
      frame.factors[i][j] = j < i ? scaled[j] * frame.factors[j][j] : inverse_or_zero(scaled[j]);
    }
  }
  frame.free_response = frame.free.response(frame.free, inverse_a, inverse_b);
}

void measure(const Simulation& sim, JointFrame& frame) {
  const Joint& joint = sim.joints[frame.joint];
  const Index a = joint.bodies[0];
  const Index b = joint.bodies[1];
  const double angle_a = sim.bodies[a].angle + sim.shifts[a].angle;
  const double angle_b = sim.bodies[b].angle + sim.shifts[b].angle;
  const Rotation turn_a = rotation(angle_a);
  const Vec arm_a = rotate(turn_a, joint.anchors[0]);
  const Vec arm_b = rotate(rotation(angle_b), joint.anchors[1]);
  const Vec span = between(sim.poses[a].center, sim.poses[b].center) + (arm_b - arm_a) +
                   (sim.shifts[b].linear() - sim.shifts[a].linear());
  const auto angle = static_cast<float>(angle_b - angle_a - joint.reference_angle);
  const Row turning{{}, 1, 1};
  const auto at_anchors = [&](Vec axis) {
    return Row{axis, cross(arm_a, axis), cross(arm_b, axis)};
  };

  frame.lock_count = 0;
  if (joint.kind == JointKind::Revolute || joint.kind == JointKind::Weld) {
    add_lock(frame, at_anchors({1, 0}), span.x);
    add_lock(frame, at_anchors({0, 1}), span.y);
    if (joint.kind == JointKind::Weld) add_lock(frame, turning, angle);
    frame.free = turning;
    frame.coordinate = angle;
  } else if (joint.kind == JointKind::Prismatic) {
    const Vec axis = rotate(turn_a, joint.axis);
    const auto at_slider = [&](Vec way) {
      return Row{way, cross(arm_a + span, way), cross(arm_b, way)};
    };
    add_lock(frame, at_slider(left(axis)), cross(axis, span));
    add_lock(frame, turning, angle);
    frame.free = at_slider(axis);
    frame.coordinate = dot(axis, span);
  } else {
    frame.coordinate = length(span);
    frame.free = at_anchors(direction(span, frame.coordinate));
    if (joint.kind == JointKind::Distance && !joint.limited) {
      add_lock(frame, frame.free, frame.coordinate - joint.length);
    }
  }
  factor(frame, sim.inverse_masses[a], sim.inverse_masses[b]);
}

/// One joint during one pass.
class JointSolver {
 public:
  JointSolver(Simulation& sim, const JointFrame& frame)
      : sim_(sim), frame_(frame), joint_(sim.joints[frame.joint]) {}

  void warm_start() {
    apply_locks(joint_.locks);
    const float free = joint_.spring_impulse + joint_.motor_impulse + joint_.limit_impulses[0] -
                       joint_.limit_impulses[1];
    if (free != 0) apply(frame_.free, free);
  }

  void solve_spring() {
    if (joint_.kind != JointKind::Spring) return;
    const float h = sim_.tuning.substep;
    const float response = frame_.free_response;
    const float stiffness = h * h * joint_.stiffness;
    const float drag = h * joint_.damping + (stiffness * response > kStiffSpring ? stiffness : 0);
    const float pull = h * joint_.stiffness * (frame_.coordinate - joint_.length);
    const float old = joint_.spring_impulse;
    settle(joint_.spring_impulse,
           old - (old + pull + drag * speed(frame_.free)) / (1 + drag * response), 1);
  }

  void solve(Softness softness) {
    const float h = sim_.tuning.substep;
    const float mass = inverse_or_zero(frame_.free_response);
    if (joint_.motor_force > 0) {
      const float wanted = joint_.motor_impulse + mass * (joint_.motor_speed - speed(frame_.free));
      const float most = h * joint_.motor_force;
      settle(joint_.motor_impulse, std::clamp(wanted, -most, most), 1);
    }
    for (int end = 0; joint_.limited && end < 2; ++end) {
      const float sign = end == 0 ? 1 : -1;
      const float gap = sign * (frame_.coordinate - (end == 0 ? joint_.lower : joint_.upper));
      const Softness used = gap > 0 ? Softness{1 / h, 1} : softness;
      float& impulse = joint_.limit_impulses[end];
      const float rigid = impulse - mass * (sign * speed(frame_.free) + used.rate * gap);
      settle(impulse, std::max(used.keep * rigid, 0.0F), sign);
    }
    solve_locks(softness);
  }

 private:
  float speed(const Row& row) const {
    return row.along(sim_.velocities[joint_.bodies[0]], sim_.velocities[joint_.bodies[1]]);
  }
  void apply(const Row& row, float impulse) {
    sim_.push(joint_.bodies, impulse * row.on_a(), impulse * row.on_b());
  }
  /// Replaces one of the impulses on the free row.
  void settle(float& impulse, float value, float sign) {
    apply(frame_.free, sign * (value - impulse));
    impulse = value;
  }
  void apply_locks(const float (&impulses)[3]) {
    Motion on_a;
    Motion on_b;
    for (int i = 0; i < frame_.lock_count; ++i) {
      on_a = on_a + impulses[i] * frame_.locks[i].on_a();
      on_b = on_b + impulses[i] * frame_.locks[i].on_b();
    }
    sim_.push(joint_.bodies, on_a, on_b);
  }

  void solve_locks(Softness softness) {
    const int count = frame_.lock_count;
    float changes[3] = {};
    for (int i = 0; i < count; ++i) {
      changes[i] = -(speed(frame_.locks[i]) + softness.rate * frame_.errors[i]);
      for (int k = 0; k < i; ++k) changes[i] -= frame_.factors[i][k] * changes[k];
    }
    for (int i = count - 1; i >= 0; --i) {
      changes[i] *= frame_.factors[i][i];
      for (int k = i + 1; k < count; ++k) changes[i] -= frame_.factors[k][i] * changes[k];
    }
    for (int i = 0; i < count; ++i) {
      changes[i] = softness.keep * changes[i] - (1 - softness.keep) * joint_.locks[i];
      joint_.locks[i] += changes[i];
    }
    apply_locks(changes);
  }

  Simulation& sim_;
  const JointFrame& frame_;
  Joint& joint_;
};

}  // namespace

void prepare_joints(Simulation& sim) {
  sim.frames.clear();
  if (sim.joints.size() == 0) return;
  for (const Index body : sim.awake_list) {
    sim.for_each_joint(body, [&](Index index, Index other) {
      const bool listed = other < body && sim.awake(other);
      if (!listed && (sim.dynamic(body) || sim.dynamic(other))) sim.frames.push_back({index});
    });
  }
  for (JointFrame& frame : sim.frames) {
    Joint& joint = sim.joints[frame.joint];
    for (float* impulse : {joint.locks, joint.locks + 1, joint.locks + 2, &joint.spring_impulse,
                           &joint.motor_impulse, joint.limit_impulses, joint.limit_impulses + 1}) {
      *impulse *= sim.tuning.warm_scale;
    }
    measure(sim, frame);
  }
}

void solve_joints(Simulation& sim) {
  if (sim.frames.empty()) return;
  const float h = sim.tuning.substep;
  const Softness soft = softness(0.5F / h, 2, h);
  for (const JointFrame& frame : sim.frames) JointSolver(sim, frame).warm_start();
  for (const JointFrame& frame : sim.frames) {
    JointSolver solver(sim, frame);
    solver.solve_spring();
    solver.solve(soft);
  }
}

void relax_joints(Simulation& sim) {
  for (JointFrame& frame : sim.frames) {
    measure(sim, frame);
    JointSolver(sim, frame).solve({});
  }
}

}  // namespace physbench::tuned::detail
