// The public interface: checks each call, and keeps the state consistent between steps.
#include <utility>

#include "definitions.hpp"
#include "simulation.hpp"

namespace physbench::tuned {

using namespace detail;

namespace {

template <class Item, class Id>
bool lives(const Pool<Item>& pool, Id id) {
  return id.generation % 2 == 1 && id.index < pool.size() &&
         pool[id.index].generation == id.generation;
}

/// A slot with default contents and a new, odd generation.
template <class Item>
Index create(Pool<Item>& pool) {
  const Index index = pool.acquire();
  const std::uint32_t generation = pool[index].generation + 1;
  pool[index] = Item{};
  pool[index].generation = generation;
  return index;
}

Index find(const State& state, BodyId id) {
  require(lives(state.bodies, id), "the body handle is stale: no such body is in this world");
  return id.index;
}

Index find(const State& state, JointId id) {
  require(lives(state.joints, id), "the joint handle is stale: no such joint is in this world");
  return id.index;
}

Index create_body(Simulation& sim) {
  const Index index = create(sim.bodies);
  if (index == sim.poses.size()) {
    append(sim.poses);
    append(sim.velocities);
    append(sim.inverse_masses);
  }
  sim.poses[index] = {};
  return index;
}

Motion motion(Vec2 linear, double angular) {
  require(usable(linear) && usable(angular), "a vector or angle is not finite, or beyond 1e12");
  const Vec narrowed = narrow(linear);
  return {narrowed.x, narrowed.y, static_cast<float>(angular)};
}

void place(State& state, Index index, Vec2 position, double angle) {
  Body& body = state.bodies[index];
  body.angle = angle;
  state.poses[index].rotation = rotation(angle);
  state.poses[index].center = position + rotate(rotation(angle), body.local_center);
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

void assign_type(State& state, Index index, BodyType type) {
  Body& body = state.bodies[index];
  body.type = type;
  body.force = {};
  body.torque = 0;
  center_on(state, index, type == BodyType::Dynamic ? body.mass_center : Vec{});
  const float turning = body.fixed_rotation ? 0 : inverse_or_zero(body.inertia);
  state.inverse_masses[index] =
      type == BodyType::Dynamic ? Motion{1 / body.mass, 1 / body.mass, turning} : Motion{};
}

void assign_motor(Joint& joint, const std::optional<Motor>& motor) {
  joint.motor_speed = motor ? static_cast<float>(motor->speed) : 0;
  joint.motor_force = motor ? static_cast<float>(std::min(motor->max_force, 1e30)) : 0;
  if (joint.motor_force == 0) joint.motor_impulse = 0;
}

void destroy_joint(Simulation& sim, Index index) {
  Joint& joint = sim.joints[index];
  for (int side = 0; side < 2; ++side) {
    const Index body = joint.bodies[side];
    wake(sim, body);
    Index* link = &sim.bodies[body].first_joint;
    while (*link != index) link = &sim.joints[*link].next[sim.joints[*link].side_of(body)];
    *link = joint.next[side];
  }
  ++joint.generation;
  sim.joints.release(index);
}

}  // namespace

Snapshot::Snapshot() = default;
Snapshot::Snapshot(Snapshot&&) noexcept = default;
Snapshot& Snapshot::operator=(Snapshot&&) noexcept = default;
Snapshot::~Snapshot() = default;

std::size_t Snapshot::bytes() const {
  if (!state_) return 0;
  const State& s = *state_;
  return sizeof(State) + s.bodies.bytes() + s.shapes.bytes() + s.hulls.bytes() +
         s.contacts.bytes() + s.joints.bytes() + s.awake_bodies.bytes() +
         s.active_contacts.bytes() + s.static_tree.bytes() + s.moving_tree.bytes() +
         bytes_of(s.poses, s.velocities, s.inverse_masses, s.moved_shapes, s.events, s.ended);
}

World::World(const Settings& settings) : simulation_(std::make_unique<Simulation>()) {
  check(settings);
  simulation_->settings = settings;
  simulation_->bodies[create_body(*simulation_)].generation = 0;  // kNobody has no handle.
}

World::World(World&&) noexcept = default;
World& World::operator=(World&&) noexcept = default;
World::~World() = default;

void World::step(double dt) {
  require(dt == 0 || (dt >= 1e-9 && dt <= 1e6), "dt must be 0, or between 1e-9 and 1e6 seconds");
  if (dt == 0) {
    simulation_->events.clear();
    return;
  }
  simulation_->fit_scratch();
  detail::step(*simulation_, static_cast<float>(dt));
}

BodyId World::add_body(const BodyDef& def) {
  check(def);
  Simulation& sim = *simulation_;
  const Mass mass = mass_of(def);
  const Index index = create_body(sim);
  Body& body = sim.bodies[index];
  body.tag = def.tag;
  body.mass_center = narrow(mass.center);
  body.mass = static_cast<float>(mass.mass);
  body.inertia = static_cast<float>(mass.inertia);
  body.linear_damping = static_cast<float>(def.linear_damping);
  body.angular_damping = static_cast<float>(def.angular_damping);
  body.gravity_scale = static_cast<float>(def.gravity_scale);
  body.fixed_rotation = def.fixed_rotation;
  body.bullet = def.bullet;
  place(sim, index, def.position, def.angle);
  add_shapes(sim, index, def);
  assign_type(sim, index, def.type);
  const bool asleep = def.type == BodyType::Dynamic && !def.awake && sim.settings.sleep;
  if (!asleep) wake(sim, index);
  assign_velocity(sim, index, asleep ? Motion{} : motion(def.velocity, def.angular_velocity));
  enter_broad_phase(sim, index);
  return {index, body.generation};
}

void World::remove_body(BodyId id) {
  Simulation& sim = *simulation_;
  const Index index = find(sim, id);
  wake_around(sim, index);
  sim.for_each_joint(index, [&](Index joint, Index) { destroy_joint(sim, joint); });
  leave_broad_phase(sim, index);
  set_awake(sim, index, false);
  Body& body = sim.bodies[index];
  for (Index i = body.first_shape; i != kNone; i = sim.shapes[i].next) {
    if (sim.shapes[i].hull != kNone) sim.hulls.release(sim.shapes[i].hull);
    sim.shapes.release(i);
  }
  ++body.generation;
  sim.bodies.release(index);
}

bool World::contains(BodyId id) const { return lives(simulation_->bodies, id); }

BodyState World::state(BodyId id) const {
  const State& state = *simulation_;
  const Index index = find(state, id);
  const Body& body = state.bodies[index];
  const Vec arm =
      taxicab(body.local_center) > 0 ? rotate(rotation(body.angle), body.local_center) : Vec{};
  // Adding zero turns −0 into +0: CPUs differ in which of them is the larger.
  const Motion velocity = state.velocities[index] + Motion{};
  const Vec2 position = state.poses[index].center + -arm;
  return {{position.x + 0, position.y + 0},
          body.angle + 0,
          {velocity.x, velocity.y},
          velocity.angle,
          state.awake(index)};
}

Mass World::mass(BodyId id) const {
  const Body& body = simulation_->bodies[find(*simulation_, id)];
  return {body.mass, body.inertia, Vec2{} + body.mass_center};
}

void World::set_pose(BodyId id, Vec2 position, double angle) {
  Simulation& sim = *simulation_;
  const Index index = find(sim, id);
  require(usable(position) && usable(angle), "a pose is not finite, or beyond 1e12");
  wake_around(sim, index);
  place(sim, index, position, angle);
  sim.for_each_contact(index, [&](Index contact, Index) {
    if (!sim.contacts[contact].round) sim.contacts[contact].range = 0;
  });
  reset_boxes(sim, index);
}

void World::set_velocity(BodyId id, Vec2 velocity, double angular_velocity) {
  Simulation& sim = *simulation_;
  const Index index = find(sim, id);
  const Motion given = motion(velocity, angular_velocity);
  wake(sim, index);
  assign_velocity(sim, index, given);
}

void World::set_type(BodyId id, BodyType type) {
  Simulation& sim = *simulation_;
  const Index index = find(sim, id);
  if (sim.bodies[index].type == type) return;
  for (Index i = sim.bodies[index].first_shape; i != kNone; i = sim.shapes[i].next) {
    require(type != BodyType::Dynamic || sim.shapes[i].form < Form::Segment,
            "a dynamic body cannot have a chain");
  }
  wake_around(sim, index);
  leave_broad_phase(sim, index);
  const Vec2 old_center = sim.poses[index].center;
  assign_type(sim, index, type);
  wake(sim, index);
  const Motion velocity = sim.velocities[index];
  const Vec carried = velocity.angle * left(between(old_center, sim.poses[index].center));
  assign_velocity(sim, index, velocity + Motion{carried.x, carried.y});
  enter_broad_phase(sim, index);
}

void World::apply_force(BodyId id, Vec2 force, double torque) {
  Simulation& sim = *simulation_;
  const Index index = find(sim, id);
  const Motion added = motion(force, torque);
  if (!sim.dynamic(index)) return;
  wake(sim, index);
  sim.bodies[index].force = sim.bodies[index].force + added.linear();
  sim.bodies[index].torque += added.angle;
}

void World::apply_impulse(BodyId id, Vec2 impulse, double angular_impulse) {
  Simulation& sim = *simulation_;
  const Index index = find(sim, id);
  const Motion change = sim.inverse_masses[index] * motion(impulse, angular_impulse);
  wake(sim, index);
  sim.velocities[index] = sim.velocities[index] + change;
}

JointId World::add_joint(const JointDef& def) {
  Simulation& sim = *simulation_;
  const Index bodies[] = {find(sim, def.a), find(sim, def.b)};
  check(def);
  const Index index = create(sim.joints);
  Joint& joint = sim.joints[index];
  for (int side = 0; side < 2; ++side) {
    wake(sim, bodies[side]);
    Body& body = sim.bodies[bodies[side]];
    joint.bodies[side] = bodies[side];
    joint.anchors[side] = narrow(side == 0 ? def.anchor_a : def.anchor_b) - body.local_center;
  }
  for (int side = 0; side < 2; ++side) {
    joint.next[side] = std::exchange(sim.bodies[bodies[side]].first_joint, index);
  }
  joint.kind = def.kind;
  joint.axis = direction(narrow(def.axis), length(narrow(def.axis)));
  joint.reference_angle = def.reference_angle;
  joint.length = static_cast<float>(def.length);
  joint.stiffness = static_cast<float>(def.stiffness);
  joint.damping = static_cast<float>(def.damping);
  joint.limited = def.limit.has_value();
  joint.lower = static_cast<float>(def.limit.value_or(Limit{}).lower);
  joint.upper = static_cast<float>(def.limit.value_or(Limit{}).upper);
  joint.collide = def.collide;
  assign_motor(joint, def.motor);
  sim.for_each_contact(bodies[1], [&](Index contact, Index other) {
    if (other == bodies[0] && !def.collide && !sim.contacts[contact].sensor) {
      destroy_contact(sim, contact);
    }
  });
  return {index, joint.generation};
}

void World::remove_joint(JointId id) {
  Simulation& sim = *simulation_;
  const Index index = find(sim, id);
  requeue(sim, sim.joints[index].bodies[1]);
  destroy_joint(sim, index);
}

bool World::contains(JointId id) const { return lives(simulation_->joints, id); }

void World::set_motor(JointId id, std::optional<Motor> motor) {
  Simulation& sim = *simulation_;
  Joint& joint = sim.joints[find(sim, id)];
  if (motor) check(*motor);
  assign_motor(joint, motor);
  for (const Index body : joint.bodies) wake(sim, body);
}

std::span<const ContactEvent> World::contacts() const { return simulation_->events; }

void World::save(Snapshot& snapshot) const {
  if (!snapshot.state_) snapshot.state_ = std::make_unique<State>();
  *snapshot.state_ = *simulation_;
}

void World::restore(const Snapshot& snapshot) {
  require(snapshot.state_ != nullptr, "nothing has been saved in the snapshot");
  static_cast<State&>(*simulation_) = *snapshot.state_;
  simulation_->shifts.clear();  // A world that has diverged may have left NaN there.
}

}  // namespace physbench::tuned
