#include "reports/formats/formats.hpp"

#include <gmock/gmock.h>

#include <pugixml.hpp>
#include <sstream>

#include "reports/document/document.hpp"
#include "reports/formats/csv.hpp"
#include "sample_results.hpp"
#include "scenarios/support/error.hpp"

namespace physbench {
namespace {

using namespace physbench::testing;
using ::testing::ContainsRegex;
using ::testing::HasSubstr;
using ::testing::Not;

std::vector<std::string> lines_of(const std::string& text) {
  std::vector<std::string> lines;
  std::istringstream stream(text);
  for (std::string line; std::getline(stream, line);) lines.push_back(line);
  return lines;
}

// Right for these tests' text: lead bytes E3 to E9 begin the wide characters of Japanese.
std::size_t columns_of(const std::string& line) {
  std::size_t columns = 0;
  for (const char letter : line) {
    const auto byte = static_cast<unsigned char>(letter);
    columns += (byte & 0xC0) == 0x80 ? 0 : byte >= 0xE3 && byte <= 0xE9 ? 2 : 1;
  }
  return columns;
}

std::string repeated(const std::string& text, int times) {
  return times == 0 ? "" : text + repeated(text, times - 1);
}

Results contest() {
  Results results = results_of({timed(judged_row("minimal", 0.271), 9e-6),
                                timed(judged_row("box2d", 0.006), 60e-6),
                                timed(judged_row("chipmunk", 0.005), 50e-6)});
  results.rows[0].approximations = {"friction: none"};
  results.rows[1].repeatable = false;
  results.context.engines = {{.label = "box2d", .runtime = "wasm", .threads = 4},
                             {.label = "chipmunk", .version = "7.0.3", .build_type = "debug"}};
  return results;
}

TEST(Text, ShowsTimesRatiosCausesAndMarks) {
  const std::string text = render(contest(), "text", {});
  EXPECT_THAT(text, ContainsRegex("chipmunk \\(7.0.3, debug\\) +✓ pass +1 +50 µs ±1.0%\n"));
  EXPECT_THAT(text, ContainsRegex("box2d \\(wasm, 4 threads\\) +✓ pass +2 +60 µs ±1.0%\n"));
  EXPECT_THAT(text, ContainsRegex("minimal +✗ overlap 271 mm \\(approx.\\) +9 µs"));
  EXPECT_THAT(text, HasSubstr("1.20× ±2.0%"));
  EXPECT_LT(text.find("chipmunk is the fastest of the 2 that pass"), text.find("50 µs"));
  for (const char* part : {"fails: overlap 271 mm, limit 50 mm", "not repeatable", "friction: none",
                           "7.0.3, debug build"}) {
    EXPECT_THAT(text, HasSubstr(part));
  }
  EXPECT_THAT(text, Not(HasSubstr("\x1b")));
  EXPECT_THAT(render(contest(), "text", {.color = true}), HasSubstr("\x1b[31m✗ overlap"));
}

TEST(Text, FitsEightyColumnsWithADozenEnginesAndLongOrWideNames) {
  std::vector<Row> rows;
  for (int scene = 0; scene < 9; ++scene) {
    for (int variant = 0; variant < (scene == 0 ? 14 : 1); ++variant) {
      for (int engine = 0; engine < 12; ++engine) {
        const std::string label =
            repeated(engine % 2 == 0 ? "物理" : "name", engine * 3) + std::to_string(engine);
        rows.push_back(timed(judged_row(label, 0.02 * engine,
                                        {{repeated("速", 30), 1e3 * variant},
                                         {"kind", repeated("k", 50 + variant % 2)}}),
                             1.234e-4 * (engine + 1)));
        rows.back().scenario = repeated("場面", 12 * scene) + "s";
        rows.back().cost = {123456789, 600};
      }
    }
  }
  for (const std::size_t scenes : {9U, 2U}) {
    rows.resize(12 * (13 + scenes));
    const std::string text = render(results_of(rows), "text", {});
    for (const std::string& line : lines_of(text)) EXPECT_LE(columns_of(line), 80U) << line;
    EXPECT_THAT(text, HasSubstr("✗ overlap 220 mm"));
  }
}

TEST(Text, AlignsColumnsAfterWideAndCombiningCharacters) {
  const Grid grid{{{"a", false}, {"b"}}, {{{"物理"}, {"1"}}, {{"e\u0301"}, {"2"}}}};
  EXPECT_EQ(terminal_text({grid}, false), "a     b\n物理  1\ne\u0301     2\n");
}

TEST(Text, ShowsASweepAsOneMatrixWithItsCappedSpeeds) {
  std::vector<Row> rows;
  for (const char* plank : {"static", "free", "bullet"}) {
    for (const double speed : {10, 20, 30, 40, 70, 120, 300, 1000}) {
      Row& row = rows.emplace_back(
          judged_row("box2d", speed / 1000, {{"plank", plank}, {"speed", speed}}));
      if (speed != 70) row.verdict = Verdict::None;
      if (speed > 120) row.metrics["speed_cap"] = 120;
    }
  }
  const std::string text = render(results_of(rows), "text", {});
  EXPECT_THAT(text, ContainsRegex("free, 70 +✗ 70 mm\n"));
  EXPECT_THAT(text, ContainsRegex("free, 120 \\(not judged\\) +120 mm\n"));
  EXPECT_THAT(text, ContainsRegex("free, 300 \\(not judged\\) +300 mm \\(capped\\)\n"));
  EXPECT_THAT(text, HasSubstr("speed capped at 120 m/s"));
}

TEST(Text, OfALongRunGivesTotalsAndTheFastestOnItsFirstScreen) {
  std::vector<Row> rows;
  for (int scene = 0; scene < 20; ++scene) {
    for (const Row& row : contest().rows) rows.emplace_back(row).scenario += std::to_string(scene);
  }
  Results results = contest();
  results.rows = rows;
  std::string screen;
  for (const std::string& line : lines_of(render(results, "text", {}))) {
    if (lines_of(screen).size() < 24) screen += line + "\n";
  }
  for (const char* part : {"passes 20 of 20; fastest in 20 of 20", "passes 0 of 20",
                           "fails pile0 (overlap 271 mm", "fastest that passes"}) {
    EXPECT_THAT(screen, HasSubstr(part));
  }
}

TEST(Formats, ShowTheJudgedValueOfAMetricAndNoOther) {
  Results results = contest();
  results.rows[0].metrics["end_overlap"] = 0.0123;  // The median, where the worst was judged.
  for (const char* format : {"text", "md", "html"})
    EXPECT_THAT(render(results, format, {}), Not(HasSubstr("12.3 mm"))) << format;
}

TEST(Formats, TellAllThatIsKnownOfAFailureAWarningAndARemark) {
  Results results = results_of({judged_row("a", 1), judged_row("b", 0)});
  results.rows[0].checks[0] = {.metric = "end_overlap",
                               .value = 1,
                               .max = 0.05,
                               .step = 13,
                               .body = "door",
                               .other = "frame",
                               .joint = "hinge",
                               .law = "joints",
                               .detail = "torn",
                               .right_place = Vec2{1, 2.5}};
  results.rows[1].law_warnings = {{.metric = "speed_capped", .value = 1, .max = 0, .body = "dart"}};
  results.rows[1].remarks = {"nothing touches"};
  for (const char* format : {"text", "md", "csv", "junit", "html"}) {
    std::istringstream words(render(results, format, {}));
    std::string text;
    for (std::string word; words >> word;) text += word + " ";
    for (const char* part :
         {"overlap 1 m, limit 50 mm: torn (hinge, between door and frame; shows at "
          "step 13; should be at x = 1 m, y = 2.5 m; law: joints)",
          "warning: speed capped (dart)", "nothing touches"}) {
      EXPECT_NE(text.find(part), std::string::npos) << format << " lacks " << part;
    }
  }
}

TEST(Formats, SayWhenTheRunWasCutShort) {
  Results results = contest();
  results.complete = false;
  for (const char* format : {"text", "md", "junit"})
    EXPECT_THAT(render(results, format, {}), HasSubstr("did not finish"));
  EXPECT_THROW(render(results, "pdf", {}), InputError);
}

TEST(Formats, LetNoControlCharacterThrough) {
  Results results = results_of({judged_row("a\x1b[2J\rb\xff", 1)});
  results.rows[0].scenario = "one\ntwo";
  for (const char* format : {"text", "md", "csv", "junit"}) {
    const std::string text = render(results, format, {});
    EXPECT_EQ(text.find_first_of("\x1b\r\xff"), std::string::npos) << format;
    EXPECT_THAT(text, Not(HasSubstr("one\ntwo"))) << format;
  }
}

TEST(Markdown, KeepsNamesAsText) {
  const auto paragraph = [](const std::string& text) { return markdown_text({Paragraph{text}}); };
  EXPECT_EQ(paragraph("<img src=x> a|b *c* [d](e) _f_ falling_circles"),
            "\\<img src=x\\> a\\|b \\*c\\* \\[d\\](e) \\_f\\_ falling_circles\n");
  EXPECT_EQ(paragraph("# https://x www.x :smile:"), "\\# https\\://x www\\.x \\:smile:\n");
  EXPECT_EQ(paragraph("    1. x"), "1\\. x\n");
  EXPECT_EQ(markdown_text({List{{{.text = "x", .command = "a `b`"}}}}), "- x\n  - `` a `b` ``\n");
}

TEST(Markdown, HasTheScorecardTheMetricsAndTheCommandOfAFailure) {
  const std::string text = render(contest(), "md", {});
  EXPECT_THAT(text, HasSubstr("| pile | **✗ overlap 271 mm (approx.)** | ✓ pass | ✓ pass |"));
  EXPECT_THAT(text, HasSubstr("| overlap (limit 50 mm) |"));
  EXPECT_THAT(text, HasSubstr("| end_overlap | **271 mm** | 6 mm | 5 mm |"));
  EXPECT_THAT(text, HasSubstr("`physbench run pile --engine minimal`"));
}

TEST(Csv, HasNoFormulaAndLeavesTheUnmeasuredEmpty) {
  EXPECT_EQ(csv_field("=1+1"), "'=1+1");
  EXPECT_EQ(csv_field(" @x"), "' @x");
  EXPECT_EQ(csv_field("a,\"b\""), "\"a,\"\"b\"\"\"");
  const std::vector<std::string> lines =
      lines_of(render(results_of({judged_row("-e", -0.5)}), "csv", {}));
  ASSERT_EQ(lines.size(), 2U);
  EXPECT_THAT(lines[0], ::testing::EndsWith(",borderline,cure,cure_cost,end_overlap"));
  EXPECT_EQ(lines[1], "pile,,'-e,matched,ok,pass,,,,,100,600,0123456789abcdef,,,,,,,,,,,,,,,-0.5");
}

TEST(Junit, SortsRowsIntoFailuresErrorsAndSkips) {
  Results results = results_of({judged_row("<a&\"]]>", 0), judged_row("b", 1), judged_row("c", 0),
                                judged_row("d\xEF\xBF\xBF", 0)});
  results.rows[2].status = Status::Timeout;
  results.rows[3].status = Status::Unsupported;
  const std::string text = render(results, "junit", {});
  EXPECT_THAT(text, HasSubstr(R"(tests="4" failures="1" errors="1" skipped="1")"));
  EXPECT_THAT(text, Not(HasSubstr("\xEF\xBF\xBF")));
  pugi::xml_document xml;
  ASSERT_TRUE(xml.load_string(text.c_str()));
  EXPECT_STREQ(xml.select_node("//testcase/@name").attribute().value(), "pile on <a&\"]]>");
  EXPECT_STREQ(xml.select_node("//failure/@message").attribute().value(),
               "fails: overlap 1 m, limit 50 mm");
}

}  // namespace
}  // namespace physbench
