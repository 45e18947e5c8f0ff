// The page's plots, and filmstrips of its replays, as SVG files.
#pragma once

#include <filesystem>
#include <functional>
#include <string>
#include <vector>

#include "reports/record/results.hpp"

namespace physbench {

/// Each list that is empty chooses all.
struct PictureChoice {
  std::vector<std::string> scenes;
  std::vector<std::string> engines;
  Values parameters;
  std::vector<std::string> kinds;  ///< From picture_kinds().
  std::vector<int> steps;          ///< The filmstrip's moments; empty for the usual five.
};

struct PictureSink {
  /// The name is unique, and safe as a file's whatever the scene is called.
  std::function<void(const std::string& name, const std::string& svg)> save;
  /// Told of each recording that could not be read.
  std::function<void(const std::string& message)> warn;
};

std::vector<std::string> picture_kinds();

/// Recordings are relative to `folder`. Throws InputError for a choice that the results lack.
void draw_pictures(const Results& results, const std::filesystem::path& folder,
                   const PictureChoice& choice, const PictureSink& sink);

}  // namespace physbench
