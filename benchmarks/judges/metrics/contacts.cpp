// What the engine's contact log says of two groups of bodies.
#include "benchmarks/judges/bodies.hpp"
#include "benchmarks/judges/judge.hpp"
#include "benchmarks/judges/window.hpp"
#include "scenarios/support/selectors.hpp"

namespace physbench {
namespace {

class ContactsJudge : public Judge {
 public:
  ContactsJudge(const Scene& scene, const Table& table)
      : sides_{table.texts("body"), table.texts("with")},
        bodies_(scene, table, "body", true),
        window_(scene, table) {
    if (table.has("with")) others_.emplace(scene, table, "with", true);
  }

  void observe(const Moment& moment, FrameMarks& /*marks*/) override {
    if (!window_.contains(moment.step)) return;
    duration_ += moment.dt;
    for (const ContactEvent& contact : contacts_between(moment, sides_[0], sides_[1])) {
      if (contact.phase == ContactPhase::End) continue;
      const bool forward = involves(moment, contact.a, contact.b);
      if (!forward && !involves(moment, contact.b, contact.a)) continue;
      if (contact.phase == ContactPhase::Begin) {
        const BodyId body = forward ? contact.a : contact.b;
        begun_ = {begun_.value + 1, moment.step, body};
        if (!first_) first_ = {contact.approach_speed, moment.step, body};
      }
      if (contact.sensor) continue;
      impulses_known_ &= contact.impulse.has_value();
      impulse_ += contact.impulse.value_or(0);
    }
  }

  Measurements conclude(const Moment& last) override {
    if (bodies_.ids(last).empty() || (others_ && others_->ids(last).empty())) return {};
    Measurements found{{"contact_count", begun_}};
    if (first_) found["approach_speed"] = *first_;
    if (impulses_known_ && duration_ > 0)
      found["contact_force"] = {impulse_ / duration_, last.step};
    return found;
  }

 private:
  bool involves(const Moment& moment, BodyId body, BodyId other) {
    return bodies_.contains(moment, body) && (!others_ || others_->contains(moment, other));
  }

  std::vector<std::string> sides_[2];
  Selection bodies_;
  std::optional<Selection> others_;
  Window window_;
  Measurement begun_;
  std::optional<Measurement> first_;
  bool impulses_known_ = true;
  double impulse_ = 0;
  double duration_ = 0;
};

}  // namespace

JudgeKind contacts_judge() {
  return {
      .measure = "contacts",
      .keys = {"body", "with", "from", "until"},
      .metrics =
          {{"contact_count", "contacts", "", "How many contacts began.", Worse::Either},
           {"approach_speed", "approach speed", "m/s",
            "The closing speed as the first of them began.", Worse::Either, 0.02},
           {"contact_force", "contact force", "N",
            "The mean normal force: all impulses over the time; absent if the engine gives none.",
            Worse::Either, 0.5}},
      .seat = seat<ContactsJudge>,
      .needs_contacts = true};
}

}  // namespace physbench
