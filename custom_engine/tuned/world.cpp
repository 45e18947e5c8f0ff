// The public interface to the world and its bodies: checks each call, and keeps the state
// consistent between steps.
#include <utility>

#include "editing.hpp"

namespace physbench::tuned {

using namespace detail;

namespace {

Index create_body(Simulation& sim) {
  const Index index = create(sim.bodies);
  if (index == sim.poses.size()) {
    append(sim.poses);
    append(sim.velocities);
    append(sim.inverse_masses);
  }
  sim.poses[index] = {};
  sim.velocities[index] = {};
  return index;
}

Motion motion(Vec2 linear, double angular) {
  require(usable(linear) && usable(angular), "a vector or angle is not finite, or beyond 1e12");
  const Vec narrowed = narrow(linear);
  return {narrowed.x, narrowed.y, static_cast<float>(angular)};
}

void place(State& state, Index index, Vec2 position, double angle) {
  Body& body = state.bodies[index];
  Pose& pose = state.poses[index];
  body.angle = angle;
  pose.rotation = rotation(angle);
  body.center = position + rotate(pose.rotation, body.local_center);
  pose.center_at(body.center);
}

void assign_velocity(Simulation& sim, Index index, Motion velocity) {
  const Body& body = sim.bodies[index];
  if (body.type == BodyType::Static) velocity = {};
  if (body.fixed_rotation && body.type == BodyType::Dynamic) velocity.angle = 0;
  if (body.type != BodyType::Dynamic) {
    const bool moves = taxicab(velocity.linear()) + std::abs(velocity.angle) > 0;
    if (moves && !sim.awake(index)) wake_around(sim, index);
    set_awake(sim, index, moves);
  }
  sim.velocities[index] = velocity;
}

}  // namespace

World::World(const Settings& settings) : simulation_(std::make_unique<Simulation>()) {
  check(settings);
  simulation_->settings = settings;
  simulation_->bodies[create_body(*simulation_)].generation = 0;  // kNobody has no handle.
}

World::World(World&&) noexcept = default;
World& World::operator=(World&&) noexcept = default;
World::~World() = default;

void World::step(double dt) {
  Simulation& sim = *simulation_;
  require(!sim.stepping, "a world cannot be stepped from within its step");
  require(dt == 0 || (dt >= 1e-9 && dt <= 1e6), "dt must be 0, or between 1e-9 and 1e6 seconds");
  if (dt == 0) {
    sim.events.clear();
    sim.broken_joints.clear();
    return;
  }
  sim.stepping = true;
  try {
    detail::step(sim, static_cast<float>(dt));
  } catch (...) {
    sim.error = std::current_exception();
  }
  sim.stepping = false;
  if (sim.error) std::rethrow_exception(std::exchange(sim.error, nullptr));
}

void World::set_threads(int count, TaskRunner runner) {
  Simulation& sim = edit(simulation_);
  require(count >= 1 && count <= 64, "the number of threads must be 1 to 64");
  sim.team.resize(count, std::move(runner));
  sim.shares.resize(count);
}

void World::set_contact_filter(ContactFilter filter) {
  edit(simulation_).filter = std::move(filter);
}

BodyId World::add_body(const BodyDef& def) {
  Simulation& sim = edit(simulation_);
  check(def);
  const Mass mass = def.mass ? *def.mass : mass_of(def.shapes);
  check(mass);
  const Index index = create_body(sim);
  Body& body = sim.bodies[index];
  body.type = def.type;
  body.tag = def.tag;
  body.linear_damping = static_cast<float>(def.linear_damping);
  body.angular_damping = static_cast<float>(def.angular_damping);
  body.gravity_scale = static_cast<float>(def.gravity_scale);
  body.fixed_rotation = def.fixed_rotation;
  body.bullet = def.bullet;
  body.given_mass = def.mass.has_value();
  sim.damped |= def.linear_damping + def.angular_damping > 0;
  place(sim, index, def.position, def.angle);
  assign_mass(sim, index, mass);
  for (const ShapeDef& shape : def.shapes) attach_shape(sim, index, shape);
  const bool asleep = def.type == BodyType::Dynamic && !def.awake && sim.settings.sleep;
  if (!asleep) wake(sim, index);
  assign_velocity(sim, index, asleep ? Motion{} : motion(def.velocity, def.angular_velocity));
  return sim.body_id(index);
}

void World::remove_body(BodyId id) {
  Simulation& sim = edit(simulation_);
  const Index index = find(sim, id);
  wake_around(sim, index);
  while (sim.bodies[index].first_joint != kNone) destroy_joint(sim, sim.bodies[index].first_joint);
  sim.for_each_shape(index, [&](Index piece) { destroy_piece(sim, piece); });
  sim.bodies[index].first_shape = kNone;
  set_awake(sim, index, false);
  destroy(sim.bodies, index);
}

bool World::contains(BodyId id) const { return lives(simulation_->bodies, id); }

BodyState World::state(BodyId id) const {
  const State& state = *simulation_;
  const Index index = find(state, id);
  const Body& body = state.bodies[index];
  const Vec arm =
      taxicab(body.local_center) > 0 ? rotate(rotation(body.angle), body.local_center) : Vec{};
  // Adding zero turns −0 into +0.
  const Motion velocity = state.velocities[index] + Motion{};
  const Vec2 position = body.center + -arm;
  return {{position.x + 0, position.y + 0},
          body.angle + 0,
          {velocity.x, velocity.y},
          velocity.angle,
          state.awake(index)};
}

Mass World::mass(BodyId id) const { return mass_of(*simulation_, find(*simulation_, id)); }

void World::set_pose(BodyId id, Vec2 position, double angle) {
  Simulation& sim = edit(simulation_);
  const Index index = find(sim, id);
  require(usable(position) && usable(angle), "a pose is not finite, or beyond 1e12");
  wake_around(sim, index);
  place(sim, index, position, angle);
  reenter_graph(sim, index);
  reset_boxes(sim, index);
}

void World::set_velocity(BodyId id, Vec2 velocity, double angular_velocity) {
  Simulation& sim = edit(simulation_);
  const Index index = find(sim, id);
  const Motion given = motion(velocity, angular_velocity);
  wake(sim, index);
  assign_velocity(sim, index, given);
}

void World::set_type(BodyId id, BodyType type) {
  Simulation& sim = edit(simulation_);
  const Index index = find(sim, id);
  Body& body = sim.bodies[index];
  if (body.type == type) return;
  sim.for_each_shape(index, [&](Index shape) {
    require(type != BodyType::Dynamic || sim.hull_of(shape).form == Form::Convex,
            "a dynamic body cannot have a chain");
    require(type != BodyType::Dynamic || !sim.hull_of(shape).one_way,
            "a dynamic body cannot have a one-way shape");
  });
  const Mass mass = mass_of(sim, index);
  check(mass);
  wake_around(sim, index);
  sim.for_each_shape(index, [&](Index shape) { leave_broad_phase(sim, shape); });
  body.type = type;
  body.force = {};
  body.torque = 0;
  assign_mass(sim, index, mass);
  wake(sim, index);
  assign_velocity(sim, index, sim.velocities[index]);
  sim.for_each_shape(index, [&](Index shape) { enter_broad_phase(sim, shape); });
}

void World::apply_force(BodyId id, Vec2 force, double torque) {
  Simulation& sim = edit(simulation_);
  const Index index = find(sim, id);
  const Motion added = motion(force, torque);
  if (!sim.dynamic(index)) return;
  wake(sim, index);
  sim.bodies[index].force = sim.bodies[index].force + added.linear();
  sim.bodies[index].torque += added.angle;
}

void World::apply_impulse(BodyId id, Vec2 impulse, double angular_impulse) {
  Simulation& sim = edit(simulation_);
  const Index index = find(sim, id);
  const Motion change = sim.inverse_masses[index] * motion(impulse, angular_impulse);
  wake(sim, index);
  sim.velocities[index] = sim.velocities[index] + change;
}

std::span<const ContactEvent> World::contacts() const { return simulation_->events; }

}  // namespace physbench::tuned
