// Joins the results of a run that was split with --shard.
#pragma once

#include <filesystem>
#include <vector>

#include "reports/record/results.hpp"

namespace physbench {

struct Shard {
  std::filesystem::path file;
  Results results;
};

/// In the order of a single run. Throws InputError, naming the shards, if one is missing, doubled,
/// incomplete or of another run.
Results merge_shards(const std::vector<Shard>& shards);

}  // namespace physbench
