#include "program.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "adapters/harness/body_order.hpp"
#include "benchmarks/judges/jury.hpp"
#include "benchmarks/runner/simulation.hpp"
#include "benchmarks/shrink/shrink.hpp"
#include "reports/formats/csv.hpp"
#include "scenarios/support/text.hpp"
#include "source_text.hpp"

namespace physbench {
namespace {

// The engines that adapters/transcript has a header for.
constexpr std::string_view kTranscribed[] = {"box2d", "box2d3", "box2d3-next", "chipmunk", "tuned"};

std::string filled(std::string text, const std::map<std::string, std::string>& words) {
  std::string result;
  for (std::size_t i = 0; i < text.size(); ++i) {
    if (text[i] != '$') {
      result += text[i];
      continue;
    }
    const std::size_t end =
        std::min(text.find_first_not_of("abcdefghijklmnopqrstuvwxyz_", i + 1), text.size());
    result += words.at(text.substr(i + 1, end - i - 1));
    i = end - 1;
  }
  return result;
}

std::vector<std::string> transcriber_command(const Contender& engine,
                                             const Transcript& transcript) {
  std::vector<std::string> command = engine.command;
  if (program_extension(engine) == "cpp") {
    command[0] += ".transcriber";
    if (!std::filesystem::exists(command[0]))
      throw MeasurementError(command[0] + " is missing; build the target physbench_transcribers");
  }
  command.insert(command.begin(), {"env", "PHYSBENCH_TRANSCRIPT=" + transcript.path().string()});
  return command;
}

// Plays a scene on an engine's transcriber, and turns what that writes into main().
class Dictation {
 public:
  Dictation(const ExportRequest& request, const Scene& scene,
            const std::optional<ShownFigure>& figure)
      : scene_(scene),
        figure_(figure),
        javascript_(program_extension(request.engine) == "mjs"),
        worker_(transcriber_command(request.engine, transcript_), request.conditions.limits),
        settings_(settings_for(request.engine, worker_.info(), scene, request.conditions.profile)),
        order_(body_order(scene.world, scene.arrangement)) {}

  // Returns the last frame; empty if the engine broke down, in which case so will the program.
  Frame play() {
    try {
      Simulation simulation(worker_, scene_, settings_,
                            {.contacts = Jury(scene_).needs_contacts()});
      const Moment& now = simulation.now();
      for (take_down(now); !simulation.finished(); take_down(now)) simulation.advance();
      print_states(now);
      return now.frame;
    } catch (const WorkerError& error) {
      if (error.fault() == Fault::CannotStart) throw;
    } catch (const Diverged&) {
    }
    statements_.add(transcript_.read_on().statements);
    if (!last_.frame.empty()) print_states(last_);
    return {};
  }

  std::string text(const std::string& file_name, SourceLines comment) {
    const std::string& version = worker_.info().version;
    const std::string build =
        filled(transcript_.build, {{"file", shell_join({printable(file_name)})},
                                   {"version", version.substr(0, version.find('+'))}});
    comment.insert(comment.begin(),
                   fmt::format("Written for {} {}.", worker_.info().name, version));
    return program_text({javascript_, scene_.arrangement.mirrored, std::move(comment),
                         javascript_ ? build : build + " && ./a.out", statements_.lines()},
                        transcript_);
  }

 private:
  void take_down(const Moment& now) {
    Transcript::Passage passage = transcript_.read_on();
    if (now.step == 0 || !now.commands.empty()) find_bodies(now, passage);
    statements_.add(passage.statements);
    if (figure_ && figure_->step == now.step)
      statements_.add(figure_lines(*figure_, states_, javascript_));
  }

