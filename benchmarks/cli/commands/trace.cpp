#include <fmt/core.h>

#include <memory>

#include "benchmarks/cli/simulation_options.hpp"
#include "benchmarks/cli/terminal.hpp"
#include "benchmarks/judges/jury.hpp"
#include "benchmarks/runner/judged_row.hpp"
#include "benchmarks/runner/simulation.hpp"
#include "reports/formats/csv.hpp"

namespace physbench {
namespace {

struct TraceOptions {
  std::string scene;
  SimulationOptions simulation;
  int every = 1;
  int start = 0;
  bool contacts = false;
};

std::string name_of(const Moment& moment, BodyId id) {
  return csv_field(moment.bodies[id].label.name);
}

std::string state_lines(const Moment& moment) {
  std::string lines;
  for (const BodyState& state : moment.frame) {
    const Body& body = moment.bodies[state.id].body;
    if (body.wall) continue;
    lines += fmt::format("{},{},{},{},{},{},{},{},{},{:d}\n", moment.step, moment.time,
                         name_of(moment, state.id), state.position.x, state.position.y, state.angle,
                         state.velocity.x, state.velocity.y, state.angular_velocity,
                         state.awake && body.type != BodyType::Static);
  }
  return lines;
}

std::string contact_lines(const Moment& moment) {
  constexpr const char* kPhases[] = {"begin", "persist", "end"};
  std::string lines;
  for (const ContactEvent& contact : moment.contacts) {
    const bool measured = !contact.sensor && contact.impulse;
    lines += fmt::format(
        "{},{},{},{},{},{:d},{},{}\n", moment.step, moment.time, name_of(moment, contact.a),
        name_of(moment, contact.b), kPhases[static_cast<int>(contact.phase)], contact.sensor,
        contact.sensor || contact.phase == ContactPhase::End ? "" : to_text(contact.approach_speed),
        measured ? to_text(*contact.impulse) : "");
  }
  return lines;
}

ExitCode trace(const TraceOptions& options) {
  const Case scene_case = options.simulation.single_case(options.scene);
  const Conditions conditions = options.simulation.conditions();
  const std::vector<Contender> contenders = options.simulation.contenders();
  if (!options.simulation.names_engines() || contenders.size() != 1) {
    throw InputError("trace takes exactly one engine, as in --engine box2d");
  }
  const int starts =
      scene_case.file.instantiate(scene_case.parameters, conditions.seed).ensemble_size;
  if (options.start >= starts) {
    throw InputError({.key = "--member"}, fmt::format("this scene's are 0 to {}", starts - 1));
  }
  const Scene scene =
      scene_case.file.instantiate(scene_case.parameters, conditions.seed, options.start);
  validate(scene);

  Worker worker(contenders.front().command, conditions.limits);
  Simulation simulation(worker, scene,
                        settings_for(contenders.front(), worker.info(), scene, conditions.profile),
                        {.contacts = options.contacts || Jury(scene).needs_contacts()});
  for (const std::string& difference : simulation.built().differences.approximations) {
    tell("approximated: " + difference);
  }
  print(options.contacts ? "step,time,body_a,body_b,phase,sensor,approach_speed,impulse\n"
                         : "step,time,body,x,y,angle,vx,vy,angular_velocity,awake\n");
  for (const Moment& now = simulation.now();; simulation.advance(scene.steps - now.step)) {
    if (now.step % options.every == 0)
      print(options.contacts ? contact_lines(now) : state_lines(now));
    if (simulation.finished()) return kDone;
  }
}

}  // namespace

void define_trace(CommandLine& line) {
  const auto options = std::make_shared<TraceOptions>();
  line.describe("Print one engine's body states or contacts as CSV, in SI units",
                {"physbench trace falling_circles --engine box2d --every 60",
                 "physbench trace level.toml --engine chipmunk --contacts"});
  line.required("SCENE", options->scene, "A built-in scene or a file");
  options->simulation.add_to(line);
  line.integer("--every", options->every, 1, 1000000000, "Print every N-th step, from step 0");
  line.integer("--member", options->start, 0, 1000000, "The start of the ensemble to follow");
  line.flag("--contacts", options->contacts, "Print the contact log in place of the states");
  line.on_run([options] { return trace(*options); });
}

}  // namespace physbench
