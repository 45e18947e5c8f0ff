// The file of known-good figures that users commit: results, trimmed to what the gate compares.
#pragma once

#include <filesystem>
#include <string>
#include <string_view>

#include "reports/record/provenance.hpp"

namespace physbench {

/// Adds a row of other results, with its scene and its build. A build is named by the row's label,
/// or "label 2" and so on where a partial update has left rows of several.
void add_to_baseline(Results& baseline, const RowView& source);

/// Adds a new row that replaces `old`. If its state is unchanged, it keeps the old cost where the
/// new one is the same but for noise, or was not measured.
void replace_in_baseline(Results& baseline, const RowView& old, const RowView& measured);

/// Sorted, with no date, time or machine name, so that it changes only when a figure does.
std::string baseline_json(const Results& results);

/// Both throw InputError, naming the file, the place and the cause. A baseline is never empty.
Results parse_baseline(std::string_view json, const std::string& file);
Results read_baseline(const std::filesystem::path& path);

}  // namespace physbench
