#pragma once

#include <map>
#include <string>

#include "command.hpp"

namespace physbench {

/// By file name; an underscore in it is a hyphen on the command line.
using CommandTable = std::map<std::string, void (*)(CommandLine&)>;

/// Parses the arguments and runs the command that they name.
ExitCode run_command_line(int argc, char** argv, const CommandTable& table,
                          const std::string& version);

}  // namespace physbench
