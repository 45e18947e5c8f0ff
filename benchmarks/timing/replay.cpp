#include "replay.hpp"

#include <algorithm>

namespace physbench {

double begin_replay(Worker& worker, const Replay& replay, bool counted) {
  const BuildReply built = worker.build(replay.world, replay.settings, replay.arrangement, counted);
  if (built.unsupported) {
    throw WorkerError(Fault::Protocol, "declined a world that it had taken: " + *built.unsupported);
  }
  if (!replay.settling.empty())
    worker.step(replay.settling, counted ? StepMode::Uncounted : StepMode::Timed);
  return built.seconds;
}

double replay_queries(Worker& worker, const Replay& replay, bool counted) {
  std::vector<int> ends;
  for (const QueryBatch& batch : replay.queries) ends.push_back(batch.step);
  const auto parts = split_script(replay.script, ends);
  begin_replay(worker, replay);
  double seconds = 0;
  for (std::size_t i = 0; i < parts.size(); ++i) {
    worker.step(parts[i], StepMode::Timed);
    seconds += worker.query(replay.queries[i].queries, counted).seconds;
  }
  return seconds;
}

int query_count(const Replay& replay) {
  std::size_t count = 0;
  for (const QueryBatch& batch : replay.queries) count += batch.queries.size();
  return static_cast<int>(count);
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
