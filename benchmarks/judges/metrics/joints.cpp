// How far joints give where they should hold.
#include "benchmarks/judges/judge.hpp"
#include "benchmarks/judges/window.hpp"

namespace physbench {
namespace {

class JointsJudge : public Judge {
 public:
  JointsJudge(const Scene& scene, const Table& table, const Evidence& evidence)
      : evidence_(evidence), window_(scene, table) {
    if (scene.world.joints.empty() && scene.actions.empty()) {
      table.fail("kind", "the scene has no joint to measure");
    }
  }

  void observe(const Moment& moment, FrameMarks& /*marks*/) override {
    if (!window_.contains(moment.step)) return;
    double sum = 0;
    Measurement widest{.step = moment.step};
    for (JointId id = 0; id < moment.joints.size(); ++id) {
      const Joint& joint = moment.joints[id].joint;
      if (!moment.joints[id].alive) continue;
      const auto [gap, twist] = evidence_.error(moment, id);
      sum += gap;
      if (gap > widest.value) widest = {gap, moment.step, joint.b, joint.a, id};
      if (twist > twist_.value) twist_.offer({twist, moment.step, joint.b, joint.a, id});
    }
    gap_.offer(widest);
    widest.value = sum;
    stretch_.offer(widest);
  }

  Measurements conclude(const Moment& /*last*/) override {
    return {{"joint_gap", gap_}, {"joint_twist", twist_}, {"stretch", stretch_}};
  }

 private:
  const Evidence& evidence_;
  Window window_;
  Largest gap_;
  Largest twist_;
  Largest stretch_;
};

}  // namespace

JudgeKind joints_judge() {
  return {
      .measure = "joints",
      .keys = {"from", "until"},
      .metrics = {{"joint_gap", "joint gap", "m",
                   "The farthest that a joint came apart, or passed its length or travel.",
                   Worse::Higher, 0.005},
                  {"joint_twist", "joint twist", "rad",
                   "The farthest that a joint turned beyond what it allows.", Worse::Higher, 0.02},
                  {"stretch", "stretch", "m",
                   "The largest sum of all joints' gaps: for a rope, its gain in length.",
                   Worse::Higher, 0.02}},
      .seat = seat<JointsJudge>};
}

}  // namespace physbench
