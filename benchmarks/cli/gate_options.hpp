// The options and the output that check and compare share.
#pragma once

#include <string>
#include <vector>

#include "benchmarks/compare/compare.hpp"
#include "benchmarks/compare/leniency.hpp"
#include "command.hpp"

namespace physbench {

class GateOptions {
 public:
  /// --behavior-only, --exact, the thresholds, --fail-on, --accept, --format and --out.
  void add_to(CommandLine& line, const std::string& time_help);

  Tolerances tolerances() const;
  /// Reads the file of --accept. Throws InputError.
  Leniency leniency() const;
  /// Those that bear on the verdict and were given, for a printed command.
  std::vector<std::string> flags() const;
  const std::string& out() const { return out_; }

  /// Prints the comparison, writes its files and those of the run, if any, and gives the exit code.
  ExitCode report(const Comparison& comparison, const Results* run = nullptr) const;

 private:
  bool behavior_only_ = false;
  bool exact_ = false;
  double threshold_percent_ = 100 * Tolerances().instructions;
  double time_percent_ = -1;
  std::string fail_on_ = "small";
  std::string accept_;
  std::string format_ = "text";
  std::string out_;
};

}  // namespace physbench
