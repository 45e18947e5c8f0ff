#include "lift.hpp"

#include "bodies.hpp"

namespace physbench {
namespace {

// Bodies that are more nearly level than this share of their size can part sideways.
constexpr double kLevelShare = 0.25;

struct Support {
  double height = 0;  ///< Of the lower body.
  BodyId lower = 0;
  BodyId upper = 0;
  double lift = 0;
};

}  // namespace

double lifting_energy(const World& world, const Moment& moment, const Evidence& evidence,
                      double skin) {
  const std::vector<double>& depths = evidence.given_depths();
  if (skin == 0 && std::none_of(depths.begin(), depths.end(), [](double d) { return d > 0; })) {
    return 0;
  }
  const Vec2 up = -down_of(world);
  std::vector<double> lifts(evidence.body_count());
  std::vector<Support> supports;
  for (std::size_t i = 0; i < evidence.near().size(); ++i) {
    const Overlap& pair = evidence.near()[i];
    const Trace& a = evidence[pair.a];
    const Trace& b = evidence[pair.b];
    const double lift = (depths.empty() ? 0 : depths[i]) + skin;
    for (const BodyId id : {pair.a, pair.b}) lifts[id] = std::max(lifts[id], lift);
    const double rise = dot(b.center - a.center, up);
    if (!a.is_dynamic() || !b.is_dynamic() ||
        std::abs(rise) < kLevelShare * std::min(a.size, b.size)) {
      continue;
    }
    supports.push_back(rise > 0 ? Support{dot(a.center, up), pair.a, pair.b, lift}
                                : Support{dot(b.center, up), pair.b, pair.a, lift});
  }
  std::sort(supports.begin(), supports.end(),
            [](const Support& a, const Support& b) { return a.height < b.height; });
  const auto pass_upward = [&] {
    for (const auto& [height, lower, upper, lift] : supports) {
      lifts[upper] = std::max(lifts[upper], lifts[lower] + lift);
    }
  };
  pass_upward();
  for (const JointedGroup& group : evidence.groups()) {
    double most = 0;
    for (const BodyId id : group.bodies) most = std::max(most, lifts[id]);
    for (const BodyId id : group.bodies) lifts[id] = most;
  }
  if (!evidence.groups().empty()) pass_upward();

  double energy = 0;
  for (const BodyId id : evidence.dynamics()) {
    const Body& body = moment.bodies[id].body;
    energy += body.mass * length(acceleration_of(world, body, evidence[id].center)) * lifts[id];
  }
  return energy;
}

}  // namespace physbench
