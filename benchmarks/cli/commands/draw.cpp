#include <charconv>
#include <memory>

#include "benchmarks/cli/command.hpp"
#include "benchmarks/cli/terminal.hpp"
#include "reports/record/results_json.hpp"
#include "reports/svg/pictures.hpp"
#include "scenarios/support/error.hpp"
#include "scenarios/support/files.hpp"
#include "scenarios/support/text.hpp"

namespace physbench {
namespace {

struct DrawOptions {
  std::string file;
  std::string out;
  std::vector<std::string> parameters;
  std::vector<std::string> steps;
  PictureChoice choice;
};

PictureChoice picture_choice(const DrawOptions& options) {
  constexpr std::size_t kMostSteps = 16;
  PictureChoice choice = options.choice;
  for (const std::string& pair : options.parameters) {
    const std::size_t equals = pair.find('=');
    if (equals == std::string::npos)
      throw InputError("--param takes KEY=VALUE, not '" + pair + "'");
    choice.parameters[pair.substr(0, equals)] = parse_value(pair.substr(equals + 1));
  }
  for (const std::string& text : options.steps) {
    int& step = choice.steps.emplace_back(-1);
    const char* end = text.data() + text.size();
    if (std::from_chars(text.data(), end, step).ptr != end || step < 0) {
      throw InputError("--step takes a whole number from 0 up, not '" + text + "'");
    }
  }
  if (choice.steps.size() > kMostSteps) {
    throw InputError("a filmstrip has room for " + std::to_string(kMostSteps) + " steps");
  }
  return choice;
}

ExitCode draw(const DrawOptions& options) {
  const std::filesystem::path folder = std::filesystem::path(options.file).parent_path();
  const std::filesystem::path out =
      options.out.empty() ? folder / "pictures" : std::filesystem::path(options.out);
  bool drew = false;
  const auto save = [&](const std::string& name, const std::string& svg) {
    write_atomically(out / name, svg);
    print(printable((out / name).string()) + "\n");
    drew = true;
  };
  draw_pictures(read_results(options.file), folder, picture_choice(options), {save, tell});
  if (!drew) throw InputError("nothing to draw: these rows lack the times or recordings needed");
  return kDone;
}

}  // namespace

void define_draw(CommandLine& line) {
  const auto options = std::make_shared<DrawOptions>();
  line.describe("Save the report's plots, and filmstrips of its replays, as SVG files",
                {"physbench draw physbench-out/results.json",
                 "physbench draw physbench-out/results.json stacking_tower --only filmstrip"});
  line.required("RESULTS", options->file, "A results.json");
  line.texts("SCENE", options->choice.scenes, "NAME", "Only these of its scenes");
  line.texts("--engine", options->choice.engines, "LABEL", "Only these engines");
  line.texts("--param", options->parameters, "KEY=VALUE", "Only the variants with this value");
  line.texts("--only", options->choice.kinds, "KIND", "Only these: " + join(picture_kinds(), ", "));
  line.texts("--step", options->steps, "N",
             "A moment of the filmstrip; by default, five of the run");
  line.text("--out", options->out, "DIR",
            "Gets the files; by default, pictures beside the results");
  line.on_run([options] { return draw(*options); });
}

}  // namespace physbench
