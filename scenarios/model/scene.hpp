// One start of one variant of a scene: every parameter fixed, every generator expanded, all in SI.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "arrangement.hpp"
#include "physbench/world.hpp"
#include "scenarios/format/table.hpp"

namespace physbench {

/// Turns numbers as a scene file writes them into SI with y up.
struct Units {
  double meters = 1;  ///< Per unit of the file.
  bool y_down = false;

  /// A length, speed, acceleration, force or impulse.
  double length(double value) const { return value * meters; }
  /// A vector of any of those.
  Vec2 vector(Vec2 v) const { return {v.x * meters, (y_down ? -v.y : v.y) * meters}; }
  /// An angle or an angular velocity.
  double angle(double value) const { return y_down ? -value : value; }
  /// A torque or an angular impulse.
  double torque(double value) const { return angle(value) * meters * meters; }
};

/// What the harness knows of a body and an engine does not.
struct BodyLabel {
  std::string name;                      ///< Unique. A generated or unnamed body gets one made up.
  std::vector<std::string> tags;         ///< A generator's bodies also have its name as a tag.
  Table data;                            ///< The body's `data` table, for rules.
  std::vector<std::string> shape_names;  ///< By ShapeIndex. Those at the end may have none.

  /// A selector is a name or a tag.
  bool matches(std::string_view selector) const;
  /// Of a contact, a selector may also add a shape's name, as in "hero.foot".
  bool matches(std::string_view selector, std::string_view shape_name) const;
};

struct LabeledBody {
  Body body;
  BodyLabel label;
};

enum class Quantity { X, Y, Angle, Vx, Vy, AngularVelocity, Speed };

/// One quantity of one body at one step.
struct Probe {
  std::string body;
  Quantity quantity = Quantity::X;
  int step = 0;
};

/// How an ensemble's values become one. Usual is the metric's own way, most often the median.
enum class Combine { Usual, Median, Worst, Mean };

struct Expectation {
  std::string metric;  ///< For a probe, made up from it: "ball.y@600".
  std::optional<Probe> probe;
  std::optional<double> min;
  std::optional<double> max;
  Combine combine = Combine::Usual;
  std::string reason;  ///< Why the limit is what it is.
  Place place;
  std::string law;  ///< The law that it belongs to; empty for a scene's own.
};

/// Where a reference run found a body, and how far from there it may be.
struct Waypoint {
  int step = 0;
  BodyId body = 0;
  Vec2 position;
  double tolerance = 0;         ///< m.
  std::optional<double> angle;  ///< Absent for a round body, and where the runs differ in it.
  double angle_tolerance = 0;
};

/// Steps taken before step 0, with actions, rules and judges off.
struct Settling {
  int steps = 0;
  bool zero_at_end = false;  ///< Zero all velocities after the last of them.
  int zero_every = 0;        ///< Also after every so many; 0 for never.
};

/// A figure drawn from all the rows of a sweep.
struct Study {
  std::string kind;       ///< "scaling", "time_ratio", "convergence", "threshold" or "range".
  std::string parameter;  ///< The swept parameter that it runs along.
  std::string metric;     ///< Convergence: the error. Threshold: what turns from 0 to more.
  /// Range: the most that `metric` may be. With no metric, the range is that of the passing rows.
  std::optional<double> max;
  std::string unit;  ///< Range: follows the parameter's value, such as "km".
};

/// The same for every variant of a scene.
struct SceneAbout {
  std::string name;
  std::string suite;       ///< Empty for a user's file.
  std::string origin;      ///< How to name it on a command line: the built-in name or the path.
  std::string purpose;     ///< One sentence.
  std::string capability;  ///< Its line in the scorecard, such as "stacking".
  bool ranked = true;      ///< Whether it is timed and its times compete.
  std::vector<Study> studies;
  /// Seconds of stepping that one engine may spend on one pass of a variant. Once the variants so
  /// far predict more, the rest are skipped for that engine.
  std::optional<double> time_budget;
  bool scored = true;  ///< Whether its rows count in the scorecard and the totals.
  Values cure;         ///< The parameters of the variant that is built as engines' manuals advise.
};

struct Scene {
  SceneAbout about;
  Values parameters;
  int start = 0;  ///< Its place in the ensemble. Start 0 is the scene as written.
  int ensemble_size = 1;
  bool starts_listed = false;  ///< A formula over `member` lays out the starts, and not chance.
  Arrangement arrangement;     ///< Of this start.
  std::uint64_t seed = 0;      ///< This start's; the only source of randomness for rules.
  /// Of all that bears on the result, expectations too; not of comments, layout or prose.
  std::string hash;
  /// The same without the keys that only make the judging stricter or laxer, and that version 1.0
  /// lacked. It tells that a built-in scene or an import is still the one of an old baseline.
  std::string plain_hash;
  /// Of an imported level's own files and options, which no change in an importer alters. Empty for
  /// a scene file.
  std::string source_hash;
  Units units;

  /// The loader leaves all that tells of what is to come to the rules and judges.
  World world;
  std::vector<BodyLabel> labels;         ///< By body id.
  std::vector<std::string> joint_names;  ///< By joint id; empty where the scene gives none.

  int steps = 0;
  /// With uneven steps, the length of each after any clamp; otherwise empty.
  std::vector<double> step_lengths;
  /// With a clamp, the time that really passed in each step; otherwise empty.
  std::vector<double> frame_lengths;
  Settling settling;
  /// Instructions are counted over the steps after `count_from` up to `count_to`; 0 is the end.
  int count_from = 0;
  int count_to = 0;

  /// Settings that the scene asks of an engine, by engine name, as if given with --set.
  std::map<std::string, Values> engine_settings;
  std::vector<Table> actions;             ///< [[action]], read by the rules.
  std::vector<Table> rules;               ///< [[rule]], each with a `kind`.
  std::vector<Table> queries;             ///< [[query]], read by the rules.
  std::vector<Table> measures;            ///< [[measure]], each with a `kind`, read by the judges.
  std::vector<Expectation> expectations;  ///< The scene's own.
  std::vector<Expectation> laws;          ///< The limits of those that it does not waive.
  bool laws_bind = false;                 ///< Otherwise a broken law is only a warning.
  std::vector<Waypoint> waypoints;        ///< By step. The loader leaves them to the runner.
  std::vector<std::string> notes;  ///< For the user: what an import left out, what was assumed.

  /// Whether anything can fail it.
  bool is_judged() const {
    return !expectations.empty() || (laws_bind && !laws.empty()) || !waypoints.empty();
  }

  /// The length of the step that leads to frame `step`, from 1 to `steps`.
  double dt_of(int step) const {
    return step_lengths.empty() ? world.dt : step_lengths[static_cast<std::size_t>(step) - 1];
  }
};

}  // namespace physbench
