// When joints break under their load.
#include <algorithm>
#include <set>

#include "benchmarks/judges/judge.hpp"
#include "scenarios/support/selectors.hpp"

namespace physbench {
namespace {

class BreaksJudge : public Judge {
 public:
  BreaksJudge(const Scene& scene, const Table& table) : selectors_(table.texts("joint")) {
    if (!scene.actions.empty()) return;  // These can add the joint later.
    std::set<std::string> known;
    for (const std::string& name : scene.joint_names) {
      for (const std::string& selector : selectors_of_joint(name)) known.insert(selector);
    }
    for (const std::string& selector : selectors_) {
      if (known.contains(selector)) continue;
      table.fail("joint", unknown_name("joint", selector, {known.begin(), known.end()}));
    }
  }

  void observe(const Moment& moment, FrameMarks& /*marks*/) override {
    for (const JointId id : moment.broken_joints) {
      const Joint& joint = moment.joints[id].joint;
      if (!joint.break_force || !picks(moment.joints[id])) continue;
      count_ = {count_.value + 1, moment.step, joint.b, joint.a, id};
      if (!first_) first_ = {moment.time, moment.step, joint.b, joint.a, id};
    }
  }

  Measurements conclude(const Moment& last) override {
    if (std::ranges::none_of(last.joints, [&](const LabeledJoint& one) { return picks(one); }))
      return {};
    Measurements found{{"broken_joints", count_}};
    if (first_) found["break_time"] = *first_;
    return found;
  }

 private:
  bool picks(const LabeledJoint& joint) const {
    const std::vector<std::string> own = selectors_of_joint(joint.name);
    return selectors_.empty() || std::ranges::find_first_of(own, selectors_) != own.end();
  }

  std::vector<std::string> selectors_;
  Measurement count_;
  std::optional<Measurement> first_;
};

}  // namespace

JudgeKind breaks_judge() {
  return {
      .measure = "breaks",
      .keys = {"joint"},
      .metrics = {{"broken_joints", "broken joints", "", "How many joints broke.", Worse::Either},
                  {"break_time", "time of the first break", "s",
                   "When the first of them broke; absent if none did.", Worse::Either, 0.02}},
      .seat = seat<BreaksJudge>};
}

}  // namespace physbench
