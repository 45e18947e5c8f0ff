// Nor may any extension kill a peer's worker. Queries and snapshots must leave its motion alone.
#include <gtest/gtest.h>

#include "author.hpp"
#include "native_engines.hpp"
#include "scenarios/format/loader.hpp"
#include "scenarios/geometry/geometry.hpp"
#include "scenarios/model/kinds.hpp"
#include "scenarios/support/state_hash.hpp"

namespace physbench {
namespace {

/// Rewrites a random world with the extensions that an engine lists, and makes up a script for it.
class Extender {
 public:
  Extender(Author& author, World plain, const EngineInfo& engine)
      : world(std::move(plain)), author_(author), engine_(engine) {
    for (Body& body : world.bodies) {
      if (!body.wall) body.shapes = extended(body);
      if (!body.wall) living_.push_back(body.id);
    }
    for (Joint& joint : world.joints) extend(joint);
    add_gear();
    world.contacts = world.contact_shapes = author.chance(0.5);
    bodies_ = world.arrivals = world.bodies;
    joints_ = world.joints;
    world.joint_arrivals = world.joints;
    world.commands = all_values<CommandKind>();
    if (has_joint(world, JointKind::Gear)) std::erase(world.commands, CommandKind::SetType);
    world.queries = all_values<QueryKind>();
    if (!knows(Extension::ShapeCast)) std::erase(world.queries, QueryKind::ShapeCast);
  }

  Segment segment() {
    Segment next{{}, world.dt};
    while (author_.chance(0.3)) {
      const auto command = author_.chance(0.3) ? plain_command() : new_command();
      if (command) next.commands.push_back(*command);
    }
    return next;
  }

  Query query() {
    Query asked{any_of(world.queries), point(3)};
    asked.to = asked.from + Vec2{author_.size(4), author_.size(4)};
    if (asked.kind != QueryKind::ShapeCast) return asked;
    asked.points = author_.chance(0.5) ? box_shape(1, 0.5).vertices : std::vector<Vec2>{{}};
    asked.radius = author_.size(1);
    return asked;
  }

  World world;

 private:
  bool knows(Extension extension) const {
    return std::ranges::count(engine_.understands, extension);
  }
  bool uses(Extension extension, double share) { return author_.chance(share) && knows(extension); }
  Vec2 point(double reach) { return {author_.amount(reach), author_.amount(reach)}; }

  template <class T>
  const T& any_of(const std::vector<T>& all) {
    return all[static_cast<std::size_t>(author_.below(all.size()))];
  }

  std::vector<Shape> extended(const Body& body) {
    std::vector<Shape> shapes = body.shapes;
    for (Shape& shape : shapes) {
      if (shape.kind == ShapeKind::Circle && uses(Extension::Capsule, 0.5)) {
        shape.kind = ShapeKind::Capsule;
        shape.vertices = {shape.center, shape.center + Vec2{0.006 + author_.size(2), 0}};
      }
      if (shape.kind == ShapeKind::Polygon && uses(Extension::CornerRadius, 0.1)) {
        shape.corner_radius = author_.size(0.5);
      }
      shape.one_way = body.type != BodyType::Dynamic && !shape.sensor && !shape.one_sided &&
                      uses(Extension::OneWay, 0.4);
      if (uses(Extension::SurfaceSpeed, 0.2)) shape.surface_speed = author_.amount(3);
      if (uses(Extension::RollingResistance, 0.2)) shape.rolling_resistance = author_.size(1);
    }
    return shapes;
  }

  void extend(Joint& joint) {
    if (joint.kind == JointKind::Prismatic && uses(Extension::Wheel, 0.5)) {
      joint.kind = JointKind::Wheel;
      joint.stiffness = author_.size(20);
    } else if (joint.kind == JointKind::Distance && uses(Extension::Pulley, 0.5)) {
      joint.kind = JointKind::Pulley;
      joint.ground_a = point(3);
      joint.ratio = author_.size(3);
      joint.limit.reset();
    } else if (joint.kind == JointKind::Spring && uses(Extension::Target, 0.5)) {
      joint.kind = JointKind::Target;
      joint.a = joint.b = 0;
      joint.max_force = author_.size(100);
      joint.limit.reset();
    } else if ((joint.kind == JointKind::Weld || joint.kind == JointKind::Revolute) &&
               uses(Extension::AngularSpring, 0.4)) {
      joint.angular_spring = {author_.size(20), author_.size_or_zero(2)};
    }
    if (uses(Extension::BreakForce, 0.3)) joint.break_force = author_.size(50);
  }

