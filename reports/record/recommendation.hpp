// The answer of `physbench recommend`, stored with the results that back it.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "scenarios/support/value.hpp"

namespace physbench {

/// One point of an engine's curve of time against error.
struct Trial {
  Values changes;           ///< From the profile's settings.
  double step_seconds = 0;  ///< Rough: from the judged pass, summed over the scenes.
  double error = 0;  ///< The worst expectation, as a multiple of its limit. 1 or less passes.
  bool whole_ensemble = false;  ///< Otherwise only the scene as written was run.
};

enum class Placing { Winner, RunnerUp, Out };

struct EngineAdvice {
  std::string engine;  ///< The label.
  Placing placing = Placing::Out;
  std::string reason;  ///< Why it is out, or how far behind the winner.
  /// The settings to use, or else those that came closest.
  Values changes;
  std::vector<std::string> code;  ///< The lines of its own API that apply them.
  std::vector<std::string> approximations;
  std::optional<double> error;         ///< On fresh seeds. Absent if it never ran.
  std::optional<double> step_seconds;  ///< Timed in turn with the others, summed over the scenes.
  std::optional<std::uint64_t> bytes;
  std::vector<Trial> trials;
  std::vector<std::string> lacks;   ///< Features that other engines have.
  std::vector<std::string> breaks;  ///< What settings below its own recommended ones break.
};

struct Recommendation {
  std::string answer;                 ///< One or two sentences.
  std::vector<std::string> limits;    ///< The user's, in words.
  std::vector<EngineAdvice> engines;  ///< The winner, the runners-up, then the closest first.
  std::vector<std::string> notes;     ///< What the answer rests on, and why it may prove little.
};

class JsonFields;
void describe(JsonFields& fields, Recommendation& recommendation);

}  // namespace physbench
