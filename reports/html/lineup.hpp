// Results together with how each of their engines appears, in the page and in every picture.
#pragma once

#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "reports/recording/recording.hpp"
#include "reports/summary/summary.hpp"

namespace physbench::html {

struct Look {
  std::string label;
  int number = 0;    ///< Chooses the color and the marker. The two sides of a comparison share it.
  bool old = false;  ///< The old side of a comparison.

  /// For page/plot.css. Colors come around again after eight, with dashed lines.
  std::string classes() const;
};

/// A row's recording, or why there is none.
struct Take {
  const Row* row = nullptr;
  std::optional<Recording> recording;
  std::string absence;
};

/// Where the page shows a row.
struct Place {
  const Contest* contest = nullptr;
  const Row* row = nullptr;
};

struct Lineup {
  /// `results` must outlive it. Recordings are relative to `folder`.
  Lineup(const Results& shown, const std::filesystem::path& folder);
  Lineup(const Lineup&) = delete;  // Its places point into its scenes.

  const Look& look(const Row& row) const { return looks.at(row.engine); }
  /// One for each row that ran.
  std::vector<Take> takes(const Contest& contest) const;

  const Results& results;
  std::vector<SceneRows> scenes;
  std::vector<std::string> engines;
  std::map<const Row*, Place> places;
  std::map<std::string, Look> looks;                     ///< By label.
  std::map<std::string, std::filesystem::path> folders;  ///< Likewise.
};

}  // namespace physbench::html
