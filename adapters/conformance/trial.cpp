#include "trial.hpp"

#include <fmt/core.h>

#include <cmath>
#include <numbers>
#include <utility>

namespace physbench::conformance {
namespace {

thread_local std::function<void(const Mismatch&)> mismatch_handler;

}  // namespace

MismatchHandler::MismatchHandler(std::function<void(const Mismatch&)> handle) {
  mismatch_handler = std::move(handle);
}

MismatchHandler::~MismatchHandler() { mismatch_handler = nullptr; }

void Trial::build(World world) {
  for (std::size_t i = 0; i < world.bodies.size(); ++i) world.bodies[i].id = static_cast<BodyId>(i);
  const BuildReply reply = worker_.build(world, settings_);
  if (reply.unsupported) throw Unsupported(*reply.unsupported);
  approximations_ = reply.differences.approximations;
  frame_ = worker_.read();
}

std::vector<StepFrame> Trial::run(int steps, std::vector<Command> commands, double dt) {
  const Segment segment{std::move(commands), dt, steps};
  std::vector<StepFrame> frames = worker_.step({&segment, 1}, StepMode::Frames).frames;
  frame_ = frames.empty() ? worker_.read() : frames.back().bodies;
  return frames;
}

BodyState Trial::operator[](BodyId id) const {
  const BodyState* body = find_body(frame_, id);
  if (!body) throw Mismatch(fmt::format("body {} is missing", id));
  return *body;
}

void expect(const Claim& claim, const std::string& advice, const std::vector<Symptom>& symptoms) {
  const auto matches = [&claim](double value) {
    return std::abs(claim.got - value) <= claim.tolerance;
  };
  if (matches(claim.right)) return;
  std::string cause = std::isfinite(claim.got) ? advice : "the simulation has diverged";
  for (auto symptom = symptoms.rbegin(); symptom != symptoms.rend(); ++symptom) {
    if (matches(symptom->value)) cause = symptom->cause;
  }
  const double scale = std::abs(claim.right) > claim.tolerance ? std::abs(claim.right) : 1;
  const Mismatch mismatch(
      fmt::format("{} ({} is {:.4g}, not {:.4g} ± {:.2g})", cause, claim.what, claim.got,
                  claim.right, claim.tolerance),
      std::isfinite(claim.got) ? std::abs(claim.got - claim.right) / scale : HUGE_VAL);
  if (!mismatch_handler) throw Mismatch(mismatch);
  mismatch_handler(mismatch);
}

void require(bool holds, const std::string& complaint) {
  if (!holds) throw Mismatch(complaint);
}

double unwrapped(double angle, double near) {
  return near + std::remainder(angle - near, 2 * std::numbers::pi);
}

World weightless(std::vector<Body> bodies) {
  World world;
  world.gravity = {};
  world.bodies = std::move(bodies);
  return world;
}

World on_earth(std::vector<Body> bodies) {
  World world = weightless(std::move(bodies));
  world.gravity = {0, -kGravity};
  return world;
}

Body body_of(Shape shape, Vec2 position, Vec2 velocity) {
  Body body;
  body.position = position;
  body.velocity = velocity;
  shape.friction = 0;
  body.shapes = {std::move(shape)};
  return body;
}

Body ball(Vec2 position, Vec2 velocity) { return body_of(circle_shape(0.5), position, velocity); }

Body fixed(Body body) {
  body.type = BodyType::Static;
  return body;
}

Body ground() { return fixed(body_of(box_shape(40, 2), {0, -1})); }

World hung(JointKind kind, Vec2 position, Vec2 gravity) {
  Body load = body_of(circle_shape(0.2), position);
  load.mass = kMass;
  load.inertia = kInertia;
  World world = weightless({fixed(body_of(circle_shape(0.2), {})), load});
  world.gravity = gravity;
  world.joints = {{.kind = kind, .a = 0, .b = 1}};
  return world;
}

World enclosed(World world, Bounds bounds) {
  world.bounds = bounds;
  const Vec2 middle{(bounds.left + bounds.right) / 2, (bounds.bottom + bounds.top) / 2};
  const Shape upright = box_shape(2, bounds.top - bounds.bottom + 4);
  const Shape level = box_shape(bounds.right - bounds.left + 4, 2);
  for (Body wall : {body_of(upright, {bounds.left - 1, middle.y}),
                    body_of(level, {middle.x, bounds.bottom - 1}),
                    body_of(upright, {bounds.right + 1, middle.y}),
                    body_of(level, {middle.x, bounds.top + 1})}) {
    wall.wall = true;
    world.bodies.push_back(fixed(wall));
  }
  return world;
}

}  // namespace physbench::conformance
