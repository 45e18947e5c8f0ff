#include <memory>

#include "benchmarks/cli/command.hpp"
#include "benchmarks/cli/out_folder.hpp"
#include "benchmarks/cli/run_files.hpp"
#include "benchmarks/cli/terminal.hpp"
#include "benchmarks/runner/recordings.hpp"
#include "benchmarks/runner/shards.hpp"
#include "reports/formats/formats.hpp"
#include "reports/record/results_json.hpp"

namespace physbench {
namespace {

ExitCode merge(const std::vector<std::string>& files, const std::filesystem::path& out) {
  if (files.empty()) throw InputError("name the shards' result files");
  std::vector<Shard> shards;
  for (std::filesystem::path file : files) {
    if (std::filesystem::is_directory(file)) file /= "results.json";
    shards.push_back({file, read_results(file)});
  }
  Results merged = merge_shards(shards);
  merged.context.command = invocation();
  claim_out_folder(out);
  for (const Shard& shard : shards) copy_recordings(shard.results, shard.file.parent_path(), out);
  write_reports(merged, out);
  print(render(merged, "text", {.color = use_color()}));
  return kDone;
}

}  // namespace

void define_merge(CommandLine& line) {
  struct Options {
    std::vector<std::string> files;
    std::string out = "physbench-out";
  };
  const auto options = std::make_shared<Options>();
  line.describe("Join the results of a run that was split with --shard",
                {"physbench merge shard-1/results.json shard-2/results.json --out merged"});
  line.texts("RESULTS", options->files, "", "Each shard's results.json, or its folder");
  line.text("--out", options->out, "DIR", "Gets results.json, report.md and report.html");
  line.on_run([options] { return merge(options->files, options->out); });
}

}  // namespace physbench
