#include "reports/html/page.hpp"

#include <gmock/gmock.h>

#include <random>
#include <set>

#include "runs.hpp"

namespace physbench {
namespace {

using ::testing::AllOf;
using ::testing::HasSubstr;
using ::testing::Not;

/// Whatever stands between `before` and the next quote, wherever it occurs.
std::multiset<std::string> values_after(const std::string& page, const std::string& before) {
  std::multiset<std::string> values;
  for (std::size_t at = 0; (at = page.find(before, at)) != std::string::npos;) {
    at += before.size();
    values.insert(page.substr(at, page.find('"', at) - at));
  }
  return values;
}

TEST(Page, OpensWithTheFastestEngineThatPasses) {
  const std::string page = results_page(testing::three_rivals(), {});
  EXPECT_LT(page.find("steady is the fastest of the 2 that pass"), page.find("<h2>Scorecard"));
  EXPECT_LT(page.find(R"(<a href="#scene=pile&amp;engine=steady">)"), page.find("data-scene=\""));
  EXPECT_THAT(page, HasSubstr(">overlap 271 mm</a>"));
  EXPECT_THAT(page, HasSubstr("<pre>physbench run pile --engine sloppy</pre>"));
}

TEST(Page, LeadsEveryLinkToExactlyOneElement) {
  Results results = testing::three_rivals();
  for (const char* shape : {"a b", "a&engine=b", "é#%"}) {
    for (Row row : testing::three_rivals().rows) {
      row.scenario = "swept scene";
      row.parameters = {{"shape", shape}, {"size", 1e21}};
      results.rows.push_back(row);
    }
  }
  const std::string page = results_page(results, {});
  const std::multiset<std::string> ids = values_after(page, " id=\"");
  const std::multiset<std::string> links = values_after(page, "<a href=\"#");
  const std::multiset<std::string> cells = values_after(page, "\" href=\"#");
  EXPECT_GE(cells.size(), 3 + 3 + 9);
  for (const auto* all : {&links, &cells}) {
    for (const std::string& link : *all) EXPECT_EQ(ids.count(link), 1) << link;
  }
}

TEST(Page, SaysWhyAReplayIsAbsentAndShowsTheRest) {
  const testing::ScratchDir dir;
  Results results = testing::three_rivals();
  testing::store_recordings(results, dir, testing::record(testing::scene_of_balls(2, 10)));
  dir.write(results.rows[0].recording, "PBREC\1 but nothing more");
  results.rows[1].recording = "gone.replay";
  const std::string page = results_page(results, dir.path());
  EXPECT_THAT(page, HasSubstr("No replay of sloppy: the recording is damaged."));
  EXPECT_THAT(page, HasSubstr("No replay of steady: the recording is missing."));
  EXPECT_THAT(values_after(page, R"(<figure class="panel )"), ::testing::ElementsAre("e2"));
}

TEST(Page, KeepsEveryTextOfTheResultsAsText) {
  const std::string hostile = "\"'></script><img src=x>";
  const testing::ScratchDir dir;
  Results results = testing::three_rivals(hostile);
  testing::store_recordings(results, dir, testing::record(testing::scene_of_balls(2, 10)));
  results.recommendation = {
      hostile,
      {hostile},
      {{hostile, Placing::Winner, hostile, {{hostile, hostile}}, {hostile}, {hostile}}}};
  const Row twin = results.rows[0];
  const Change change{Severity::Regression, Subject::Metric, hostile, {hostile}};
  const Comparison comparison{.before_name = hostile,
                              .after_name = hostile,
                              .before = std::make_shared<Results>(results),
                              .after = std::make_shared<Results>(results),
                              .after_folder = dir.path(),
                              .rows = {{&results.rows[0], &twin, {change}, {}, {}, hostile}},
                              .engines = {{hostile, 1, 1, {change}}},
                              .notes = {hostile}};
  for (const std::string& page : {results_page(results, dir.path()), comparison_page(comparison)}) {
    EXPECT_THAT(page, AllOf(HasSubstr("&quot;&#39;&gt;&lt;/script&gt;&lt;img src=x&gt;"),
                            Not(HasSubstr("<img"))));
  }
}

TEST(Page, ThinsReplaysToStayUnderFiveMegabytesAndSaysSo) {
  std::mt19937 random(1);
  const std::string noise =
      testing::record(testing::scene_of_balls(1000, 360), [&](Moment& moment, FrameMarks&) {
        for (BodyState& body : moment.frame) body.position = {random() * 1e-8, random() * 1e-8};
      });
  ASSERT_GT(3 * noise.size(), 4'000'000);
  const testing::ScratchDir dir;
  Results results = testing::three_rivals();
  testing::store_recordings(results, dir, noise);
  const std::string page = results_page(results, dir.path());
  EXPECT_LT(page.size(), 5'000'000);
  EXPECT_GT(page.size(), 2'500'000);
  EXPECT_THAT(page, HasSubstr("Thinned to one frame in 2 steps."));
}

TEST(Page, OpensWithTheRecommendationIfThereIsOne) {
  Results results = testing::three_rivals();
  results.recommendation = {"Use steady.",
                            {},
                            {{.engine = "steady",
                              .placing = Placing::Winner,
                              .changes = {{"iterations", 4.0}},
                              .code = {"a();", "b();"},
                              .trials = {{{{"iterations", 4.0}}, 1e-3, 0.5}}},
                             {.engine = "unrun", .reason = "has no joints"}}};
  const std::string page = results_page(results, {});
  for (const char* part : {"Use steady.", "<pre>a();\nb();\n</pre>", "has no joints",
                           "steady: iterations=4", "with iterations=4", "steady, the winner"}) {
    EXPECT_LT(page.find(part), page.find("<h2>Scorecard")) << part;
  }
}

TEST(Page, OfAComparisonPutsRegressionsFirstAndOldBesideNew) {
  const Results results = testing::three_rivals();
  Row worse = results.rows[0];
  worse.engine = "steady";
  const Comparison comparison{
      .before = std::make_shared<Results>(results),
      .after = std::make_shared<Results>(results),
      .rows = {{&results.rows[1], &worse, {{Severity::Regression, Subject::Verdict, "now fails"}}},
               {nullptr, &results.rows[2], {{Severity::Notice, Subject::Row, "is new"}}}},
      .engines = {{.label = "steady",
                   .changes = {{Severity::Notice, Subject::Engine, "has another version"}}}}};
  const std::string page = comparison_page(comparison);
  EXPECT_LT(page.find("now fails"), page.find("has another version"));
  EXPECT_LT(page.find("now fails"), page.find("is new"));
  EXPECT_THAT(
      values_after(page, R"(<tr id="scene=pile&amp;engine=)"),
      ::testing::ElementsAre("slow%20%28new%29", "steady%20%28new%29", "steady%20%28old%29"));
}

TEST(Page, OfAComparisonPairsOneVariantAndDrawsOnlyFailuresHollow) {
  const Results results = testing::three_rivals();
  Row worse = results.rows[0];
  worse.engine = "steady";
  const std::string page = comparison_page(
      {.before = std::make_shared<Results>(results),
       .after = std::make_shared<Results>(results),
       .rows = {
           {&results.rows[1], &worse, {{Severity::Regression, Subject::Verdict, "now fails"}}}}});
  const std::size_t line = page.find(R"(<tr><th scope="row"><a href="#scene=pile)");
  EXPECT_THAT(
      page.substr(line, page.find("</table>", line) - line),
      ::testing::ContainsRegex("%28old%29[^>]*>pass</a>.*%28new%29[^>]*>overlap 271 mm</a>"));
  const auto marker_of = [&](const std::string& label) {
    const std::size_t start = page.find("<title>" + label + ": ");
    return page.substr(start, page.find("</g>", start) - start);
  };
  EXPECT_THAT(marker_of("steady (old)"), Not(HasSubstr("hollow")));
  EXPECT_THAT(marker_of("steady (new)"), HasSubstr("hollow"));
}

TEST(Page, OfNoRowsSaysSo) {
  EXPECT_THAT(results_page({}, {}),
              AllOf(HasSubstr("There are no rows."), HasSubstr("did not finish")));
  EXPECT_THAT(comparison_page({}), HasSubstr("</html>"));
}

}  // namespace
}  // namespace physbench
