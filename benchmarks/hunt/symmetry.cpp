#include "symmetry.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "reports/summary/summary.hpp"
#include "scenarios/geometry/convex.hpp"
#include "scenarios/geometry/geometry.hpp"

namespace physbench {
namespace {

constexpr Vec2 kShift{64, 32};      // m: a float there still has a step of 0.008 mm.
constexpr double kLeastGap = 0.25;  // m.
// The yardstick of chaos: so many starts of each side, each moved by a millimeter or two, must all
// end within a twentieth of the gap between the sides.
constexpr int kNudgedStarts = 3;
constexpr double kNudge = 0.001;
constexpr double kGapOverScatter = 20;

// One of two scenes that must end alike.
struct Side {
  Draft draft;
  Arrangement arrangement;
  Vec2 offset;  // Of its bodies from where they were written.
};

Side changed_side(Symmetry symmetry, const Draft& draft, const Tester& tester) {
  Side side{draft};
  if (symmetry == Symmetry::Shift) {
    side.offset = kShift;
    for (DraftBody& one : side.draft.bodies) one.body.position += kShift;
  } else if (symmetry == Symmetry::Bystander) {
    // It takes the first id, as engines are the likeliest to slip on a place in a list.
    for (DraftBody& one : side.draft.bodies) ++one.body.id;
    for (DraftJoint& one : side.draft.joints) ++one.joint.a, ++one.joint.b;
    for (DraftCommand& one : side.draft.commands) ++one.command.body;
    Body far{.position = {-500, -500},
             .velocity = {-1, 0},
             .gravity_scale = 0,
             .shapes = {circle_shape(0.5)}};
    set_mass_from_shapes(far, 1);
    side.draft.bodies.insert(side.draft.bodies.begin(), {far, {"bystander"}});
  } else {
    side.draft.starts = {2, 0, symmetry == Symmetry::Order, symmetry == Symmetry::Mirror};
    side.arrangement = tester.start_of(case_of(side.draft), 1).arrangement;
  }
  return side;
}

using Places = std::map<std::string, Vec2>;

// Where the dynamic bodies end; empty if the engine does not get there.
Places end_of(const Side& side, Tester& tester, int nudged_start = 0) {
  Draft draft = side.draft;
  draft.starts = {nudged_start + 1, kNudge};
  Scene scene = tester.start_of(case_of(draft), nudged_start);
  scene.arrangement = side.arrangement;
  Places places;
  for (const BodyState& state : tester.frame_at(scene, scene.steps)) {
    if (scene.world.bodies[state.id].type == BodyType::Dynamic)
      places[scene.labels[state.id].name] = state.position - side.offset;
  }
  return places;
}

double span_of(const Body& body) {
  Bounds box;
  for (const Shape& shape : body.shapes) box = including(box, shape, {});
  return std::min(box.right - box.left, box.top - box.bottom);
}

Specimen expecting(const Side& side, const std::string& name, Vec2 right, Vec2 wrong,
                   Symmetry symmetry) {
  const bool along_x = std::abs(right.x - wrong.x) >= std::abs(right.y - wrong.y);
  const double Vec2::*axis = along_x ? &Vec2::x : &Vec2::y;
  const double tolerance = std::abs(right.*axis - wrong.*axis) / 4;
  const double middle = right.*axis + side.offset.*axis;
  Specimen specimen{side.draft};
  specimen.draft.scene.expectations = {
      {.probe = Probe{name, along_x ? Quantity::X : Quantity::Y, side.draft.scene.steps},
       .min = std::round(100 * (middle - tolerance)) / 100,
       .max = std::round(100 * (middle + tolerance)) / 100,
       .combine = Combine::Worst,
       .reason = fmt::format("The same engine puts it here too, but it {}.", breach_of(symmetry))}};
  return specimen;
}

}  // namespace

std::string breach_of(Symmetry symmetry) {
  switch (symmetry) {
    case Symmetry::Mirror:
      return "ends elsewhere when the scene is mirrored";
    case Symmetry::Order:
      return "ends elsewhere when the scene is made in another order";
    case Symmetry::Shift:
      return "ends elsewhere when the whole scene is moved";
    case Symmetry::Bystander:
      break;
  }
  return "ends elsewhere when a distant body comes or goes";
}

FailureTest asymmetry(Symmetry symmetry, Tester& suspect, Tester* witness) {
  return [=, &suspect](const Draft& draft) -> std::optional<Specimen> {
    const Side sides[] = {{draft}, changed_side(symmetry, draft, suspect)};
    const Places ends[] = {end_of(sides[0], suspect), end_of(sides[1], suspect)};
    std::map<std::string, double> gaps;
    for (const DraftBody& one : draft.bodies) {
      const std::string& name = one.label.name;
      if (!ends[0].contains(name) || !ends[1].contains(name)) continue;
      const double gap = length(ends[0].at(name) - ends[1].at(name));
      if (gap > std::max(kLeastGap, span_of(one.body) / 2)) gaps[name] = gap;
    }
    for (int run = 0; run < 2 * kNudgedStarts && !gaps.empty(); ++run) {
      const Places nudged = end_of(sides[run % 2], suspect, 1 + run / 2);
      std::erase_if(gaps, [&](const auto& entry) {
        const auto& [name, gap] = entry;
        return !nudged.contains(name) ||
               kGapOverScatter * length(nudged.at(name) - ends[run % 2].at(name)) > gap;
      });
    }
    if (gaps.empty()) return std::nullopt;
    const std::string name =
        std::ranges::max_element(gaps, {}, [](auto& one) { return one.second; })->first;

    int right = 0;
    if (witness != nullptr) {
      const Places other = end_of(sides[0], *witness);
      if (!other.contains(name)) return std::nullopt;
      right = length(other.at(name) - ends[0].at(name)) < length(other.at(name) - ends[1].at(name))
                  ? 0
                  : 1;
    }
    // A mirrored or reordered scene has both sides as its starts.
    const Side& shown = sides[sides[1].draft.starts.size > 1 ? 1 : 1 - right];
    Specimen specimen =
        expecting(shown, name, ends[right].at(name), ends[1 - right].at(name), symmetry);
    const Case scene_case = case_of(specimen.draft);
    const std::optional<Failure> failure = failure_of(suspect.judge(scene_case));
    if (!failure || !failure->check.law.empty() || failure->status != Status::Ok)
      return std::nullopt;
    if (witness != nullptr && !passes(witness->judge(scene_case))) return std::nullopt;
    specimen.failure = *failure;
    specimen.failure.check.body = name;
    return specimen;
  };
}

}  // namespace physbench
