#include <memory>

#include "benchmarks/cli/command.hpp"
#include "benchmarks/cli/terminal.hpp"
#include "reports/formats/formats.hpp"
#include "reports/record/results_json.hpp"

namespace physbench {

void define_report(CommandLine& line) {
  struct Options {
    std::string file;
    std::string format = "text";
  };
  const auto options = std::make_shared<Options>();
  line.describe("Print stored results in any format, without running an engine",
                {"physbench report physbench-out/results.json",
                 "physbench report physbench-out/results.json --format csv > results.csv"});
  line.required("RESULTS", options->file, "A results.json");
  line.choice("--format", options->format, report_formats(), "What to print");
  line.on_run([options] {
    const std::filesystem::path file = options->file;
    const std::filesystem::path folder = file.has_parent_path() ? file.parent_path() : ".";
    print(render(read_results(file), options->format, {use_color(), folder}));
    return kDone;
  });
}

}  // namespace physbench
