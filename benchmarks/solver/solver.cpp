#include "solver.hpp"

#include <fmt/core.h>

#include <chrono>

#include "level_player.hpp"

namespace physbench {
namespace {

CrossCheck cross_check(const Scene& level, const Contender& engine, const Conditions& conditions,
                       const std::vector<Shot>& shots) {
  CrossCheck check{engine.label};
  try {
    LevelPlayer player(level, engine, conditions);
    check.standing = player.play_afresh(shots).standing;
    if (!player.approximations().empty()) check.remark = "approximated";
  } catch (const Unsupported& reason) {
    check.remark = fmt::format("unsupported: {}", reason.what());
  } catch (const Diverged& reason) {
    check.remark = fmt::format("diverged: {}", reason.what());
  } catch (const WorkerError& error) {
    if (error.fault() == Fault::CannotStart) throw;
    check.remark = fmt::format("failed: {}", error.what());
  }
  return check;
}

Solution search_on(const Scene& level, const Cannon& cannon, const Contender& engine,
                   const Conditions& conditions, const SearchLimits& limits,
                   const SearchProgress& progress) {
  const auto start = std::chrono::steady_clock::now();
  LevelPlayer referee(level, engine, conditions);
  const Rewind rewind = referee.test_rewind();
  const auto make_player = [&] {
    auto player = std::make_unique<LevelPlayer>(level, engine, conditions);
    player->rewind_by(rewind);
    return player;
  };
  Solution solution{level.about.name,
                    engine.label,
                    referee.approximations(),
                    cannon.targets_standing(),
                    limits,
                    rewind,
                    search_shots(cannon.limits(), limits, make_player, progress)};
  solution.seconds =
      std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
  solution.confirmed =
      solution.search.solved() && referee.play_afresh(solution.search.shots).standing == 0;
  return solution;
}

}  // namespace

Solution solve_level(const Scene& level, const std::vector<Contender>& engines,
                     const Conditions& conditions, SearchLimits limits,
                     const SearchProgress& progress) {
  RuleSet rules(level);
  const Cannon* cannon = rules.cannon();
  if (cannon == nullptr) {
    throw InputError({level.about.origin},
                     "is not a level: it has no [[rule]] of kind \"cannon\", and so no target");
  }
  if (limits.max_shots == 0) limits.max_shots = cannon->limits().max_shots;
  // A bad setting of a later engine should not wait for the search to end.
  for (const Contender& engine : engines) {
    if (engine.overrides.empty()) continue;
    settings_for(engine, Worker(engine.command, conditions.limits).info(), level,
                 conditions.profile);
  }

  const Contender& first = engines.front();
  const auto cannot_play = [&](const std::exception& reason) {
    return MeasurementError(
        fmt::format("{} cannot play {}: {}", first.label, level.about.name, reason.what()));
  };
  try {
    Solution solution = search_on(level, *cannon, first, conditions, limits, progress);
    for (std::size_t i = 1; i < engines.size() && solution.confirmed; ++i) {
      solution.others.push_back(cross_check(level, engines[i], conditions, solution.search.shots));
    }
    return solution;
  } catch (const Unsupported& reason) {
    throw cannot_play(reason);
  } catch (const Diverged& reason) {
    throw cannot_play(reason);
  }
}

}  // namespace physbench
