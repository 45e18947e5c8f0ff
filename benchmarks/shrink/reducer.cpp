#include "reducer.hpp"

#include <algorithm>
#include <map>
#include <set>

#include "benchmarks/judges/overlap/overlap_finder.hpp"
#include "edits.hpp"
#include "reports/summary/units.hpp"
#include "scenarios/geometry/geometry.hpp"
#include "scenarios/support/text.hpp"

namespace physbench {
namespace {

constexpr int kMostRounds = 4;
constexpr double kHarmless = 0.005;  // m of overlap or of play in a joint: Box2D's slop.
constexpr double kHarmlessAngle = 0.02;

struct BudgetSpent {};

// How far a scene starts from a state that an engine could hold. An edit must not add to it, or
// the failure would become the scene's own.
double strain_of(const Scene& scene) {
  Moment start;
  for (const Body& body : scene.world.bodies) {
    start.frame.push_back({body.id, body.position, body.angle});
    start.bodies.push_back({body});
  }
  start.previous = start.frame;
  double strain = 0;
  for (const Joint& joint : scene.world.joints) {
    start.joints.push_back({joint});
    const BodyState& a = start.frame[joint.a];
    const BodyState& b = start.frame[joint.b];
    const Vec2 span = to_world(b, joint.anchor_b) - to_world(a, joint.anchor_a);
    const double turn = b.angle - a.angle - joint.reference_angle;
    const auto beyond = [&](double value, JointLimit otherwise) {
      const JointLimit limit = joint.limit.value_or(otherwise);
      return std::max(limit.lower - value, value - limit.upper);
    };
    double opening = 0;
    double bend = 0;
    if (joint.kind == JointKind::Revolute || joint.kind == JointKind::Weld) opening = length(span);
    if (joint.kind == JointKind::Revolute) bend = beyond(turn, {turn, turn});
    if (joint.kind == JointKind::Weld || joint.kind == JointKind::Prismatic) bend = std::abs(turn);
    if (joint.kind == JointKind::Distance)
      opening = beyond(length(span), {joint.length, joint.length});
    if (joint.kind == JointKind::Prismatic || joint.kind == JointKind::Wheel) {
      const Vec2 axis = rotated(joint.axis, a.angle);
      const double travel = dot(span, axis);
      opening = std::max(std::abs(cross(axis, span)), beyond(travel, {travel, travel}));
    }
    strain = std::max({strain, opening, bend * kHarmless / kHarmlessAngle});
  }
  OverlapFinder finder;
  for (const Overlap& overlap : finder.find(start, 0)) strain = std::max(strain, overlap.depth);
  return strain;
}

class Reducer {
 public:
  Reducer(Draft draft, Specimen specimen, const FailureTest& test, Tester& suspect,
          const ReduceLimits& limits)
      : draft_(std::move(draft)),
        result_{std::move(specimen)},
        test_(test),
        suspect_(suspect),
        limits_(limits),
        text_(to_toml(draft_)),
        strain_(strain_of(scene_of(draft_))) {}

  Reduction run() {
    try {
      // A run cut to the very step of the failure would leave the other cuts no room.
      if (const auto step = failure().check.step) end_at(*step + *step / 4 + 20);
      keep_nearest_bodies();
      std::string before;
      for (int round = 0; round < kMostRounds && before != text_; ++round) {
        before = text_;
        remove_parts();
        if (start_later()) remove_parts();
        simplify();
      }
      end_sooner();
    } catch (const BudgetSpent&) {
      result_.ending = Ending::OutOfBudget;
    } catch (const Interrupted&) {
      result_.ending = Ending::Interrupted;
    }
    return std::move(result_);
  }

 private:
  const Failure& failure() const { return result_.best.failure; }
  Scene scene_of(const Draft& draft) const { return suspect_.start_of(case_of(draft)); }

  bool attempt(Draft candidate) {
    if (result_.trials >= limits_.trials || std::chrono::steady_clock::now() >= limits_.deadline)
      throw BudgetSpent();
    candidate.drop_orphans();
    std::string text = to_toml(candidate);
    if (text == text_ || !tried_.insert(std::hash<std::string>()(text)).second) return false;
    ++result_.trials;
    try {
      std::optional<Specimen> specimen = test_(candidate);
      if (!specimen) return false;
      const double strain = strain_of(scene_of(candidate));
      if (strain > std::max(strain_, kHarmless)) return false;
      strain_ = strain;
      result_.best = std::move(*specimen);
    } catch (const InputError&) {
      return false;  // Such as a rule whose body has gone, or a polygon rounded flat.
    }
    draft_ = std::move(candidate);
    text_ = std::move(text);
    if (limits_.progress) limits_.progress(result_.best, result_.trials);
    return true;
  }

