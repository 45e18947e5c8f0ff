// One step: find contacts once, then integrate and solve in a few substeps.
#include "simulation.hpp"

namespace physbench::tuned::detail {
namespace {

constexpr float kContactDampingRatio = 10;
/// Of a contact's frequency × substep. From 1/2π on, the slowest vibration of a tall stack grows.
constexpr float kStiffest = 0.135F;
/// Of the frequency, by Grade.
constexpr float kGradeFactors[] = {1, 1.4F, 2};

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
  tuning.idle_speed = 10 * tuning.slop;
  const float hertz =
      std::min(static_cast<float>(sim.settings.contact_hertz), kStiffest / tuning.substep);
  for (int grade = 0; grade < 3; ++grade) {
    sim.solver.softness[grade] =
        softness(kGradeFactors[grade] * hertz, kContactDampingRatio, tuning.substep);
  }
  sim.last_substep = tuning.substep;
}

void list_awake_bodies(Simulation& sim) {
  sim.awake_list.clear();
  sim.awake_bodies.for_each([&](Index body) { sim.awake_list.push_back(body); });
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
  const float h = sim.tuning.substep;
  sim.drags.clear();
  sim.kicks.resize(sim.awake_list.size());
  Motion* kick = sim.kicks.data();
  for (const Index index : sim.awake_list) {
    Body& body = sim.bodies[index];
    sim.unsupported[index] = sim.velocities[index];
    *kick = {};
    if (body.type == BodyType::Dynamic) {
      const Vec fall = body.gravity_scale * sim.tuning.gravity;
      const Motion force{body.force.x, body.force.y, body.torque};
      *kick = h * (Motion{fall.x, fall.y} + sim.inverse_masses[index] * force);
      if (body.linear_damping + body.angular_damping > 0) {
        sim.drags.push_back({index, damping_loss(body, h)});
        // The kick is itself damped, for half the substep on average.
        *kick = *kick - *kick * damping_loss(body, 0.5F * h);
      }
      body.force = {};
      body.torque = 0;
    }
    ++kick;
  }
}

void attract(Simulation& sim, const Attractor& attractor) {
  for (const Index body : sim.awake_list) {
    if (!sim.dynamic(body)) continue;
    const Vec inward =
        between(sim.poses[body].center, attractor.center) - sim.shifts[body].linear();
    const float distance = std::max(length(inward), sim.tuning.slop);
    const float pull = static_cast<float>(attractor.strength) / (distance * distance * distance);
    const Motion kick = (sim.tuning.substep * pull) * Motion{inward.x, inward.y};
    sim.velocities[body] = sim.velocities[body] + kick;
    sim.unsupported[body] = sim.unsupported[body] + kick;
  }
}

/// Also warm starts the contacts without visiting them: the rows do not change within a step, so
/// their last impulses add to each body just what they added in the last substep.
void integrate_velocities(Simulation& sim) {
  Motion* const velocities = sim.velocities.data();
  Motion* const unsupported = sim.unsupported.data();
  for (const Drag& drag : sim.drags) {
    const Motion lost = velocities[drag.body] * drag.loss;
    velocities[drag.body] = velocities[drag.body] - lost;
    unsupported[drag.body] = unsupported[drag.body] - lost;
  }
  const Motion* kick = sim.kicks.data();
  for (const Index body : sim.awake_list) {
    const Motion support = velocities[body] - unsupported[body];
    const Motion driven = velocities[body] + *kick++;
    unsupported[body] = driven;
    velocities[body] = driven + support;
  }
}

void integrate_shifts(Simulation& sim) {
  const float h = sim.tuning.substep;
  const Motion* const velocities = sim.velocities.data();
  Motion* const shifts = sim.shifts.data();
  for (const Index body : sim.awake_list) shifts[body] = shifts[body] + h * velocities[body];
}

void stop_fast_bodies(Simulation& sim) {
  // Bullets go last, since they are swept against where the others end up.
  sim.stack.clear();
  for (const Index index : sim.awake_list) {
    const Motion& shift = sim.shifts[index];
    const Body& body = sim.bodies[index];
    const float moved = taxicab(shift.linear()) + std::abs(shift.angle) * sim.poses[index].swing;
    if (!(moved > 0.5F * body.thickness) || body.type != BodyType::Dynamic) continue;
    if (body.bullet) {
      sim.stack.push_back(index);
    } else {
      stop_tunneling(sim, index);
    }
  }
  for (const Index index : sim.stack) stop_tunneling(sim, index);
}

void move_bodies(Simulation& sim) {
  const Tuning tuning = sim.tuning;
  for (const Index index : sim.awake_list) {
    Body& body = sim.bodies[index];
    Pose& pose = sim.poses[index];
    const Motion shift = sim.shifts[index];
    sim.shifts[index] = {};
    pose.center = pose.center + shift.linear();
    body.angle += shift.angle;
    if (pose.swing > 0) pose.rotation = rotation(body.angle);
    // The last term has a resting body's boxes checked now and then, so that they shrink.
    body.slack -= taxicab(shift.linear()) + std::abs(shift.angle) * pose.swing + tuning.slop / 4;
    if (sim.settings.sleep) {
      const Motion& velocity = sim.velocities[index];
      const float speed = length(velocity.linear()) + std::abs(velocity.angle) * pose.extent;
      const float creep = 0.5F * length(shift.linear()) / tuning.dt;
      const bool idle = std::max(speed, creep) < tuning.idle_speed;
      body.idle_time = idle ? body.idle_time + tuning.dt : 0;
    }
  }
}

}  // namespace

void step(Simulation& sim, float dt) {
  tune(sim, dt);
  list_awake_bodies(sim);
  update_pairs(sim);
  if (find_contact_points(sim)) list_awake_bodies(sim);
  if (sim.settings.report_contacts) record_approach_speeds(sim);

  prepare_forces(sim);
  prepare_joints(sim);
  sim.solver.prepare(sim);
  for (int substep = 0; substep < sim.settings.substeps; ++substep) {
    bounce(sim);
    if (sim.settings.attractor) attract(sim, *sim.settings.attractor);
    integrate_velocities(sim);
    solve_joints(sim);
    sim.solver.solve(sim);
    integrate_shifts(sim);
    relax_joints(sim);
    sim.solver.relax(sim);
  }
  sim.solver.finish(sim.contacts);
  finish_bounces(sim);
  finish_joints(sim);

  stop_fast_bodies(sim);
  if (sim.settings.report_contacts) report_contacts(sim);
  move_bodies(sim);
  ++sim.steps;
  if (sim.settings.sleep) put_islands_to_sleep(sim);
  sim.roused.clear();
}

}  // namespace physbench::tuned::detail
