// Where the npm engines are, and how they get there.
#pragma once

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

namespace physbench {

/// Starts the worker in engines/web/src/NAME. The name is the command's last word.
std::vector<std::string> web_engine_command(std::string_view name);

/// What is lacking for an engine that needs this package, and how to get it; empty if nothing is.
std::string web_engine_needs(std::string_view package);

/// Installs the pinned packages in the user's data folder, which it returns. npm's messages go to
/// standard error. Throws MeasurementError, and then leaves an earlier installation as it was.
std::filesystem::path install_web_engines();

}  // namespace physbench
