// A row together with what the gate must know of how it was made.
#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <vector>

#include "reports/record/results.hpp"

namespace physbench {

struct Build {
  std::string engine;   ///< Its name, whatever its label.
  std::string version;  ///< A new one is the change being judged.
  /// All else that bears on an instruction count: compiler, flags, instruction set, libraries.
  std::map<std::string, std::string> toolchain;
  bool countable = false;
  bool by_default = false;          ///< It runs when no engine is named.
  std::string physbench = "1.0.0";  ///< The release that measured it. The first did not say.
  friend bool operator==(const Build&, const Build&) = default;
};

struct Entry {
  Row row;
  Build build;
  std::string suite;
  std::string origin;
  bool ranked = true;      ///< Only the cost of ranked scenes is gated.
  std::uint64_t seed = 0;  ///< The run's.
  bool pinned = false;     ///< The variant exists only through --param.
};

/// One for each row. `by_default` and `pinned` are left false.
std::vector<Entry> entries_of(const Results& results);

/// "compiler: GNU 12.2.0, now Clang 14.0.6", for each part that differs.
std::vector<std::string> toolchain_differences(const Build& before, const Build& after);

}  // namespace physbench
