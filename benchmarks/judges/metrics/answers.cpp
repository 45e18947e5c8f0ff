// Every answer to a query agrees with the exact geometry of its frame.
#include <fmt/core.h>

#include "benchmarks/judges/answer_checker.hpp"
#include "benchmarks/judges/judge.hpp"

namespace physbench {
namespace {

std::string_view noun_of(QueryKind kind) {
  switch (kind) {
    case QueryKind::Ray:
    case QueryKind::RayAll:
      return "ray";
    case QueryKind::ShapeCast:
      return "shape cast";
    case QueryKind::PointOverlap:
      return "point query";
    case QueryKind::BoxOverlap:
      return "box query";
  }
  return {};
}

class AnswersJudge : public Judge {
 public:
  explicit AnswersJudge(const Scene& scene) : scene_(scene) {}

  void observe(const Moment& moment, FrameMarks& /*marks*/) override {
    if (moment.answers.empty()) return;
    asked_ = true;
    checker_.update(moment);
    for (const Answer& answer : moment.answers) {
      const auto [fault, error] = checker_.check(answer);
      error_.offer(error, moment.step, answer.query.ignore);
      if (!fault || wrong_.value++ > 0) continue;
      const std::string name = scene_.queries[answer.source].text("name", "");
      wrong_ = {
          .value = 1,
          .step = moment.step,
          .body = fault->body,
          .other = answer.query.ignore,
          .detail = fmt::format("the {}{} from ({:.4g}, {:.4g}) {}", noun_of(answer.query.kind),
                                name.empty() ? "" : " '" + name + "'", answer.query.from.x,
                                answer.query.from.y, fault->what)};
    }
  }

  Measurements conclude(const Moment& /*last*/) override {
    if (!asked_) return {};
    return {{"wrong_answers", wrong_}, {"cast_error", error_}};
  }

 private:
  const Scene& scene_;
  AnswerChecker checker_;
  bool asked_ = false;
  Measurement wrong_;
  Largest error_;
};

}  // namespace

JudgeKind answers_judge() {
  return {.metrics = {{"wrong_answers", "wrong answers to queries", "",
                       "Queries whose answer is off the exact one by more than their tolerance."},
                      {"cast_error", "cast error", "m",
                       "The farthest that a ray or a cast shape stopped from the surface it hit.",
                       Worse::Higher, 0.002}},
          .seat = seat<AnswersJudge>};
}

}  // namespace physbench
