#include <csignal>
#include <new>

#include "adapters/harness/worker.hpp"
#include "benchmarks/runner/context.hpp"
#include "command_line.hpp"
#include "scenarios/support/error.hpp"
#include "terminal.hpp"

namespace physbench {
#define PHYSBENCH_ENTRY(name) void define_##name(CommandLine& line);
#include "commands.inc"
#undef PHYSBENCH_ENTRY
}  // namespace physbench

namespace {

void on_interrupt(int /*signal*/) { physbench::interrupt_workers(); }

void install_signal_handlers() {
  struct sigaction action {};
  action.sa_handler = on_interrupt;
  action.sa_flags = SA_RESTART;
  sigaction(SIGINT, &action, nullptr);
  sigaction(SIGTERM, &action, nullptr);
  std::signal(SIGXFSZ, SIG_IGN);  // A file over the size limit is then an error like a full disk.
}

}  // namespace

int main(int argc, char** argv) {
  using namespace physbench;
  install_signal_handlers();
  remember_invocation(argc, argv);
  const CommandTable commands{
#define PHYSBENCH_ENTRY(name) {#name, define_##name},
#include "commands.inc"
#undef PHYSBENCH_ENTRY
  };
  try {
    return run_command_line(argc, argv, commands, physbench_version());
  } catch (const InputError& error) {
    tell(error.what());
    return kBadInput;
  } catch (const Interrupted&) {
    tell("interrupted");
    return kInterrupted;
  } catch (const std::bad_alloc&) {
    tell("out of memory");
    return kNotMeasured;
  } catch (const Unsupported& refusal) {
    tell(std::string("the engine does not support this scene: ") + refusal.what());
    return kNotMeasured;
  } catch (const std::exception& error) {
    tell(error.what());
    return kNotMeasured;
  }
}
