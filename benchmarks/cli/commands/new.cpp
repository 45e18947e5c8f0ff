#include <memory>

#include "benchmarks/cli/command.hpp"
#include "benchmarks/cli/scene_output.hpp"
#include "scenarios/format/starter.hpp"

namespace physbench {

void define_new(CommandLine& line) {
  struct Options {
    std::string scene = "falling_circles";
    SceneOutput output;
  };
  const auto options = std::make_shared<Options>();
  line.describe(
      "Write a commented copy of a built-in scene, to start your own from",
      {"physbench new --out pile.toml", "physbench new stacking_tower --out my_tower.toml"});
  line.text("SCENE", options->scene, "NAME", "A name from `physbench list scenarios`");
  options->output.add_to(line);
  line.on_run([options] {
    options->output.write(
        starter_scene(options->scene, options->output.stem("my_" + options->scene)));
    return kDone;
  });
}

}  // namespace physbench
