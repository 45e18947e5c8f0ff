#include "scenarios/import/import.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <memory>

#include "benchmarks/cli/command.hpp"
#include "benchmarks/cli/scene_output.hpp"
#include "benchmarks/cli/terminal.hpp"
#include "scenarios/support/files.hpp"
#include "scenarios/support/text.hpp"

namespace physbench {
namespace {

struct ImportFlags {
  std::string level;
  SceneOutput output;
  std::string preview;
  bool keep = false;
  bool still = false;
  std::map<std::string, std::string> single;  ///< By name, for options that are given once.
  TypedOptions repeated;

  TypedOptions typed() const {
    TypedOptions all = repeated;
    for (const auto& [name, value] : single) {
      if (!value.empty()) all[name] = {value};
    }
    if (still) all["still"] = {"true"};
    return all;
  }
};

ExitCode run_import(const ImportFlags& flags) {
  if (!flags.preview.empty() && !lowercase(flags.preview).ends_with(".svg")) {
    throw InputError({flags.preview}, "the preview is written as SVG; end the name with .svg");
  }
  const ImportedScene imported = import_scene(flags.level, options_for(flags.level, flags.typed()));
  const World& world = imported.scene.world;
  const auto count = [&](BodyType type) {
    return std::count_if(world.bodies.begin(), world.bodies.end(),
                         [&](const Body& body) { return body.type == type && !body.wall; });
  };
  tell(fmt::format("{}: bodies: {} dynamic, {} kinematic, {} static; joints: {}", flags.level,
                   count(BodyType::Dynamic), count(BodyType::Kinematic), count(BodyType::Static),
                   world.joints.size()));
  for (const std::string& note : imported.scene.notes) tell(note);
  const bool to_file = !flags.output.stem("").empty();
  if (to_file || (flags.preview.empty() && !flags.keep)) flags.output.write(imported.toml);
  if (!flags.preview.empty()) {
    write_atomically(flags.preview, preview_svg(imported));
    tell("wrote " + flags.preview);
  }
  if (flags.keep) {
    tell(fmt::format("wrote {}; every command now uses these options for this file",
                     keep_options(flags.level, flags.typed()).string()));
  }
  return kDone;
}

}  // namespace

void define_import(CommandLine& line) {
  const auto flags = std::make_shared<ImportFlags>();
  line.describe("Turn a level of Tiled, LDtk, R.U.B.E. or planck into a scene",
                {"physbench import level.tmx --preview level.svg",
                 "physbench import level.tmx --solid Walls --gravity 0 --keep",
                 "physbench import world.ldtk#Level_2 --out level.toml",
                 "physbench import car.json --out car.toml"});
  const auto single = [&](const std::string& name, const char* value, const char* help) {
    line.text("--" + name, flags->single[name], value, help);
  };
  const auto repeated = [&](const std::string& name, const char* value, const char* help) {
    line.texts("--" + name, flags->repeated[name], value, help);
  };
  line.required("FILE", flags->level, "The level; FILE#LEVEL for one of an LDtk project");
  flags->output.add_to(line);
  line.text("--preview", flags->preview, "FILE.svg", "Draw the result");
  line.flag("--keep", flags->keep, "Keep the options below beside the level, for every command");
  repeated("solid", "NAME",
           "Maps: a layer, group, class or object that is solid; others then are not");
  repeated("solid-tiles", "1,5-9", "Maps: tiles that are solid, by number; others then are not");
  repeated("sensor", "NAME", "Maps: a layer, group, class or object that only senses");
  single("pixels-per-meter", "N", "Maps: the scale; by default a tile is 1 m wide");
  single("tiles", "fused|separate",
         "Maps: whether adjoining tiles become one box, as by default, or keep their seams");
  single("gravity", "G",
         "The downward pull in m/s², or 0 for a view from above; a map's is guessed");
  single("test-bodies", "N", "Boxes and circles to add; by default 20 if nothing moves");
  line.flag("--still", flags->still,
            "Add the test bodies once, with no later arrivals and no shots");
  single("seed", "N", "Places the test bodies; by default 0");
  line.on_run([flags] { return run_import(*flags); });
}

}  // namespace physbench
