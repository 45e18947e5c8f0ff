#include "instructions.hpp"

#include <unistd.h>

#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <functional>
#include <sstream>

#include "callgrind_profile.hpp"
#include "replay.hpp"
#include "scenarios/support/error.hpp"
#include "temporary_folder.hpp"

namespace physbench {
namespace {

constexpr double kSlowdown = 100;  // Of a program under callgrind, at worst.
constexpr std::size_t kOwnMemory = std::size_t{1} << 30;

Cost under_callgrind(const std::vector<std::string>& command, const WorkerLimits& limits,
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
  // A wrapper script leaves profiles of its own, in which nothing was collected.
  Cost cost;
  for (const auto& entry : std::filesystem::directory_iterator(folder.path())) {
    std::ifstream profile(entry.path());
    if (entry.file_size() == 0) continue;
    Cost found = read_callgrind_profile(profile);
    if (found.instructions > cost.instructions) cost = std::move(found);
  }
  if (cost.instructions == 0) throw MeasurementError("callgrind counted nothing in " + command[0]);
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

Cost count_instructions(const std::vector<std::string>& command, const Replay& replay, int from,
                        int to, const WorkerLimits& limits) {
  const auto parts = split_script(replay.script, {from, to > 0 ? to : step_count(replay.script)});
  Cost cost = under_callgrind(command, limits, [&](Worker& worker) {
    begin_replay(worker, replay);
    if (!parts[0].empty()) worker.step(parts[0], StepMode::Timed);
    worker.step(parts[1], StepMode::Counted);
  });
  cost.steps = step_count(parts[1]);
  cost.queries = query_count(replay);
  if (cost.queries == 0) return cost;
  const auto ask = [&](Worker& worker) { replay_queries(worker, replay, true); };
  cost.query_instructions = under_callgrind(command, limits, ask).instructions;
  return cost;
}

}  // namespace physbench
