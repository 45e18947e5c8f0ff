#include "search.hpp"

#include <algorithm>
#include <atomic>
#include <cmath>
#include <mutex>
#include <set>

#include "benchmarks/runner/parallel.hpp"

namespace physbench {
namespace {

std::vector<double> spaced(double lowest, double highest, int count) {
  if (lowest == highest) return {lowest};
  // Two digits finer than the spacing.
  const double scale =
      std::pow(10, std::clamp(2 - std::floor(std::log10((highest - lowest) / count)), 0.0, 15.0));
  std::vector<double> values;
  for (int i = 0; i < count; ++i) {
    const double value = std::lerp(lowest, highest, count == 1 ? 0.5 : i / (count - 1.0));
    values.push_back(std::clamp(std::round(value * scale) / scale, lowest, highest));
  }
  return values;
}

struct Attempt {
  std::vector<Shot> shots;
  ShotOutcome outcome;
  double support =
      0;  ///< How many shots around its last one do as well, the near ones weighing more.
};

bool better(const Attempt& a, const Attempt& b) {
  if (a.outcome.standing != b.outcome.standing) return a.outcome.standing < b.outcome.standing;
  return a.outcome.standing == 0 ? a.support > b.support : a.outcome.havoc > b.outcome.havoc;
}

double support_of(std::size_t index, const std::vector<ShotOutcome>& sweep, const ShotGrid& grid) {
  constexpr int kReach = 2;
  const auto columns = static_cast<int>(grid.powers.size());
  const int row = static_cast<int>(index) / columns;
  const int column = static_cast<int>(index) % columns;
  double support = 0;
  for (int r = std::max(row - kReach, 0); r <= row + kReach; ++r) {
    for (int c = std::max(column - kReach, 0); c <= std::min(column + kReach, columns - 1); ++c) {
      const int other = r * columns + c;
      if (other < std::ssize(sweep) && sweep[other].standing <= sweep[index].standing) {
        support += 1.0 / (1 + (r - row) * (r - row) + (c - column) * (c - column));
      }
    }
  }
  return support;
}

/// Plays the first `count` shots of the grid after `earlier`, on all players at once.
std::vector<ShotOutcome> sweep(const std::vector<std::unique_ptr<Player>>& players,
                               const std::vector<Shot>& earlier, const ShotGrid& grid,
                               std::size_t count, const std::function<void()>& played) {
  std::vector<ShotOutcome> outcomes(count);
  std::atomic<std::size_t> next = 0;
  std::mutex reporting;
  for_each_in_parallel(players.size(), static_cast<int>(players.size()), [&](std::size_t job) {
    try {
      for (std::size_t index = next++; index < count; index = next++) {
        outcomes[index] = players[job]->play(earlier, grid[index]);
        const std::lock_guard lock(reporting);
        played();
      }
    } catch (...) {
      next = count;
      throw;
    }
  });
  return outcomes;
}

/// The best attempts that end in different states, best first.
std::vector<Attempt> best_of(std::vector<Attempt> attempts, int count) {
  std::stable_sort(attempts.begin(), attempts.end(), better);
  std::vector<Attempt> kept;
  std::set<std::string> seen = {""};
  for (Attempt& attempt : attempts) {
    if (std::ssize(kept) < count && seen.insert(attempt.outcome.state).second) {
      kept.push_back(std::move(attempt));
    }
  }
  return kept;
}

}  // namespace

ShotGrid::ShotGrid(const CannonLimits& cannon, int angle_count, int power_count)
    : angles(spaced(cannon.lowest.angle, cannon.highest.angle, angle_count)),
      powers(spaced(cannon.lowest.power, cannon.highest.power, power_count)) {}

SearchResult search_shots(const CannonLimits& cannon, const SearchLimits& limits,
                          const std::function<std::unique_ptr<Player>()>& make_player,
                          const SearchProgress& progress) {
  SearchResult result{ShotGrid(cannon, limits.angles, limits.powers)};
  const ShotGrid& grid = result.grid;
  std::vector<std::unique_ptr<Player>> players;
  while (players.size() < std::min<std::size_t>(limits.jobs, grid.size())) {
    players.push_back(make_player());
  }

  const auto budget_left = [&] {
    return static_cast<std::size_t>(limits.budget - result.simulated);
  };
  std::vector<Attempt> beam(1);
  for (int round = 1; round <= limits.max_shots && !beam.empty() && !result.solved(); ++round) {
    const auto total = static_cast<int>(std::min(beam.size() * grid.size(), budget_left()));
    int done = 0;
    const auto played = [&] {
      if (progress) progress(round, ++done, total);
    };
    std::vector<Attempt> attempts;
    bool won = false;
    for (auto start = beam.begin(); start != beam.end() && !won; ++start) {
      const std::vector<ShotOutcome> outcomes =
          sweep(players, start->shots, grid, std::min(grid.size(), budget_left()), played);
      result.simulated += static_cast<int>(outcomes.size());
      if (round == 1) result.first_shots = outcomes;
      for (std::size_t index = 0; index < outcomes.size(); ++index) {
        attempts.push_back({start->shots, outcomes[index], support_of(index, outcomes, grid)});
        attempts.back().shots.push_back(grid[index]);
        won = won || outcomes[index].standing == 0;
      }
    }
    beam = best_of(std::move(attempts), limits.beam);
    if (!beam.empty() && (round == 1 || beam[0].outcome.standing < result.outcome.standing)) {
      result.shots = beam[0].shots;
      result.outcome = beam[0].outcome;
    }
  }
  return result;
}

}  // namespace physbench
