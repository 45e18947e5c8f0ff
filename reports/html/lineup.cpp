#include "lineup.hpp"

#include <fmt/core.h>

#include "scenarios/support/error.hpp"

namespace physbench::html {

std::string Look::classes() const {
  constexpr int kColors = 8;
  return fmt::format("e{}{}", number % kColors, old || number / kColors % 2 == 1 ? " dashed" : "");
}

Lineup::Lineup(const Results& shown, const std::filesystem::path& folder)
    : results(shown), scenes(scenes_of(shown)), engines(engine_labels(shown)) {
  for (const std::string& label : engines) {
    looks.emplace(label, Look{label, static_cast<int>(looks.size())});
    folders[label] = folder;
  }
  for (const SceneRows& scene : scenes) {
    for (const Contest& contest : scene.contests) {
      for (const Row* row : contest.rows) places[row] = {&contest, row};
    }
  }
  if (!shown.recommendation) return;
  for (const EngineAdvice& advice : shown.recommendation->engines) {
    looks.emplace(advice.engine, Look{advice.engine, static_cast<int>(looks.size())});
  }
}

std::vector<Take> Lineup::takes(const Contest& contest) const {
  std::vector<Take> all;
  for (const Row* row : contest.rows) {
    if (row->status == Status::Unsupported || row->status == Status::Skipped) continue;
    Take& take = all.emplace_back(Take{row});
    try {
      if (row->recording.empty()) throw InputError("no recording was made");
      take.recording = read_recording(folders.at(row->engine), row->recording);
    } catch (const InputError& error) {
      take.absence = error.what();
    }
  }
  return all;
}

}  // namespace physbench::html
