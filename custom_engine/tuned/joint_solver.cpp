// The passes over the joints that joint_plan.cpp has laid out.
//
// A tree is solved exactly in linear time (Baraff, "Linear-Time Dynamics using Lagrange
// Multipliers", 1996). From the leaves inward, each joint folds its subtree into the body that it
// hangs from, which from then on answers impulses as the whole subtree would. From the middle
// outward, each joint then learns what the later ones did to its body.
#include <utility>

#include "simd_targets.hpp"
#include "simulation.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "joint_solver.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "joint_rows-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace physbench::tuned::detail::HWY_NAMESPACE {
namespace {

/// Bounded, so that a joint whose body has been moved far away does not fling it.
HWY_INLINE Wide correction(const Tuning& tuning, Give give, Wide error) {
  const float fastest = 10 * tuning.push_speed;
  return clamp(give.correction / tuning.substep * error, splat(-fastest), splat(fastest));
}

HWY_INLINE Triple corrections(const Tuning& tuning, Give give, const Triple& errors) {
  return {correction(tuning, give, errors.x), correction(tuning, give, errors.y),
          correction(tuning, give, errors.z)};
}

/// The spring, the motor and the limits of one row, in turn. Returns the impulse that they add.
HWY_INLINE Wide solve_drive(const Tuning& tuning, Pass pass, DriveLanes& drive, Slice s,
                            Wide coordinate, Wide speed, Wide response) {
  const float h = tuning.substep;
  const Wide zero{};
  const Wide mass = inverse_or_zero(response);
  Wide added = zero;
  const auto settle = [&](int which, const Wide& impulse, float sign) HWY_ATTR {
    const Wide change = sign * (impulse - s(drive.impulses[which]));
    s(drive.impulses[which]) = impulse;
    added += change;
    speed += response * change;
  };
  if (pass == Pass::Solve) {
    const Wide stiffness = h * h * s(drive.stiffness);
    const Wide drag =
        h * s(drive.damping) + (stiffness * response > kStiffSpring ? stiffness : zero);
    const Wide pull = h * s(drive.stiffness) * (coordinate - s(drive.rest));
    const Wide old = s(drive.impulses[Drive::Spring]);
    settle(Drive::Spring, old - (old + pull + drag * speed) / (1 + drag * response), 1);
  }
  const Wide most = h * s(drive.motor_force);
  const Wide driving = s(drive.impulses[Drive::Motor]) + mass * (s(drive.motor_speed) - speed);
  settle(Drive::Motor, clamp(driving, -most, most), 1);
  for (const int end : {Drive::Lower, Drive::Upper}) {
    const float sign = end == Drive::Lower ? 1 : -1;
    const Wide gap = sign * (coordinate - s(end == Drive::Lower ? drive.lower : drive.upper));
    const bool corrects = pass == Pass::Solve;
    const Wide bias = gap > 0    ? (1 / h) * gap
                      : corrects ? correction(tuning, kLoneGive, gap)
                                 : zero;
    const Wide keep = gap > 0 ? splat(1) : splat(corrects ? 1 / (1 + kLoneGive.compliance) : 1);
    const Wide rigid = s(drive.impulses[end]) - mass * (sign * speed + bias);
    settle(end, positive_part(keep * rigid), sign);
  }
  return added;
}

HWY_INLINE void load_inverse_masses(const Simulation& sim, const Joints& joints) {
  const Both inverse = joints.gather(sim.inverse_masses.data());
  joints.s(joints.batch.inverse_mass[0]) = inverse.a.x;
  joints.s(joints.batch.inverse_mass[1]) = inverse.b.x;
  joints.s(joints.batch.inverse_inertia[0]) = inverse.a.z;
  joints.s(joints.batch.inverse_inertia[1]) = inverse.b.z;
}

/// All that is solved joint by joint: the drives, and the locks unless they are part of a tree.
HWY_INLINE void solve_alone(Simulation& sim, const Joints& joints, JointSweep sweep) {
  JointBatch& batch = joints.batch;
  const Slice s = joints.s;
  const Pass pass = sweep.pass;
  const Wide zero{};
  if (sweep.renews == JointSweep::Masses) load_inverse_masses(sim, joints);
  if (sweep.renews == JointSweep::Rows) {
    joints.measure(joints.gather(sim.shifts.data()));
    if (batch.exact && !batch.driven[0] && !batch.driven[1]) return;
  }
  Both velocities = joints.gather(sim.velocities.data());
  Both applied = joints.applied();
  const auto apply = [&](const Both& load) HWY_ATTR {
    applied = applied + load;
    velocities = velocities + joints.effect(load);
  };
  if (pass == Pass::Solve) {
    s(batch.step_impulse[0]) += applied.b.x;
    s(batch.step_impulse[1]) += applied.b.y;
    // Warm starting has repeated the last substep's load. The rows have turned since.
    apply(joints.warm_load() + splat(-1) * applied);
  }
  const Symmetric response = joints.own_response();
  for (int i = 0; i < 2; ++i) {
    if (!batch.driven[i]) continue;
    const Triple speeds = joints.speeds(velocities);
    const Wide added =
        solve_drive(sim.tuning, pass, batch.drives[i], s, s(batch.coordinates[2 * i]),
                    i == 0 ? speeds.x : speeds.z, i == 0 ? response.xx : response.zz);
    apply(joints.load({i == 0 ? added : zero, zero, i == 0 ? zero : added}));
  }
  if (!batch.exact) {
    const Triple old = joints.get(batch.locks);
    Triple excess = joints.speeds(velocities);
    if (pass == Pass::Solve) excess = excess + corrections(sim.tuning, kMeshGive, joints.errors());
    const Wide keep = splat(pass == Pass::Solve ? 1 / (1 + kMeshGive.compliance) : 1);
    const Triple impulses = keep * (old - joints.factor(response).solve(excess));
    joints.put(impulses, batch.locks);
    apply(joints.load(impulses - old));
  }
  joints.set_applied(applied);
  joints.scatter(velocities, sim.velocities.data());
}

HWY_INLINE Both response_to(const Joints& joints, int row) {
  return {joints.get(joints.batch.responses[row][0]), joints.get(joints.batch.responses[row][1])};
}

HWY_INLINE Factors stored_factors(const Joints& joints) {
  const Triple lower = joints.get(joints.batch.factors + 3);
  return {joints.get(joints.batch.factors), lower.x, lower.y, lower.z};
}

/// A body's mobility is the inverse mass matrix of it and all that has been folded into it.
HWY_INLINE Symmetric mobility_of(const JointPlan& plan, const Joints& joints, int side) {
  const JointBatch& batch = joints.batch;
  const Slice s = joints.s;
  const Wide zero{};
  const Mask alone = s(batch.first[side]) > 0;
  const Fields one = s.gather(plan.mobilities[0].data(), batch.bodies[side]);
  const Fields two = s.gather(plan.mobilities[1].data(), batch.bodies[side]);
  const Wide inverse_mass = s(batch.inverse_mass[side]);
  return {alone ? inverse_mass : one.x, alone ? zero : one.y,
          alone ? zero : one.z,         alone ? inverse_mass : two.x,
          alone ? zero : two.y,         alone ? s(batch.inverse_inertia[side]) : two.z};
}

HWY_INLINE void fold_mobilities(JointPlan& plan, const Joints& joints) {
  JointBatch& batch = joints.batch;
  const Slice s = joints.s;
  const Wide zero{};
  Symmetric a = mobility_of(plan, joints, 0);
  Symmetric b = mobility_of(plan, joints, 1);
  const WideVec axis = joints.axis();
  const auto& levers = batch.levers;
  const Both responses[] = {
      {a * Triple{-axis.x, -axis.y, -s(levers[0][0])}, b * Triple{axis.x, axis.y, s(levers[1][0])}},
      {a * Triple{axis.y, -axis.x, -s(levers[0][1])}, b * Triple{-axis.y, axis.x, s(levers[1][1])}},
      {{-a.xz, -a.yz, -a.zz}, {b.xz, b.yz, b.zz}}};
  for (int row = 0; row < 3; ++row) {
    joints.put(responses[row].a, batch.responses[row][0]);
    joints.put(responses[row].b, batch.responses[row][1]);
  }
  const Triple x = joints.speeds(responses[0]);
  const Triple y = joints.speeds(responses[1]);
  const Symmetric own = joints.own_response();
  constexpr float kSoft = kTreeGive.compliance;
  const Factors f =
      joints.factor({x.x + kSoft * own.xx, x.y + kSoft * own.xy, x.z + kSoft * own.xz,
                     y.y + kSoft * own.yy, y.z + kSoft * own.yz, a.zz + b.zz + kSoft * own.zz});
  joints.put(f.inverse_diagonal, batch.factors);
  joints.put({f.yx, f.zx, f.zy}, batch.factors + 3);

  // Each lock takes one direction of freedom from the mobilities, after those before it.
  const Both second = responses[1] + -f.yx * responses[0];
  const Both third = responses[2] + -f.zx * responses[0] + -f.zy * second;
  for (int side = 0; side < 2; ++side) {
    const unsigned lanes = batch.movable[side] & s.where(s(batch.last[side]) == 0);
    if (lanes == 0) continue;
    Symmetric m = side == 0 ? a : b;
    m.reduce(f.inverse_diagonal.x, side == 0 ? responses[0].a : responses[0].b);
    m.reduce(f.inverse_diagonal.y, side == 0 ? second.a : second.b);
    m.reduce(f.inverse_diagonal.z, side == 0 ? third.a : third.b);
    s.scatter({m.xx, m.xy, m.xz, zero}, plan.mobilities[0].data(), batch.bodies[side], lanes);
    s.scatter({m.yy, m.yz, m.zz, zero}, plan.mobilities[1].data(), batch.bodies[side], lanes);
  }
}

/// Solves the joint as if no later one existed.
HWY_INLINE void solve_inward(Simulation& sim, const Joints& joints, Pass pass) {
  JointBatch& batch = joints.batch;
  const Both velocities = joints.gather(sim.velocities.data());
  joints.put(velocities.a, batch.saved[0]);
  joints.put(velocities.b, batch.saved[1]);
  Triple excess = joints.speeds(velocities);
  if (pass == Pass::Solve) {
    excess = excess + corrections(sim.tuning, kTreeGive, joints.errors()) +
             splat(kTreeGive.compliance) * (joints.own_response() * joints.get(batch.locks));
  }
  const Triple change = stored_factors(joints).solve(splat(-1) * excess);
  joints.put(change, batch.changes);
  joints.scatter(velocities + change.x * response_to(joints, 0) +
                     change.y * response_to(joints, 1) + change.z * response_to(joints, 2),
                 sim.velocities.data());
}

/// Between a body's last joint and its first, its entry in the velocities holds the impulses so
/// far.
HWY_INLINE void solve_outward(Simulation& sim, const Joints& joints) {
  JointBatch& batch = joints.batch;
  const Slice s = joints.s;
  const Triple none{Wide{}, Wide{}, Wide{}};
  const Both held = joints.gather(sim.velocities.data());
  const Both later{select(s(batch.last[0]) > 0, none, held.a),
                   select(s(batch.last[1]) > 0, none, held.b)};
  Wide disturbed[3];
  for (int row = 0; row < 3; ++row) {
    const Both response = response_to(joints, row);
    disturbed[row] = dot(response.a, later.a) + dot(response.b, later.b);
  }
  const Triple change = joints.get(batch.changes) -
                        stored_factors(joints).solve({disturbed[0], disturbed[1], disturbed[2]});
  joints.put(joints.get(batch.locks) + change, batch.locks);
  const Both load = joints.load(change);
  joints.set_applied(joints.applied() + load);
  const Both total = later + load;
  const Both gained = joints.effect(total);
  joints.scatter({select(s(batch.first[0]) > 0, joints.get(batch.saved[0]) + gained.a, total.a),
                  select(s(batch.first[1]) > 0, joints.get(batch.saved[1]) + gained.b, total.b)},
                 sim.velocities.data());
}

HWY_INLINE void prepare_slice(Simulation& sim, const Joints& joints) {
  JointBatch& batch = joints.batch;
  const Slice s = joints.s;
  const Pose* const poses = sim.poses.data();
  const WideVec offset =
      between(s.gather(poses, batch.bodies[0]), s.gather(poses, batch.bodies[1]));
  s(batch.offset_x) = offset.x;
  s(batch.offset_y) = offset.y;
  for (int side = 0; side < 2; ++side) {
    const WideVec frame = linear(s.gather(poses, batch.bodies[side], 4));
    const WideVec arm = rotate(frame, {s(batch.anchor_x[side]), s(batch.anchor_y[side])});
    s(batch.arm_x[side]) = arm.x;
    s(batch.arm_y[side]) = arm.y;
    if (side == 1) break;
    const WideVec axis = rotate(frame, {s(batch.local_axis_x), s(batch.local_axis_y)});
    s(batch.start_axis_x) = axis.x;
    s(batch.start_axis_y) = axis.y;
  }
  const Triple none{Wide{}, Wide{}, Wide{}};
  joints.measure({none, none});

  for (Lanes& impulse : batch.locks) s(impulse) *= sim.tuning.warm_scale;
  for (int i = 0; i < 2; ++i) {
    if (!batch.driven[i]) continue;
    for (Lanes& impulse : batch.drives[i].impulses) s(impulse) *= sim.tuning.warm_scale;
  }
  const Both load = joints.warm_load();
  joints.set_applied(load);
  s(batch.step_impulse[0]) = -load.b.x;
  s(batch.step_impulse[1]) = -load.b.y;

  // The fourth field sums tension × arm, for brace().
  const Wide tension = length(WideVec{s(batch.locks[0]), s(batch.locks[1])});
  for (int side = 0; side < 2; ++side) {
    const Triple& own = side == 0 ? load.a : load.b;
    const Fields sum = s.gather(sim.unsupported.data(), batch.bodies[side]);
    s.scatter(
        {sum.x + own.x, sum.y + own.y, sum.z + own.z, sum.w + tension * length(joints.arm(side))},
        sim.unsupported.data(), batch.bodies[side], batch.movable[side]);
  }
}

}  // namespace

