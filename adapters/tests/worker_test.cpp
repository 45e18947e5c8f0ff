// The harness against real processes.
#include "adapters/harness/worker.hpp"

#include <gmock/gmock.h>
#include <sys/wait.h>
#include <unistd.h>

#include <cmath>
#include <csignal>
#include <functional>
#include <thread>

#include "adapters/supervise/supervision.hpp"
#include "scenarios/testing/support.hpp"

namespace physbench {
namespace {

using ::testing::HasSubstr;
using ::testing::Optional;

std::vector<std::string> faulty(const std::string& mode) {
  return {testing::tool_path("faulty_worker"), mode};
}

World falling(BodyId count) {
  World world{.gravity = {0, -8}};
  for (BodyId id = 0; id < count; ++id)
    world.bodies.push_back({.id = id, .shapes = {Shape{.radius = 1}}});
  return world;
}

StepReply take_steps(Worker& worker, int count, StepMode mode = StepMode::Frames) {
  const Segment script[] = {{.dt = 0.25, .count = count}};
  return worker.step(script, mode);
}

bool eventually(const std::function<bool()>& holds) {
  for (int tries = 0; tries < 2000 && !holds(); ++tries) usleep(5000);
  return holds();
}

TEST(Worker, EveryModeTakesTheSameSteps) {
  Worker worker(faulty("none"), {});
  for (const StepMode mode : {StepMode::Frames, StepMode::Timed, StepMode::Counted}) {
    worker.build(falling(2), {});
    const StepReply reply = take_steps(worker, 4, mode);
    EXPECT_EQ(reply.frames.size(), mode == StepMode::Frames ? 4 : 0);
    EXPECT_GT(reply.seconds, 0);
    EXPECT_EQ(worker.read().at(1).position.y, -8 * 0.25 * 0.25 * (1 + 2 + 3 + 4));
  }
  worker.finish();
}

// Both would take a capsule for a circle, or crash on it, and would ignore a new key.
TEST(Worker, TheExampleEnginesOfTheFirstReleaseRunAndAreSentNothingNew) {
  const std::vector<std::string> commands[] = {
      {testing::tool_path("released_example")},
      {"python3", testing::source_dir() / "adapters/tests/examples-1.0/engine.py"}};
  for (const std::vector<std::string>& command : commands) {
    Worker worker(command, {});
    World world = falling(1);
    world.bodies[0].shapes[0].rolling_resistance = 0.1;
    EXPECT_THAT(worker.build(world, {}).unsupported, Optional(HasSubstr("rolling resistance")));
    world.bodies[0].shapes = {{.kind = ShapeKind::Capsule, .radius = 1, .vertices = {{}, {1, 0}}}};
    EXPECT_THAT(worker.build(world, {}).unsupported, Optional(HasSubstr("has no capsules")));
    EXPECT_FALSE(worker.build(falling(1), {}).unsupported);
    EXPECT_EQ(take_steps(worker, 1).frames.at(0).bodies.at(0).velocity.y, -2);
  }
}

TEST(Worker, FramesFollowCommandsAndSnapshots) {
  Worker worker(faulty("none"), {});
  World world = falling(3);
  world.contacts = true;
  worker.build(world, {});
  worker.save(1);
  const Segment script[] = {
      {.dt = 1},
      {.commands = {{.kind = CommandKind::Add, .body = 3, .added = Body{.id = 3}}}, .count = 0},
      {.commands = {{.kind = CommandKind::Remove, .body = 1}}, .dt = 1}};
  const StepReply reply = worker.step(script, StepMode::Frames);
  ASSERT_EQ(reply.frames.size(), 2);
  EXPECT_EQ(reply.frames[1].bodies.at(2).id, 3);
  EXPECT_THAT(reply.frames[0].contacts.at(0).impulse, Optional(0.1));
  EXPECT_EQ(reply.frames[0].contacts.at(1).impulse, std::nullopt);
  worker.restore(1);
  EXPECT_EQ(worker.read().at(1).id, 1);
}

TEST(Worker, AWorldThatNeedsAMissingFeatureIsUnsupported) {
  Worker worker(faulty("none"), {});
  World world = falling(2);
  world.joints = {{.a = 0, .b = 1}};
  EXPECT_THAT(worker.build(world, {}).unsupported, Optional(HasSubstr("joints")));

  Worker plain({"sh", "-c", R"(echo '{"protocol":1,"name":"plain"}'; cat >/dev/null)"}, {});
  EXPECT_THAT(plain.build({.contacts = true}, {}).unsupported, Optional(HasSubstr("contacts")));
  EXPECT_THAT(plain.build({.commands = {CommandKind::Add}}, {}).unsupported,
              Optional(HasSubstr("commands")));
  EXPECT_THROW(plain.save(0), Unsupported);
  EXPECT_FALSE(plain.countable());
}

TEST(Worker, AWorldLargerThanThePipesArrivesWhole) {
  Worker worker(faulty("none"), {});
  worker.build(falling(20'000), {});
  EXPECT_EQ(take_steps(worker, 2).frames.at(1).bodies.at(19'999).velocity.y, -4);
}

TEST(Worker, WhatAnEnginePrintsIsHarmless) {
  Worker worker(faulty("chatty"), {});
  worker.build(falling(1), {});
  EXPECT_EQ(take_steps(worker, 20'000).frames.size(), 20'000);
}

TEST(Worker, NaNTravels) {
  Worker worker(faulty("nan"), {});
  worker.build(falling(1), {});
  EXPECT_TRUE(std::isnan(take_steps(worker, 3).frames.at(2).bodies.at(0).position.y));
}

TEST(Worker, MayBeStartedByAThreadThatThenEnds) {
  std::unique_ptr<Worker> worker;
  std::thread([&] { worker = std::make_unique<Worker>(faulty("none"), WorkerLimits{}); }).join();
  worker->build(falling(1), {});
  EXPECT_EQ(take_steps(*worker, 1).frames.size(), 1);
}

TEST(Worker, CallgrindCountsOnlyCountedSteps) {
  const testing::ScratchDir scratch;
  const auto count = [&](int timed, int counted) {
    const std::string file = scratch / "counts";
    Worker worker({"valgrind", "--tool=callgrind", "--collect-atstart=no",
                   "--callgrind-out-file=" + file, faulty("none")[0], "none"},
                  {});
    EXPECT_TRUE(worker.countable());
    worker.build(falling(10), {});
    take_steps(worker, timed, StepMode::Timed);
    take_steps(worker, counted, StepMode::Counted);
    worker.finish();
    const std::string text = testing::read_file(file + ".1");  // That of the first counted request.
    return std::stod(text.substr(text.find("totals:") + 7));
  };
  EXPECT_NEAR(count(10, 2000) / count(5000, 1000), 2, 0.01);
}

struct FaultCase {
  const char* mode;
  Fault fault;
  const char* message;
};

void PrintTo(const FaultCase& fault, std::ostream* out) { *out << fault.mode; }

class WorkerFault : public ::testing::TestWithParam<FaultCase> {};

TEST_P(WorkerFault, IsAClearError) {
  const FaultCase expected = GetParam();
  const WorkerLimits limits{.timeout_seconds = expected.fault == Fault::Timeout ? 1.0 : 60.0,
                            .memory_bytes = 256 << 20};
  try {
    Worker worker(faulty(expected.mode), limits);
    worker.build(falling(2), {});
    take_steps(worker, 5);
    FAIL() << "no fault";
  } catch (const WorkerError& error) {
    EXPECT_EQ(error.fault(), expected.fault) << error.what();
    EXPECT_THAT(error.what(), HasSubstr(expected.message));
    EXPECT_LT(std::string_view(error.what()).size(), 1000);
  }
}

INSTANTIATE_TEST_SUITE_P(
    Modes, WorkerFault,
    ::testing::Values(
        FaultCase{"exit-at-start", Fault::CannotStart,
                  "exited with code 7 before answering hello; standard error: no license file"},
        FaultCase{"hang-at-start", Fault::Timeout, "did not answer hello within 1 s"},
        FaultCase{"newer-version", Fault::Protocol,
                  "speaks protocol 2, and this physbench speaks 1"},
        FaultCase{"exit", Fault::Crashed, "exited with code 7; standard error: last words of exit"},
        FaultCase{"crash", Fault::Crashed,
                  "killed by signal 6 (Aborted); standard error: last words"},
        FaultCase{"throw", Fault::Crashed, "failed: the solver gave up"},
        FaultCase{"hang", Fault::Timeout, "within 1 s; standard error: last words of hang"},
        FaultCase{"flood-stdout", Fault::Protocol, "flooded its standard output"},
        FaultCase{"flood-stderr", Fault::Protocol, "flooded its standard error"},
        FaultCase{"logs", Fault::Protocol, "'solver: 3 islands' is not a JSON object"},
        FaultCase{"memory", Fault::OutOfMemory, "limit 256 MiB"},
        FaultCase{"wrong-bodies", Fault::Protocol, "has 1 bodies, and the world has 2"},
        FaultCase{"wrong-ids", Fault::Protocol, "there is no body 1001"}));

TEST(Worker, AMissingProgramCannotStart) {
  try {
    const Worker worker({"./no such; program"}, {});
    FAIL() << "started";
  } catch (const WorkerError& error) {
    EXPECT_EQ(error.fault(), Fault::CannotStart);
    EXPECT_STREQ(error.what(), "cannot start './no such; program': No such file or directory");
  }
}

TEST(Worker, ADeathDuringALargeRequestIsACrash) {
  Worker worker(
      {"sh", "-c", R"(echo '{"protocol":1,"name":"x"}'; head -c 1000 >/dev/null; exit 4)"}, {});
  for (int call = 0; call < 2; ++call) {
    EXPECT_THAT([&] { worker.build(falling(2000), {}); },
                ::testing::ThrowsMessage<WorkerError>(HasSubstr("exited with code 4")));
  }
}

TEST(Worker, TheMemoryOfALaunchersChildCounts) {
  Worker worker({"sh", "-c", "\"$0\" memory; true", faulty("")[0]}, {.memory_bytes = 128 << 20});
  worker.build(falling(1), {});
  EXPECT_THAT([&] { take_steps(worker, 5); },
              ::testing::ThrowsMessage<WorkerError>(HasSubstr("limit 128 MiB")));
}

std::vector<pid_t> descendants(pid_t parent) {
  std::vector<pid_t> found;
  for_each_child(parent, [&](pid_t child) {
    found.push_back(child);
    for (const pid_t below : descendants(child)) found.push_back(below);
  });
  return found;
}

/// Complete once the last has left the worker's process group, which makes it the hard one to end.
bool is_complete(const std::vector<pid_t>& family, std::size_t size) {
  return family.size() == size && getsid(family.back()) == family.back();
}

/// A zombie that no init has reaped yet is not running.
bool runs(pid_t process) {
  std::error_code error;
  return !std::filesystem::read_symlink("/proc/" + std::to_string(process) + "/exe", error).empty();
}

TEST(Worker, TakesItsDescendantsWithIt) {
  std::vector<pid_t> family;
  {
    const Worker worker(faulty("children"), {});
    ASSERT_TRUE(
        eventually([&] { return is_complete(family = descendants(worker.process_id()), 2); }));
    family.push_back(worker.process_id());
    EXPECT_TRUE(std::all_of(family.begin(), family.end(), runs));
  }
  EXPECT_TRUE(std::none_of(family.begin(), family.end(), runs));
}

/// Becomes a harness that waits for a worker with two descendants.
[[noreturn]] void be_a_harness() {
  setpgid(0, 0);
  std::signal(SIGINT, [](int) { interrupt_workers(); });
  try {
    Worker worker(faulty("children"), {});
    worker.build(falling(1000), {});
    take_steps(worker, 2'000'000'000, StepMode::Timed);
  } catch (const Interrupted&) {
    _exit(130);
  } catch (...) {
  }
  _exit(1);
}

TEST(Worker, NothingOutlivesAnInterruptedOrKilledHarness) {
  for (const int signal : {SIGINT, SIGKILL}) {
    const pid_t harness = fork();
    if (harness == 0) be_a_harness();
    std::vector<pid_t> family;
    EXPECT_TRUE(eventually([&] { return is_complete(family = descendants(harness), 4); }));
    kill(-harness, signal);
    int status = 0;
    waitpid(harness, &status, 0);
    EXPECT_EQ(status, signal == SIGINT ? W_EXITCODE(130, 0) : W_EXITCODE(0, SIGKILL));
    EXPECT_TRUE(eventually([&] { return std::none_of(family.begin(), family.end(), runs); }));
  }
}

}  // namespace
}  // namespace physbench