  template <class Edit>
  bool attempt_edit(Edit edit) {
    Draft candidate = draft_;
    edit(candidate);
    return attempt(std::move(candidate));
  }

  bool end_at(int step) {
    return step >= 1 && step < draft_.scene.steps &&
           attempt_edit([&](Draft& draft) { draft.scene.steps = step; });
  }

  void end_sooner() {
    if (const auto step = failure().check.step) {
      for (int margin = 1; margin < draft_.scene.steps && !end_at(*step + margin);) margin *= 3;
    }
    for (int cut = draft_.scene.steps / 2; cut > draft_.scene.steps / 10; cut /= 2) {
      while (end_at(draft_.scene.steps - cut)) continue;
    }
    for (const int round : {100, 10}) end_at(draft_.scene.steps / round * round);
  }

  // Most failures are local. Trying the 1, 2, 4... bodies that come nearest to the one to blame
  // finds in a few runs what halving would in many.
  void keep_nearest_bodies() {
    const Check check = failure().check;
    std::map<std::string, double> nearest;
    suspect_.watch(scene_of(draft_), [&](const Moment& now) {
      const auto blamed = std::ranges::find_if(now.frame, [&](const BodyState& state) {
        return now.bodies[state.id].label.name == check.body;
      });
      if (blamed == now.frame.end() || now.step > check.step.value_or(now.step)) return;
      for (const BodyState& state : now.frame) {
        if (now.bodies[state.id].body.type != BodyType::Dynamic) continue;
        nearest[now.bodies[state.id].label.name] = length(state.position - blamed->position);
      }
    });
    std::vector<double> distances;
    for (const auto& entry : nearest) distances.push_back(entry.second);
    std::ranges::sort(distances);
    for (std::size_t kept = 1; kept < distances.size(); kept *= 2) {
      const auto is_far = [&](const DraftBody& one) {
        const auto found = nearest.find(one.label.name);
        return found != nearest.end() && found->second > distances[kept - 1];
      };
      if (attempt_edit([&](Draft& draft) { std::erase_if(draft.bodies, is_far); })) return;
    }
  }

  // `cut` removes the entries from `first` to before `last`, of the `size` that there are now.
  void thin(const std::function<std::size_t()>& size,
            const std::function<void(Draft&, std::ptrdiff_t first, std::ptrdiff_t last)>& cut) {
    for (std::size_t chunk = size(); chunk > 0; chunk = chunk == 1 ? 0 : (chunk + 1) / 2) {
      for (std::size_t last = size(); last > 0;) {
        const std::size_t first = last - std::min(chunk, last);
        attempt_edit([&](Draft& draft) {
          cut(draft, static_cast<std::ptrdiff_t>(first), static_cast<std::ptrdiff_t>(last));
        });
        last = std::min(first, size());
      }
    }
  }

  template <class ListOf>
  void thin_list(ListOf list_of) {
    thin([&] { return list_of(draft_).size(); },
         [&](Draft& draft, std::ptrdiff_t first, std::ptrdiff_t last) {
           auto& list = list_of(draft);
           list.erase(list.begin() + first, list.begin() + last);
         });
  }

  void remove_parts() {
    for (const auto& edit : scene_edits()) attempt_edit(edit);
    for (auto tables : {&Scene::measures, &Scene::queries, &Scene::rules, &Scene::actions}) {
      thin_list([=](Draft & draft) -> auto& { return draft.scene.*tables; });
    }
    thin([&] { return draft_.bodies.size(); },
         [](Draft& draft, std::ptrdiff_t first, std::ptrdiff_t last) {
           const auto end = draft.bodies.begin() + last;
           const auto is_loose = [](const DraftBody& one) { return !one.body.wall; };
           draft.bodies.erase(std::remove_if(draft.bodies.begin() + first, end, is_loose), end);
         });
    thin_list([](Draft & draft) -> auto& { return draft.commands; });
    thin_list([](Draft & draft) -> auto& { return draft.joints; });
    for (std::size_t i = 0; i < draft_.bodies.size(); ++i) thin_shapes(i);
  }

