#include <gmock/gmock.h>

#include "scenarios/testing/support.hpp"

namespace physbench::testing {
namespace {

using ::testing::HasSubstr;

TEST(FootprintCommand, AnEngineThatCannotStartIsARowAndExitsWithThree) {
  const Outcome outcome =
      run_physbench({"footprint", "--engine-cmd", "gone=./no-such-engine", "--engine", "aabb"});
  EXPECT_EQ(outcome.exit_code, 3);
  EXPECT_THAT(outcome.out + outcome.err, HasSubstr("cannot start './no-such-engine'"));
}

TEST(FootprintCommand, JsonHasEveryFigure) {
  const Outcome outcome = run_physbench({"footprint", "--engine", "aabb", "--format", "json"});
  EXPECT_EQ(outcome.exit_code, 0) << outcome.err;
  for (const char* key : {"bytes", "basis", "startup_seconds", "bytes_per_body", "source_lines"}) {
    EXPECT_THAT(outcome.out, HasSubstr('"' + std::string(key) + "\":"));
  }
}

}  // namespace
}  // namespace physbench::testing
