// What judges and rules measure.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "scene.hpp"

namespace physbench {

/// Either: the metric has a right value, and may err on both sides of it.
enum class Worse { Higher, Lower, Either };

struct MetricInfo {
  std::string name;   ///< "end_overlap".
  std::string label;  ///< For sentences: "overlap".
  std::string unit;   ///< SI: "m", "m/s", "s", "rad", "J"...; "share" for 0 to 1; "" to count.
  std::string description;  ///< One sentence.
  Worse worse = Worse::Higher;
  double resolution = 0;  ///< A change of no more than this is one that nobody would notice.
  Combine combine = Combine::Median;
};

struct Measurement {
  double value = 0;
  std::optional<int> step;          ///< Where it shows best: the moment of failure, if it fails.
  std::optional<BodyId> body;       ///< The body most to blame.
  std::optional<BodyId> other;      ///< The second of a pair, or of a joint's bodies.
  std::optional<JointId> joint;     ///< The joint most to blame.
  std::optional<Vec2> right_place;  ///< Where `body` should be.
  std::string detail;               ///< What happened, such as "its spin was cut to 47 rad/s".
  /// Of a value that only grows: what it was after each step in which it grew. The first of these
  /// beyond a limit tells when the limit was crossed, and by whom.
  std::vector<Measurement> history;
};

/// By metric name. What was not measured is absent.
using Measurements = std::map<std::string, Measurement>;

/// What the judges see in one frame, for the replay and its plots.
struct FrameMarks {
  double energy = 0;                ///< J.
  double worst_overlap = 0;         ///< m.
  std::vector<BodyId> overlapping;  ///< Visibly so, for their size.
  std::vector<BodyId> escaped;
  std::map<BodyId, Vec2> right_places;  ///< Where a formula says that a body should be.
};

}  // namespace physbench