HWY_FLATTEN void prepare_run(Simulation& sim, JointRun run, JointSweep /*sweep*/) {
  for (Index at = run.begin; at < run.end; ++at) {
    JointBatch& batch = sim.plan.batches[at];
    if (!batch.filled) fill_batch(sim, batch);
    for (int lane = 0; batch.angled && lane < batch.count; ++lane) {
      batch.start_angle[lane] = static_cast<float>(sim.bodies[batch.bodies[1][lane]].angle -
                                                   sim.bodies[batch.bodies[0][lane]].angle -
                                                   batch.reference_angles[lane]);
    }
    for (int first = 0; first < batch.count; first += kWidth) prepare_slice(sim, {batch, {first}});
  }
}

HWY_FLATTEN void solve_run(Simulation& sim, JointRun run, JointSweep sweep) {
  if (run.begin == run.end) return;
  JointBatch* const batches = sim.plan.batches.data();
  const Pass pass = sweep.pass;
  for (Index i = 0; i < run.end - run.begin; ++i) {
    JointBatch& batch = batches[pass == Pass::Solve ? run.begin + i : run.end - 1 - i];
    for (int first = 0; first < batch.count; first += kWidth) {
      solve_alone(sim, {batch, {first}}, sweep);
    }
  }
  if (!batches[run.begin].exact) return;
  for (Index at = run.begin; at < run.end; ++at) {
    for (int first = 0; first < batches[at].count; first += kWidth) {
      if (sweep.renews != JointSweep::Nothing) fold_mobilities(sim.plan, {batches[at], {first}});
      solve_inward(sim, {batches[at], {first}}, pass);
    }
  }
  for (Index at = run.end; at-- > run.begin;) {
    for (int first = 0; first < batches[at].count; first += kWidth) {
      solve_outward(sim, {batches[at], {first}});
    }
  }
}

}  // namespace physbench::tuned::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace physbench::tuned::detail {

