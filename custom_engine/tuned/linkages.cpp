// Gears, pulleys and target joints. A world has few, so they are solved one at a time.
#include "simulation.hpp"

namespace physbench::tuned::detail {
namespace {

/// An anchor, where its body is by now in the step.
struct Anchor {
  Vec2 center;
  double angle;
  Vec arm;
};

Anchor anchor_of(const Simulation& sim, const Joint& joint, int side) {
  const Index index = joint.bodies[side];
  const Motion shift = index < sim.shifts.size() ? sim.shifts[index] : Motion{};
  const double angle = sim.bodies[index].angle + shift.angle;
  return {sim.bodies[index].center + shift.linear(), angle,
          rotate(rotation(angle), joint.anchors[side])};
}

Motion pull(Vec way, Vec arm) { return {way.x, way.y, cross(arm, way)}; }

/// The angle of a revolute joint or the travel of a prismatic one, and its row.
double coordinate_of(const Simulation& sim, const Joint& joint, Row& row) {
  const Anchor a = anchor_of(sim, joint, 0);
  const Anchor b = anchor_of(sim, joint, 1);
  if (joint.aim != Aim::Axis) {
    row = {{}, 1, 1};
    return b.angle - a.angle - joint.reference;
  }
  const Vec axis = rotate(rotation(a.angle), joint.axis);
  const Vec span = between(a.center, b.center) + (b.arm - a.arm);
  row = {axis, cross(a.arm + span, axis), cross(b.arm, axis)};
  return dot(axis, span);
}

double measure_gear(const Simulation& sim, const Joint& gear, Linkage& linkage) {
  double sum = 0;
  for (int i = 0; i < 2; ++i) {
    const Joint& joint = sim.joints[gear.geared[i]];
    const float weight = i == 0 ? 1 : gear.ratio;
    Row row;
    sum += weight * coordinate_of(sim, joint, row);
    for (int side = 0; side < 2; ++side) {
      // Bodies 0 and 1 are the gear's own.
      const int place = side == 1 ? i : 2 + i;
      linkage.bodies[place] = joint.bodies[side];
      linkage.rows[place] = weight * (side == 1 ? row.on_b() : row.on_a());
    }
  }
  return sum;
}

/// Its row is that of the slack, so that its impulse is never negative.
double measure_pulley(const Simulation& sim, const Joint& joint, Linkage& linkage) {
  double slack = joint.reference;
  for (int side = 0; side < 2; ++side) {
    const Anchor anchor = anchor_of(sim, joint, side);
    const Vec rope = between(anchor.center, joint.grounds[side]) - anchor.arm;
    const float weight = side == 0 ? 1 : joint.ratio;
    slack -= weight * length(rope);
    linkage.bodies[side] = joint.bodies[side];
    // At the wheel itself the rope has no direction.
    const bool clear = length(rope) > sim.tuning.slop;
    linkage.rows[side] =
        clear ? weight * pull(direction(rope, length(rope)), anchor.arm) : Motion{};
  }
  return slack;
}

void measure(const Simulation& sim, Linkage& linkage) {
  const Joint& joint = sim.joints[linkage.joint];
  if (joint.kind == JointKind::Target) return;
  linkage.error = static_cast<float>(joint.kind == JointKind::Gear
                                         ? measure_gear(sim, joint, linkage) - joint.reference
                                         : measure_pulley(sim, joint, linkage));
  linkage.response = 0;
  for (int i = 0; i < 4; ++i) {
    for (int j = 0; j < 4; ++j) {
      if (linkage.bodies[i] != linkage.bodies[j]) continue;
      linkage.response +=
          dot(linkage.rows[i], sim.inverse_masses[linkage.bodies[i]] * linkage.rows[j]);
    }
  }
}

void push(Simulation& sim, Linkage& linkage, float impulse) {
  for (int i = 0; i < 4; ++i) sim.push(linkage.bodies[i], impulse * linkage.rows[i]);
  linkage.step_impulse = linkage.step_impulse + impulse * linkage.rows[1].linear();
}

void solve_row(Simulation& sim, Linkage& linkage, Joint& joint, Pass pass) {
  const Tuning& tuning = sim.tuning;
  const bool rope = joint.kind == JointKind::Pulley;
  float speed = 0;
  for (int i = 0; i < 4; ++i) speed += dot(linkage.rows[i], sim.velocities[linkage.bodies[i]]);
  float keep = 1;
  if (rope && linkage.error > 0) {
    speed += linkage.error / tuning.substep;
  } else if (pass == Pass::Solve) {
    const float fastest = 10 * tuning.push_speed;
    speed += std::clamp(kLoneGive.correction / tuning.substep * linkage.error, -fastest, fastest);
    keep = 1 / (1 + kLoneGive.compliance);
  }
  float impulse = keep * (joint.locks[0] - inverse_or_zero(linkage.response) * speed);
  if (rope) impulse = std::max(impulse, 0.0F);
  push(sim, linkage, impulse - joint.locks[0]);
  joint.locks[0] = impulse;
}

/// A spring in two directions. Its last impulse has not been applied in this substep.
void solve_target(Simulation& sim, Linkage& linkage, Joint& joint) {
  const float h = sim.tuning.substep;
  const Drive& spring = joint.drives[0];
  const Index body = joint.bodies[1];
  const Anchor anchor = anchor_of(sim, joint, 1);
  const Motion x = pull({1, 0}, anchor.arm), y = pull({0, 1}, anchor.arm);
  const Motion& inverse = sim.inverse_masses[body];
  const float xx = dot(x, inverse * x), xy = dot(x, inverse * y), yy = dot(y, inverse * y);
  const float stiffness = h * h * spring.stiffness;
  const double drag = h * spring.damping + (stiffness * (xx + yy) > kStiffSpring ? stiffness : 0);
  const Vec stretch = between(joint.grounds[1], anchor.center) + anchor.arm;
  const double right_x = -h * spring.stiffness * stretch.x - drag * dot(x, sim.velocities[body]);
  const double right_y = -h * spring.stiffness * stretch.y - drag * dot(y, sim.velocities[body]);
  // (1 + drag · response) · impulse = right.
  const double a = 1 + drag * xx, b = drag * xy, c = 1 + drag * yy;
  const double determinant = std::max(a * c - b * b, 1.0);
  Vec impulse = narrow(
      {(c * right_x - b * right_y) / determinant, (a * right_y - b * right_x) / determinant});
  const float most = h * spring.motor_force;
  if (length(impulse) > most) impulse = most * direction(impulse, length(impulse));
  sim.push(body, pull(impulse, anchor.arm));
  linkage.step_impulse = linkage.step_impulse + impulse;
}

}  // namespace

double gear_sum(const Simulation& sim, const Joint& gear) {
  Linkage unused;
  return measure_gear(sim, gear, unused);
}

void prepare_linkages(Simulation& sim) {
  for (Linkage& linkage : sim.plan.linkages) {
    sim.joints[linkage.joint].locks[0] *= sim.tuning.warm_scale;
    linkage.step_impulse = {};
    measure(sim, linkage);
  }
}

void solve_linkages(Simulation& sim, Pass pass) {
  std::vector<Linkage>& linkages = sim.plan.linkages;
  for (Linkage& linkage : linkages) {
    if (pass == Pass::Relax) {
      measure(sim, linkage);
    } else {
      push(sim, linkage, sim.joints[linkage.joint].locks[0]);
    }
  }
  for (std::size_t i = 0; i < linkages.size(); ++i) {
    Linkage& linkage = linkages[pass == Pass::Solve ? i : linkages.size() - 1 - i];
    Joint& joint = sim.joints[linkage.joint];
    if (joint.kind != JointKind::Target) {
      solve_row(sim, linkage, joint, pass);
    } else if (pass == Pass::Solve) {
      solve_target(sim, linkage, joint);
    }
  }
}

void finish_linkages(Simulation& sim) {
  for (const Linkage& linkage : sim.plan.linkages) {
    sim.joints[linkage.joint].force = (1 / sim.tuning.dt) * linkage.step_impulse;
  }
}

}  // namespace physbench::tuned::detail
