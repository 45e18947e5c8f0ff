#include "benchmarks/reference/reference.hpp"

#include <memory>

#include "benchmarks/cli/scene_output.hpp"
#include "benchmarks/cli/simulation_options.hpp"
#include "benchmarks/cli/terminal.hpp"
#include "scenarios/format/reference_text.hpp"

namespace physbench {
namespace {

struct ReferenceOptions {
  std::string scene;
  SimulationOptions simulation;
  SceneOutput output;
};

ExitCode write_reference(const ReferenceOptions& options) {
  RunPlan plan{.cases = options.simulation.variants_of_one(options.scene),
               .conditions = options.simulation.conditions()};
  options.output.require_free();
  {
    const ProgressLine line;
    add_references(plan, {[&](int done, int total, const std::string& what) {
                     line.show(done, total, what);
                   }});
  }
  std::vector<VariantWaypoints> variants;
  for (const Case& variant : plan.cases) {
    if (variant.remarks.empty()) continue;
    tell((variant.parameters.empty() ? "" : to_text(variant.parameters) + ": ") +
         variant.remarks.front());
    if (variant.waypoints.empty()) continue;
    variants.push_back({variant.parameters, variant.waypoints, variant.remarks.front()});
  }
  if (variants.empty()) throw MeasurementError("there is no reference to write");
  options.output.write(scene_with_reference(plan.cases.front().file, variants));
  return kDone;
}

}  // namespace

void define_reference(CommandLine& line) {
  const auto options = std::make_shared<ReferenceOptions>();
  line.describe("Write where engines at high effort agree into a scene, as [[expect]] tables",
                {"physbench reference level.toml --out level.toml --force",
                 "physbench reference level.tmx --out level.toml"});
  line.required("SCENE", options->scene, "A built-in scene or a file");
  options->output.add_to(line);
  options->simulation.add_scene_options(line);
  line.on_run([options] { return write_reference(*options); });
}

}  // namespace physbench
