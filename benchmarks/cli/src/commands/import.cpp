#include "scenarios/import.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <memory>

#include "command.hpp"
#include "scene_output.hpp"
#include "terminal.hpp"

namespace physbench {
namespace {

struct ImportFlags {
  std::string file;
  SceneOutput output;
  ImportOptions import;
  std::string tiles = "fused";
  std::string pixels_per_meter;
  std::string test_bodies;
};

// An option whose default depends on the level.
std::optional<double> optional_number(const std::string& name, const std::string& given,
                                      double lowest, double highest, bool whole) {
  if (given.empty()) return std::nullopt;
  const Value value = parse_value(given);
  const double* number = std::get_if<double>(&value);
  if (number == nullptr || *number < lowest || *number > highest ||
      (whole && *number != static_cast<int>(*number))) {
    throw InputError(fmt::format("{}: expected a {}number from {} to {}, not '{}'", name,
                                 whole ? "whole " : "", lowest, highest, given));
  }
  return *number;
}

ExitCode run_import(const ImportFlags& options) {
  ImportOptions import = options.import;
  import.fuse_tiles = options.tiles == "fused";
  import.pixels_per_meter =
      optional_number("--pixels-per-meter", options.pixels_per_meter, 0.001, 1e6, false);
  if (const auto count = optional_number("--test-bodies", options.test_bodies, 0, 10000, true)) {
    import.test_bodies = static_cast<int>(*count);
  }
  const ImportedScene imported = import_scene(options.file, import);
  const World& world = imported.scene.world;
  const auto count = [&](BodyType type) {
    return std::count_if(world.bodies.begin(), world.bodies.end(),
                         [&](const Body& body) { return body.type == type && !body.wall; });
  };
  tell(fmt::format("{}: bodies: {} dynamic, {} kinematic, {} static; joints: {}", options.file,
                   count(BodyType::Dynamic), count(BodyType::Kinematic), count(BodyType::Static),
                   world.joints.size()));
  for (const std::string& note : imported.scene.notes) tell(note);
  options.output.write(imported.toml);
  return kDone;
}

}  // namespace

void define_import(CommandLine& line) {
  const auto options = std::make_shared<ImportFlags>();
  line.describe("Turn a Tiled map, a R.U.B.E. export or a planck world into a scene",
                {"physbench import level.tmx --out level.toml",
                 "physbench import level.tmx --solid Ground --tiles separate --out seams.toml",
                 "physbench import car.json --out car.toml"});
  line.required("FILE", options->file, "The level");
  options->output.add_to(line);
  line.text("--pixels-per-meter", options->pixels_per_meter, "N",
            "Tiled: the scale; by default a tile is 1 m wide");
  line.texts("--solid", options->import.solid_layers, "LAYER",
             "Tiled: a layer or group that is solid; the others then are not");
  line.choice("--tiles", options->tiles, {"fused", "separate"},
              "Tiled: whether adjoining tiles become one box, or keep their seams");
  line.text("--test-bodies", options->test_bodies, "N",
            "Boxes and circles to drop in; by default 20 if nothing moves");
  line.flag("--still", options->import.still,
            "Drop the test bodies once, with no later arrivals and no shots");
  line.seed("--seed", options->import.seed, "Places the test bodies");
  line.on_run([options] { return run_import(*options); });
}

}  // namespace physbench