HWY_EXPORT(prepare_run);
HWY_EXPORT(solve_run);

namespace {

using JointKernel = void (*)(Simulation& sim, JointRun run, JointSweep sweep);

void sweep_colors(Simulation& sim, JointKernel kernel, JointSweep sweep, bool forward) {
  const std::vector<JointRun>& colors = sim.plan.colors;
  for (std::size_t i = 0; i < colors.size(); ++i) {
    const JointRun color = colors[forward ? i : colors.size() - 1 - i];
    sim.team.split(
        color.end - color.begin, kBatchGrain, [&](std::size_t begin, std::size_t end, int) {
          kernel(sim,
                 {color.begin + static_cast<Index>(begin), color.begin + static_cast<Index>(end)},
                 sweep);
        });
  }
}

void sweep_groves(Simulation& sim, JointKernel kernel, JointSweep sweep) {
  sim.team.split(sim.plan.groves.size(), 1, [&](std::size_t begin, std::size_t end, int) {
    for (std::size_t i = begin; i < end; ++i) kernel(sim, sim.plan.groves[i], sweep);
  });
}

/// Tension straightens a link. If it would turn the link by more than about a radian in a substep,
/// it overshoots and the chain explodes, so the link gets as much more inertia as it needs
/// (Andrews, Teichmann and Kry, "Geometric Stiffness for Real-Time Constrained Multibody Dynamics",
/// 2017).
void brace(Simulation& sim, Index body) {
  const float needed = sim.tuning.substep * std::exchange(sim.unsupported[body].padding, 0.0F);
  if (needed * sim.inverse_masses[body].angle > 1) sim.inverse_masses[body].angle = 1 / needed;
}

}  // namespace

