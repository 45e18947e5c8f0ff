// What the judges need to know of a step beyond its two frames, worked out once for all of them.
#pragma once

#include <map>
#include <vector>

#include "benchmarks/judges/overlap/overlap_finder.hpp"
#include "scenarios/model/moment.hpp"

namespace physbench {

/// One body in the last step. In a large world the judges wait mostly for memory, so all that they
/// ask of a pair is in the first cache line.
struct alignas(64) Trace {
  BodyType type = BodyType::Static;
  bool placed = false;   ///< A command added, moved or remade it just before the step.
  bool touched = false;  ///< It may have touched a body outside its jointed group.
  bool round = false;    ///< One circle about its center of mass.
  int group = -1;        ///< An index of Evidence::groups(); −1 if it has no joint.
  double size = 0;       ///< See size_of().
  double reach = 0;      ///< From its center of mass to its farthest point.
  double overlap = 0;    ///< Its deepest now.
  double launch_overlap = 0;
  double given_overlap = 0;  ///< The deepest that the scene put it in, until it has come free.
  /// The deepest given to any of its jointed group: in a taut track, overlap moves from link to
  /// link.
  double shared_overlap = 0;

  /// As the step began, after the commands. A force counts as its impulse.
  BodyState launch;
  BodyState now;
  Vec2 launch_center;  ///< Of mass, in the world.
  Vec2 center;
  // The body's own, kept here so that the body need not be fetched.
  Vec2 center_of_mass;
  double mass = 0;
  double inertia = 0;
  double gravity_scale = 1;
  double mending_until = 0;  ///< s. The scene opened a joint of its group, which may snap shut.

  bool is_dynamic() const { return type == BodyType::Dynamic; }
  /// What a wrong place is measured against: a plank's is between its thickness and its length.
  double span() const { return std::max({size, reach / 2, 0.1}); }
  /// The most that any of its points moved at, by the step's two ends.
  double pace() const;
};

/// Dynamic bodies that joints connect.
struct JointedGroup {
  std::vector<BodyId> bodies;
  bool anchored = false;  ///< A joint ties it to something outside.
};

/// How far a joint is from what it allows.
struct JointError {
  double gap = 0;    ///< m.
  double twist = 0;  ///< rad.
};

class Evidence {
 public:
  /// Engines keep shapes up to 20 mm apart, and act on contacts that are this close.
  static constexpr double kSkin = 0.02;
  static constexpr double kContactRange = 0.03;

  explicit Evidence(const Scene& scene) : scene_(scene) {}

  /// Called for step 0 and after every step.
  void update(const Moment& moment);

  /// Of a living body.
  const Trace& operator[](BodyId id) const { return traces_[id]; }
  std::size_t body_count() const { return traces_.size(); }
  /// The living dynamic bodies.
  const std::vector<BodyId>& dynamics() const { return dynamics_; }
  /// The other living ones.
  const std::vector<BodyId>& scenery() const { return scenery_; }
  /// As Trace::is_dynamic, for a pass that needs nothing else of the trace.
  bool is_dynamic(BodyId id) const { return dynamic_[id] != 0; }
  const std::vector<JointedGroup>& groups() const { return groups_; }
  /// Whether groups() changed in this step.
  bool regrouped() const { return regrouped_; }
  /// Of a living joint, now. A gear's is the least turn of one gear that would undo its slip.
  JointError error(const Moment& moment, JointId id) const {
    return error_at(&Trace::now, moment, id);
  }
  /// How far the scene itself left a joint open, less what has closed since.
  const JointError& given_error(JointId id) const { return given_errors_[id]; }

  /// Every pair of parts that should collide and may have touched in the step.
  const std::vector<Overlap>& near() const { return *near_; }
  /// For each of near(), how deep the scene just put the two in each other. Empty if it placed
  /// none.
  const std::vector<double>& given_depths() const { return given_depths_; }
  const OverlapFinder& finder() const { return finder_; }

 private:
  void begin_step(const Moment& moment, const BodyState& state, bool is_new);
  void apply_commands(const Moment& moment);
  void end_step(const Moment& moment, const BodyState& state);
  void group_bodies(const Moment& moment);
  void note_breaks(const Moment& moment);
  double gear_phase(BodyState Trace::*pose, const Moment& moment, const Joint& gear) const;
  JointError error_at(BodyState Trace::*pose, const Moment& moment, JointId id) const;
  void note_given_errors(const Moment& moment);
  void forget_undone_overlaps();
  void note_overlaps(const Moment& moment);
  void share_given_overlaps();

  const Scene& scene_;
  std::vector<Trace> traces_;
  std::vector<Path> paths_;
  std::vector<BodyId> dynamics_;
  std::vector<BodyId> scenery_;
  std::vector<char> dynamic_;  ///< By id.
  std::vector<JointedGroup> groups_;
  std::pair<std::size_t, std::size_t> joint_counts_;
  bool regrouped_ = false;
  bool any_placed_ = false;
  std::vector<JointError> given_errors_;
  std::map<JointId, double> gear_phases_;  ///< As each gear was made.
  OverlapFinder finder_;
  const std::vector<Overlap>* near_ = nullptr;
  std::vector<double> given_depths_;
};

}  // namespace physbench