  void thin_shapes(std::size_t index) {
    const auto shapes = [&]() -> auto& { return draft_.bodies[index].body.shapes; };
    if (shapes().size() > 1) {
      thin([&] { return shapes().size(); },
           [&](Draft& draft, std::ptrdiff_t first, std::ptrdiff_t last) {
             if (last - first == std::ssize(shapes())) return;
             DraftBody& one = draft.bodies[index];
             reshape(one.body,
                     [&](auto& all) { all.erase(all.begin() + first, all.begin() + last); });
             auto& names = one.label.shape_names;
             names.resize(shapes().size());
             names.erase(names.begin() + first, names.begin() + last);
           });
    }
    for (std::size_t i = 0; i < shapes().size(); ++i) {
      if (shapes()[i].kind != ShapeKind::Chain) continue;
      thin_list([=](Draft & draft) -> auto& {
        return draft.bodies[index].body.shapes[i].vertices;
      });
    }
  }

  // A law holds from any start. Beginning shortly before it breaks frees all that only led there.
  bool start_later() {
    const Check check = failure().check;
    const Scene& scene = draft_.scene;
    if (check.law.empty() || !check.step || !scene.actions.empty() || !scene.rules.empty())
      return false;
    const Draft whole = draft_;
    std::vector<Draft> candidates;
    suspect_.watch(scene_of(whole), [&](const Moment& now) {
      const int lead = *check.step - now.step;
      if (now.step >= 10 && (lead == 3 || lead == 10 || lead == 30 || lead == 90))
        candidates.push_back(started_at(whole, now));
    });
    return std::any_of(candidates.rbegin(), candidates.rend(),
                       [&](const Draft& candidate) { return attempt(candidate); });
  }

  // Each edit on all the entries at once, and then on each.
  template <class Entry, class Part>
  void apply_edits(std::vector<Entry> Draft::*list, Part& (*part_of)(Entry&),
                   const std::vector<std::function<void(Part&)>>& edits) {
    for (const auto& edit : edits) {
      const auto apply = [&](std::size_t first, std::size_t last) {
        return attempt_edit([&](Draft& draft) {
          for (std::size_t i = first; i < last; ++i) edit(part_of((draft.*list)[i]));
          keep_joints_closed(draft_, draft);
        });
      };
      if (apply(0, (draft_.*list).size())) continue;
      for (std::size_t i = 0; i < (draft_.*list).size(); ++i) apply(i, i + 1);
    }
  }

  void simplify() {
    attempt_edit([](Draft& draft) {
      for (DraftBody& one : draft.bodies) one.added_at.reset();
    });
    apply_edits(
        &Draft::bodies, +[](DraftBody& one) -> Body& { return one.body; }, body_edits());
    apply_edits(
        &Draft::joints, +[](DraftJoint& one) -> Joint& { return one.joint; }, joint_edits());
    apply_edits(
        &Draft::commands, +[](DraftCommand& one) -> DraftCommand& { return one; }, command_edits());
  }

  Draft draft_;
  Reduction result_;
  const FailureTest& test_;
  Tester& suspect_;
  const ReduceLimits& limits_;
  std::string text_;  // Of draft_.
  double strain_;
  std::set<std::size_t> tried_;
};

}  // namespace

Deadline deadline_after(double seconds) {
  using std::chrono::steady_clock;
  return steady_clock::now() +
         std::chrono::duration_cast<steady_clock::duration>(std::chrono::duration<double>(seconds));
}

Reduction reduce(Draft draft, Specimen specimen, const FailureTest& test, Tester& suspect,
                 const ReduceLimits& limits) {
  return Reducer(std::move(draft), std::move(specimen), test, suspect, limits).run();
}

std::string size_in_words(const Draft& draft) {
  const auto bodies = static_cast<std::size_t>(
      std::ranges::count_if(draft.bodies, [](const DraftBody& one) { return !one.body.wall; }));
  std::vector<std::string> parts = {
      bodies == 1 ? "1 body" : format_number(static_cast<double>(bodies)) + " bodies"};
  const std::size_t actions = draft.commands.size() + draft.scene.actions.size();
  if (!draft.joints.empty()) parts.push_back(count_of(draft.joints.size(), "joint"));
  if (actions > 0) parts.push_back(count_of(actions, "action"));
  parts.push_back(count_of(static_cast<std::size_t>(draft.scene.steps), "step"));
  return join(parts, ", ");
}

}  // namespace physbench
