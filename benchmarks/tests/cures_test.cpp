#include "benchmarks/cures/cures.hpp"

#include <gmock/gmock.h>

#include "benchmarks/cures/cure_search.hpp"
#include "benchmarks/runner/run.hpp"
#include "reports/summary/summary.hpp"

namespace physbench {
namespace {

const std::vector<SettingInfo> kKnobs = {
    {.key = "substeps", .shipped = 1.0, .max = 40, .whole = true, .candidates = {1.0, 2.0, 4.0}},
    {.key = "hertz", .shipped = 30.0, .candidates = {15.0, 60.0, 240.0}},
    {.key = "swept", .shipped = false, .candidates = {false, true}},
    {.key = "color", .shipped = 1.0, .whole = true}};
const Settings kStart = {{"substeps", 1.0}, {"hertz", 30.0}, {"swept", false}, {"color", 1.0}};

template <class Error>
Cure cure_for(const Error& error_with) {
  const auto attempt = [&](Values changes) -> std::optional<double> {
    changes.insert(kStart.begin(), kStart.end());
    EXPECT_EQ(changes.at("color"), Value(1.0));
    return error_with(std::get<double>(changes.at("substeps")),
                      std::get<double>(changes.at("hertz")), std::get<bool>(changes.at("swept")));
  };
  return find_cure(kKnobs, kStart, *attempt({}), attempt);
}

TEST(CureSearch, TakesTheNearestValueThatPassesEvenBeyondTheAdaptersList) {
  const Cure cure = cure_for([](double substeps, double, bool) { return substeps < 11 ? 5.0 : 0; });
  EXPECT_EQ(cure.settings, (Values{{"substeps", 16.0}}));
}

TEST(CureSearch, CombinesSettingsAndKeepsOnlyThoseThatItNeeds) {
  const Cure cure = cure_for([](double substeps, double hertz, bool swept) {
    return (substeps >= 4 ? 0.4 : 2) + (hertz >= 240 ? 0.4 : 2) - (swept ? 0.01 : 0);
  });
  EXPECT_EQ(cure.settings, (Values{{"substeps", 4.0}, {"hertz", 240.0}}));
}

TEST(CureSearch, LowersACountThatTheClimbRaisedFurtherThanTheCureNeeds) {
  const Cure cure = cure_for([](double substeps, double hertz, bool) {
    return hertz >= 240 && substeps >= 2 ? 0.5 : 3 + 1 / substeps;
  });
  EXPECT_EQ(cure.settings, (Values{{"substeps", 2.0}, {"hertz", 240.0}}));
}

TEST(CureSearch, StaysWithinASettingsRangeAndSaysHowMuchItTried) {
  const Cure cure = cure_for([](double substeps, double, bool) { return substeps > 40 ? 0 : 5.0; });
  EXPECT_FALSE(cure.found());
  EXPECT_FALSE(cure.cut_short);
  EXPECT_EQ(cure.tried, 5 + 3 + 1 + 24);
}

TEST(CureSearch, SaysWhenTimeRanOut) {
  int left = 3;
  const Cure cure = find_cure(kKnobs, kStart, 5, [&](const Values&) {
    return left-- > 0 ? std::optional(5.0) : std::nullopt;
  });
  EXPECT_TRUE(cure.cut_short);
  EXPECT_EQ(cure.tried, 3);
}

Results with_cures(const std::string& scene, const Contender& contender) {
  RunPlan plan{cases_of(find_scenes({scene}), {}), {contender}};
  plan.timing = false;
  plan.jobs = 1;
  Results results = run(plan).results;
  search_cures(plan, 100, results);
  return results;
}

// With no continuous collision, a step must be under 0.15 m, and these balls move 1 m a frame.
TEST(Cures, ChipmunkStopsAtAThinWallWithEnoughSubstepsAndPaysForThem) {
  Contender chipmunk = built_in_contender("chipmunk");
  const Cure cure = with_cures("thin_wall", chipmunk).rows.at(0).cure.value();
  EXPECT_EQ(cure.settings, (Values{{"substeps", 8.0}}));
  EXPECT_GT(cure.cost.value(), 1);

  chipmunk.overrides = cure.settings;
  const Row cured = with_cures("thin_wall", chipmunk).rows.at(0);
  EXPECT_TRUE(passes(cured));
  EXPECT_FALSE(cured.cure);
}

TEST(Cures, ASettingThatTheUserGaveIsNotSearched) {
  Contender chipmunk = built_in_contender("chipmunk");
  chipmunk.overrides["substeps"] = 1.0;
  const Cure cure = with_cures("thin_wall", chipmunk).rows.at(0).cure.value();
  EXPECT_FALSE(cure.found());
  EXPECT_GT(cure.tried, 5);
}

TEST(Cures, AChainCuresATiledFloorOnBox2D) {
  for (const Row& row : with_cures("tile_seams", built_in_contender("box2d")).rows) {
    ASSERT_EQ(row.cure.has_value(), to_text(row.parameters.at("floor")) == "tiles");
    if (!row.cure) continue;
    EXPECT_EQ(row.cure->parameters, (Values{{"floor", std::string("chain")}}));
  }
}

}  // namespace
}  // namespace physbench
