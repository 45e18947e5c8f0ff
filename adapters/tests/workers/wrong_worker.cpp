// wrong_worker MISTAKE [DECLARATION]: Box2D behind an adapter that makes one mistake.
#include <cmath>
#include <functional>
#include <map>
#include <string>
#include <utility>

#include "adapters/engines/box2d/world.hpp"
#include "scenarios/geometry/geometry.hpp"

namespace physbench {
namespace {

template <class T>
using Distortions = std::map<std::string, std::function<void(T&)>>;

template <class T>
void distort(const Distortions<T>& distortions, const std::string& mistake, T& value) {
  if (const auto found = distortions.find(mistake); found != distortions.end())
    found->second(value);
}

const Distortions<World> kWorldMistakes{
    {"flipped-gravity", [](World& world) { world.gravity.y *= -1; }},
    {"friction-product", [](World& world) { world.friction_mixing = Mixing::Multiply; }},
    {"restitution-min", [](World& world) { world.restitution_mixing = Mixing::Min; }},
    {"always-sleep", [](World& world) { world.sleep = true; }},
    {"no-central-force", [](World& world) { world.central_force.reset(); }},
    {"weak-gravity", [](World& world) { world.gravity.y *= 0.8; }},
    {"no-joints", [](World& world) { world.joints.clear(); }},
};

const Distortions<Body> kBodyMistakes{
    {"unit-mass", [](Body& body) { body.mass = 1; }},
    {"fourfold-inertia", [](Body& body) { body.inertia *= 4; }},
    {"centered-mass", [](Body& body) { body.center_of_mass = {}; }},
    {"default-drag", [](Body& body) { body.linear_damping += 0.01; }},
    {"thick-air", [](Body& body) { body.linear_damping += 0.5; }},
    {"spin-lost", [](Body& body) { body.angular_damping += 0.5; }},
    {"one-damping", [](Body& body) { body.angular_damping = body.linear_damping; }},
    {"no-gravity-scale", [](Body& body) { body.gravity_scale = 1; }},
    {"free-rotation", [](Body& body) { body.fixed_rotation = false; }},
    {"no-bullets", [](Body& body) { body.bullet = false; }},
    {"first-shape-only", [](Body& body) { body.shapes.resize(1); }},
    {"no-kinematics",
     [](Body& body) {
       if (body.type == BodyType::Kinematic) body.type = BodyType::Static;
     }},
};

const Distortions<Shape> kShapeMistakes{
    {"diameter", [](Shape& shape) { shape.radius /= 2; }},
    {"one-sided", [](Shape& shape) { shape.one_sided = true; }},
    {"two-sided", [](Shape& shape) { shape.one_sided = false; }},
    {"plain-chains",
     [](Shape& shape) {
       if (shape.kind == ShapeKind::Chain) shape.friction = 0.6;
     }},
    {"no-loops", [](Shape& shape) { shape.loop = false; }},
    {"solid-sensors", [](Shape& shape) { shape.sensor = false; }},
    {"no-groups", [](Shape& shape) { shape.filter.group = 0; }},
    {"no-masks", [](Shape& shape) { shape.filter.mask = 0xFFFF; }},
    {"no-collisions", [](Shape& shape) { shape.filter.mask = 0; }},
    {"no-friction", [](Shape& shape) { shape.friction = 0; }},
    {"no-bounce", [](Shape& shape) { shape.restitution = 0; }},
    {"too-bouncy", [](Shape& shape) { shape.restitution *= 1.5; }},
};

const Distortions<Joint> kJointMistakes{
    {"no-limits", [](Joint& joint) { joint.limit.reset(); }},
    {"no-reference-angle", [](Joint& joint) { joint.reference_angle = 0; }},
    {"jointed-collide", [](Joint& joint) { joint.collide = true; }},
    {"stiff-springs", [](Joint& joint) { joint.stiffness *= 2; }},
    {"reversed-motors",
     [](Joint& joint) {
       if (joint.motor) joint.motor->speed *= -1;
     }},
};

const Distortions<Command> kCommandMistakes{
    {"no-torque", [](Command& command) { command.angular = 0; }},
    {"force-as-impulse",
     [](Command& command) {
       if (command.kind == CommandKind::Force) command.kind = CommandKind::Impulse;
     }},
};

const Distortions<Contact> kContactMistakes{
    {"reversed-normals", [](Contact& contact) { contact.normal = -contact.normal; }},
    {"doubled-impulses",
     [](Contact& contact) { contact.impulse = 2 * contact.impulse.value_or(0); }},
};

class WrongWorld final : public WorldHandle {
 public:
  WrongWorld(std::unique_ptr<WorldHandle> inner, std::string mistake)
      : inner_(std::move(inner)), mistake_(std::move(mistake)) {}

