// Static bodies stay put, and kinematic ones follow their velocity.
#include <numbers>

#include "benchmarks/judges/bodies.hpp"
#include "benchmarks/judges/judge.hpp"
#include "benchmarks/judges/overlap/convex.hpp"

namespace physbench {
namespace {

constexpr double kTravelShare = 0.02;  // For an engine's rounding and its way of turning.
constexpr double kAngleBand = 0.005;   // rad: Box2D 3 stores and reads angles approximately.

class SceneryJudge : public Judge {
 public:
  SceneryJudge(const Scene& /*scene*/, const Evidence& evidence) : evidence_(evidence) {}

  void observe(const Moment& moment, FrameMarks& /*marks*/) override {
    const std::size_t known = courses_.size();
    courses_.resize(moment.bodies.size());
    for (const Command& command : moment.commands) {
      if (command.kind == CommandKind::SetType && evidence_.is_dynamic(command.body))
        courses_[command.body].type = BodyType::Dynamic;
      if (command.kind != CommandKind::SetVelocity) continue;
      courses_[command.body].due.velocity = command.linear;
      courses_[command.body].due.angular_velocity = command.angular;
      courses_[command.body].steered_at = moment.step;
    }
    for (auto id = static_cast<BodyId>(known); id < courses_.size(); ++id) {
      if (!evidence_.is_dynamic(id)) continue;
      smallest_ = std::min(smallest_, evidence_[id].span());
      courses_[id].type = BodyType::Dynamic;
    }
    for (const BodyId id : evidence_.scenery()) {
      const Trace& trace = evidence_[id];
      const BodyState& state = trace.now;
      Course& course = courses_[id];
      const Body& body = moment.bodies[state.id].body;
      if (state.id >= known || trace.placed)
        restart(course, trace, body, moment, state.id >= known);
      if (trace.type == BodyType::Kinematic) follow(course, moment.dt);
      if (state.position != course.due.position || state.angle != course.due.angle) {
        compare(course, trace, body, moment.step);
      }
    }
  }

  Measurements conclude(const Moment& /*last*/) override {
    return {{"scenery_drift", drift_.over(smallest_ < kInfinity ? smallest_ : 1)}};
  }

 private:
  struct Course {
    BodyState due;
    Vec2 due_center;
    BodyType type = BodyType::Static;
    int steered_at = -1;
    double travel = 0;  ///< m, of its farthest point.
    double reach = 0;
  };

  static void restart(Course& course, const Trace& trace, const Body& body, const Moment& moment,
                      bool is_new) {
    BodyState due = trace.launch;
    // Engines differ in what velocity outlasts a change of type, so their word is taken for it.
    const BodyState moving = course.steered_at == moment.step ? course.due
                             : is_new                         ? initial_state(body)
                             : course.type != trace.type      ? trace.now
                                                              : course.due;
    due.velocity = moving.velocity;
    due.angular_velocity = moving.angular_velocity;
    course = {due, trace.launch_center, trace.type, course.steered_at, 0, trace.reach};
  }

  static void follow(Course& course, double dt) {
    BodyState& due = course.due;
    due.position += dt * due.velocity;
    course.due_center += dt * due.velocity;
    due.angle += dt * due.angular_velocity;
    course.travel += dt * (length(due.velocity) + std::abs(due.angular_velocity) * course.reach);
  }

  void compare(const Course& course, const Trace& trace, const Body& body, int step) {
    // A kinematic body has no true mass, so it may turn about its origin or about its center.
    const double shift = std::min(length(trace.now.position - course.due.position),
                                  length(trace.center - course.due_center));
    const double turn =
        std::abs(std::remainder(trace.now.angle - course.due.angle, 2 * std::numbers::pi));
    const double swing = trace.round ? 0 : std::max(0.0, turn - kAngleBand) * trace.reach;
    const double error = shift + swing - kTravelShare * course.travel;
    if (error <= drift_.value) return;
    drift_.offer({.value = error,
                  .step = step,
                  .body = trace.now.id,
                  .right_place = course.due.position,
                  .detail = body.type == BodyType::Static
                                ? "a static body moved"
                                : "a kinematic body did not follow its velocity"});
  }

  const Evidence& evidence_;
  std::vector<Course> courses_;
  double smallest_ = kInfinity;
  Largest drift_;
};

}  // namespace

JudgeKind scenery_judge() {
  return {.metrics = {{"scenery_drift", "scenery drift", "share",
                       "The farthest that a static or kinematic body was from its right place, "
                       "over the smallest dynamic body's size.",
                       Worse::Higher, 0.05}},
          .seat = seat<SceneryJudge>};
}

}  // namespace physbench
