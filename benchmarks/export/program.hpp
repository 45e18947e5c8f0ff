// `physbench export`: a scene as a program in an engine's own API.
#pragma once

#include <optional>
#include <string>

#include "benchmarks/runner/plan.hpp"

namespace physbench {

struct ExportRequest {
  Case scene;
  Contender engine;
  std::optional<Contender> witness;  ///< Gives the right figure. If absent, one is looked for.
  Conditions conditions;
  std::string check;      ///< The metric whose failure to show; empty for the first.
  std::string file_name;  ///< For the line that says how to build it.
};

/// "cpp" or "mjs"; empty if physbench knows no API for this engine.
std::string program_extension(const Contender& engine);

/// Throws InputError if there is no API, and MeasurementError if the program cannot be written.
std::string export_program(const ExportRequest& request);

}  // namespace physbench
