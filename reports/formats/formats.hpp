// Renderings of results. Each other file NAME.cpp here is the format of that name, and defines
// `std::string render_NAME(const Results&, const RenderOptions&)`.
#pragma once

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

#include "reports/record/results.hpp"

namespace physbench {

struct RenderOptions {
  bool color = false;
  std::filesystem::path folder;  ///< Of results.json, to which recordings are relative.
};

std::vector<std::string> report_formats();
/// Throws InputError for an unknown format.
std::string render(const Results& results, std::string_view format, const RenderOptions& options);

}  // namespace physbench
