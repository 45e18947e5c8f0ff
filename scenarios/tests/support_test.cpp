#include <filesystem>

#include "helpers.hpp"
#include "scenarios/support/files.hpp"
#include "scenarios/support/random.hpp"
#include "scenarios/support/state_hash.hpp"
#include "scenarios/support/text.hpp"

namespace physbench {
namespace {

using namespace std::string_literals;

TEST(Files, EveryEncodingAndLineEndGivesTheSameText) {
  for (const std::string& bytes : {"é\nb"s, "\xEF\xBB\xBFé\r\nb"s, "é\rb"s,
                                   "\xFF\xFE\xE9\0\r\0\n\0b\0"s, "\xFE\xFF\0\xE9\0\n\0b"s}) {
    EXPECT_EQ(decode_text(bytes, "f"), "é\nb");
  }
  EXPECT_THAT(refusal([] { decode_text("a\n\xE9", "f"); }), StartsWith("f:2: this is not UTF-8"));
  EXPECT_THAT(refusal([] { decode_text("\xFF\xFEx", "f"); }), HasSubstr("cut short"));
  EXPECT_THAT(refusal([] { decode_text("\xFF\xFE\0\xD8"s, "f"); }), HasSubstr("not valid UTF-16"));
}

TEST(Files, ReadingStopsAtTheLimit) {
  const testing::ScratchDir folder;
  const std::string path = folder.write("f", "12345");
  EXPECT_EQ(read_bytes(path, 5), "12345");
  EXPECT_THAT(refusal([&] { read_bytes(path, 4); }), HasSubstr("over the limit"));
  EXPECT_THAT(refusal([&] { read_bytes(folder.path(), 4); }), HasSubstr("is a folder"));
}

TEST(Files, WritingMakesFoldersFollowsLinksAndLeavesNoDraft) {
  namespace fs = std::filesystem;
  const testing::ScratchDir folder;
  write_atomically(folder / "a/b", "old");
  fs::create_symlink(folder / "a/b", folder / "link");
  write_atomically(folder / "link", "new");
  EXPECT_EQ(testing::read_file(folder / "a/b"), "new");
  EXPECT_EQ(std::distance(fs::directory_iterator(folder / "a"), {}), 1);
  EXPECT_THROW(write_atomically(folder / "a/b/c", "x"), MeasurementError);
}

TEST(Text, ControlCharactersAreWrittenOut) {
  EXPECT_EQ(printable("é\x1b[0m\n"), "é\\x1b[0m\\x0a");
  EXPECT_EQ(printable("a\xFFz\xC3"), "a\uFFFDz\uFFFD");
}

TEST(Text, IsShortenedBetweenCharacters) {
  EXPECT_EQ(first_bytes("aé€", 2), "a");
  EXPECT_EQ(first_bytes("aé€", 5), "aé");
  EXPECT_EQ(first_bytes("aé€", 6), "aé€");
  EXPECT_EQ(first_bytes("aé€", 99), "aé€");
}

TEST(Text, AShellSplitsAJoinedCommandBackIntoItsWords) {
  const std::string command = shell_join({"printf", "%s|", "it's", "", "$HOME *", "a\\b"});
  EXPECT_EQ(testing::run_program({"sh", "-c", command}).out, "it's||$HOME *|a\\b|");
}

TEST(Text, AnUnknownNameGetsTheNearestOrTheChoices) {
  EXPECT_EQ(unknown_name("engine", "box3d", {"minimal", "box2d"}),
            "unknown engine 'box3d'; did you mean 'box2d'?");
  EXPECT_EQ(unknown_name("engine", "zzz", {"minimal", "box2d"}),
            "unknown engine 'zzz'; choose from minimal, box2d");
}

TEST(Value, TextReadsBackAsTheSameValue) {
  for (const Value& value :
       {Value(true), Value(0.1 + 0.2), Value(-1e-300), Value("nan"s), Value("1,5"s)}) {
    EXPECT_EQ(parse_value(to_text(value)), value);
  }
}

TEST(Random, IsTheGeneratorThatTheStandardFixes) {
  Random random(5489);
  for (int i = 1; i < 10000; ++i) random.uniform();
  EXPECT_EQ(random.uniform(), static_cast<double>(9981545732273789042ULL >> 11) * 0x1p-53);
}

TEST(StateHash, SeesTheLastBitOfEveryFieldButNotSleep) {
  const BodyState state{1, {2, 3}, 4, {5, 6}, 7};
  const std::string hash = state_hash({state});
  BodyState other = state;
  for (double* field : {&other.position.x, &other.position.y, &other.angle, &other.velocity.x,
                        &other.velocity.y, &other.angular_velocity}) {
    *field = std::nextafter(*field, 0);
    EXPECT_NE(state_hash({other}), hash);
    other = state;
  }
  other.awake = false;
  EXPECT_EQ(state_hash({other}), hash);
  EXPECT_EQ(state_hash({}), "ef46db3751d8e999");  // XXH64 of no bytes.
}

}  // namespace
}  // namespace physbench
