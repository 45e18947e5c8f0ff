// faulty_worker MODE: a worker with one fault. Apart from it, bodies fall and never collide.
#include <fcntl.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <algorithm>
#include <cmath>
#include <cstdio>
#include <cstdlib>
#include <ctime>
#include <iostream>
#include <random>
#include <string_view>
#include <thread>

#include "ballistic_engine.hpp"

namespace physbench::testing {
namespace {

constexpr std::string_view kModes[] = {
    "none",
    // At the start.
    "exit-at-start", "hang-at-start", "newer-version",
    // At a world's third step.
    "exit", "crash", "throw", "hang", "flood-stdout", "flood-stderr", "logs", "memory", "nan",
    // Throughout.
    "wrong-bodies", "wrong-ids", "frozen", "unrepeatable", "lying-clock", "leak", "slow-build",
    "chatty",    // Prints to standard output, which serve() must make harmless.
    "threaded",  // Each step sleeps for 1 ms, and then works for 1 ms on another thread.
    "children",  // Leaves a child, and a grandchild in a session of its own.
};

std::string_view mode;
std::vector<std::string> leaked;

void burn_time() {
  for (volatile int turns = 0; turns < 100'000;) turns = turns + 1;
}

/// serve() has moved the protocol's output to the first free descriptor after that of its input.
int protocol_output() {
  int descriptor = STDERR_FILENO + 1;
  while ((fcntl(descriptor, F_GETFL) & O_ACCMODE) != O_WRONLY) ++descriptor;
  return descriptor;
}

void emit(int descriptor, std::string_view text) {
  if (write(descriptor, text.data(), text.size()) < 0) std::_Exit(1);
}

[[noreturn]] void hang() {
  for (;;) pause();
}

[[noreturn]] void flood(int descriptor) {
  for (const std::string noise(1 << 16, 'x');;) emit(descriptor, noise);
}

[[noreturn]] void hoard_memory() {
  std::vector<std::string> hoard;
  while (hoard.size() < 6000) hoard.emplace_back(1 << 20, 'x');
  hang();
}

void leave_children() {
  if (fork() != 0) return;
  if (fork() == 0) setsid();
  hang();
}

void strike() {
  const auto announce = [](std::string_view name) {
    if (mode == name) std::cerr << "last words of " << name << "\n";
    return mode == name;
  };
  if (announce("exit")) std::exit(7);
  if (announce("crash")) std::abort();
  if (announce("throw")) throw std::runtime_error("the solver gave up");
  if (announce("hang")) hang();
  if (announce("flood-stdout")) flood(protocol_output());
  if (announce("flood-stderr")) flood(STDERR_FILENO);
  if (announce("logs")) emit(protocol_output(), "solver: 3 islands\n");
  if (announce("memory")) hoard_memory();
}

class FaultyWorld : public BallisticWorld {
 public:
  using BallisticWorld::BallisticWorld;

  void step(double dt) override {
    if (++steps_ == 3) strike();
    if (mode == "chatty") std::printf("step %d\n", steps_);
    if (mode == "lying-clock") burn_time();
    if (mode == "leak") leaked.emplace_back(200'000, 'x');
    if (mode == "threaded") std::thread(sleep_and_work).join();
    if (mode == "nan" && steps_ >= 3) dt = std::nan("");
    if (mode == "unrepeatable") dt *= jitter_;
    if (mode != "frozen") BallisticWorld::step(dt);
  }

  void read(std::vector<BodyState>& bodies) const override {
    BallisticWorld::read(bodies);
    if (mode == "wrong-bodies" && !bodies.empty()) bodies.pop_back();
    if (mode == "wrong-ids" && !bodies.empty()) bodies.back().id += 1000;
  }

 private:
  static void sleep_and_work() {
    std::this_thread::sleep_for(std::chrono::milliseconds(1));
    for (timespec used{}; used.tv_nsec < 1'000'000;) clock_gettime(CLOCK_THREAD_CPUTIME_ID, &used);
  }

  int steps_ = 0;
  double jitter_ = 1 + 1e-16 * std::random_device()();
};

class FaultyEngine : public BallisticEngine {
 public:
  EngineInfo info() const override {
    EngineInfo described = BallisticEngine::info();
    if (mode == "frozen") {  // So that no scene is spared it.
      described.features.joints = true;
      described.understands = {Extension::Capsule, Extension::OneWay, Extension::Wheel};
    }
    if (mode == "threaded") described.settings.push_back({.key = "threads", .shipped = 1.0});
    return described;
  }

  std::unique_ptr<WorldHandle> build(const World& world, const Settings&, Differences&) override {
    if (mode == "slow-build") burn_time();
    return std::make_unique<FaultyWorld>(world);
  }
};

}  // namespace
}  // namespace physbench::testing

using physbench::testing::mode;

/// Takes the place of the C library's, so that serve() reads a clock that runs 1000 times too slow.
extern "C" int clock_gettime(clockid_t clock, timespec* time) noexcept {
  const int result = static_cast<int>(syscall(SYS_clock_gettime, clock, time));
  if (mode == "lying-clock" && clock == CLOCK_THREAD_CPUTIME_ID) {
    *time = {time->tv_sec / 1000, time->tv_sec % 1000 * 1'000'000 + time->tv_nsec / 1000};
  }
  return result;
}

int main(int argc, char** argv) {
  using namespace physbench::testing;
  mode = argc == 2 ? argv[1] : "";
  if (std::count(std::begin(kModes), std::end(kModes), mode) == 0) {
    std::cerr << "usage: faulty_worker MODE, which is one of:";
    for (const std::string_view known : kModes) std::cerr << ' ' << known;
    std::cerr << '\n';
    return 2;
  }
  if (mode == "exit-at-start") {
    std::cerr << "no license file\n";
    return 7;
  }
  if (mode == "hang-at-start") hang();
  if (mode == "newer-version") {
    emit(protocol_output(), "{\"protocol\": 2, \"name\": {\"short\": \"future\"}}\n");
    hang();
  }
  if (mode == "chatty") std::cout << "a banner" << std::endl;
  if (mode == "children") leave_children();
  FaultyEngine engine;
  return physbench::serve(engine);
}
