#include <gmock/gmock.h>

#include <functional>

#include "sample_entries.hpp"

namespace physbench::testing {
namespace {

using ::testing::HasSubstr;

using Edit = std::function<void(Entry&)>;

/// A row of version 1.0 against one of 1.1, after `both` and then `later` have been applied.
RowComparison across_releases(const Edit& both, const Edit& later) {
  Entry before = sample_entry();
  both(before);
  Entry after = before;
  after.build.physbench = "1.1.0";
  later(after);
  return compared({before}, {after}).rows.at(0);
}

void as_it_is(Entry& /*entry*/) {}
void as_a_users_scene(Entry& entry) { entry.suite.clear(); }
void as_a_users_engine(Entry& entry) { entry.row.command = "physbench run pile --engine-cmd x=y"; }
void edit_the_scene(Entry& entry) { entry.row.scene_hash = "other"; }
void sink(Entry& entry) {
  entry.row.state_hash = "dd";
  entry.row.metrics["end_overlap"] = entry.row.starts[0].metrics["end_overlap"] = 0.3;
}

TEST(Upgrade, AChangedSceneIsANoticeOnlyIfItIsOurs) {
  const RowComparison ours = across_releases(as_it_is, edit_the_scene);
  EXPECT_EQ(ours.severity(), Severity::Notice);
  EXPECT_THAT(ours.changes[0].message, HasSubstr("not compared"));
  EXPECT_THAT(ours.changes[0].message, HasSubstr("--update"));
  EXPECT_EQ(across_releases(as_a_users_scene, edit_the_scene).severity(), Severity::Regression);
  const Edit same_release = [](Entry& entry) { entry.build.physbench = "1.1.0"; };
  EXPECT_EQ(across_releases(same_release, edit_the_scene).severity(), Severity::Regression);
}

TEST(Upgrade, AChangedImportIsANoticeUnlessTheLevelWasEdited) {
  const Edit level = [](Entry& entry) { as_a_users_scene(entry), entry.row.source_hash = "level"; };
  EXPECT_EQ(across_releases(level, edit_the_scene).severity(), Severity::Notice);
  const Edit edited = [](Entry& entry) { edit_the_scene(entry), entry.row.source_hash = "new"; };
  EXPECT_EQ(across_releases(level, edited).severity(), Severity::Regression);
}

TEST(Upgrade, ACorrectedAdapterIsANoticeUnlessTheUserChangedSomethingToo) {
  EXPECT_THAT(across_releases(as_it_is, sink).changes.at(0).message,
              HasSubstr("corrected how it runs box2d"));
  EXPECT_EQ(across_releases(as_a_users_engine, sink).severity(), Severity::Regression);
  const Edit newer_box2d = [](Entry& entry) { sink(entry), entry.build.version = "2.4.2"; };
  EXPECT_EQ(across_releases(as_it_is, newer_box2d).severity(), Severity::Regression);
  const Edit eight = [](Entry& entry) { entry.row.settings["iterations"] = 8.0; };
  const Edit one = [](Entry& entry) { sink(entry), entry.row.settings["iterations"] = 1.0; };
  EXPECT_EQ(across_releases(eight, one).severity(), Severity::Regression);
}

TEST(Upgrade, ABuiltInSceneThatOnlyGainedLawsStillGates) {
  const Edit stricter = [](Entry& entry) {
    entry.row.plain_hash = entry.row.scene_hash;
    edit_the_scene(entry);
  };
  const Edit and_worse = [&](Entry& entry) { stricter(entry), sink(entry); };
  const Edit and_slower = [&](Entry& entry) { stricter(entry), entry.row.cost->instructions *= 2; };
  EXPECT_EQ(across_releases(as_a_users_engine, stricter).severity(), Severity::Unchanged);
  EXPECT_EQ(across_releases(as_a_users_engine, and_worse).severity(), Severity::Regression);
  EXPECT_EQ(across_releases(as_a_users_engine, and_slower).severity(), Severity::Regression);
}

TEST(Upgrade, ANewLawThatFailsIsANoticeAndTheScenesOwnLimitIsNot) {
  const auto failing = [](const std::string& law) {
    return [=](Entry& entry) {
      entry.row.verdict = Verdict::Fail;
      entry.row.checks = {{.metric = "jump", .value = 2, .max = 1, .law = law}};
    };
  };
  EXPECT_EQ(across_releases(as_a_users_engine, failing("jumps")).severity(), Severity::Notice);
  EXPECT_EQ(across_releases(as_a_users_engine, failing("")).severity(), Severity::Regression);
}

}  // namespace
}  // namespace physbench::testing
