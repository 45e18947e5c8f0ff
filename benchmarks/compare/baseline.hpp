// The file of known-good figures that users commit.
#pragma once

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

#include "entry.hpp"

namespace physbench {

/// Sorted, with no date, time or machine name, so that it changes only when a figure does.
std::string baseline_json(std::vector<Entry> entries);

/// Both throw InputError, naming the file, the place and the cause. A baseline is never empty.
std::vector<Entry> parse_baseline(std::string_view json, const std::string& file);
std::vector<Entry> read_baseline(const std::filesystem::path& path);

/// The measured rows as they should replace the old. A row whose state is unchanged keeps its old
/// count if the new one is the same to 0.01%, or if none was made.
std::vector<Entry> carried_over(const std::vector<Entry>& replaced, std::vector<Entry> measured);

}  // namespace physbench
