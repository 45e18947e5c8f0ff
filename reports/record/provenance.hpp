// How a row was made. A result file says it once for the run, and a baseline, whose rows may come
// from several runs, says it for each row.
#pragma once

#include <string>
#include <vector>

#include "results.hpp"

namespace physbench {

/// Fills in each engine's `toolchain` and `physbench` from the rest of the context.
void derive_toolchains(Context& context);

/// "compiler: GNU 12.2.0, now Clang 14.0.6", for each part that differs.
std::vector<std::string> toolchain_differences(const EngineRecord& before,
                                               const EngineRecord& after);

/// A row, with what its results say of its engine and its scene.
struct RowView {
  RowView(const Results& results, const Row& viewed);

  const Row& row;
  const EngineRecord& build;  ///< Both are blank if the results do not describe them.
  const SceneAbout& scene;
};

}  // namespace physbench
