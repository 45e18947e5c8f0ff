// One step: find contacts once, then integrate and solve in a few substeps (Macklin et al., "Small
// Steps in Physics Simulation", 2019).
#include <utility>

#include "simulation.hpp"

namespace physbench::tuned::detail {
namespace {

/// Far beyond critical, so that a contact gives way without ringing.
constexpr float kContactDampingRatio = 10;
/// Of a contact's frequency × substep. From 1/2π on, the slowest vibration of a tall stack grows.
constexpr float kStiffest = 0.135F;
/// A smaller world is done sooner than other threads wake.
constexpr std::size_t kFewBodies = 256;

void tune(Simulation& sim, float dt) {
  Tuning& tuning = sim.tuning;
  tuning.dt = dt;
  tuning.substep = dt / static_cast<float>(sim.settings.substeps);
  tuning.warm_scale = sim.last_substep > 0 ? tuning.substep / sim.last_substep : 1;
  tuning.slop = static_cast<float>(sim.settings.slop);
  tuning.gravity = narrow(sim.settings.gravity);
  // The second term is how far gravity alone moves a body within the step.
  tuning.margin = 4 * tuning.slop + 0.5F * taxicab(tuning.gravity) * dt * dt;
  tuning.deepest_dent = 4 * tuning.slop;
  tuning.push_speed = 600 * tuning.slop;
  tuning.slowest_bounce = 4 * tuning.slop;
  tuning.sure_bounce = 200 * tuning.slop;
  tuning.idle_speed = 10 * tuning.slop;
  const float hertz =
      std::min(static_cast<float>(sim.settings.contact_hertz), kStiffest / tuning.substep);
  // One point has half the stiffness of two, and a body that cannot move passes nothing on.
  tuning.two_points = softness(hertz, kContactDampingRatio, tuning.substep);
  tuning.one_point = softness(1.4F * hertz, kContactDampingRatio, tuning.substep);
  tuning.anchored = softness(2 * hertz, kContactDampingRatio, tuning.substep);
  sim.disturbed |= sim.last_substep != tuning.substep;
  sim.last_substep = tuning.substep;
}

void list_awake_bodies(Simulation& sim) {
  sim.awake_list.clear();
  sim.awake_bodies.for_each([&](Index body) { sim.awake_list.push_back(body); });
}

void check_boxes(Simulation& sim, Index body, Share& share) {
  const float travel = sim.tuning.dt * taxicab(sim.velocities[body].linear());
  if (sim.bodies[body].slack <= travel + sim.spin(body)) refresh_boxes(sim, body, share.found);
}

/// 1 − e^(−x) to third order, and between 0 and 1 for every x ≥ 0.
float loss(float x) {
  const float small = std::min(x, 1e6F);
  const float growth = small * (1 + small * (0.5F + small / 6));
  return growth / (1 + growth);
}

Motion damping_loss(const Body& body, float time) {
  const float linear = loss(time * body.linear_damping);
  return {linear, linear, loss(time * body.angular_damping)};
}

void prepare_forces(Simulation& sim) {
  make_room(sim.kicks, sim.awake_list.size());
  if (sim.damped) make_room(sim.losses, sim.awake_list.size());
  sim.for_each_awake([&sim](std::size_t i, Index index, Share& share) {
    const float h = sim.tuning.substep;
    Body& body = sim.bodies[index];
    const Motion inverse = sim.inverse_masses[index];
    sim.unsupported[index] = sim.velocities[index] - inverse * sim.unsupported[index];
    if ((body.colors & kKinematicColors) != 0 && sim.lurches(index)) share.found.push_back(index);
    const bool dynamic = body.type == BodyType::Dynamic;
    const Vec fall = (dynamic ? body.gravity_scale : 0) * sim.tuning.gravity;
    Motion kick =
        h * (Motion{fall.x, fall.y} + inverse * Motion{body.force.x, body.force.y, body.torque});
    body.force = {};
    body.torque = 0;
    if (sim.damped) sim.losses[i] = {};
    if (sim.damped && dynamic && body.linear_damping + body.angular_damping > 0) {
      sim.losses[i] = damping_loss(body, h);
      // The kick is itself damped, for half the substep on average.
      kick = kick - kick * damping_loss(body, 0.5F * h);
    }
    sim.kicks[i] = kick;
  });
}

void attract(Simulation& sim, const Attractor& attractor) {
  for (const Index body : sim.awake_list) {
    if (!sim.dynamic(body)) continue;
    const Vec inward =
        between(sim.bodies[body].center, attractor.center) - sim.shifts[body].linear();
    const float distance = std::max(length(inward), sim.tuning.slop);
    const float pull = static_cast<float>(attractor.strength) / (distance * distance * distance);
    const Motion kick = (sim.tuning.substep * pull) * Motion{inward.x, inward.y};
    sim.velocities[body] = sim.velocities[body] + kick;
    sim.unsupported[body] = sim.unsupported[body] + kick;
  }
}

/// Also warm starts the contacts and joints without visiting them: their last impulses add to each
/// body just what they added in the last substep.
void integrate_velocities(Simulation& sim) {
  sim.for_each_awake([velocities = sim.velocities.data(), unsupported = sim.unsupported.data(),
                      kicks = sim.kicks.data(), losses = sim.damped ? sim.losses.data() : nullptr](
                         std::size_t i, Index body, Share&) {
    Motion velocity = velocities[body];
    const Motion support = velocity - unsupported[body];
    if (losses != nullptr) velocity = velocity - velocity * losses[i];
    const Motion driven = velocity + kicks[i];
    unsupported[body] = driven;
    velocities[body] = driven + support;
  });
}

void integrate_shifts(Simulation& sim) {
  sim.for_each_awake(
      [h = sim.tuning.substep, velocities = sim.velocities.data(), shifts = sim.shifts.data()](
          std::size_t, Index body, Share&) { shifts[body] = shifts[body] + h * velocities[body]; });
}

void solve(Simulation& sim, Pass pass, int substep) {
  solve_joints(sim, pass, substep);
  solve_contacts(sim, pass);
  solve_pinches(sim, pass);
}

void move_bodies(Simulation& sim) {
  sim.for_each_awake([&sim, tuning = sim.tuning](std::size_t, Index index, Share& share) {
    Body& body = sim.bodies[index];
    Pose& pose = sim.poses[index];
    const Motion shift = std::exchange(sim.shifts[index], {});
    sim.unsupported[index] = {};
    body.center = body.center + shift.linear();
    body.angle += shift.angle;
    pose.center_at(body.center);
    pose.turned = std::abs(shift.angle) * pose.swing;
    const bool jointed = body.first_joint != kNone;
    if (pose.swing > 0 || jointed) pose.rotation = rotation(body.angle);
    if (jointed) sim.inverse_masses[index].angle = body.inverse_inertia();  // It may be braced.
    // The last term has a resting body's boxes checked now and then, so that they shrink.
    body.slack -= taxicab(shift.linear()) + pose.turned + tuning.slop / 16;
    check_boxes(sim, index, share);
    if (sim.settings.sleep) {
      const Motion& velocity = sim.velocities[index];
      const float speed = length(velocity.linear()) + std::abs(velocity.angle) * body.extent;
      const float creep = 0.5F * length(shift.linear()) / tuning.dt;
      const bool idle = std::max(speed, creep) < tuning.idle_speed;
      body.idle_time = idle ? body.idle_time + tuning.dt : 0;
    }
  });
  commit_boxes(sim);
}

void run_phases(Simulation& sim) {
  if (sim.disturbed) {
    sim.for_each_awake(
        [&sim](std::size_t, Index body, Share& share) { check_boxes(sim, body, share); });
    commit_boxes(sim);
  }
  update_pairs(sim);
  sim.disturbed = false;
  if (find_meetings(sim)) list_awake_bodies(sim);

  prepare_joints(sim);
  prepare_contacts(sim);
  find_pinches(sim);
  if (sim.settings.report_contacts) record_approach_speeds(sim);
  prepare_forces(sim);
  start_cold(sim);
  for (int substep = 0; substep < sim.settings.substeps; ++substep) {
    if (!sim.plan.trees.empty()) forget_blows(sim);
    bounce(sim);
    if (sim.settings.attractor) attract(sim, *sim.settings.attractor);
    integrate_velocities(sim);
    solve(sim, Pass::Solve, substep);
    integrate_shifts(sim);
    solve(sim, Pass::Relax, substep);
  }
  finish_bounces(sim);
  finish_joints(sim);
  part_excused(sim);

  stop_tunneling(sim);
  if (sim.settings.report_contacts) report_contacts(sim);
  drop_parted(sim);
  move_bodies(sim);
  ++sim.steps;
  if (sim.settings.sleep) put_islands_to_sleep(sim);
  break_joints(sim);
}

}  // namespace

void step(Simulation& sim, float dt) {
  sim.shifts.resize(sim.bodies.size());
  sim.unsupported.resize(sim.bodies.size());
  sim.groups.resize(sim.bodies.size());
  tune(sim, dt);
  list_awake_bodies(sim);
  if (sim.awake_list.size() < kFewBodies) return run_phases(sim);
  sim.team.assemble([&sim] { run_phases(sim); });
}

}  // namespace physbench::tuned::detail
