#include "timing/replay.hpp"

#include <algorithm>

namespace physbench {

double begin_replay(Worker& worker, const Replay& replay) {
  const BuildReply built = worker.build(replay.world, replay.settings, replay.arrangement);
  if (built.unsupported) {
    throw WorkerError(Fault::Protocol, "declined a world that it had taken: " + *built.unsupported);
  }
  if (!replay.settling.empty()) worker.step(replay.settling, StepMode::Timed);
  return built.seconds;
}

int step_count(const std::vector<Segment>& script) {
  int steps = 0;
  for (const Segment& segment : script) steps += segment.count;
  return steps;
}

std::vector<std::vector<Segment>> split_script(const std::vector<Segment>& script,
                                               const std::vector<int>& ends) {
  std::vector<std::vector<Segment>> parts;
  auto segment = script.begin();
  int used = 0;  // Steps already taken from *segment.
  int step = 0;
  for (const int end : ends) {
    std::vector<Segment>& part = parts.emplace_back();
    while (step < end && segment != script.end()) {
      const int count = std::min(segment->count - used, end - step);
      part.push_back({used == 0 ? segment->commands : std::vector<Command>(), segment->dt, count});
      step += count;
      used += count;
      if (used < segment->count) continue;
      ++segment;
      used = 0;
    }
  }
  return parts;
}

}  // namespace physbench
