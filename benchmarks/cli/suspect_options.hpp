// The options of the commands that look into one engine's failures.
#pragma once

#include <optional>

#include "reports/record/results.hpp"
#include "simulation_options.hpp"

namespace physbench {

struct Suspects {
  Contender suspect;
  std::optional<Contender> witness;
};

class SuspectOptions : public SimulationOptions {
 public:
  void add_passes_on(CommandLine& line, const std::string& help);
  /// Throws InputError unless exactly one engine is named beside that of --passes-on.
  Suspects suspects() const;

 private:
  std::string passes_on_;
};

/// Tells the `physbench shrink` command of the first few rows, which must be failing ones.
void suggest_shrinking(const std::vector<const Row*>& rows);

}  // namespace physbench
