#include <fmt/core.h>

#include <algorithm>
#include <numbers>

#include "scenarios/support/text.hpp"
#include "solver.hpp"

namespace physbench {
namespace {

std::string counted(std::size_t count, std::string_view noun) {
  return fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s");
}

double degrees(double radians) { return radians * 180 / std::numbers::pi; }

char mark_of(const ShotOutcome& outcome, int targets) {
  if (outcome.state.empty()) return '!';
  if (outcome.standing == 0) return '#';
  if (outcome.standing == targets) return '.';
  return outcome.standing > 9 ? '+' : static_cast<char>('0' + outcome.standing);
}

std::string first_shot_map(const Solution& solution) {
  const ShotGrid& grid = solution.search.grid;
  const std::vector<ShotOutcome>& outcomes = solution.search.first_shots;
  const auto wins = std::count_if(outcomes.begin(), outcomes.end(),
                                  [](const ShotOutcome& outcome) { return outcome.standing == 0; });
  const bool diverged =
      std::any_of(outcomes.begin(), outcomes.end(),
                  [](const ShotOutcome& outcome) { return outcome.state.empty(); });
  std::string text = fmt::format(
      "First shots: {} of {} win (# wins, a digit counts targets left, . none down{})\n", wins,
      outcomes.size(), diverged ? ", ! diverged" : "");
  const std::size_t columns = grid.powers.size();
  const std::string gap = columns <= 32 ? " " : "";
  for (std::size_t row = (outcomes.size() + columns - 1) / columns; row-- > 0;) {
    text += fmt::format("{:8.1f}° {}", degrees(grid.angles[row]), gap.empty() ? " " : "");
    for (std::size_t i = row * columns; i < std::min((row + 1) * columns, outcomes.size()); ++i) {
      text += gap + mark_of(outcomes[i], solution.targets);
    }
    text += '\n';
  }
  return text + fmt::format("{:11}power {} to {}\n", "", grid.powers.front(), grid.powers.back());
}

std::string shot_list(const std::vector<Shot>& shots) {
  std::string text;
  std::vector<std::string> pairs;
  for (const Shot& shot : shots) {
    pairs.push_back(fmt::format("[{}, {}]", shot.angle, shot.power));
    text += fmt::format("  {}. angle {} ({:.1f}°), power {}\n", pairs.size(), shot.angle,
                        degrees(shot.angle), shot.power);
  }
  return text + fmt::format("  For the level's cannon: shots = [{}]\n", join(pairs, ", "));
}

std::string verdict(const Solution& solution) {
  const SearchResult& search = solution.search;
  if (search.solved()) {
    return fmt::format(
        "Solved in {}:\n{}{}\n", counted(search.shots.size(), "shot"), shot_list(search.shots),
        solution.confirmed ? "Confirmed in a fresh world."
                           : "Not confirmed: in a fresh world these shots do not win.");
  }
  std::string text =
      fmt::format("Solution not found within this budget: up to {} in a row, {} in all.\n",
                  counted(solution.limits.max_shots, "shot"), solution.limits.budget);
  if (!search.shots.empty() && search.outcome.standing < solution.targets) {
    text += fmt::format("The best attempt leaves {}:\n{}",
                        counted(search.outcome.standing, "target"), shot_list(search.shots));
  }
  return text;
}

std::string cross_checks(const Solution& solution) {
  if (solution.others.empty()) return "";
  std::size_t width = 0;
  for (const CrossCheck& check : solution.others) width = std::max(width, check.engine.size());
  std::string text = "\nThe same shots on other engines:\n";
  for (const CrossCheck& check : solution.others) {
    std::string result = check.remark;
    if (check.standing) {
      result =
          *check.standing == 0 ? "wins" : "loses, " + counted(*check.standing, "target") + " left";
      if (!check.remark.empty()) result += " (" + check.remark + ")";
    }
    text += fmt::format("  {:{}}  {}\n", printable(check.engine), width, printable(result));
  }
  return text;
}

}  // namespace

std::string describe(const Solution& solution) {
  static constexpr const char* kRewinds[] = {"from snapshots", "by replay",
                                             "in fresh worlds, as snapshots are inexact"};
  std::string text =
      fmt::format("{} on {}: {}, {} simulated in {:.1f} s, {}\n", printable(solution.level),
                  printable(solution.engine), counted(solution.targets, "target"),
                  counted(solution.search.simulated, "shot"), solution.seconds,
                  kRewinds[static_cast<int>(solution.rewind)]);
  if (!solution.approximations.empty()) {
    text += fmt::format("Approximated: {}\n", printable(join(solution.approximations, "; ")));
  }
  return text + "\n" + first_shot_map(solution) + "\n" + verdict(solution) + cross_checks(solution);
}

}  // namespace physbench
