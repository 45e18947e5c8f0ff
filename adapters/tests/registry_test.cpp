#include "adapters/harness/registry.hpp"

#include <gmock/gmock.h>

#include <random>

#include "scenarios/support/error.hpp"
#include "scenarios/support/text.hpp"
#include "scenarios/testing/support.hpp"

namespace physbench {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::ThrowsMessage;
using namespace std::string_literals;

TEST(Registry, FindsAnEngineOrSuggestsOne) {
  EXPECT_EQ(registered_engines().front().name, "minimal");
  EXPECT_THAT(find_engine("Box2D").command,
              ElementsAre(testing::build_dir() / "libexec/physbench/box2d"));
  EXPECT_EQ(find_engine("rapier").role, EngineRole::Optional);
  EXPECT_THAT([] { find_engine("chipmonk"); }, ThrowsMessage<InputError>(HasSubstr("'chipmunk'")));
}

const EngineInfo kInfo{
    .settings = {{.key = "passes", .shipped = 4.0, .min = 1, .max = 8, .whole = true},
                 {.key = "slop", .shipped = 0.1, .matched = 0.005},
                 {.key = "sleep", .shipped = true},
                 {.key = "search", .shipped = "tree"s, .choices = {"tree", "2"}}}};

TEST(EffectiveSettings, AreTheProfilesThenTheOverrides) {
  EXPECT_EQ(effective_settings(kInfo, Profile::Default, {}, "e"),
            (Settings{{"passes", 4.0}, {"slop", 0.1}, {"sleep", true}, {"search", "tree"s}}));
  EXPECT_EQ(effective_settings(kInfo, Profile::Matched, {{"passes", 8.0}, {"search", 2.0}}, "e"),
            (Settings{{"passes", 8.0}, {"slop", 0.005}, {"sleep", true}, {"search", "2"s}}));
  EXPECT_EQ(effective_settings(kInfo, Profile::Matched, {{"search", "Tree"s}}, "e").at("search"),
            SettingValue("tree"s));
}

TEST(EffectiveSettings, RefuseWhatTheEngineCannotTake) {
  const auto expect_refusal = [](const std::string& key, const SettingValue& value,
                                 const char* message) {
    EXPECT_THAT(
        [&] {
          effective_settings(kInfo, Profile::Matched, {{key, value}}, "mine");
        },
        ThrowsMessage<InputError>(HasSubstr(message)));
  };
  expect_refusal("pases", 1.0, "mine: unknown setting 'pases'; did you mean 'passes'?");
  expect_refusal("passes", 0.0, "mine.passes: must be at least 1, not 0");
  expect_refusal("passes", 9.0, "at most 8");
  expect_refusal("passes", 1.5, "a whole number");
  expect_refusal("slop", "wide"s, "must be a number, not wide");
  expect_refusal("sleep", 2.0, "true or false");
  expect_refusal("search", "grid"s, "one of tree, 2");
}

TEST(SplitCommand, FollowsAShellsQuotesAndExpandsNothing) {
  EXPECT_THAT(split_command(R"( a\ b 'c "d' "e \"f\" \g"h '' $HOME *;|`x` )"),
              ElementsAre("a b", "c \"d", "e \"f\" \\gh", "", "$HOME", "*;|`x`"));
  for (const char* bad : {"", "  ", "''", "a 'b", "a \"b", "a\\"}) {
    EXPECT_THROW(split_command(bad), InputError) << bad;
  }
}

TEST(SplitCommand, UndoesShellJoin) {
  std::mt19937 random(1);
  const std::string_view letters = "a \t'\"\\$`#=";
  for (int trial = 0; trial < 500; ++trial) {
    std::vector<std::string> words{"program", "", ""};
    for (int i = 0; i < 6; ++i) words[random() % 3] += letters[random() % letters.size()];
    ASSERT_EQ(split_command(shell_join(words)), words);
  }
}

}  // namespace
}  // namespace physbench
