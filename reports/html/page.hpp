// The HTML report: one file that needs nothing else.
#pragma once

#include <filesystem>
#include <string>

#include "reports/record/comparison.hpp"
#include "reports/record/results.hpp"

namespace physbench {

/// Recordings are relative to `folder`. One that cannot be read only makes the page say so.
std::string results_page(const Results& results, const std::filesystem::path& folder);

/// The same page with old beside new, regressions first.
std::string comparison_page(const Comparison& comparison);

}  // namespace physbench
