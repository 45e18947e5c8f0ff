// The folder of recordings beside results.json.
#pragma once

#include <filesystem>
#include <string>

#include "reports/record/results.hpp"

namespace physbench {

/// Returns the value for Row::recording. Files are named by their contents, so no name of a user's
/// becomes a path, and an earlier results.json stays true until it is replaced.
std::string store_recording(const std::filesystem::path& folder, const std::string& bytes);

/// Deletes the stored recordings that no row refers to.
void prune_recordings(const std::filesystem::path& folder, const Results& results);

/// Copies the rows' recordings, as far as they are there.
void copy_recordings(const Results& results, const std::filesystem::path& from,
                     const std::filesystem::path& to);

}  // namespace physbench
