// Which of a baseline's rows a check answers for, so that one of them that is gone is noticed.
#pragma once

#include <set>
#include <string>
#include <vector>

#include "reports/record/provenance.hpp"

namespace physbench {

struct Selection {
  std::vector<std::string> selectors;  ///< Scenes, suites, files and folders; never "all".
  /// Each scene that they name today, with those of its parameters that --param pins.
  std::map<std::string, Values> scenes;
  Values pins;                 ///< All of them, for a scene that is gone.
  std::set<std::string> keys;  ///< The row_key of each row that will run, in any shard.
  std::set<std::string> labels;
  bool default_engines = false;  ///< No engine was named.
  std::string profile;

  bool covers(const RowView& view) const;
};

}  // namespace physbench