  void add_gear() {
    std::vector<JointId> drivers;
    for (JointId id = 0; id < world.joints.size(); ++id) {
      const Joint& joint = world.joints[id];
      if ((joint.kind == JointKind::Revolute || joint.kind == JointKind::Prismatic) &&
          world.bodies[joint.b].type == BodyType::Dynamic &&
          (drivers.empty() || world.joints[drivers[0]].b != joint.b)) {
        drivers.push_back(id);
      }
    }
    if (drivers.size() < 2 || !knows(Extension::Gear)) return;
    world.joints.push_back({.kind = JointKind::Gear,
                            .a = world.joints[drivers[0]].b,
                            .b = world.joints[drivers[1]].b,
                            .joint_a = drivers[0],
                            .joint_b = drivers[1],
                            .ratio = -author_.size(3)});
  }

  std::optional<Command> plain_command() {
    const Command command = author_.command(bodies_, living_);
    if (!may_command(world, command.kind)) return std::nullopt;
    return command;
  }

  std::optional<Command> new_command() {
    if (living_.empty()) return std::nullopt;
    const BodyId body = any_of(living_);
    if (joints_.empty() || author_.chance(0.3)) {
      if (author_.chance(0.5)) {
        return Command{.kind = CommandKind::SetFilter, .body = body, .filter = {.group = 1}};
      }
      return Command{.kind = CommandKind::SetShapes, .body = body, .shapes = bodies_[body].shapes};
    }
    const auto id = static_cast<JointId>(author_.below(joints_.size()));
    const Joint joint = joints_[id];
    if (!std::ranges::count(living_, joint.a) || !std::ranges::count(living_, joint.b))
      return std::nullopt;
    Command command{.kind = CommandKind::RemoveJoint, .body = joint.b, .joint = id};
    if (author_.chance(0.3)) {
      command.kind = CommandKind::AddJoint;
      command.joint = static_cast<JointId>(joints_.size());
      command.added_joints = {joints_.emplace_back(joint)};
    } else if (joint.motor && author_.chance(0.7)) {
      command.kind = CommandKind::SetMotor;
      command.motor = {author_.amount(5), author_.size_or_zero(50)};
    } else if (joint.kind == JointKind::Target && author_.chance(0.7)) {
      command.kind = CommandKind::SetTarget;
      command.linear = point(3);
    }
    return command;
  }

  Author& author_;
  const EngineInfo& engine_;
  std::vector<Body> bodies_;
  std::vector<BodyId> living_;
  std::vector<Joint> joints_;
};

/// Returns whether the engine took the world. It is played with queries, and then without.
bool play_extended(Worker& worker, const World& plain, Author& author) {
  Extender extender(author, plain, worker.info());
  const Settings settings = author.settings(worker.info());
  if (worker.build(extender.world, settings).unsupported) return false;
  const bool snapshots = worker.info().features.snapshots;
  constexpr std::size_t kSavedAt = 10;
  std::vector<Segment> script;
  while (script.size() < 30) {
    if (snapshots && script.size() == kSavedAt) worker.save(0);
    const Segment& segment = script.emplace_back(extender.segment());
    if (has_diverged(worker.step({&segment, 1}, StepMode::Frames).frames[0].bodies)) return true;
    const Query query = extender.query();
    worker.query({&query, 1});
  }
  const StepFrame end = worker.read_frame();
  if (snapshots) {
    worker.restore(0);
    script.erase(script.begin(), script.begin() + kSavedAt);
  } else {
    worker.build(extender.world, settings);
  }
  worker.step(script, StepMode::Timed);
  const StepFrame again = worker.read_frame();
  EXPECT_EQ(state_hash(again.bodies), state_hash(end.bodies));
  EXPECT_EQ(again.broken_joints, end.broken_joints);
  return true;
}

class RandomExtensions : public ::testing::TestWithParam<std::string> {};

TEST_P(RandomExtensions, NeverKillTheWorkerAndPlayTheSameTwice) {
  const int first = from_environment("PHYSBENCH_FIRST_SEED", 0);
  const int count = from_environment("PHYSBENCH_RANDOM_WORLDS", 100);
  std::optional<Worker> worker;
  int played = 0;
  for (int seed = first; seed < first + count; ++seed) {
    SCOPED_TRACE("seed " + std::to_string(seed));
    Author author(static_cast<std::uint64_t>(seed));
    if (!worker)
      worker.emplace(find_engine(GetParam()).command, WorkerLimits{.timeout_seconds = 30});
    try {
      played += play_extended(*worker, parse_scene(author.scene()).world, author);
    } catch (const InputError&) {
      continue;
    } catch (const WorkerError& error) {
      worker.reset();
      ADD_FAILURE() << error.what();
    }
  }
  EXPECT_GT(played, count / 5);
}

INSTANTIATE_TEST_SUITE_P(Peers, RandomExtensions, ::testing::ValuesIn(native_peers()),
                         engine_test_name);

}  // namespace
}  // namespace physbench