  // The adapter's last reading of each living body, in the engine's order, tells its variable.
  void find_bodies(const Moment& now, Transcript::Passage& passage) {
    std::vector<BodyId> ids;
    for (const BodyId id : order_) {
      if (find_body(now.frame, id) != nullptr) ids.push_back(id);
    }
    for (const BodyState& state : now.frame) {
      if (state.id >= order_.size()) ids.push_back(state.id);
    }
    if (passage.bodies.size() < ids.size())
      throw MeasurementError("the adapter's transcript names too few bodies");
    auto variable = passage.bodies.end() - std::ssize(ids);
    std::map<std::string, std::string> names;  // By variable.
    std::map<std::string, std::string> words;
    for (const auto& [key, value] : settings_) words[key] = to_text(value);
    const bool mirrored = scene_.arrangement.mirrored;
    for (const BodyId id : ids) {
      const Vec2 center = now.bodies[id].body.center_of_mass;
      names[variable->substr(variable->rfind(' ') + 1)] = now.bodies[id].label.name;
      words["body"] = *variable++;
      words["center_x"] = to_text((mirrored ? -center.x : center.x) + 0.0);
      words["center_y"] = to_text(center.y);
      const std::string state = filled(transcript_.state, words);
      states_[id] = mirrored ? "mirrored(" + state + ")" : state;
    }
    for (std::string& line : passage.statements) {
      const std::size_t start = line.find_first_not_of(' ');
      const auto made = names.find(line.substr(start, line.find(" = ") - start));
      if (made != names.end()) line += "  // " + string_literal(made->second);
    }
    last_.frame = now.frame;
    last_.bodies = now.bodies;
  }

  void print_states(const Moment& now) {
    SourceLines lines = {"puts(\"body,x,y,angle,vx,vy,angular_velocity\");"};
    for (const BodyState& state : now.frame) {
      const LabeledBody& one = now.bodies[state.id];
      if (!one.body.wall)
        lines.push_back(fmt::format("print({}, {});", string_literal(csv_field(one.label.name)),
                                    states_.at(state.id)));
    }
    statements_.add(lines);
  }

  const Scene& scene_;
  const std::optional<ShownFigure>& figure_;
  bool javascript_;
  Transcript transcript_;
  Worker worker_;
  Settings settings_;
  std::vector<BodyId> order_;
  Statements statements_;
  std::map<BodyId, std::string> states_;  // An expression for each.
  Moment last_;                           // Its bodies are those that live now.
};

}  // namespace

std::string program_extension(const Contender& engine) {
  if (engine.name.empty()) return "";
  if (engine.command[0] == "node") return "mjs";
  return std::ranges::count(kTranscribed, engine.name) > 0 ? "cpp" : "";
}

std::string export_program(const ExportRequest& request) {
  if (program_extension(request.engine).empty()) {
    throw InputError(fmt::format(
        "physbench knows no API for '{}', so it can write no program; it knows those of {} and the "
        "web engines",
        request.engine.label, join({std::begin(kTranscribed), std::end(kTranscribed)}, ", ")));
  }
  Tester suspect(request.engine, request.conditions);
  const Row row = suspect.judge(request.scene);
  if (row.status == Status::Unsupported) throw Unsupported(row.reason);
  const std::optional<Failure> failure = failure_of(row, request.check);
  if (!failure && !request.check.empty())
    throw InputError({.key = "--check"}, "the scene does not fail '" + request.check + "'");
  const int start = !failure                        ? 0
                    : failure->status == Status::Ok ? failure->check.start
                                                    : row.deciding_start;
  Scene scene = suspect.start_of(request.scene, start);

  SourceLines comment = {"The scene is " + string_literal(scene.about.name) +
                         ", in meters, kilograms and seconds."};
  std::optional<ShownFigure> figure;
  if (failure) {
    std::optional<Tester> witness = request.witness
                                        ? Tester(*request.witness, request.conditions)
                                        : find_witness(request.scene, *failure, suspect);
    figure = figure_of(*failure, scene, suspect, witness ? &*witness : nullptr);
    comment.push_back(
        "What goes wrong: " +
        string_literal(failure->status == Status::Ok ? story_of(*failure, scene) : row.reason) +
        ".");
  }
  if (start > 0) {
    comment.push_back(
        fmt::format("This is start {} of its ensemble{}{}.", start,
                    scene.arrangement.shuffle ? ", made in another order" : "",
                    scene.arrangement.mirrored ? ", mirrored; states are turned back" : ""));
  }
  comment.push_back(fmt::format("It prints {}each body's state after step {}.",
                                figure ? "the figure that is wrong beside the right one, and " : "",
                                scene.steps));

  // A query changes nothing.
  scene.queries.clear();
  Dictation dictation(request, scene, figure);
  if (dictation.play() != suspect.frame_at(scene, scene.steps))
    throw MeasurementError("the engine does not repeat its run, so no program can show it");
  return dictation.text(request.file_name, std::move(comment));
}

}  // namespace physbench
