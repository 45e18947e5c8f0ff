// One test for each row: a failed expectation is a failure, a breakdown an error.
#include "formats.hpp"
#include "reports/document/junit_xml.hpp"
#include "reports/summary/summary.hpp"
#include "reports/summary/units.hpp"

namespace physbench {
namespace {

TestResult result_of(const Row& row) {
  if (broke_down(row.status)) return TestResult::Error;
  if (fails(row)) return TestResult::Failed;
  return passes(row) ? TestResult::Passed : TestResult::Skipped;
}

}  // namespace

std::string render_junit(const Results& results, const RenderOptions& /*options*/) {
  std::vector<TestCase> cases;
  for (const Row& row : results.rows) {
    TestCase test{row.scenario, variant_title(row) + " on " + row.engine, result_of(row),
                  outcome_of(results, row), row_warnings(row)};
    for (const Check& check : row.checks) test.lines.push_back(check_story(results, check));
    for (const std::string& caveat : row_caveats(results, row)) test.lines.push_back(caveat);
    for (const std::string& how : row.approximations) test.lines.push_back("approximated: " + how);
    if (row.timing)
      test.lines.push_back(format_seconds(row.timing->step_seconds.value) + " a step");
    if (!row.command.empty()) test.lines.push_back(row.command);
    cases.push_back(std::move(test));
  }
  if (!results.complete)
    cases.push_back({"run", "complete", TestResult::Error, "the run did not finish"});
  return junit_xml("physbench", cases);
}

}  // namespace physbench
