#include "shrink.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "benchmarks/runner/judged_row.hpp"
#include "edits.hpp"
#include "reports/summary/summary.hpp"
#include "scenarios/geometry/convex.hpp"
#include "scenarios/support/text.hpp"

namespace physbench {
namespace {

// Without an engine that passes, nothing shows that a cut scene is still a fair one. Then the same
// body must give much the same figure, nothing may stop falling, and scenery stays as long as a
// body that came near it.
class Likeness {
 public:
  Likeness(const Specimen& first, Tester& suspect)
      : first_(first.failure), gravity_(first.draft.scene.world.gravity) {
    std::map<std::string, Bounds> paths;
    suspect.watch(suspect.start_of(case_of(first.draft)), [&](const Moment& now) {
      for (const BodyState& state : now.frame) {
        const LabeledBody& one = now.bodies[state.id];
        Bounds& path = paths.try_emplace(one.label.name, kNowhere).first->second;
        for (const Shape& shape : one.body.shapes) path = including(path, shape, state);
      }
    });
    for (const DraftBody& one : first.draft.bodies) {
      const auto path = paths.find(one.label.name);
      if (path != paths.end()) bodies_[one.body.id] = {one.body, path->second};
    }
  }

  bool keeps_setting(const Draft& draft) const {
    if (draft.scene.world.gravity != gravity_) return false;
    for (const auto& [id, scenery] : bodies_) {
      const DraftBody* now = draft.find(id);
      if (now != nullptr && now->body.type != scenery.body.type) return false;
      if (scenery.body.type == BodyType::Dynamic) continue;
      if (now != nullptr && now->body.shapes == scenery.body.shapes &&
          now->body.position == scenery.body.position && now->body.angle == scenery.body.angle)
        continue;
      for (const DraftBody& one : draft.bodies) {
        const auto found = bodies_.find(one.body.id);
        if (one.body.type == BodyType::Dynamic && found != bodies_.end() &&
            meet(found->second.path, scenery.path))
          return false;
      }
    }
    return true;
  }

  bool resembles(const Failure& now) const {
    return now.check.body == first_.check.body && now.excess() <= 1.5 * first_.excess() &&
           (first_.check.max == 0 || now.excess() >= first_.excess() / 1.5);
  }

 private:
  struct Seen {
    Body body;
    Bounds path;
  };

  static bool meet(const Bounds& a, const Bounds& b) {
    constexpr double kNear = 0.05;  // m: more than any engine's skin.
    return a.left < b.right + kNear && b.left < a.right + kNear && a.bottom < b.top + kNear &&
           b.bottom < a.top + kNear;
  }

