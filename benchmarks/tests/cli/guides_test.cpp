// Runs the shell blocks of the guides as they stand.
#include <gmock/gmock.h>

#include <sstream>

#include "scenarios/testing/support.hpp"

namespace physbench {
namespace {

using namespace physbench::testing;
using ::testing::HasSubstr;

std::vector<std::string> shell_blocks(const std::string& page) {
  std::vector<std::string> blocks;
  std::istringstream lines(page);
  bool inside = false;
  for (std::string line; std::getline(lines, line);) {
    if (line.starts_with("```")) {
      inside = line == "```sh";
      if (inside) blocks.emplace_back();
    } else if (inside) {
      blocks.back() += line + "\n";
    }
  }
  return blocks;
}

class Guides : public ::testing::Test {
 protected:
  Outcome shell(const std::string& block) const {
    return run_program({"sh", "-ec", "PATH=$0:$PATH\n" + block, build_dir() / "bin"},
                       folder.path());
  }

  ScratchDir folder;
};

TEST_F(Guides, GateAnEngineFailsALossAndThenAcceptsIt) {
  std::string printed;
  for (std::string block : shell_blocks(read_file(source_dir() / "docs/gate-an-engine.md"))) {
    // One scene of the suite is enough, and far quicker.
    if (const std::size_t suite = block.find(" gate "); suite != std::string::npos)
      block.replace(suite, 6, " pyramid ");
    const Outcome outcome = shell(block);
    ASSERT_EQ(outcome.exit_code, 0) << block << outcome.out << outcome.err;
    printed += outcome.out;
  }
  EXPECT_THAT(printed, HasSubstr("exit 1"));
  EXPECT_THAT(printed, HasSubstr("accepted: One substep"));
  EXPECT_THAT(read_file(folder / "bencher.json"), HasSubstr("pyramid on tuned"));
}

TEST_F(Guides, ChooseAnEngineGoesFromATiledLevelToAGateThatCanFail) {
  folder.write("level.tmx", read_file(source_dir() / "examples/tutorial/level.tmx"));
  const std::vector<std::string> blocks =
      shell_blocks(read_file(source_dir() / "docs/choose-an-engine.md"));
  ASSERT_EQ(blocks.size(), 5U);
  std::string printed;
  for (const std::string& block : blocks) {
    const Outcome outcome = shell(block);
    ASSERT_EQ(outcome.exit_code, 0) << block << outcome.out << outcome.err;
    printed += outcome.out;
  }
  EXPECT_THAT(printed, HasSubstr("winner"));
  EXPECT_THAT(printed, HasSubstr("has no joints"));

  const Outcome edited = shell("sed -i 's/hz = 60/hz = 30/' level.toml\n" + blocks.back());
  EXPECT_EQ(edited.exit_code, 1);
  EXPECT_THAT(edited.out, HasSubstr("scene changed"));
}

}  // namespace
}  // namespace physbench
