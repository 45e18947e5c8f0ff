#include "framing.hpp"

#include <algorithm>
#include <cmath>

#include "scenarios/geometry/convex.hpp"
#include "scenarios/geometry/geometry.hpp"

namespace physbench::html {
namespace {

constexpr Bounds kNothing{HUGE_VAL, HUGE_VAL, -HUGE_VAL, -HUGE_VAL};

bool is_empty(const Bounds& box) { return box.left > box.right || box.bottom > box.top; }
double size_of(const Bounds& box) { return std::max(box.right - box.left, box.top - box.bottom); }

Bounds around(Vec2 point, double radius) {
  return {point.x - radius, point.y - radius, point.x + radius, point.y + radius};
}

Bounds grown(const Bounds& box, double margin) {
  return {box.left - margin, box.bottom - margin, box.right + margin, box.top + margin};
}

Bounds both(const Bounds& a, const Bounds& b) {
  return {std::min(a.left, b.left), std::min(a.bottom, b.bottom), std::max(a.right, b.right),
          std::max(a.top, b.top)};
}

Bounds common(const Bounds& a, const Bounds& b) {
  const Bounds box{std::max(a.left, b.left), std::max(a.bottom, b.bottom),
                   std::min(a.right, b.right), std::min(a.top, b.top)};
  return is_empty(box) ? kNothing : box;
}

Bounds extent(const Recording& recording, const Track& track, std::size_t frame) {
  const BodyState state = recording.state(track, frame);
  Bounds box = around(state.position, 0);
  for (const Shape& shape : recording.shapes(track, frame)) box = including(box, shape, state);
  return box;
}

struct Survey {
  Bounds scenery = kNothing;
  Bounds start = kNothing;     ///< Of the bodies that move, where each first appears.
  std::vector<Bounds> travel;  ///< Of those bodies and what they hang from, for each engine.
  Bounds circuit = kNothing;   ///< The least travel that grew little in the second half of a run.
  std::size_t moving = 0;
};

std::vector<std::size_t> sampled_frames(const Recording& recording, const std::vector<int>& steps) {
  constexpr std::size_t kSamples = 211;  // A prime, so that it falls in step with no period.
  std::vector<std::size_t> frames;
  for (const int step : steps) frames.push_back(recording.frame_at(step));
  for (std::size_t i = 0; i <= kSamples && steps.empty(); ++i) {
    frames.push_back(i * (recording.frames.size() - 1) / kSamples);
  }
  frames.erase(std::unique(frames.begin(), frames.end()), frames.end());
  return frames;
}

Survey survey(const std::vector<Take>& takes, const std::vector<int>& steps) {
  Survey found;
  for (const Take& take : takes) {
    if (!take.recording) continue;
    const Recording& recording = *take.recording;
    if (recording.bounds) found.scenery = both(found.scenery, *recording.bounds);
    const std::vector<std::size_t> frames = sampled_frames(recording, steps);
    std::map<BodyId, std::vector<Vec2>> anchors;
    for (const Joint& joint : recording.joints) {
      anchors[joint.a].push_back(joint.anchor_a);
      anchors[joint.b].push_back(joint.anchor_b);
    }
    Bounds travel = kNothing;
    Bounds early_travel = kNothing;
    for (const Joint& joint : recording.joints) {
      if (joint.kind == JointKind::Pulley)
        travel = both(travel, both(around(joint.ground_a, 0), around(joint.ground_b, 0)));
    }
    found.moving = 0;
    for (const Track& track : recording.tracks) {
      if (track.wall || !track.is_body() || track.frames == 0) continue;
      const Bounds first = extent(recording, track, track.first_frame);
      if (track.marks.values().size() == 1 && (track.marks[0] & kStatic) != 0) {
        found.scenery = both(found.scenery, first);
        for (const Vec2 anchor : anchors[track.id]) {
          travel =
              both(travel, around(to_world(recording.state(track, track.first_frame), anchor), 0));
        }
        continue;
      }
      ++found.moving;
      found.start = both(found.start, first);
      for (const std::size_t frame : frames) {
        if (!track.exists_in(frame) || (track.marks[frame - track.first_frame] & kEscaped) != 0)
          continue;
        travel = both(travel, extent(recording, track, frame));
        if (2 * frame < recording.frames.size())
          early_travel = both(early_travel, extent(recording, track, frame));
      }
    }
    if (!is_empty(early_travel) && size_of(travel) < 1.2 * size_of(early_travel) &&
        (is_empty(found.circuit) || size_of(travel) < size_of(found.circuit))) {
      found.circuit = travel;
    }
    found.travel.push_back(travel);
  }
  return found;
}

}  // namespace

Bounds framing(const std::vector<Take>& takes, const std::vector<int>& steps) {
  Survey found = survey(takes, steps);
  const Bounds stage = both(found.start, found.scenery);
  if (is_empty(stage)) return around({}, 1);

  // With nothing to meet, a body's path is all there is to see.
  Bounds limit = grown(stage, size_of(stage) / 2);
  if (found.moving == 1 && is_empty(found.scenery)) {
    std::sort(found.travel.begin(), found.travel.end(),
              [](const Bounds& a, const Bounds& b) { return size_of(a) < size_of(b); });
    const Bounds& usual = found.travel[(found.travel.size() - 1) / 2];
    limit = both(limit, grown(usual, size_of(usual) / 4));
  } else if (found.moving <= 3 || is_empty(found.scenery)) {
    limit = grown(stage, size_of(stage));
  }
  // An orbit or a swing is shown whole, however small the things that make it.
  if (found.moving <= 3 && !is_empty(found.circuit))
    limit = both(limit, grown(found.circuit, size_of(found.circuit) / 4));
  Bounds view = steps.empty() ? found.start : kNothing;
  for (const Bounds& travel : found.travel) view = both(view, common(travel, limit));
  const double surroundings = size_of(view) / (found.moving <= 3 ? 3 : 12);
  view = is_empty(view) ? stage : both(view, common(found.scenery, grown(view, surroundings)));

  const double size =
      std::max({size_of(view), 1e-9 * std::abs(view.left), 1e-9 * std::abs(view.bottom), 1e-6});
  const Vec2 middle{(view.left + view.right) / 2, (view.bottom + view.top) / 2};
  return grown(both(view, around(middle, size / 8)), size / (found.moving <= 3 ? 12 : 30));
}

}  // namespace physbench::html
