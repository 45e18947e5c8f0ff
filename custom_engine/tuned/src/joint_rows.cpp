// Lays out the joints of a step, and measures their rows after each substep. Every joint is up to
// three locks, and one free row on which its spring, motor and limits act.
//
// Joints that form a chain, in the order of their creation, make a run. If nothing else is joined
// to its bodies, the run's locks have a banded response matrix and are solved exactly, so a light
// rope holds a heavy weight. Any other joint is solved by itself.
#include "joint_rows.hpp"

#include "simulation.hpp"

namespace physbench::tuned::detail {
namespace {

int lock_count(const Joint& joint) {
  switch (joint.kind) {
    case JointKind::Weld:
      return 3;
    case JointKind::Revolute:
    case JointKind::Prismatic:
      return 2;
    case JointKind::Distance:
    case JointKind::Spring:
      break;
  }
  return joint.kind == JointKind::Distance && !joint.limited ? 1 : 0;
}

void list_joints(Simulation& sim) {
  sim.stack.clear();
  for (const Index body : sim.awake_list) {
    sim.groups[body] = kNone;
    sim.for_each_joint(body, [&](Index index, Index other) {
      const bool listed = other < body && sim.awake(other);
      if (!listed && (sim.dynamic(body) || sim.dynamic(other))) sim.stack.push_back(index);
    });
  }
  std::sort(sim.stack.begin(), sim.stack.end());
  Index locks = 0;
  for (const Index index : sim.stack) {
    sim.frames.push_back({index, locks, lock_count(sim.joints[index])});
    locks += sim.frames.back().lock_count;
  }
  sim.locks.resize(locks);
}

void find_runs(Simulation& sim) {
  // Scratch::groups has each body's last joint so far, and `starts` the first joint of each joint's
  // run.
  std::vector<Index>& starts = sim.stack;
  Index newest = kNone;  // The body that the last joint brought into its run.
  for (Index i = 0; i < sim.frames.size(); ++i) {
    JointFrame& frame = sim.frames[i];
    starts[i] = i;
    frame.exact = true;
    if (frame.lock_count == 0) {
      newest = kNone;
      continue;
    }
    const auto& bodies = sim.joints[frame.joint].bodies;
    const auto seen = [&](Index body) { return sim.dynamic(body) && sim.groups[body] != kNone; };
    for (int side = 0; side < 2; ++side) {
      const bool at_end = bodies[side] == newest || (i > 0 && starts[i - 1] == i - 1);
      if (seen(bodies[side]) && sim.groups[bodies[side]] == i - 1 && at_end &&
          !seen(bodies[1 - side])) {
        frame.linked = true;
        starts[i] = starts[i - 1];
      }
    }
    newest = seen(bodies[0]) ? bodies[1] : bodies[0];
    for (const Index body : bodies) {
      if (seen(body) && !frame.linked)
        frame.exact = sim.frames[starts[sim.groups[body]]].exact = false;
      if (sim.dynamic(body)) sim.groups[body] = i;
    }
  }
  for (Index i = 0; i < sim.frames.size(); ++i) {
    JointFrame& frame = sim.frames[i];
    frame.exact = sim.frames[starts[i]].exact;
    frame.linked = frame.linked && frame.exact;
    const int before = frame.linked ? sim.frames[i - 1].lock_count : 0;
    for (int k = 0; k < frame.lock_count; ++k) sim.locks[frame.first_lock + k].reach = before + k;
  }
}

/// Tension straightens a link. If it would turn the link by more than about a radian in a substep,
/// it overshoots and the chain explodes, so the link gets as much more inertia as it needs.
void brace(Simulation& sim, Index body) {
  float needed = 0;
  sim.for_each_joint(body, [&](Index index, Index) {
    const Joint& joint = sim.joints[index];
    const Vec impulse{joint.locks[0], joint.kind == JointKind::Prismatic ? 0 : joint.locks[1]};
    needed += sim.tuning.substep * length(impulse) * length(joint.anchors[joint.side_of(body)]);
  });
  if (needed * sim.inverse_masses[body].angle <= 1) return;
  sim.inverse_masses[body].angle = 1 / needed;
  sim.braced.push_back(body);
}

void measure(Simulation& sim, JointFrame& frame) {
  const Joint& joint = sim.joints[frame.joint];
  const auto [a, b] = joint.bodies;
  const double angle_a = sim.bodies[a].angle + sim.shifts[a].angle;
  const double angle_b = sim.bodies[b].angle + sim.shifts[b].angle;
  const auto turned = [](double angle, Vec arm) {
    return taxicab(arm) > 0 ? rotate(rotation(angle), arm) : arm;
  };
  const Vec arm_a = turned(angle_a, joint.anchors[0]);
  const Vec arm_b = turned(angle_b, joint.anchors[1]);
  const Vec span = between(sim.poses[a].center, sim.poses[b].center) + (arm_b - arm_a) +
                   (sim.shifts[b].linear() - sim.shifts[a].linear());
  const auto angle = static_cast<float>(angle_b - angle_a - joint.reference_angle);
  const Row turning{{}, 1, 1};
  const auto at_anchors = [&](Vec axis) {
    return Row{axis, cross(arm_a, axis), cross(arm_b, axis)};
  };
  const auto lock = [&](int index, const Row& row, float error) {
    if (index >= frame.lock_count) return;
    sim.locks[frame.first_lock + index].row = row;
    sim.locks[frame.first_lock + index].error = error;
  };

  if (joint.kind == JointKind::Revolute || joint.kind == JointKind::Weld) {
    lock(0, at_anchors({1, 0}), span.x);
    lock(1, at_anchors({0, 1}), span.y);
    lock(2, turning, angle);
    frame.free = turning;
    frame.coordinate = angle;
  } else if (joint.kind == JointKind::Prismatic) {
    const Vec axis = turned(angle_a, joint.axis);
    const auto at_slider = [&](Vec way) {
      return Row{way, cross(arm_a + span, way), cross(arm_b, way)};
    };
    lock(0, at_slider(left(axis)), cross(axis, span));
    lock(1, turning, angle);
    frame.free = at_slider(axis);
    frame.coordinate = dot(axis, span);
  } else {
    frame.coordinate = length(span);
    frame.free = at_anchors(direction(span, frame.coordinate));
    lock(0, frame.free, frame.coordinate - joint.length);
  }
  frame.free_response =
      frame.free.response(frame.free, sim.inverse_masses[a], sim.inverse_masses[b]);
}

/// The change of speed along one joint's row that a unit impulse along another's makes.
double response(const Simulation& sim, const Joint& joint, const Row& row, const Joint& other,
                const Row& other_row) {
  double sum = 0;
  for (int side = 0; side < 2; ++side) {
    const Index body = joint.bodies[side];
    if (body != other.bodies[0] && body != other.bodies[1]) continue;
    const Motion own = side == 0 ? row.on_a() : row.on_b();
    const Motion push = body == other.bodies[0] ? other_row.on_a() : other_row.on_b();
    const Motion& inverse = sim.inverse_masses[body];
    sum += inverse.x * (double{own.x} * push.x + double{own.y} * push.y) +
           inverse.angle * (double{own.angle} * push.angle);
  }
  return sum;
}

/// A lock that cannot act, such as an angle between bodies that do not turn, gets 1/D = 0.
void factor(Simulation& sim, const JointFrame& frame, const Joint& before) {
  const Joint& joint = sim.joints[frame.joint];
  const double softened = 1 + give_of(frame).compliance;
  for (int own = 0; own < frame.lock_count; ++own) {
    Lock* lock = &sim.locks[frame.first_lock + own];
    double scaled[Lock::kBand + 1];  // Its row of L·D, by how far before it a lock is.
    for (int back = lock->reach; back >= 0; --back) {
      const Lock& other = lock[-back];
      scaled[back] = back <= own ? softened * response(sim, joint, lock->row, joint, other.row)
                                 : response(sim, joint, lock->row, before, other.row);
      for (int k = back + 1; k <= lock->reach; ++k)
        scaled[back] -= scaled[k] * other.lower[k - back - 1];
      if (back > 0) lock->lower[back - 1] = scaled[back] * other.inverse_diagonal;
    }
    lock->inverse_diagonal = scaled[0] > 0 ? 1 / scaled[0] : 0;
  }
}

}  // namespace

void measure_joints(Simulation& sim) {
  for (std::size_t i = 0; i < sim.frames.size(); ++i) {
    measure(sim, sim.frames[i]);
    factor(sim, sim.frames[i], sim.joints[sim.frames[i > 0 ? i - 1 : 0].joint]);
  }
}

void prepare_joints(Simulation& sim) {
  sim.frames.clear();
  if (sim.joints.size() == 0) return;
  list_joints(sim);
  find_runs(sim);
  for (const JointFrame& frame : sim.frames) {
    Joint& joint = sim.joints[frame.joint];
    for (float* impulse : {joint.locks, joint.locks + 1, joint.locks + 2, &joint.spring_impulse,
                           &joint.motor_impulse, joint.limit_impulses, joint.limit_impulses + 1}) {
      *impulse *= sim.tuning.warm_scale;
    }
  }
  for (const Index body : sim.awake_list) {
    if (sim.groups[body] != kNone) brace(sim, body);
  }
  measure_joints(sim);
}

void finish_joints(Simulation& sim) {
  for (const Index body : sim.braced) sim.inverse_masses[body].angle = 1 / sim.bodies[body].inertia;
  sim.braced.clear();
}

}  // namespace physbench::tuned::detail
