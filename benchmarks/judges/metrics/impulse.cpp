// The impulses in the contact log against mass times the change in velocity.
#include "benchmarks/judges/bodies.hpp"
#include "benchmarks/judges/judge.hpp"

namespace physbench {
namespace {

class ImpulseJudge : public Judge {
 public:
  ImpulseJudge(const Scene& scene, const Table& table)
      : world_(scene.world), body_(read_body_id(scene, table, "body")) {
    const Body& body = world_.bodies[body_];
    const bool rough = std::any_of(body.shapes.begin(), body.shapes.end(),
                                   [](const Shape& shape) { return shape.friction > 0; });
    const bool jointed =
        std::any_of(world_.joints.begin(), world_.joints.end(),
                    [&](const Joint& joint) { return joint.a == body_ || joint.b == body_; });
    if (body.type != BodyType::Dynamic || rough || jointed || body.linear_damping > 0) {
      table.fail("body",
                 "must be dynamic, with no friction, damping or joint, as the log has only normal "
                 "impulses");
    }
  }

  void observe(const Moment& moment, FrameMarks& /*marks*/) override {
    const BodyState* before = find_body(moment.previous, body_);
    const BodyState* now = find_body(moment.frame, body_);
    if (before == nullptr || now == nullptr || !now->awake || was_commanded(moment, body_)) return;
    const Body& body = moment.bodies[body_].body;
    const Vec2 free_change = moment.dt * acceleration_of(world_, body, center_of(body, *before));
    const Vec2 felt = body.mass * (now->velocity - before->velocity - free_change);
    Vec2 logged;
    for (const ContactEvent& contact : moment.contacts) {
      if (contact.sensor || contact.phase == ContactPhase::End) continue;
      if (contact.a != body_ && contact.b != body_) continue;
      impulses_known_ &= contact.impulse.has_value();
      logged += (contact.b == body_ ? 1 : -1) * contact.impulse.value_or(0) * contact.normal;
    }
    total_ += length(felt);
    mismatch_ += length(felt - logged);
    worst_.offer(length(felt - logged), moment.step, body_);
  }

  Measurements conclude(const Moment& /*last*/) override {
    if (!impulses_known_ || total_ == 0) return {};
    return {{"impulse_error", {mismatch_ / total_, worst_.step, body_}}};
  }

 private:
  const World& world_;
  BodyId body_;
  bool impulses_known_ = true;
  double total_ = 0;
  double mismatch_ = 0;
  Largest worst_;
};

}  // namespace

JudgeKind impulse_judge() {
  return {
      .measure = "impulse",
      .keys = {"body"},
      .metrics =
          {{"impulse_error", "impulse error", "share",
            "How far the logged impulses, step by step, are from the body's change in momentum.",
            Worse::Higher, 0.005}},
      .seat = seat<ImpulseJudge>,
      .needs_contacts = true};
}

}  // namespace physbench
