// `physbench shrink`: from any failing scene to a small one that fails in the same way.
#pragma once

#include "reducer.hpp"

namespace physbench {

struct ShrinkRequest {
  Case scene;
  Contender suspect;
  std::optional<Contender> witness;  ///< Must go on passing. If absent, one is looked for.
  Conditions conditions;
  std::string check;  ///< The metric whose failure to keep; empty for the first.
  std::string name;   ///< Of the new scene.
  ReduceLimits limits;
};

struct Shrunk {
  Reduction reduction;
  std::string size_before;
  std::string story;    ///< Of the failure that is left.
  std::string witness;  ///< The label of the engine that passes; empty if none does.
};

/// Throws InputError if the scene does not fail, or if the witness asked for does not pass.
Shrunk shrink(const ShrinkRequest& request);

/// The first installed engine that clears the failure. It must approximate nothing in the scene,
/// since an engine that leaves something out may pass for that reason alone.
std::optional<Tester> find_witness(const Case& scene, const Failure& failure,
                                   const Tester& suspect);

/// The scene with what its actions and rules did on this engine as plain commands in their place.
Draft with_commands_played(const Scene& scene, Tester& tester);

/// "overlap 271 mm, limit 50 mm (a and b; step 12)", or such as "crashed".
std::string story_of(const Failure& failure, const Scene& scene);

}  // namespace physbench
