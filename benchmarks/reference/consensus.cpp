#include "consensus.hpp"

#include <algorithm>
#include <map>

#include "scenarios/geometry/vec2.hpp"
#include "scenarios/support/disjoint_sets.hpp"

namespace physbench {
namespace {

// An engine may be off by half a body, by a twentieth of the way gone and of its jointed group,
// and by three steps in time. The runs agree if they are within a quarter of that of their mean.
constexpr double kBodyShare = 0.5;
constexpr double kLeastTolerance = 0.05;  // m
constexpr double kAngleTolerance = 0.5;   // rad
constexpr double kWayShare = 0.05;
constexpr double kStepsLate = 3;
constexpr double kAgreement = 0.25;
constexpr double kSpreads = 3;       // How many times their own spread is allowed on top.
constexpr double kRestSpeed = 0.05;  // m/s

/// What the runs say of one body at one sample.
struct Poll {
  Waypoint mean;
  bool agreed = false;
  bool at_rest = true;
  Bounds seen;  ///< All that it may have covered since the last sample, in any run.
};

const Sighting* sighting_of(const Sample& sample, BodyId id) {
  const auto found =
      std::lower_bound(sample.bodies.begin(), sample.bodies.end(), id,
                       [](const Sighting& body, BodyId key) { return body.id < key; });
  return found != sample.bodies.end() && found->id == id ? &*found : nullptr;
}

Poll poll(const std::vector<Track>& tracks, std::size_t sample, const Sighting& body, double dt) {
  Poll poll{{tracks[0][sample].step, body.id}};
  poll.seen = {body.position.x, body.position.y, body.position.x, body.position.y};
  std::vector<const Sighting*> all;
  for (const Track& track : tracks) {
    const Sighting* now = sighting_of(track[sample], body.id);
    if (now == nullptr) continue;
    if (now->name == body.name) all.push_back(now);
    const Sighting* before = sample > 0 ? sighting_of(track[sample - 1], body.id) : nullptr;
    if (before == nullptr) before = now;
    // A way that is longer than the straight line bulges by at most this much.
    const double way = now->way - before->way;
    const double straight = length(now->position - before->position);
    const double pad = now->reach + std::sqrt(std::max(0.0, way * way - straight * straight)) / 2;
    for (const Vec2 at : {before->position, now->position}) {
      poll.seen = {std::min(poll.seen.left, at.x - pad), std::min(poll.seen.bottom, at.y - pad),
                   std::max(poll.seen.right, at.x + pad), std::max(poll.seen.top, at.y + pad)};
    }
  }
  if (all.size() < tracks.size()) return poll;

  const auto count = static_cast<double>(all.size());
  double angle = 0;
  for (const Sighting* each : all) poll.mean.position += each->position / count;
  for (const Sighting* each : all) angle += each->angle / count;
  double spread = 0;
  double angle_spread = 0;
  for (const Sighting* each : all) {
    spread = std::max(spread, length(each->position - poll.mean.position));
    angle_spread = std::max(angle_spread, std::abs(each->angle - angle));
    poll.at_rest &= each->speed + (body.round ? 0 : each->spin * body.reach) < kRestSpeed;
  }
  const double allowed =
      std::max(kLeastTolerance, kBodyShare * std::sqrt(body.size * 2 * body.reach)) +
      kWayShare * (body.way + body.machine) + kStepsLate * dt * body.speed;
  const double angle_allowed =
      kAngleTolerance + kWayShare * body.turn + kStepsLate * dt * body.spin;
  poll.agreed =
      spread <= kAgreement * allowed && (body.round || angle_spread <= kAgreement * angle_allowed);
  poll.mean.tolerance = allowed + kSpreads * spread;
  if (!body.round) poll.mean.angle = angle;
  poll.mean.angle_tolerance = angle_allowed + kSpreads * angle_spread;
  return poll;
}

// Doubt spreads from a body over which the runs part to those that it may have met.
class Doubt {
 public:
  explicit Doubt(std::size_t ids) : covered_(ids), clusters_(ids) {}

  bool covers(BodyId id) const { return covered_[id]; }
  /// The same for all the bodies among which doubt has passed.
  BodyId cluster(BodyId id) { return clusters_.root(id); }

  void spread(const std::vector<Poll>& polls) {
    std::vector<const Poll*> open;
    std::vector<const Poll*> by_left;
    for (const Poll& poll : polls) {
      if (!poll.agreed) covered_[poll.mean.body] = true;
      (covers(poll.mean.body) ? open : by_left).push_back(&poll);
    }
    std::sort(by_left.begin(), by_left.end(),
              [](const Poll* a, const Poll* b) { return a->seen.left < b->seen.left; });
    double widest = 0;
    for (const Poll* poll : by_left) widest = std::max(widest, poll->seen.right - poll->seen.left);
    // What it meets may have passed the blow on, within the same stretch of time.
    for (std::size_t i = 0; i < open.size(); ++i) {
      const Bounds box = open[i]->seen;
      auto other = std::lower_bound(by_left.begin(), by_left.end(), box.left - widest,
                                    [](const Poll* poll, double x) { return poll->seen.left < x; });
      for (; other != by_left.end() && (*other)->seen.left <= box.right; ++other) {
        const Bounds& near = (*other)->seen;
        if (near.right < box.left || near.top < box.bottom || near.bottom > box.top) continue;
        const BodyId id = (*other)->mean.body;
        if (!covers(id)) open.push_back(*other);
        covered_[id] = true;
        clusters_.join(id, open[i]->mean.body);
      }
    }
  }

 private:
  std::vector<bool> covered_;
  DisjointSets clusters_;
};

std::size_t ids_in(const Track& track) {
  std::size_t ids = 0;
  for (const Sample& sample : track) {
    for (const Sighting& body : sample.bodies) ids = std::max<std::size_t>(ids, body.id + 1);
  }
  return ids;
}

}  // namespace

Consensus consensus_of(const std::vector<Track>& tracks, double dt) {
  std::size_t samples = tracks.front().size();
  for (const Track& track : tracks) samples = std::min(samples, track.size());
  Consensus consensus;
  Doubt doubt(ids_in(tracks[0]));
  std::vector<Poll> polls;
  for (std::size_t sample = 0; sample < samples; ++sample) {
    const Sample& first = tracks[0][sample];
    std::vector<Poll> earlier = std::move(polls);
    polls.clear();
    for (const Sighting& body : first.bodies) {
      polls.push_back(poll(tracks, sample, body, dt));
      if (polls.back().agreed || consensus.parted_step) continue;
      consensus.parted_step = first.step;
      consensus.parted_body = body.name;
    }
    doubt.spread(polls);
    // Paths that are about to part are already sensitive, so a sample counts once the next holds.
    for (const Poll& before : earlier) {
      if (before.mean.step == 0 || doubt.covers(before.mean.body)) continue;
      consensus.waypoints.push_back(before.mean);
    }
    consensus.last_step = first.step;
  }

  std::map<BodyId, bool> settled;
  for (const Poll& last : polls) {
    if (!doubt.covers(last.mean.body)) continue;
    settled.try_emplace(doubt.cluster(last.mean.body), true).first->second &=
        last.agreed && last.at_rest;
  }
  consensus.bodies = static_cast<int>(polls.size());
  for (const Poll& last : polls) {
    if (last.mean.step == 0) break;
    if (doubt.covers(last.mean.body) && !settled[doubt.cluster(last.mean.body)]) continue;
    consensus.waypoints.push_back(last.mean);
    ++consensus.judged_at_end;
  }
  return consensus;
}

}  // namespace physbench
