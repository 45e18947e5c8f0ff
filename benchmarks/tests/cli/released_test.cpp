// A game's folder as release 1.0 left it: a scene, the settings that `recommend` wrote for it, and
// the baseline that `check` stored.
#include <gmock/gmock.h>

#include "scenarios/testing/support.hpp"

namespace physbench {
namespace {

using namespace physbench::testing;
using ::testing::HasSubstr;

Outcome check_with(const std::string& flag, const std::string& value) {
  return run_physbench(
      {"check", "tap.toml", "--baseline", "baseline.json", "--behavior-only", flag, value},
      source_dir() / "benchmarks/tests/fixtures/released/game");
}

TEST(Released, SceneSettingsAndBaselineStillAgree) {
  const Outcome outcome = check_with("--settings", "settings.json");
  EXPECT_EQ(outcome.exit_code, 0) << outcome.out << outcome.err;
  EXPECT_THAT(outcome.out, HasSubstr("state hashes agree in 1 row"));
}

TEST(Released, BaselineStillFailsALoss) {
  const Outcome outcome = check_with("--engine", "box2d");
  EXPECT_EQ(outcome.exit_code, 1) << outcome.out << outcome.err;
  EXPECT_THAT(outcome.out, HasSubstr("passed, now fails"));
}

}  // namespace
}  // namespace physbench
