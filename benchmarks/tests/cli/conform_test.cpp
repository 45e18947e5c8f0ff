#include <gmock/gmock.h>

#include "scenarios/support/text.hpp"
#include "scenarios/testing/support.hpp"

namespace physbench::testing {
namespace {

using ::testing::HasSubstr;
using ::testing::Not;

std::string faulty(const std::string& mode) {
  return "mine=" + shell_join({tool_path("faulty_worker"), mode});
}

TEST(Conform, AcceptsDeclaredDifferencesAndNamesThem) {
  const Outcome outcome = run_physbench({"conform", "--engine", "minimal", "--engine", "box2d"});
  EXPECT_EQ(outcome.exit_code, 0) << outcome.err;
  EXPECT_THAT(outcome.out, HasSubstr("friction: none"));
  EXPECT_THAT(outcome.out, HasSubstr("has no joints"));
  EXPECT_THAT(outcome.out, HasSubstr("unsupported, 0 failed"));
  EXPECT_THAT(outcome.out, Not(HasSubstr("FAILS")));
}

TEST(Conform, ExplainsFailuresAndExitsWithOne) {
  const Outcome outcome = run_physbench({"conform", "--engine-cmd", faulty("none")});
  EXPECT_EQ(outcome.exit_code, 1) << outcome.err;
  EXPECT_THAT(outcome.out, HasSubstr("mass (topic \"mass\")"));
  EXPECT_THAT(outcome.out, HasSubstr("one circle passed through another"));
}

TEST(Conform, AppliesSettings) {
  const Outcome outcome =
      run_physbench({"conform", "--engine", "box2d", "--set", "box2d.continuous=false"});
  EXPECT_EQ(outcome.exit_code, 1);
  EXPECT_THAT(outcome.out, HasSubstr("bullet (topic"));
  EXPECT_EQ(run_physbench({"conform", "--engine", "box2d", "--set", "box2d.nope=1"}).exit_code, 2);
}

TEST(Conform, AnEngineThatCannotStartIsNotMeasured) {
  const Outcome outcome =
      run_physbench({"conform", "--engine-cmd", faulty("exit-at-start"), "--engine", "minimal"});
  EXPECT_EQ(outcome.exit_code, 3);
  EXPECT_THAT(outcome.err, HasSubstr("mine cannot start"));
  EXPECT_THAT(outcome.out, HasSubstr("minimal"));
}

}  // namespace
}  // namespace physbench::testing
