#include <filesystem>
#include <memory>

#include "benchmarks/cli/scene_output.hpp"
#include "benchmarks/cli/suspect_options.hpp"
#include "benchmarks/cli/terminal.hpp"
#include "benchmarks/export/program.hpp"
#include "scenarios/support/files.hpp"

namespace physbench {
namespace {

struct ExportOptions {
  std::string scene;
  SuspectOptions simulation;
  std::string check;
  std::string out;
  bool force = false;
};

ExitCode export_scene(const ExportOptions& options) {
  const Suspects engines = options.simulation.suspects();
  const std::filesystem::path out = options.out;
  const std::string extension = program_extension(engines.suspect);
  require_writable(options.out, options.force);
  if (!out.empty() && extension == "mjs" && out.extension() != ".mjs")
    throw InputError({options.out}, "the program is a JavaScript module; end the name with .mjs");
  const std::string program =
      export_program({options.simulation.single_case(options.scene), engines.suspect,
                      engines.witness, options.simulation.conditions(), options.check,
                      out.empty() ? "program." + extension : out.filename().string()});
  if (out.empty()) {
    print(program);
  } else {
    write_atomically(out, program);
    tell("wrote " + options.out + "; its first line says how to build it");
  }
  return kDone;
}

}  // namespace

void define_export(CommandLine& line) {
  const auto options = std::make_shared<ExportOptions>();
  line.describe("Write a scene as a standalone program in an engine's own API",
                {"physbench export small.toml --engine box2d --out bug.cpp",
                 "physbench export small.toml --engine rapier --out bug.mjs"});
  line.required("SCENE", options->scene, "A built-in scene, a file or a level");
  options->simulation.add_to(line);
  options->simulation.add_passes_on(line, "The engine whose figure to show as the right one");
  line.text("--check", options->check, "METRIC", "The failure to show; by default, the first");
  line.text("--out", options->out, "FILE", "The file to write; by default, standard output");
  line.flag("--force", options->force, "Replace the file if it exists");
  line.on_run([options] { return export_scene(*options); });
}

}  // namespace physbench
