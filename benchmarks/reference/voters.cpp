#include "voters.hpp"

namespace physbench {

std::vector<Voter> installed_voters() {
  struct Effort {
    const char* family;
    const char* engine;
    Settings settings;
  };
  const Effort efforts[] = {
      {"Box2D",
       "box2d3",
       {{"step_calls", 4.0},
        {"substeps", 8.0},
        {"contact_hertz", 120.0},
        {"joint_hertz", 480.0},
        {"max_speed", 4000.0},
        {"fast_rotation", true},
        {"bounce_threshold", 0.1}}},
      {"Box2D",
       "box2d",
       {{"substeps", 8.0},
        {"velocity_iterations", 32.0},
        {"position_iterations", 8.0},
        {"bounce_threshold", 0.1}}},
      {"Chipmunk", "chipmunk", {{"substeps", 16.0}, {"iterations", 20.0}}},
      {"Rapier",
       "rapier",
       {{"step_calls", 4.0},
        {"solver_iterations", 8.0},
        {"contact_hertz", 120.0},
        {"max_speed", 4000.0}}},
      {"ours", "tuned", {{"substeps", 32.0}}},
  };
  std::vector<Voter> voters;
  for (const auto& [family, engine, settings] : efforts) {
    for (const RegisteredEngine& known : registered_engines()) {
      if (known.name != engine || !known.missing.empty()) continue;
      voters.push_back({family, {known.name, known.name, known.command, settings}});
    }
  }
  return voters;
}

}  // namespace physbench
