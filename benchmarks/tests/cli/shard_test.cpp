// --shard and `merge`.
#include <gmock/gmock.h>

#include "reports/record/results_json.hpp"
#include "scenarios/testing/support.hpp"

namespace physbench {
namespace {

using namespace physbench::testing;
using ::testing::HasSubstr;

class Shards : public ::testing::Test {
 protected:
  static std::vector<std::string> run_with(const std::vector<std::string>& more) {
    std::vector<std::string> words{
        "run",         "stacking_tower", "free_fall", "badges",   "newtons_cradle",
        "--no-timing", "--engine",       "minimal",   "--engine", "tuned"};
    words.insert(words.end(), more.begin(), more.end());
    return words;
  }
  Outcome physbench(const std::vector<std::string>& arguments) const {
    return run_physbench(arguments, folder.path());
  }

  ScratchDir folder;
};

TEST_F(Shards, UnderGnuParallelTheyMergeIntoTheSingleRun) {
  std::vector<std::string> parallel{"env",
                                    "PARALLEL_HOME=.",
                                    "parallel",
                                    "--quote",
                                    "--halt",
                                    "now,fail=1",
                                    build_dir() / "bin/physbench"};
  // Five shards of four scenes leave one empty.
  for (const std::string& word :
       run_with({"--shard", "{}/5", "--out", "part{}", ":::", "1", "2", "3", "4", "5"})) {
    parallel.push_back(word);
  }
  const Outcome split = run_program(parallel, folder.path());
  ASSERT_EQ(split.exit_code, 0) << split.err;
  const Outcome joined =
      physbench({"merge", "part3", "part1/results.json", "part5", "part2", "part4"});
  ASSERT_EQ(joined.exit_code, 0) << joined.err;
  ASSERT_EQ(physbench(run_with({"--out", "whole"})).exit_code, 0);

  Results merged = read_results(folder / "physbench-out/results.json");
  Results whole = read_results(folder / "whole/results.json");
  for (const Row& row : merged.rows) {
    if (row.status != Status::Ok) continue;
    EXPECT_TRUE(std::filesystem::is_regular_file(folder / ("physbench-out/" + row.recording)));
  }
  for (Results* results : {&merged, &whole}) {
    results->context.date = results->context.command = "";
    for (Row& row : results->rows) row.recording = "";  // They hold step times.
  }
  EXPECT_EQ(to_json(merged), to_json(whole));
}

TEST_F(Shards, MergeNamesWhatIsMissingDoubledOrForeign) {
  ASSERT_EQ(physbench(run_with({"--shard", "2/3", "--out", "a"})).exit_code, 0);
  ASSERT_EQ(physbench(run_with({"--shard", "3/3", "--out", "b", "--seed", "7"})).exit_code, 0);
  const Outcome doubled = physbench({"merge", "a", "a"});
  EXPECT_EQ(doubled.exit_code, 2);
  EXPECT_THAT(doubled.err, HasSubstr("shard 2/3 is doubled"));
  EXPECT_THAT(doubled.err, HasSubstr("shard 1/3 is missing; shard 3/3 is missing"));
  const Outcome foreign = physbench({"merge", "a", "b"});
  EXPECT_EQ(foreign.exit_code, 2);
  EXPECT_THAT(foreign.err, HasSubstr("b/results.json: is not of the same run"));
  EXPECT_FALSE(std::filesystem::exists(folder / "physbench-out"));
}

}  // namespace
}  // namespace physbench
