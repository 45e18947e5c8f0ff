// A double pendulum against its true path, for as long as chaos leaves it one.
#include <array>

#include "benchmarks/judges/bodies.hpp"
#include "benchmarks/judges/judge.hpp"

namespace physbench {
namespace {

constexpr double kLongestStep = 2.5e-4;  // s
/// The truth ends where a start this far off, in meters, has strayed by the whole tolerance.
constexpr double kNudge = 1e-4;

/// Two point masses on rigid rods, by Newton's laws with the rods' tensions as unknowns, in
/// classical fourth-order Runge-Kutta steps. The pivot is at the origin.
struct TruePendulum {
  /// The inner and outer bob's positions, then their velocities.
  using State = std::array<Vec2, 4>;

  /// What the rods do to the two bobs to cancel the given rates of r·r′ along each rod r.
  std::array<Vec2, 2> pull(const State& s, double inner_rate, double outer_rate) const {
    const Vec2 inner = s[0];
    const Vec2 outer = s[1] - s[0];
    // The tensions per meter of rod, p and q, solve  a·p + b·q = inner_rate,  b·p + c·q =
    // outer_rate.
    const double a = dot(inner, inner) / inner_mass;
    const double b = -dot(inner, outer) / inner_mass;
    const double c = dot(outer, outer) * (1 / inner_mass + 1 / outer_mass);
    const double p = (c * inner_rate - b * outer_rate) / (a * c - b * b);
    const double q = (a * outer_rate - b * inner_rate) / (a * c - b * b);
    return {(q * outer - p * inner) / inner_mass, -q / outer_mass * outer};
  }

  /// Rigid rods take up at once any speed along them.
  State taut(const State& s) const {
    const auto jolt = pull(s, dot(s[0], s[2]), dot(s[1] - s[0], s[3] - s[2]));
    return {s[0], s[1], s[2] + jolt[0], s[3] + jolt[1]};
  }

  State rates(const State& s) const {
    const Vec2 slip = s[3] - s[2];
    const auto tension = pull(s, dot(s[2], s[2]) + dot(s[0], gravity), dot(slip, slip));
    return {s[2], s[3], gravity + tension[0], gravity + tension[1]};
  }

  void advance(State& s, double duration) const {
    const auto moved = [](State from, const State& rate, double h) {
      for (std::size_t i = 0; i < from.size(); ++i) from[i] += h * rate[i];
      return from;
    };
    const int count = static_cast<int>(std::ceil(duration / kLongestStep));
    for (int i = 0; i < count; ++i) {
      const double h = duration / count;
      const State k1 = rates(s);
      const State k2 = rates(moved(s, k1, h / 2));
      const State k3 = rates(moved(s, k2, h / 2));
      const State k4 = rates(moved(s, k3, h));
      s = moved(moved(moved(moved(s, k1, h / 6), k2, h / 3), k3, h / 3), k4, h / 6);
    }
  }

  Vec2 gravity;
  double inner_mass = 1;
  double outer_mass = 1;
};

/// The body that a rigid rod holds this one's center to, other than `except`.
std::optional<BodyId> rod_partner(const World& world, BodyId id, std::optional<BodyId> except) {
  for (const Joint& joint : world.joints) {
    if (joint.kind != JointKind::Distance || joint.limit || (joint.a != id && joint.b != id))
      continue;
    const BodyId other = joint.a == id ? joint.b : joint.a;
    const bool centered = joint.anchor_a == world.bodies[joint.a].center_of_mass &&
                          joint.anchor_b == world.bodies[joint.b].center_of_mass;
    if (centered && other != except) return other;
  }
  return {};
}

class DoublePendulumJudge : public Judge {
 public:
  DoublePendulumJudge(const Scene& scene, const Table& table)
      : tip_(read_body_id(scene, table, "body")),
        tolerance_(scene.units.length(table.positive("tolerance"))) {
    const std::vector<Body>& bodies = scene.world.bodies;
    const std::optional<BodyId> elbow = rod_partner(scene.world, tip_, {});
    const std::optional<BodyId> pivot = elbow ? rod_partner(scene.world, *elbow, tip_) : elbow;
    if (!pivot || bodies[*pivot].type != BodyType::Static ||
        bodies[*elbow].type != BodyType::Dynamic || bodies[tip_].type != BodyType::Dynamic) {
      table.fail("body",
                 "must hang from a dynamic body that hangs from a static one, by distance joints "
                 "between their centers");
    }
    const auto center = [&](BodyId id) { return center_of(bodies[id], initial_state(bodies[id])); };
    pivot_ = center(*pivot);
    pendulum_ = {scene.world.gravity, bodies[*elbow].mass, bodies[tip_].mass};
    truth_ = {center(*elbow) - pivot_, center(tip_) - pivot_, bodies[*elbow].velocity,
              bodies[tip_].velocity};
    truth_ = pendulum_.taut(truth_);
    const double turn = kNudge / (length(truth_[0]) + length(truth_[1] - truth_[0]));
    for (std::size_t i = 0; i < twin_.size(); ++i) twin_[i] = rotated(truth_[i], turn);
  }

  void observe(const Moment& moment, FrameMarks& marks) override {
    const BodyState* tip = find_body(moment.frame, tip_);
    if (chaotic_ || tip == nullptr) return;
    pendulum_.advance(truth_, moment.dt);
    pendulum_.advance(twin_, moment.dt);
    chaotic_ = length(twin_[1] - truth_[1]) > tolerance_;
    if (chaotic_) return;
    horizon_ = {moment.time, moment.step};
    const Vec2 miss = center_of(moment.bodies[tip_].body, *tip) - pivot_ - truth_[1];
    marks.right_places[tip_] = tip->position - miss;
    if (strayed_) return;
    strayed_ = length(miss) > tolerance_;
    tracked_ = {strayed_ ? tracked_.value : moment.time, moment.step, tip_};
  }

  Measurements conclude(const Moment& /*last*/) override {
    return {{"tracking_time", tracked_}, {"truth_horizon", horizon_}};
  }

 private:
  BodyId tip_;
  double tolerance_;
  Vec2 pivot_;
  TruePendulum pendulum_;
  TruePendulum::State truth_;
  TruePendulum::State twin_;
  bool chaotic_ = false;
  bool strayed_ = false;
  Measurement tracked_;
  Measurement horizon_;
};

}  // namespace

JudgeKind double_pendulum_judge() {
  return {.measure = "double_pendulum",
          .keys = {"body", "tolerance"},
          .metrics =
              {{"tracking_time", "time on the true path", "s",
                "How long the tip stayed within the tolerance of its true path, up to the horizon.",
                Worse::Lower, 0.1},
               {"truth_horizon", "horizon of the truth", "s",
                "When a start 0.1 mm off strays by the tolerance, or the run ends; the same for "
                "all engines.",
                Worse::Either, 0.1}},
          .seat = seat<DoublePendulumJudge>};
}

}  // namespace physbench
