#include "adapters/harness/web_engines.hpp"
#include "benchmarks/cli/command.hpp"
#include "benchmarks/cli/terminal.hpp"
#include "scenarios/support/text.hpp"

namespace physbench {

void define_install_engines(CommandLine& line) {
  line.describe("Download the pinned npm engines, for this user",
                {"physbench install-engines", "XDG_DATA_HOME=/opt/data physbench install-engines"});
  line.on_run([] {
    const std::string folder = install_web_engines();
    print("Installed in " + printable(folder) + "\nTry: physbench run --engine all\n");
    return kDone;
  });
}

}  // namespace physbench
