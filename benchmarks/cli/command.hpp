// A subcommand. Each file commands/NAME.cpp defines `void define_NAME(CommandLine&)`.
#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <vector>

namespace CLI {
class App;
}

namespace physbench {

enum ExitCode { kDone = 0, kRegression = 1, kBadInput = 2, kNotMeasured = 3, kInterrupted = 130 };

/// The part of CLI11 that commands need; its header is too slow to compile once for each. A name
/// that starts with "--" is an option, and any other a positional. Targets must outlive the parse,
/// and their first values are the defaults.
class CommandLine {
 public:
  explicit CommandLine(CLI::App& app) : app_(app) {}

  /// Each example is a whole command line.
  void describe(const std::string& summary, const std::vector<std::string>& examples);

  void flag(const std::string& name, bool& target, const std::string& help);
  void required(const std::string& name, std::string& target, const std::string& help);
  void text(const std::string& name, std::string& target, const std::string& value_name,
            const std::string& help);
  /// A repeatable option, or all remaining positionals.
  void texts(const std::string& name, std::vector<std::string>& target,
             const std::string& value_name, const std::string& help);
  void choice(const std::string& name, std::string& target, const std::vector<std::string>& choices,
              const std::string& help);
  void integer(const std::string& name, int& target, int lowest, int highest,
               const std::string& help);
  void number(const std::string& name, double& target, double lowest, double highest,
              const std::string& value_name, const std::string& help);
  void seed(const std::string& name, std::uint64_t& target, const std::string& help);

  /// Lets --benchmark_* flags through to Google Benchmark.
  void allow_benchmark_flags() { benchmark_flags_ = true; }
  bool takes_benchmark_flags() const { return benchmark_flags_; }

  /// Runs if this command was chosen. InputError, MeasurementError, WorkerError and Interrupted
  /// become a message and their exit code.
  void on_run(std::function<ExitCode()> action) { action_ = std::move(action); }
  ExitCode run() const { return action_(); }

 private:
  CLI::App& app_;
  std::function<ExitCode()> action_;
  bool benchmark_flags_ = false;
};

}  // namespace physbench
