#include "instructions.hpp"

#include <unistd.h>

#include <algorithm>
#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <functional>
#include <set>
#include <sstream>

#include "callgrind_profile.hpp"
#include "replay.hpp"
#include "scenarios/support/error.hpp"
#include "temporary_folder.hpp"

namespace physbench {
namespace {

constexpr double kSlowdown = 100;  // Of a program under callgrind, at worst.
constexpr std::size_t kOwnMemory = std::size_t{1} << 30;

// The profiles in which something was collected, in the order of their making. A wrapper script
// leaves empty ones of its own.
std::vector<Cost> under_callgrind(const std::vector<std::string>& command,
                                  const WorkerLimits& limits,
                                  const std::function<void(Worker&)>& play) {
  const TemporaryFolder folder;
  std::vector<std::string> counted{"valgrind",
                                   "--tool=callgrind",
                                   "--quiet",
                                   "--vgdb=no",
                                   "--collect-atstart=no",
                                   "--trace-children=yes",
                                   "--compress-strings=no",
                                   "--callgrind-out-file=" + folder.path() + "/%p"};
  counted.insert(counted.end(), command.begin(), command.end());
  {
    Worker worker(counted, {limits.timeout_seconds * kSlowdown, limits.memory_bytes + kOwnMemory});
    play(worker);
    worker.finish();
  }
  std::set<std::pair<std::size_t, std::string>> files;  // PID.9 comes before PID.10.
  for (const auto& entry : std::filesystem::directory_iterator(folder.path())) {
    if (entry.file_size() > 0) files.emplace(entry.path().native().size(), entry.path());
  }
  std::vector<Cost> profiles;
  for (const auto& [length, path] : files) {
    std::ifstream profile(path);
    if (Cost found = read_callgrind_profile(profile); found.instructions > 0)
      profiles.push_back(std::move(found));
  }
  if (profiles.empty()) throw MeasurementError("callgrind counted nothing in " + command[0]);
  return profiles;
}

// The steps after `from`, up to `to`.
struct Stretch {
  std::string part;  // Empty for the scene's own.
  int from = 0;
  int to = 0;
};

// The scene's own stretch, and one of a third its length early, in the middle and late in the run.
std::vector<Stretch> stretches_of(int from, int to, int steps) {
  const int length = (to - from) / 3;
  if (length == 0) return {{"", from, to}};
  const int middle = (steps - length) / 2;
  return {{"", from, to},
          {"early", 0, length},
          {"middle", middle, middle + length},
          {"late", steps - length, steps}};
}

// What one profile is counted toward.
struct Destination {
  std::size_t run = 0;
  std::vector<std::string> parts;
};

void play_in_parts(Worker& worker, const Replay& replay, const std::vector<Stretch>& stretches,
                   const std::function<void(std::vector<std::string>)>& note_profile) {
  begin_replay(worker, replay, true);
  note_profile({"building"});
  std::set<int> cuts;
  for (const Stretch& stretch : stretches) cuts.insert({stretch.from, stretch.to});
  cuts.erase(0);
  auto end = cuts.begin();
  for (const std::vector<Segment>& piece : split_script(replay.script, {end, cuts.end()})) {
    std::vector<std::string> parts;
    for (const Stretch& stretch : stretches) {
      if (stretch.from < *end && *end <= stretch.to) parts.push_back(stretch.part);
    }
    ++end;
    worker.step(piece, parts.empty() ? StepMode::Uncounted : StepMode::Counted);
    if (!parts.empty()) note_profile(std::move(parts));
  }
  if (replay.queries.empty()) return;
  replay_queries(worker, replay, true);
  for (std::size_t batch = 0; batch < replay.queries.size(); ++batch) note_profile({"queries"});
}

// One process for all, since Valgrind takes most of a second to start.
Cost count_in_parts(const std::vector<std::string>& command, std::span<const Replay> replays,
                    const std::vector<Stretch>& stretches, const WorkerLimits& limits) {
  std::vector<Destination> destinations;
  const std::vector<Cost> profiles = under_callgrind(command, limits, [&](Worker& worker) {
    for (std::size_t run = 0; run < replays.size(); ++run) {
      play_in_parts(worker, replays[run], stretches, [&](std::vector<std::string> parts) {
        destinations.push_back({run, std::move(parts)});
      });
    }
  });
  if (profiles.size() != destinations.size())
    throw MeasurementError("callgrind wrote more or fewer counts than were asked of " + command[0]);

  Cost cost;
  for (std::size_t i = 0; i < profiles.size(); ++i) {
    for (const std::string& part : destinations[i].parts) {
      cost.parts[part].resize(replays.size());
      cost.parts[part][destinations[i].run] += profiles[i].instructions;
      if (!part.empty() || destinations[i].run > 0) continue;
      for (const auto& [name, count] : profiles[i].functions) cost.functions[name] += count;
    }
  }
  const std::vector<std::uint64_t> own = std::move(cost.parts.extract("").mapped());
  cost.instructions = own.front();
  cost.start_instructions.assign(own.begin() + 1, own.end());
  cost.queries = query_count(replays.front());
  if (cost.queries == 0) return cost;
  std::vector<std::uint64_t>& queries = cost.parts.at("queries");
  cost.query_instructions = queries.front();
  for (std::size_t run = 0; run < replays.size(); ++run)
    queries[run] /= static_cast<std::uint64_t>(std::max(1, query_count(replays[run])));
  return cost;
}

// A worker that was built with the first release's header gives one count for its whole life.
Cost count_whole(const std::vector<std::string>& command, std::span<const Replay> replays, int from,
                 int to, const WorkerLimits& limits) {
  const auto count = [&](const Replay& replay) {
    const auto pieces = split_script(replay.script, {from, to});
    const std::vector<Cost> profiles = under_callgrind(command, limits, [&](Worker& worker) {
      begin_replay(worker, replay);
      if (!pieces[0].empty()) worker.step(pieces[0], StepMode::Timed);
      worker.step(pieces[1], StepMode::Counted);
    });
    return std::ranges::max(profiles, {}, &Cost::instructions);
  };
  Cost cost = count(replays.front());
  for (const Replay& replay : replays.subspan(1))
    cost.start_instructions.push_back(count(replay).instructions);
  return cost;
}

}  // namespace

void require_valgrind() {
  const char* path = std::getenv("PATH");
  std::istringstream folders(path != nullptr ? path : "");
  for (std::string folder; std::getline(folders, folder, ':');) {
    if (access((std::filesystem::path(folder) / "valgrind").c_str(), X_OK) == 0) return;
  }
  throw MeasurementError(
      "counting instructions needs valgrind, which is not on PATH; install it with: "
      "sudo apt-get install valgrind");
}

Cost count_instructions(const std::vector<std::string>& command, std::span<const Replay> replays,
                        int from, int to, const WorkerLimits& limits) {
  const int steps = step_count(replays.front().script);
  to = to > 0 ? std::min(to, steps) : steps;
  const bool in_parts = from < to && Worker(command, limits).counts_parts();
  Cost cost = in_parts ? count_in_parts(command, replays, stretches_of(from, to, steps), limits)
                       : count_whole(command, replays, from, to, limits);
  cost.steps = std::max(0, to - from);
  keep_costliest_functions(cost);
  return cost;
}

}  // namespace physbench
