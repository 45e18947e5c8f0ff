#include <fmt/core.h>
#include <unistd.h>

#include <cerrno>
#include <cstring>
#include <memory>

#include "benchmarks/cli/command.hpp"
#include "benchmarks/cli/terminal.hpp"
#include "benchmarks/runner/plan.hpp"

namespace physbench {

void define_worker(CommandLine& line) {
  const auto name = std::make_shared<std::string>();
  line.describe("Become one of this build's workers, for another physbench to drive",
                {"physbench run --engine box2d --engine-cmd 'old=old/bin/physbench worker box2d'"});
  line.required("ENGINE", *name, "A built-in engine");
  line.on_run([name]() -> ExitCode {
    std::vector<std::string> command = built_in_contender(*name).command;
    std::vector<char*> argv;
    for (std::string& word : command) argv.push_back(word.data());
    argv.push_back(nullptr);
    execvp(argv[0], argv.data());
    throw MeasurementError(fmt::format("cannot start {}: {}", command[0], std::strerror(errno)));
  });
}

}  // namespace physbench
