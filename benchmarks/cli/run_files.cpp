#include "run_files.hpp"

#include <chrono>

#include "benchmarks/runner/recordings.hpp"
#include "out_folder.hpp"
#include "reports/formats/formats.hpp"
#include "reports/record/results_json.hpp"
#include "scenarios/support/files.hpp"
#include "terminal.hpp"

namespace physbench {

RunOutcome run_into(RunPlan plan, const std::filesystem::path& folder) {
  const ProgressLine line;
  using Clock = std::chrono::steady_clock;
  Clock::time_point next_save;
  RunObserver observer;
  observer.progress = [&](int done, int total, const std::string& activity) {
    line.show(done, total, activity);
  };
  if (!folder.empty()) {
    claim_out_folder(folder);
    plan.record_into = folder;
    observer.scene_finished = [&](const std::function<Results()>& so_far) {
      const Clock::time_point began = Clock::now();
      if (began < next_save) return;
      write_atomically(folder / "results.json", to_json(so_far()));
      // The file grows with the run, so a slow save is followed by a pause of 20 times its length.
      const Clock::duration took = Clock::now() - began;
      if (took > std::chrono::milliseconds(20)) next_save = Clock::now() + 20 * took;
    };
  }
  return run(plan, observer);
}

void write_reports(const Results& results, const std::filesystem::path& folder) {
  write_atomically(folder / "results.json", to_json(results));
  for (const std::string format : {"md", "html"}) {
    write_atomically(folder / ("report." + format), render(results, format, {.folder = folder}));
  }
  prune_recordings(folder, results);
}

}  // namespace physbench
