#include "reports/record/results_json.hpp"

#include <gmock/gmock.h>

#include <cmath>

#include "reports/formats/formats.hpp"
#include "reports/record/json.hpp"
#include "sample_results.hpp"
#include "scenarios/support/error.hpp"
#include "scenarios/testing/support.hpp"

namespace physbench {
namespace {

using namespace physbench::testing;
using ::testing::HasSubstr;

// No more than the contract promises.
constexpr std::string_view kSmallest =
    R"({"format": 1, "complete": true, "context": {}, "results": [
{"scenario": "bounce", "engine": "box2d", "profile": "matched", "parameters": {},
 "status": "ok", "verdict": "pass",
 "metrics": {"escaped": 0},
 "timing": {"step_seconds": 1.3e-6, "low": 1.2e-6, "high": 1.4e-6}}]})";

std::string edited(std::string_view from, std::string_view to) {
  std::string text(kSmallest);
  return text.replace(text.find(from), from.size(), to);
}

std::string refusal(std::string_view json) {
  try {
    parse_results(json, "r.json");
  } catch (const InputError& error) {
    return error.what();
  }
  return "accepted";
}

TEST(ResultsJson, KeepsEveryDigitAndCharacter) {
  Results results = results_of(
      {timed(judged_row("é \"x\"\n", 0.1 + 0.2, {{"on", true}, {"n", 3.0}, {"s", "3"}}), 1.0 / 3)});
  Row& row = results.rows[0];
  row.starts = {{18446744073709551615U, {{"far", HUGE_VAL}}, "ab"}};
  row.cost = {9007199254740993U, 60, {{"step", 5}}, {7}};
  row.repeatable = false;

  const Results read = parse_results(to_json(results), "r.json");
  EXPECT_EQ(read.rows[0].engine, "é \"x\"\n");
  EXPECT_EQ(read.rows[0].parameters, row.parameters);
  EXPECT_EQ(read.rows[0].metrics.at("end_overlap"), 0.1 + 0.2);
  EXPECT_EQ(read.rows[0].timing->step_seconds.value, 1.0 / 3);
  EXPECT_EQ(read.rows[0].starts[0].seed, 18446744073709551615U);
  EXPECT_EQ(read.rows[0].starts[0].metrics.at("far"), HUGE_VAL);
  EXPECT_EQ(read.rows[0].cost->instructions, 9007199254740993U);
  EXPECT_EQ(read.rows[0].repeatable, false);
  EXPECT_EQ(to_json(read), to_json(results));
}

TEST(ResultsJson, NamesTheFileThePlaceAndTheCause) {
  EXPECT_EQ(refusal(kSmallest), "accepted");
  EXPECT_EQ(refusal(edited("\"ok\"", "\"okk\"")),
            "r.json:3: results[0].status: unknown value 'okk'; did you mean 'ok'?");
  EXPECT_EQ(refusal(edited("\"escaped\": 0", "\"escaped\": \"0\"")),
            "r.json:4: results[0].metrics.escaped: expected a number, found a text");
  EXPECT_EQ(refusal(edited("\"verdict\"", "\"verdct\"")),
            "r.json:2: results[0]: lacks the key 'verdict'");
  EXPECT_EQ(refusal(edited("1.3e-6", "-1")),
            "r.json:5: results[0].timing.step_seconds: must be finite and not negative");
  EXPECT_EQ(refusal(edited("\"escaped\": 0", "\"a\": 0, \"a\": 1")),
            "r.json:4: a: this key is given twice");
  EXPECT_THAT(refusal(edited("\"format\": 1", "\"format\": 2")),
              HasSubstr("r.json:1: format: 2 is newer"));
  EXPECT_THAT(refusal(edited("\"escaped\": 0", "\"escaped\": 0,5")),
              HasSubstr("r.json:4: not valid JSON"));
  EXPECT_THAT(refusal(edited(" \"metrics\"", "<<<<<<< HEAD\n\"metrics\"")),
              HasSubstr("merge conflict"));
  EXPECT_EQ(refusal(" \n"), "r.json: is empty");
  EXPECT_EQ(refusal("[]"), "r.json:1: expected a table, found a list");
}

TEST(ResultsJson, RefusesEveryTruncation) {
  for (std::size_t size = 1; size < kSmallest.size(); ++size) {
    EXPECT_THAT(refusal(kSmallest.substr(0, size)), HasSubstr("truncated")) << size;
  }
}

TEST(ResultsJson, RefusesADoubledRow) {
  EXPECT_THAT(refusal(to_json(results_of({judged_row("a", 0), judged_row("a", 1)}))),
              HasSubstr("has pile on a twice"));
}

TEST(ResultsJson, RefusesInputPastTheLimits) {
  EXPECT_THAT(refusal(std::string(100000, '[')), HasSubstr("over the limit of 32 levels"));
  EXPECT_THAT(refusal("[" + std::string(kRecordLimits.values, ',')),
              HasSubstr("limit of 5000000 values"));
  EXPECT_EQ(refusal(edited("bounce", std::string(100, '[') + "\\\"[")), "accepted");
}

TEST(ResultsJson, ReadsFilesAsPeopleSaveThem) {
  const std::string clean = to_json(parse_results(kSmallest, ""));
  std::string windows;
  std::string utf16 = "\xFF\xFE";
  for (const char letter : kSmallest) {
    windows += letter == '\n' ? "\r\n" : std::string(1, letter);
    utf16 += {letter, '\0'};
  }
  const ScratchDir folder;
  for (const std::string& text :
       {"\xEF\xBB\xBF" + windows, utf16, edited("\"ok\"", "\"OK\""), edited("1,", "1.0,"),
        edited("\"status\"", "\"added_later\": [1], \"cost\": null, \"status\"")}) {
    EXPECT_EQ(to_json(read_results(folder.write("Résultats 1.JSON", text))), clean);
  }
}

// Every later version must read this file. Never edit it.
TEST(ResultsJson, ReadsTheFirstReleasesFormat) {
  const Results results =
      read_results(source_dir() / "reports/tests/fixtures/results-format-1.json");
  ASSERT_EQ(results.rows.size(), 2U);
  const Row& row = results.rows[1];
  EXPECT_TRUE(results.complete);
  EXPECT_EQ(row.scenario, "falling_circles");
  EXPECT_EQ(row.engine, "box2d");
  EXPECT_EQ(row.verdict, Verdict::Pass);
  EXPECT_EQ(results.rows[0].verdict, Verdict::Fail);
  EXPECT_EQ(row.starts.size(), 5U);
  EXPECT_NEAR(row.metrics.at("mean_height"), 1.8, 0.05);
  EXPECT_EQ(row.timing->ratios.at(0).engine, "minimal");
  EXPECT_EQ(row.cost->steps, 600);
  EXPECT_EQ(results.metrics.at("end_overlap").unit, "m");
  for (const std::string& format : report_formats()) {
    EXPECT_THAT(render(results, format, {}), HasSubstr("falling_circles")) << format;
  }
}

}  // namespace
}  // namespace physbench
