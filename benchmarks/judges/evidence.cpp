#include "evidence.hpp"

#include <utility>

#include "benchmarks/judges/overlap/convex.hpp"
#include "bodies.hpp"
#include "joint_errors.hpp"
#include "scenarios/support/disjoint_sets.hpp"

namespace physbench {
namespace {

constexpr double kSlop = 0.005;        // m of overlap that engines leave on purpose.
constexpr double kOpenGap = 0.01;      // m
constexpr double kOpenTwist = 0.05;    // rad
constexpr double kMendingSeconds = 1;  // For an engine to close a joint that the scene left open.

void measure(const Body& body, Trace& trace) {
  trace.type = body.type;
  trace.center_of_mass = body.center_of_mass;
  trace.mass = body.mass;
  trace.inertia = body.inertia;
  trace.gravity_scale = body.gravity_scale;
  trace.size = size_of(body);
  trace.reach = 0;
  trace.round = true;
  for (const Shape& shape : body.shapes) {
    for_each_part(shape, [&](const Convex& part) {
      for (const Vec2 point : part.points) {
        const double arm = length(point - body.center_of_mass);
        trace.reach = std::max(trace.reach, arm + part.radius);
        trace.round &= arm == 0;
      }
    });
  }
  // With no shape, it counts as the disc that has its inertia: I = m·r² / 2.
  if (body.shapes.empty() && body.mass > 0) trace.reach = std::sqrt(2 * body.inertia / body.mass);
}

// Back to where it began, and on to where it would be had nothing stopped it.
Path path_of(const Trace& trace, double dt) {
  const Vec2 back = trace.launch_center - trace.center;
  const Vec2 on = back + dt * trace.launch.velocity;
  const double turn = std::max(std::abs(trace.now.angle - trace.launch.angle),
                               dt * std::abs(trace.launch.angular_velocity));
  const double swing = trace.round ? 0 : std::min(turn, 2.0) * trace.reach;
  Box box;
  for (const Vec2 offset : {Vec2{}, back, on}) box.grow(offset, swing);
  return {box.low, box.high, std::sqrt(std::max(dot(back, back), dot(on, on))) + swing};
}

// Whether it also pulls on something that is not one of its two bodies.
bool reaches_outside(const Joint& joint) {
  switch (joint.kind) {
    case JointKind::Pulley:
    case JointKind::Target:
    case JointKind::Gear:
      return true;
    case JointKind::Revolute:
    case JointKind::Distance:
    case JointKind::Spring:
    case JointKind::Prismatic:
    case JointKind::Weld:
    case JointKind::Wheel:
      break;
  }
  return false;
}

}  // namespace

double Trace::pace() const {
  return std::sqrt(
             std::max(dot(launch.velocity, launch.velocity), dot(now.velocity, now.velocity))) +
         reach * std::max(std::abs(launch.angular_velocity), std::abs(now.angular_velocity));
}

void Evidence::update(const Moment& moment) {
  regrouped_ = std::exchange(joint_counts_, count_joints(moment)) != joint_counts_;
  const std::size_t known = traces_.size();
  traces_.resize(moment.bodies.size());
  paths_.resize(moment.bodies.size());
  dynamic_.resize(moment.bodies.size());
  dynamics_.clear();
  scenery_.clear();
  any_placed_ = false;
  // Most steps have no command to come between a body's two halves, which saves a pass.
  const bool in_one_pass = moment.commands.empty();
  for (const BodyState& state : moment.frame) {
    begin_step(moment, state, state.id >= known);
    if (in_one_pass) end_step(moment, state);
  }
  if (!in_one_pass) {
    apply_commands(moment);
    for (const BodyState& state : moment.frame) end_step(moment, state);
  }
  note_breaks(moment);
  if (regrouped_) group_bodies(moment);
  note_given_errors(moment);
  near_ = &finder_.find(moment, kContactRange, paths_);
  forget_undone_overlaps();
  note_overlaps(moment);
  share_given_overlaps();
}

void Evidence::begin_step(const Moment& moment, const BodyState& state, bool is_new) {
  // After settling, what is found at step 0 is the engine's doing.
  const bool as_written = scene_.settling.steps == 0;
  Trace& trace = traces_[state.id];
  const Body& body = moment.bodies[state.id].body;
  trace.placed = false;
  if (is_new) {
    measure(body, trace);
    trace.now = moment.step == 0 ? state : initial_state(body);
    trace.center = center_of(body, trace.now);
    any_placed_ |= trace.placed = moment.step > 0 || as_written;
  }
  trace.launch = trace.now;
  trace.launch_center = trace.center;
  // The scene's own figures, in case the engine caps a body as it creates it.
  if (moment.step == 1 && as_written && trace.is_dynamic() && trace.launch.awake) {
    trace.launch.velocity = body.velocity;
    if (!body.fixed_rotation) trace.launch.angular_velocity = body.angular_velocity;
  }
}

void Evidence::apply_commands(const Moment& moment) {
  const auto push = [&](const Command& command, double scale) {
    const Body& body = moment.bodies[command.body].body;
    BodyState& launch = traces_[command.body].launch;
    if (body.type != BodyType::Dynamic) return;
    launch.velocity += scale / body.mass * command.linear;
    if (!body.fixed_rotation) launch.angular_velocity += scale / body.inertia * command.angular;
  };
  for (const Command& command : moment.commands) {
    const Body& body = moment.bodies[command.body].body;
    Trace& trace = traces_[command.body];
    switch (command.kind) {
      case CommandKind::Impulse:
        push(command, 1);
        break;
      case CommandKind::SetVelocity:
        trace.launch.velocity = command.linear;
        trace.launch.angular_velocity = command.angular;
        break;
      case CommandKind::SetPose:
        trace.launch.position = command.linear;
        trace.launch.angle = command.angular;
        trace.launch_center = center_of(body, trace.launch);
        any_placed_ = trace.placed = true;
        break;
      case CommandKind::SetType:
        regrouped_ = !moment.joints.empty();
        [[fallthrough]];
      case CommandKind::SetShapes:
      case CommandKind::SetFilter:
        measure(body, trace);
        any_placed_ = trace.placed = true;
        break;
      case CommandKind::RemoveJoint:  // Its bodies may now be found inside each other.
        any_placed_ = trace.placed = true;
        break;
      case CommandKind::Add:
      case CommandKind::Remove:
      case CommandKind::Force:
      case CommandKind::SetMotor:
      case CommandKind::SetTarget:
      case CommandKind::AddJoint:
        break;
    }
  }
  for (const Command& command : moment.commands) {
    if (command.kind == CommandKind::Force) push(command, moment.dt);
  }
}

// Like a joint that is removed, but it has still pulled in this step.
void Evidence::note_breaks(const Moment& moment) {
  for (const JointId id : moment.broken_joints) {
    const Joint& joint = moment.joints[id].joint;
    any_placed_ = traces_[joint.a].placed = traces_[joint.b].placed = true;
  }
}

void Evidence::end_step(const Moment& moment, const BodyState& state) {
  Trace& trace = traces_[state.id];
  const bool moved = state.position != trace.now.position || state.angle != trace.now.angle;
  trace.now = state;
  if (moved) trace.center = center_of(trace, state);
  if (trace.type != BodyType::Static) paths_[state.id] = path_of(trace, moment.dt);
  dynamic_[state.id] = trace.is_dynamic() ? 1 : 0;
  (trace.is_dynamic() ? dynamics_ : scenery_).push_back(state.id);
}

void Evidence::group_bodies(const Moment& moment) {
  DisjointSets sets(traces_.size());
  for (const LabeledJoint& each : moment.joints) {
    const Joint& joint = each.joint;
    if (each.alive && traces_[joint.a].is_dynamic() && traces_[joint.b].is_dynamic()) {
      sets.join(joint.a, joint.b);
    }
  }
  groups_.clear();
  std::vector<int> by_root(traces_.size(), -1);
  for (const LabeledJoint& each : moment.joints) {
    const Joint& joint = each.joint;
    for (const auto& [id, other] : {std::pair(joint.a, joint.b), std::pair(joint.b, joint.a)}) {
      if (!each.alive || !traces_[id].is_dynamic()) continue;
      int& index = by_root[sets.root(id)];
      if (index < 0) index = static_cast<int>(groups_.size()), groups_.emplace_back();
      groups_[index].anchored |= reaches_outside(joint) || !traces_[other].is_dynamic();
    }
  }
  for (Trace& trace : traces_) trace.group = -1, trace.shared_overlap = 0;
  for (const BodyId id : dynamics_) {
    const int index = traces_[id].group = by_root[sets.root(id)];
    if (index >= 0) groups_[index].bodies.push_back(id);
  }
}

double Evidence::gear_phase(BodyState Trace::*pose, const Moment& moment, const Joint& gear) const {
  const auto coordinate = [&](JointId id) {
    const Joint& joint = moment.joints[id].joint;
    const auto of = joint.kind == JointKind::Prismatic ? travel_of : angle_of;
    return of(joint, traces_[joint.a].*pose, traces_[joint.b].*pose);
  };
  return coordinate(gear.joint_a) + gear.ratio * coordinate(gear.joint_b);
}

JointError Evidence::error_at(BodyState Trace::*pose, const Moment& moment, JointId id) const {
  const Joint& joint = moment.joints[id].joint;
  if (joint.kind != JointKind::Gear) {
    const BodyState& a = traces_[joint.a].*pose;
    const BodyState& b = traces_[joint.b].*pose;
    return {gap_of(joint, a, b), twist_of(joint, a, b)};
  }
  const double first = std::abs(gear_phase(pose, moment, joint) - gear_phases_.at(id));
  const double second = first / std::abs(joint.ratio);
  const auto turns = [&](JointId part) {
    return moment.joints[part].joint.kind == JointKind::Revolute;
  };
  if (turns(joint.joint_a) != turns(joint.joint_b))
    return {0, turns(joint.joint_a) ? first : second};
  const double least = std::min(first, second);
  return turns(joint.joint_a) ? JointError{0, least} : JointError{least, 0};
}

void Evidence::note_given_errors(const Moment& moment) {
  const std::size_t known = given_errors_.size();
  given_errors_.resize(moment.joints.size());
  std::vector<bool> mending;
  for (JointId id = 0; id < moment.joints.size(); ++id) {
    if (!moment.joints[id].alive) continue;
    const Joint& joint = moment.joints[id].joint;
    const Trace& a = traces_[joint.a];
    const Trace& b = traces_[joint.b];
    JointError& given = given_errors_[id];
    const bool is_gear = joint.kind == JointKind::Gear;
    if (id >= known && is_gear) gear_phases_[id] = gear_phase(&Trace::launch, moment, joint);
    if (id >= known || a.placed || b.placed) {
      const auto pose = [&](BodyId body) {
        return moment.step == 0 ? initial_state(moment.bodies[body].body) : traces_[body].launch;
      };
      given = is_gear ? error_at(&Trace::launch, moment, id)
                      : JointError{gap_of(joint, pose(joint.a), pose(joint.b)),
                                   twist_of(joint, pose(joint.a), pose(joint.b))};
      if (given.gap <= kOpenGap && given.twist <= kOpenTwist) given = {};
      if (const int group = std::max(a.group, b.group); given.gap + given.twist > 0 && group >= 0) {
        mending.resize(groups_.size());
        mending[group] = true;
      }
    } else if (given.gap + given.twist > 0) {
      const JointError now = error(moment, id);
      given = {std::min(given.gap, now.gap), std::min(given.twist, now.twist)};
    }
  }
  for (std::size_t group = 0; group < mending.size(); ++group) {
    if (!mending[group]) continue;
    for (const BodyId id : groups_[group].bodies) {
      traces_[id].mending_until = moment.time + kMendingSeconds;
    }
  }
}

void Evidence::forget_undone_overlaps() {
  std::vector<double> deepest(groups_.size());
  for (std::size_t group = 0; group < groups_.size(); ++group) {
    for (const BodyId id : groups_[group].bodies) {
      deepest[group] = std::max(deepest[group], traces_[id].overlap);
    }
  }
  for (const BodyId id : dynamics_) {
    Trace& trace = traces_[id];
    trace.launch_overlap = std::exchange(trace.overlap, 0);
    trace.touched = finder_.crowded();
    const double left = trace.group < 0 ? trace.launch_overlap : deepest[trace.group];
    if (!trace.touched && left < std::max(kSlop, trace.given_overlap / 10)) trace.given_overlap = 0;
  }
}

void Evidence::share_given_overlaps() {
  for (const JointedGroup& group : groups_) {
    double most = 0;
    for (const BodyId id : group.bodies) most = std::max(most, traces_[id].given_overlap);
    for (const BodyId id : group.bodies) traces_[id].shared_overlap = most;
  }
}

void Evidence::note_overlaps(const Moment& moment) {
  given_depths_.assign(any_placed_ ? near_->size() : 0, 0);
  std::vector<Vec2> points[2];
  // A part as the step began: turned and moved back from where it is now.
  const auto at_launch = [&](std::uint32_t index, const Trace& trace, std::vector<Vec2>& storage) {
    const double turn = trace.launch.angle - trace.now.angle;
    return placed(finder_.part(index),
                  {0, trace.launch.position - rotated(trace.now.position, turn), turn}, storage);
  };
  for (std::size_t i = 0; i < near_->size(); ++i) {
    const Overlap& pair = (*near_)[i];
    Trace& a = traces_[pair.a];
    Trace& b = traces_[pair.b];
    if (a.group < 0 || a.group != b.group) a.touched = b.touched = true;
    if (pair.one_way) continue;
    a.overlap = std::max(a.overlap, pair.depth);
    b.overlap = std::max(b.overlap, pair.depth);
    if (!any_placed_ || !(a.placed || b.placed)) continue;
    const double depth =
        depth_between(at_launch(pair.part_a, a, points[0]), at_launch(pair.part_b, b, points[1]));
    given_depths_[i] = std::max(depth, 0.0);
    for (Trace* trace : {&a, &b}) {
      if (!trace->is_dynamic() || depth <= kSlop) continue;
      trace->given_overlap = std::max(trace->given_overlap, depth);
      trace->launch_overlap = std::max(trace->launch_overlap, depth);
    }
  }
  if (!finder_.crowded() || moment.step > 0 || !any_placed_) return;
  // The pairs of a heap on one spot were not all listed, so each body may be wholly inside another.
  for (const BodyId id : dynamics_) {
    traces_[id].given_overlap = std::max(traces_[id].given_overlap, traces_[id].size);
  }
}

}  // namespace physbench
