#include <memory>

#include "benchmarks/cli/gate_options.hpp"
#include "reports/record/results_json.hpp"

namespace physbench {
namespace {

struct CompareOptions {
  std::string before;
  std::string after;
  GateOptions gate;
};

ExitCode compare(const CompareOptions& options) {
  Results before = read_results(options.before);
  Results after = read_results(options.after);
  Comparison comparison = compare_results(std::move(before), options.before, std::move(after),
                                          options.after, options.gate.tolerances());
  comparison.before_folder = std::filesystem::absolute(options.before).parent_path();
  comparison.after_folder = std::filesystem::absolute(options.after).parent_path();
  let_pass(comparison, options.gate.leniency());
  return options.gate.report(comparison);
}

}  // namespace

void define_compare(CommandLine& line) {
  const auto options = std::make_shared<CompareOptions>();
  line.describe("Judge one result file against another, by the rules of check",
                {"physbench compare old/results.json new/results.json",
                 "physbench compare x86.json arm.json --behavior-only --format md"});
  line.required("OLD", options->before, "A results.json");
  line.required("NEW", options->after, "Another");
  options->gate.add_to(line, "Fail if wall time grew by more than this (default: only report it)");
  line.on_run([options] { return compare(*options); });
}

}  // namespace physbench
