#include <gmock/gmock.h>

#include "scenarios/format/loader.hpp"

namespace physbench {
namespace {

using ::testing::Contains;
using ::testing::HasSubstr;
using ::testing::IsEmpty;
using ::testing::Not;

const std::string kLoneBall = "[[body]]\ncircle = 1\n";
const std::string kOwnLimit = "[[expect]]\nmetric = 'escaped'\nmax = 0\n";

std::vector<std::string> laws_of(const std::string& toml) {
  std::vector<std::string> laws;
  for (const Expectation& limit : parse_scene(toml).laws) laws.push_back(limit.law);
  return laws;
}

TEST(Laws, BindASceneWithNoExpectationsOrOneThatAsks) {
  EXPECT_TRUE(parse_scene(kLoneBall).laws_bind);
  EXPECT_TRUE(parse_scene("laws = true\n" + kLoneBall + kOwnLimit).laws_bind);
  EXPECT_FALSE(parse_scene(kLoneBall + kOwnLimit).laws_bind);
  EXPECT_THAT(laws_of(kLoneBall + kOwnLimit), Contains("joints"));
  EXPECT_FALSE(parse_scene("expect = []\n" + kLoneBall).is_judged());
  EXPECT_THAT(laws_of("laws = false\n" + kLoneBall), IsEmpty());
}

TEST(Laws, AreWaivedOnlyByNameAndWithAReason) {
  const std::string waiver = kLoneBall + "[[waive]]\nlaw = 'spin'\n";
  EXPECT_THAT(laws_of(waiver + "reason = 'why'"), Not(Contains("spin")));
  EXPECT_THAT(laws_of(waiver + "reason = 'why'"), Contains("energy"));
  EXPECT_THAT(laws_of(waiver + "reason = 'why'\nwhen = false"), Contains("spin"));
  EXPECT_THAT(parse_scene(waiver + "reason = 'why'").notes, Contains(HasSubstr("spin: why")));
  EXPECT_THROW(parse_scene(waiver), InputError);
  EXPECT_THROW(parse_scene(kLoneBall + "[[waive]]\nlaw = 'spun'\nreason = 'why'"), InputError);
}

// The hashes are those that version 1.0.0 prints.
TEST(Laws, LeaveTheHashOfAnUnchangedSceneAsItWas) {
  EXPECT_EQ(parse_scene(kLoneBall).hash, "6f0eefcc224e9f7c");
  EXPECT_EQ(parse_scene(kLoneBall + "type = 'kinematic'\nvelocity = [1, 0]").hash,
            "de7092e11ed2200a");
  const Scene bound = parse_scene("laws = true\n" + kLoneBall);
  EXPECT_NE(bound.hash, "6f0eefcc224e9f7c");
  EXPECT_EQ(bound.plain_hash, "6f0eefcc224e9f7c");
}

}  // namespace
}  // namespace physbench