  void step(double dt) override {
    inner_->step(mistake_ == "fixed-dt" ? 1.0 / 60 : dt);
    ++steps_;
    if (mistake_ == "creeping-wall") shift(0, {0.005, 0});
    if (mistake_ == "teleport" && steps_ == 50) shift(1, {1.5, 0});
  }
  void read(std::vector<BodyState>& bodies) const override { inner_->read(bodies); }

  void apply(const Command& command) override {
    Command distorted = command;
    distort(kCommandMistakes, mistake_, distorted);
    inner_->apply(distorted);
  }

  void read_contacts(std::vector<Contact>& contacts) const override {
    inner_->read_contacts(contacts);
    for (Contact& contact : contacts) distort(kContactMistakes, mistake_, contact);
  }

 private:
  void shift(BodyId id, Vec2 by) {
    std::vector<BodyState> bodies;
    read(bodies);
    inner_->apply({CommandKind::SetPose, id, bodies.at(id).position + by, bodies.at(id).angle});
  }

  std::unique_ptr<WorldHandle> inner_;
  std::string mistake_;
  int steps_ = 0;
};

/// Returns to a slot's poses and velocities, and forgets the contacts' impulses.
class ShallowSnapshots final : public WorldHandle {
 public:
  ShallowSnapshots(World world, Settings settings)
      : world_(std::move(world)),
        settings_(std::move(settings)),
        inner_(box2d::make_world(world_, settings_)) {}

  void step(double dt) override { inner_->step(dt); }
  void read(std::vector<BodyState>& bodies) const override { inner_->read(bodies); }

  std::size_t save(int slot) override {
    slots_[slot].clear();
    read(slots_[slot]);
    return 1;
  }

  void restore(int slot) override {
    for (const BodyState& state : slots_.at(slot)) {
      Body& body = world_.bodies[state.id];
      body.position = state.position;
      body.angle = state.angle;
      body.velocity = state.velocity;
      body.angular_velocity = state.angular_velocity;
    }
    inner_ = box2d::make_world(world_, settings_);
  }

 private:
  World world_;
  Settings settings_;
  std::unique_ptr<WorldHandle> inner_;
  std::map<int, std::vector<BodyState>> slots_;
};

class WrongEngine final : public Engine {
 public:
  WrongEngine(std::string mistake, std::string declaration)
      : mistake_(std::move(mistake)), declaration_(std::move(declaration)) {}

  EngineInfo info() const override {
    const bool shallow = mistake_ == "shallow-snapshots";
    return {.name = "wrong", .version = "1", .features = {true, !shallow, !shallow, shallow, true}};
  }

  std::unique_ptr<WorldHandle> build(const World& asked, const Settings& /*settings*/,
                                     Differences& differences) override {
    if (!declaration_.empty()) differences.approximations.push_back(declaration_);
    World world = asked;
    distort(kWorldMistakes, mistake_, world);
    for (Joint& joint : world.joints) distort(kJointMistakes, mistake_, joint);
    for (Body& body : world.bodies) {
      distort(kBodyMistakes, mistake_, body);
      for (Shape& shape : body.shapes) distort(kShapeMistakes, mistake_, shape);
    }
    const Settings settings{{"velocity_iterations", 8.0},
                            {"position_iterations", 3.0},
                            {"substeps", 1.0},
                            {"continuous", mistake_ != "no-continuous"},
                            {"warm_starting", true},
                            {"bounce_threshold", 1.0}};
    if (info().features.snapshots) return std::make_unique<ShallowSnapshots>(world, settings);
    return std::make_unique<WrongWorld>(box2d::make_world(world, settings), mistake_);
  }

 private:
  std::string mistake_;
  std::string declaration_;
};

}  // namespace
}  // namespace physbench

int main(int argc, char** argv) {
  physbench::WrongEngine engine(argc > 1 ? argv[1] : "", argc > 2 ? argv[2] : "");
  return physbench::serve(engine);
}
