// Repeats a judged run's steps and commands in a fresh world.
#pragma once

#include <vector>

#include "benchmarks/rules/rule_set.hpp"

namespace physbench {

/// Builds and settles the world, and returns the seconds that building took. Throws WorkerError.
double begin_replay(Worker& worker, const Replay& replay, bool counted = false);

/// Plays a replay from its beginning as far as its sample of queries goes, and asks those. Returns
/// the seconds that the queries alone took.
double replay_queries(Worker& worker, const Replay& replay, bool counted = false);
int query_count(const Replay& replay);

int step_count(const std::vector<Segment>& script);

/// Cuts a script after each of the ascending step numbers `ends`, leaving out what follows the
/// last.
std::vector<std::vector<Segment>> split_script(const std::vector<Segment>& script,
                                               const std::vector<int>& ends);

}  // namespace physbench
