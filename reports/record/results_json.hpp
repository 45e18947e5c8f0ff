// results.json.
#pragma once

#include <filesystem>
#include <string>
#include <string_view>

#include "results.hpp"

namespace physbench {

std::string to_json(const Results& results);
/// Both throw InputError, naming the file, the place and the cause.
Results parse_results(std::string_view json, const std::string& file);
Results read_results(const std::filesystem::path& path);

/// As results.json spells them.
std::string_view name_of(Status status);
std::string_view name_of(Verdict verdict);

}  // namespace physbench
