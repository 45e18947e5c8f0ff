// How many bodies the engine no longer lists, and since when.
#include "benchmarks/judges/bodies.hpp"
#include "benchmarks/judges/judge.hpp"

namespace physbench {
namespace {

class RemovalJudge : public Judge {
 public:
  RemovalJudge(const Scene& scene, const Table& table) : bodies_(scene, table, "body") {}

  void observe(const Moment& moment, FrameMarks& /*marks*/) override {
    const std::vector<BodyId>& ids = bodies_.ids(moment);
    const auto gone = std::count_if(
        ids.begin(), ids.end(), [&](BodyId id) { return find_body(moment.frame, id) == nullptr; });
    removed_.offer(static_cast<double>(gone), moment.step);
  }

  Measurements conclude(const Moment& /*last*/) override {
    Measurements found{{"removed", removed_}};
    if (removed_.step) found["removal_step"] = {static_cast<double>(*removed_.step), removed_.step};
    return found;
  }

 private:
  Selection bodies_;
  Largest removed_;
};

}  // namespace

JudgeKind removal_judge() {
  return {.measure = "removal",
          .keys = {"body"},
          .metrics = {{"removed", "removed", "", "How many of the bodies are gone at the end.",
                       Worse::Either},
                      {"removal_step", "last removal at step", "",
                       "The first step without the last of them to go.", Worse::Either, 1}},
          .seat = seat<RemovalJudge>};
}

}  // namespace physbench