void prepare_joints(Simulation& sim) {
  plan_joints(sim);
  if (sim.plan.awake.empty()) return;
  sweep_colors(sim, HWY_DYNAMIC_DISPATCH(prepare_run), {}, true);
  sweep_groves(sim, HWY_DYNAMIC_DISPATCH(prepare_run), {});
  sim.team.split(sim.plan.bodies.size(), 4 * kBodyGrain,
                 [&](std::size_t begin, std::size_t end, int) {
                   for (std::size_t i = begin; i < end; ++i) brace(sim, sim.plan.bodies[i]);
                 });
  prepare_linkages(sim);
}

void solve_joints(Simulation& sim, Pass pass, int substep) {
  if (sim.plan.awake.empty()) return;
  solve_linkages(sim, pass);
  const JointKernel kernel = HWY_DYNAMIC_DISPATCH(solve_run);
  const bool relaxes = pass == Pass::Relax;
  const JointSweep sweep{pass, relaxes        ? JointSweep::Rows
                               : substep == 0 ? JointSweep::Masses
                                              : JointSweep::Nothing};
  // Sweeps go back and forth. If all went one way round a hub they would turn its errors as well as
  // shrink them, and warm starting would build that up into an oscillation.

  if (relaxes) sweep_colors(sim, kernel, sweep, false);
  sweep_colors(sim, kernel, relaxes ? JointSweep{pass, JointSweep::Nothing} : sweep, true);
  sweep_groves(sim, kernel, sweep);
}

void finish_joints(Simulation& sim) {
  finish_linkages(sim);
  sim.team.split(sim.plan.batches.size(), kBatchGrain,
                 [&](std::size_t begin, std::size_t end, int) {
                   for (std::size_t i = begin; i < end; ++i) store_batch(sim, sim.plan.batches[i]);
                 });
}

}  // namespace physbench::tuned::detail
#endif
