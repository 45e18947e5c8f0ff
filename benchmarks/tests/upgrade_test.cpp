#include <gmock/gmock.h>

#include <functional>

#include "sample_rows.hpp"

namespace physbench::testing {
namespace {

using ::testing::HasSubstr;

using Edit = std::function<void(OneRow&)>;

/// A row of version 1.0 against one of 1.1, after `both` and then `later` have been applied.
RowComparison across_releases(const Edit& both, const Edit& later) {
  OneRow before = sample_row();
  both(before);
  OneRow after = before;
  after.build.physbench = "1.1.0";
  later(after);
  return compared({before}, {after}).rows.at(0);
}

void as_it_is(OneRow& /*sample*/) {}
void as_a_users_scene(OneRow& sample) { sample.scene.suite.clear(); }
void as_a_users_engine(OneRow& sample) {
  sample.row.command = "physbench run pile --engine-cmd x=y";
}
void edit_the_scene(OneRow& sample) { sample.row.scene_hash = "other"; }
void sink(OneRow& sample) {
  sample.row.state_hash = "dd";
  sample.row.metrics["end_overlap"] = sample.row.starts[0].metrics["end_overlap"] = 0.3;
}

TEST(Upgrade, AChangedSceneIsANoticeOnlyIfItIsOurs) {
  const RowComparison ours = across_releases(as_it_is, edit_the_scene);
  EXPECT_EQ(ours.severity(), Severity::Notice);
  EXPECT_THAT(ours.changes[0].message, HasSubstr("not compared"));
  EXPECT_THAT(ours.changes[0].message, HasSubstr("--update"));
  EXPECT_EQ(across_releases(as_a_users_scene, edit_the_scene).severity(), Severity::Regression);
  const Edit same_release = [](OneRow& sample) { sample.build.physbench = "1.1.0"; };
  EXPECT_EQ(across_releases(same_release, edit_the_scene).severity(), Severity::Regression);
}

TEST(Upgrade, AChangedImportIsANoticeUnlessTheLevelWasEdited) {
  const Edit level = [](OneRow& sample) {
    as_a_users_scene(sample), sample.row.source_hash = "level";
  };
  EXPECT_EQ(across_releases(level, edit_the_scene).severity(), Severity::Notice);
  const Edit edited = [](OneRow& sample) {
    edit_the_scene(sample), sample.row.source_hash = "new";
  };
  EXPECT_EQ(across_releases(level, edited).severity(), Severity::Regression);
}

TEST(Upgrade, ACorrectedAdapterIsANoticeUnlessTheUserChangedSomethingToo) {
  EXPECT_THAT(across_releases(as_it_is, sink).changes.at(0).message,
              HasSubstr("corrected how it runs box2d"));
  EXPECT_EQ(across_releases(as_a_users_engine, sink).severity(), Severity::Regression);
  const Edit newer_box2d = [](OneRow& sample) { sink(sample), sample.build.version = "2.4.2"; };
  EXPECT_EQ(across_releases(as_it_is, newer_box2d).severity(), Severity::Regression);
  const Edit eight = [](OneRow& sample) { sample.row.settings["iterations"] = 8.0; };
  const Edit one = [](OneRow& sample) { sink(sample), sample.row.settings["iterations"] = 1.0; };
  EXPECT_EQ(across_releases(eight, one).severity(), Severity::Regression);
}

TEST(Upgrade, ABuiltInSceneThatOnlyGainedLawsStillGates) {
  const Edit stricter = [](OneRow& sample) {
    sample.row.plain_hash = sample.row.scene_hash;
    edit_the_scene(sample);
  };
  const Edit and_worse = [&](OneRow& sample) { stricter(sample), sink(sample); };
  const Edit and_slower = [&](OneRow& sample) {
    stricter(sample), sample.row.cost->instructions *= 2;
  };
  EXPECT_EQ(across_releases(as_a_users_engine, stricter).severity(), Severity::Unchanged);
  EXPECT_EQ(across_releases(as_a_users_engine, and_worse).severity(), Severity::Regression);
  EXPECT_EQ(across_releases(as_a_users_engine, and_slower).severity(), Severity::Regression);
}

TEST(Upgrade, ANewLawThatFailsIsANoticeAndTheScenesOwnLimitIsNot) {
  const auto failing = [](const std::string& law) {
    return [=](OneRow& sample) {
      sample.row.verdict = Verdict::Fail;
      sample.row.checks = {{.metric = "jump", .value = 2, .max = 1, .law = law}};
    };
  };
  EXPECT_EQ(across_releases(as_a_users_engine, failing("jumps")).severity(), Severity::Notice);
  EXPECT_EQ(across_releases(as_a_users_engine, failing("")).severity(), Severity::Regression);
}

}  // namespace
}  // namespace physbench::testing
