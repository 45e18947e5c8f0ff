#include "reports/svg/pictures.hpp"

#include <gmock/gmock.h>

#include <cmath>
#include <pugixml.hpp>

#include "runs.hpp"
#include "scenarios/support/error.hpp"

namespace physbench {
namespace {

using ::testing::AllOf;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::Key;
using ::testing::Not;

std::map<std::string, std::string> pictures(const Results& results,
                                            const PictureChoice& choice = {},
                                            const std::filesystem::path& folder = {}) {
  std::map<std::string, std::string> files;
  draw_pictures(results, folder, choice,
                {[&](const std::string& name, const std::string& svg) {
                   EXPECT_TRUE(files.emplace(name, svg).second);
                 },
                 [](const std::string&) {}});
  return files;
}

class Picture {
 public:
  explicit Picture(const std::string& svg) { EXPECT_TRUE(document_.load_string(svg.c_str())); }

  std::string text(const std::string& xpath) const {
    return pugi::xpath_query(xpath.c_str()).evaluate_string(document_);
  }
  double number(const std::string& xpath) const { return std::stod(text(xpath)); }
  /// Where a path begins.
  Vec2 start(const std::string& xpath) const {
    const std::string path = text(xpath + "/@d");
    return {std::stod(path.substr(1)), std::stod(path.substr(path.find(' ')))};
  }

 private:
  pugi::xml_document document_;
};

Results sweep(const Study& study, const std::vector<double>& values) {
  Results results = testing::three_rivals();
  const Row model = results.rows[1];
  results.rows.clear();
  results.scenes[0].studies = {study};
  for (const double value : values) {
    Row& row = results.rows.emplace_back(model);
    row.parameters[study.parameter] = value;
    row.timing->step_seconds = {1e-8 * value * value, 1e-8 * value * value, 1e-8 * value * value};
    row.metrics["end_overlap"] = value;
  }
  return results;
}

TEST(Pictures, BarsAreAsLongAsTheirTimesOnTheAxis) {
  const Picture bars(pictures(testing::three_rivals()).at("pile-step-time.svg"));
  const double zero = bars.number("//text[.='0']/@x");
  const double four = bars.number("//text[.='4']/@x");
  EXPECT_EQ(bars.number("count(//text[.='time a step (ms)'])"), 1);
  EXPECT_NEAR(bars.number("//g[@class='e1']/rect/@width"), (four - zero) / 2, 0.6);
  EXPECT_NEAR(bars.number("//g[@class='e0']/rect[@class='mark hollow']/@width"), (four - zero) / 4,
              0.6);
}

TEST(Pictures, TheLimitPartsPassingFromFailingEngines) {
  const Picture plot(pictures(testing::three_rivals()).at("pile-time-against-error.svg"));
  const double limit = plot.start("//path[@class='guide']").x;
  const Vec2 sloppy = plot.start("//g[@data-engine='sloppy']/g/path");
  const Vec2 steady = plot.start("//g[@data-engine='steady']/g/path");
  EXPECT_NEAR((sloppy.x - limit) / (limit - steady.x), std::log(271.0 / 50) / std::log(50.0 / 5),
              0.01);
  EXPECT_GT(sloppy.y, steady.y);
}

TEST(Pictures, ScalingHasLogAxesAndTheFrameBudget) {
  const Picture plot(pictures(sweep({"scaling", "count"}, {10, 100, 10'000}), {.kinds = {"study"}})
                         .at("pile-scaling.svg"));
  const auto at = [&](int i) {
    return plot.start("//g[@data-engine]/g[" + std::to_string(i) + "]/path");
  };
  EXPECT_NEAR(at(3).x - at(2).x, 2 * (at(2).x - at(1).x), 0.3);
  const double decade = (at(2).y - at(1).y) / 2;
  EXPECT_NEAR(plot.start("//path[@class='guide']").y, at(3).y + decade * std::log10(1.0 / 60), 0.3);
}

TEST(Pictures, AFilmstripShowsTheChosenStepsToScale) {
  const testing::ScratchDir dir;
  Results results = testing::three_rivals();
  testing::store_recordings(results, dir, testing::record(testing::scene_of_balls(2, 60)));
  const Picture strip(pictures(results, {.engines = {"slow"}, .steps = {0, 60}}, dir.path())
                          .at("pile-filmstrip.svg"));
  const auto ball = [&](int cell, const std::string& attribute) {
    return strip.number("//g[@class='e2']/svg[" + std::to_string(cell) + "]//circle/@" + attribute);
  };
  const double scale = ball(1, "r") / 0.25;
  EXPECT_NEAR((ball(2, "cx") - ball(1, "cx")) / scale, 1.3, 0.03);
  EXPECT_NEAR((ball(2, "cy") - ball(1, "cy")) / scale, 2.9, 0.05);
  EXPECT_EQ(strip.number("count(//circle)"), 4);
}

TEST(Pictures, NamesStayTextAndNeverBecomePaths) {
  const testing::ScratchDir dir;
  Results results = testing::three_rivals("../<&\x01\xff\uFFFF");
  testing::store_recordings(results, dir, testing::record(testing::scene_of_balls(2, 10)));
  const auto files = pictures(results, {}, dir.path());
  EXPECT_EQ(files.size(), 6);
  for (const auto& [name, svg] : files) {
    EXPECT_THAT(name, ::testing::MatchesRegex("[a-z][a-z.-]+[.]svg"));
    EXPECT_THAT(Picture(svg).text("/svg/title"),
                ::testing::StartsWith("pile../<&\\x01\uFFFD\uFFFD"));
  }
}

TEST(Pictures, VariantsWhoseNamesReadAlikeGetFilesOfTheirOwn) {
  EXPECT_THAT(pictures(sweep({"", "x"}, {1, -1}), {.kinds = {"step-time"}}),
              ElementsAre(Key("pile-x-1-step-time-2.svg"), Key("pile-x-1-step-time.svg")));
}

TEST(Pictures, ExtremeValuesStillGiveFiniteCoordinates) {
  for (const std::vector<double>& values :
       {std::vector{0.0}, {1e-150, 1e150}, {-1e150, 1e150}, {1e9, 1e9 + 1e-6}}) {
    for (const Study& study : {Study{"scaling", "x"}, {"threshold", "x", "end_overlap"}}) {
      for (const auto& file : pictures(sweep(study, values))) {
        EXPECT_THAT(file.second, AllOf(Not(HasSubstr("nan")), Not(HasSubstr("inf")))) << file.first;
      }
    }
  }
}

TEST(Pictures, AChoiceThatMatchesNothingIsAnError) {
  const Results results = testing::three_rivals();
  EXPECT_THAT([&] { pictures(results, {.scenes = {"pole"}}); },
              ::testing::ThrowsMessage<InputError>(HasSubstr("'pile'")));
  EXPECT_THROW(pictures(results, {.kinds = {"pie"}}), InputError);
  EXPECT_THROW(pictures(results, {.parameters = {{"count", 1.0}}}), InputError);
}

}  // namespace
}  // namespace physbench
