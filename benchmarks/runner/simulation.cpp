#include "simulation.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <numbers>
#include <utility>

#include "contact_log.hpp"
#include "scenarios/support/state_hash.hpp"

namespace physbench {
namespace {

constexpr std::size_t kStatesPerFetch = 32768;  // 2 MB of frames in flight.
constexpr double kLargestSane = 1e15;           // Beyond it, the judges' squares lose all meaning.
constexpr std::size_t kSampledBatches = 64;
constexpr std::size_t kSampledQueries = 50'000;  // 5 MB.

void add_step(std::vector<Segment>& script, std::vector<Command> commands, double dt) {
  if (commands.empty() && !script.empty() && script.back().dt == dt) {
    ++script.back().count;
  } else {
    script.push_back({std::move(commands), dt, 1});
  }
}

std::vector<Segment> settling_script(const Scene& scene) {
  const Settling& settling = scene.settling;
  std::vector<Command> halt;
  for (const Body& body : scene.world.bodies) {
    if (body.type == BodyType::Dynamic) halt.push_back({CommandKind::SetVelocity, body.id});
  }
  std::vector<Segment> script;
  for (int step = 1; step <= settling.steps; ++step) {
    add_step(script, {}, scene.world.dt);
    if ((settling.zero_every > 0 && step % settling.zero_every == 0) ||
        (settling.zero_at_end && step == settling.steps)) {
      script.push_back({halt, scene.world.dt, 0});
    }
  }
  return script;
}

bool is_sane(const BodyState& body) {
  for (const double number : {body.position.x, body.position.y, body.angle, body.velocity.x,
                              body.velocity.y, body.angular_velocity}) {
    if (!(std::abs(number) < kLargestSane)) return false;
  }
  return true;
}

// Adds the whole turns that an engine dropped by wrapping, going by where the spin leads.
double continuous_angle(const BodyState& now, const BodyState& before, double dt) {
  constexpr double kTurn = 2 * std::numbers::pi;
  if (std::abs(now.angle) > kTurn) return now.angle;
  const double spin = std::abs(now.angular_velocity) < std::abs(before.angular_velocity)
                          ? now.angular_velocity
                          : before.angular_velocity;
  const double gap = before.angle + spin * dt - now.angle;
  return std::abs(gap) < kTurn / 2 ? now.angle : now.angle + std::round(gap / kTurn) * kTurn;
}

Frame starting_frame(const World& world) {
  Frame frame;
  for (const Body& body : world.bodies) {
    frame.push_back({body.id, body.position, body.angle, body.velocity, body.angular_velocity});
  }
  return frame;
}

}  // namespace

Simulation::Simulation(Worker& worker, const Scene& scene, const Settings& settings,
                       const World& extra)
    : worker_(worker),
      scene_(scene),
      settings_(settings),
      state_{.rules = RuleSet(scene)},
      world_(scene.world),
      settling_(settling_script(scene)) {
  world_.contacts = extra.contacts;
  world_.contact_shapes = extra.contact_shapes;
  world_.commands = extra.commands;
  world_.arrivals = extra.arrivals;
  state_.rules.declare(world_);
  if (scene.settling.zero_at_end || scene.settling.zero_every > 0) {
    world_.commands.push_back(CommandKind::SetVelocity);
  }
  std::sort(world_.commands.begin(), world_.commands.end());
  world_.commands.erase(std::unique(world_.commands.begin(), world_.commands.end()),
                        world_.commands.end());

  built_ = worker_.build(world_, settings_, scene_.arrangement);
  if (built_.unsupported) throw Unsupported(*built_.unsupported);
  settle();

  Moment& moment = state_.moment;
  for (const Body& body : world_.bodies) moment.bodies.push_back({body, scene.labels[body.id]});
  for (JointId id = 0; id < world_.joints.size(); ++id) {
    moment.joints.push_back(
        {world_.joints[id], id < scene.joint_names.size() ? scene.joint_names[id] : ""});
  }
  moment.previous = starting_frame(world_);
  StepFrame first = worker_.read_frame();
  carry_out({}, first.broken_joints, moment);
  accept(std::move(first.bodies));
  moment.previous = moment.frame;
  state_.orders = state_.rules.act(moment);
}

std::string Simulation::state_hash() const { return physbench::state_hash(state_.raw); }

Replay Simulation::replay() const {
  return {world_,
          settings_,
          settling_,
          state_.script,
          state_hash(),
          scene_.arrangement,
          state_.queries.batches};
}

void Simulation::order(Orders orders) {
  if (!fetched_.empty()) throw std::logic_error("orders came after their step was fetched");
  Orders& pending = state_.orders;
  std::move(orders.commands.begin(), orders.commands.end(), std::back_inserter(pending.commands));
  std::move(orders.labels.begin(), orders.labels.end(), std::back_inserter(pending.labels));
  std::ranges::move(orders.joint_names, std::back_inserter(pending.joint_names));
  pending.shape_names.merge(orders.shape_names);
}

void Simulation::advance(int lookahead) {
  if (fetched_.empty()) fetch(lookahead);
  StepFrame next = std::move(fetched_.front());
  fetched_.pop_front();

  Moment& moment = state_.moment;
  moment.dt = next_dt(1);
  ++moment.step;
  // A product, where it can be, so that no rounding piles up.
  moment.time = scene_.step_lengths.empty() ? moment.step * moment.dt : moment.time + moment.dt;
  carry_out(std::exchange(state_.orders, {}), next.broken_joints, moment);
  add_step(state_.script, moment.commands, moment.dt);

  std::swap(moment.previous, moment.frame);
  accept(std::move(next.bodies));
  if (world_.contacts) moment.contacts = contact_events(next.contacts, moment);
  if (world_.contact_shapes) moment.shape_contacts = shape_contact_events(next.contacts, moment);
  step_seconds_ = next.seconds;
  if (!world_.queries.empty()) ask();

  Orders orders = state_.rules.act(moment);
  if (!orders.commands.empty()) order(std::move(orders));
}

Simulation::State Simulation::save(int slot) {
  if (worker_.info().features.snapshots) worker_.save(slot);
  State saved = state_;
  saved.slot = slot;
  return saved;
}

void Simulation::restore(const State& saved) {
  fetched_.clear();
  state_ = saved;
  if (worker_.info().features.snapshots) {
    worker_.restore(saved.slot);
    return;
  }
  worker_.build(world_, settings_, scene_.arrangement);
  settle();
  if (!saved.script.empty()) worker_.step(saved.script, StepMode::Timed);
}

void Simulation::ask() {
  Moment& moment = state_.moment;
  moment.answers = state_.rules.questions(moment);
  if (moment.answers.empty()) return;
  QueryBatch batch{moment.step};
  batch.queries.reserve(moment.answers.size());
  for (const Answer& answer : moment.answers) batch.queries.push_back(answer.query);
  QueryReply reply = worker_.query(batch.queries);
  for (std::size_t i = 0; i < reply.hits.size(); ++i)
    moment.answers[i].hits = std::move(reply.hits[i]);
  state_.queries.offer(std::move(batch));
}

void Simulation::QuerySample::offer(QueryBatch batch) {
  if (offered++ % stride != 0) return;
  batches.push_back(std::move(batch));
  const auto too_large = [&] {
    std::size_t queries = 0;
    for (const QueryBatch& kept : batches) queries += kept.queries.size();
    return batches.size() > kSampledBatches || (queries > kSampledQueries && batches.size() > 2);
  };
  for (; too_large(); stride *= 2) {
    for (std::size_t i = 2; i < batches.size(); i += 2) batches[i / 2] = std::move(batches[i]);
    batches.resize((batches.size() + 1) / 2);
  }
}

void Simulation::settle() {
  if (!settling_.empty()) worker_.step(settling_, StepMode::Timed);
}

double Simulation::next_dt(int ahead) const {
  const int step = now().step + ahead;
  return step <= scene_.steps ? scene_.dt_of(step) : world_.dt;
}

void Simulation::fetch(int lookahead) {
  const int step = now().step;
  const auto fitting = static_cast<int>(kStatesPerFetch / (now().frame.size() + 8));
  const int count =
      std::max(1, std::min({lookahead, fitting, state_.rules.next_turn(step) - step}));
  std::vector<Segment> script;
  add_step(script, state_.orders.commands, next_dt(1));
  for (int ahead = 2; ahead <= count; ++ahead) add_step(script, {}, next_dt(ahead));
  for (StepFrame& frame : worker_.step(script, StepMode::Frames).frames) {
    fetched_.push_back(std::move(frame));
  }
}

void Simulation::accept(Frame frame) {
  Moment& moment = state_.moment;
  state_.raw = std::move(frame);
  moment.frame = state_.raw;
  for (BodyState& body : moment.frame) {
    if (!is_sane(body)) {
      throw Diverged(fmt::format("body '{}' became NaN or infinite at step {}",
                                 moment.bodies[body.id].label.name, moment.step));
    }
    const BodyState* before = find_body(moment.previous, body.id);
    if (before != nullptr) body.angle = continuous_angle(body, *before, moment.dt);
  }
  // A body that was put somewhere has not turned there.
  for (const Command& command : moment.commands) {
    const BodyState* raw = find_body(state_.raw, command.body);
    if (command.kind != CommandKind::SetPose || raw == nullptr) continue;
    const BodyState placed{raw->id, command.linear, command.angular, {}, raw->angular_velocity};
    moment.frame[static_cast<std::size_t>(raw - state_.raw.data())].angle =
        continuous_angle(*raw, placed, moment.dt);
  }
}

}  // namespace physbench
