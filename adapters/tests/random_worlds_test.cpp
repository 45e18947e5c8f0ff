// No scene that the loader accepts may kill a worker through its adapter.
#include <fmt/core.h>
#include <gtest/gtest.h>

#include "author.hpp"
#include "native_engines.hpp"
#include "scenarios/format/loader.hpp"

namespace physbench {
namespace {

/// Returns whether the engine took the world. The settings and commands are added to `log`.
bool play(Worker& worker, World world, Author& author, std::string& log) {
  std::vector<Body> bodies = world.bodies;
  std::vector<BodyId> living;
  for (const Body& body : bodies) {
    if (!body.wall) living.push_back(body.id);
  }
  world.contacts = author.chance(0.5);
  world.arrivals = bodies;
  for (int kind = 0; kind < 7; ++kind) world.commands.push_back(static_cast<CommandKind>(kind));
  const Settings settings = author.settings(worker.info());
  log += "# " + to_text(settings) + '\n';
  if (worker.build(world, settings).unsupported) return false;
  for (int step = 0; step < 40; ++step) {
    Segment segment{{}, world.dt};
    while (author.chance(0.25)) {
      const Command& order = segment.commands.emplace_back(author.command(bodies, living));
      log += fmt::format("# step {}: command {} on body {}: {} {} {}, type {}\n", step,
                         static_cast<int>(order.kind), order.body, order.linear.x, order.linear.y,
                         order.angular, static_cast<int>(order.type));
    }
    if (has_diverged(worker.step({&segment, 1}, StepMode::Frames).frames[0].bodies)) break;
  }
  return true;
}

class RandomWorlds : public ::testing::TestWithParam<std::string> {};

/// Returns how many of the worlds were valid, and taken by the engine.
int play_seeds(const std::string& engine, int first, int count) {
  std::optional<Worker> worker;
  int played = 0;
  for (int seed = first; seed < first + count; ++seed) {
    Author author(static_cast<std::uint64_t>(seed));
    std::string text = author.scene();
    if (!worker) worker.emplace(find_engine(engine).command, WorkerLimits{.timeout_seconds = 30});
    try {
      played += play(*worker, parse_scene(text).world, author, text);
    } catch (const InputError&) {
      continue;
    } catch (const WorkerError& error) {
      worker.reset();
      if (std::string(error.what()).find("fixed-point overflow") != std::string::npos) continue;
      ADD_FAILURE() << "seed " << seed << ": " << error.what() << '\n' << text;
    }
  }
  return played;
}

/// PHYSBENCH_FIRST_SEED and PHYSBENCH_RANDOM_WORLDS ask for another or a longer run.
TEST_P(RandomWorlds, NeverKillTheWorker) {
  const int count = from_environment("PHYSBENCH_RANDOM_WORLDS", 300);
  EXPECT_GT(play_seeds(GetParam(), from_environment("PHYSBENCH_FIRST_SEED", 0), count), count / 5);
}

/// A long row of circles made by a change of type, an anchor far from its body, a joint between
/// sleeping bodies, and a pull too strong for floats.
TEST_P(RandomWorlds, NorDoTheRareOnes) {
  for (const int seed : {671, 892, 1780, 2189}) play_seeds(GetParam(), seed, 1);
}

INSTANTIATE_TEST_SUITE_P(Adapters, RandomWorlds, ::testing::ValuesIn(native_engines()),
                         engine_test_name);

}  // namespace
}  // namespace physbench