  Failure first_;
  Vec2 gravity_;
  std::map<BodyId, Seen> bodies_;
};

FailureTest held_to(Likeness likeness, FailureTest test) {
  return [likeness = std::move(likeness), test = std::move(test)](const Draft& draft) {
    std::optional<Specimen> specimen;
    if (likeness.keeps_setting(draft)) specimen = test(draft);
    return specimen && likeness.resembles(specimen->failure) ? specimen : std::nullopt;
  };
}

Failure failure_to_keep(const Row& row, const ShrinkRequest& request) {
  if (const std::optional<Failure> failure = failure_of(row, request.check)) return *failure;
  const std::string subject = variant_title(row) + " on " + row.engine;
  if (row.status == Status::Unsupported)
    throw InputError(subject + " does not fail: the engine declines it (" + row.reason + ")");
  std::vector<std::string> others;
  for (const std::vector<Check>* checks : {&row.checks, &row.law_warnings}) {
    for (const Check& check : *checks) {
      if (!check.passed) others.push_back(check.metric);
    }
  }
  throw InputError(subject + " does not fail" +
                   (request.check.empty() ? "" : " '" + request.check + "'") +
                   (others.empty() ? ", so there is nothing to shrink"
                                   : "; --check takes " + join(others, ", ")));
}

// The ways to write the scene as a draft, the easiest to cut first: plain commands before the
// scene's own actions and rules, and one start before the ensemble.
std::vector<std::function<Draft()>> first_drafts(const Case& scene_case, const Row& row,
                                                 const Failure& failure, Tester& suspect) {
  const int deciding = failure.status == Status::Ok ? failure.check.start : row.deciding_start;
  std::vector<std::function<Draft()>> drafts;
  for (const int start : {deciding, 0, -1}) {
    const Scene scene = suspect.start_of(scene_case, std::max(start, 0));
    if ((start == 0 && deciding == 0 && !drafts.empty()) || (start < 0 && scene.ensemble_size == 1))
      continue;
    const DraftStarts starts = start < 0 ? starts_of(scene_case.file, scene) : DraftStarts();
    const auto played = [=, &suspect](bool measured) {
      Draft draft = with_commands_played(scene, suspect);
      draft.starts = starts;
      draft.scene.queries.clear();
      if (!measured) draft.scene.measures.clear();
      return draft;
    };
    drafts.emplace_back([=] { return played(false); });
    if (scene.units.meters == 1 && !scene.units.y_down)
      drafts.emplace_back([=] { return played(true); });
    drafts.emplace_back([=] {
      Draft draft = draft_of(scene);
      draft.starts = starts;
      return draft;
    });
  }
  return drafts;
}

std::optional<Specimen> first_specimen(const ShrinkRequest& request, const Row& row,
                                       const Failure& failure, Tester& suspect, Tester* witness) {
  const FailureTest test = same_failure(failure, suspect, witness, false);
  for (const auto& make : first_drafts(request.scene, row, failure, suspect)) {
    Draft draft = make();
    draft.scene.about = {.name = request.name,
                         .purpose = fmt::format("Cut down from {}: '{}' fails on {}.",
                                                variant_title(row), failure.name(), row.engine)};
    std::erase_if(draft.scene.expectations,
                  [&](const Expectation& one) { return one.metric != failure.name(); });
    try {
      if (auto specimen = test(draft)) return specimen;
    } catch (const InputError&) {
      // The check needs a table that this draft lacks.
    }
  }
  return std::nullopt;
}

}  // namespace

std::optional<Tester> find_witness(const Case& scene, const Failure& failure,
                                   const Tester& suspect) {
  for (Contender& contender : possible_witnesses(suspect.contender())) {
    Tester tester(std::move(contender), suspect.conditions());
    const Row row = tester.judge(scene);
    if (clears(row, failure) && row.approximations.empty()) return tester;
  }
  return std::nullopt;
}

Draft with_commands_played(const Scene& scene, Tester& tester) {
  Draft draft = draft_of(scene);
  if (scene.actions.empty() && scene.rules.empty()) return draft;
  draft.scene.actions.clear();
  draft.scene.rules.clear();
  std::map<std::pair<BodyId, CommandKind>, std::size_t> latest;
  tester.watch(scene, [&](const Moment& now) {
    const int step = now.step - 1;
    for (const Command& command : now.commands) {
      if (command.added) {
        draft.bodies.push_back({*command.added, now.bodies[command.body].label, step});
        continue;
      }
      JointId id = command.joint;
      for (const Joint& joint : command.added_joints)
        draft.joints.push_back({id++, joint, "", step});
      if (command.kind == CommandKind::AddJoint) continue;
      const auto [place, is_first] = latest.try_emplace({command.body, command.kind});
      DraftCommand* last = is_first ? nullptr : &draft.commands[place->second];
      if (last != nullptr && last->command == command && last->step + last->count == step) {
        ++last->count;
      } else {
        place->second = draft.commands.size();
        draft.commands.push_back({step, 1, command});
      }
    }
  });
  return draft;
}

std::string story_of(const Failure& failure, const Scene& scene) {
  if (failure.status != Status::Ok) return failure.name();
  return check_story({.metrics = validate(scene)}, failure.check);
}

Shrunk shrink(const ShrinkRequest& request) {
  Tester suspect(request.suspect, request.conditions);
  const Row row = suspect.judge(request.scene);
  const Failure failure = failure_to_keep(row, request);
  std::optional<Tester> witness;
  if (request.witness) {
    const Row other = witness.emplace(*request.witness, request.conditions).judge(request.scene);
    if (!clears(other, failure)) {
      throw InputError({.key = "--passes-on"},
                       fmt::format("{} does not pass '{}' either{}", other.engine, failure.name(),
                                   other.reason.empty() ? "" : ": " + other.reason));
    }
  }
  const std::optional<Specimen> first =
      first_specimen(request, row, failure, suspect, witness ? &*witness : nullptr);
  if (!first) {
    throw MeasurementError(fmt::format(
        "'{}' no longer fails once the scene is written out plainly: it hangs on chance, or on "
        "the last digit of a number",
        failure.name()));
  }
  if (!witness) witness = find_witness(case_of(first->draft), first->failure, suspect);
  const bool wholly = witness && passes(witness->judge(case_of(first->draft)));
  FailureTest test = same_failure(first->failure, suspect, witness ? &*witness : nullptr, wholly);
  // A law or a breakdown is an engine's fault in any scene that starts unstrained.
  if (!witness && failure.status == Status::Ok && failure.check.law.empty())
    test = held_to(Likeness(*first, suspect), std::move(test));

  Shrunk shrunk{reduce(first->draft, *first, test, suspect, request.limits),
                size_in_words(first->draft)};
  const Specimen& best = shrunk.reduction.best;
  shrunk.story = story_of(best.failure, suspect.start_of(case_of(best.draft)));
  if (witness) shrunk.witness = witness->contender().label;
  return shrunk;
}

}  // namespace physbench
