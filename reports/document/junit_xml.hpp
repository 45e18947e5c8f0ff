#pragma once

#include <string>
#include <vector>

namespace physbench {

enum class TestResult { Passed, Failed, Error, Skipped };

struct TestCase {
  std::string suite;
  std::string name;
  TestResult result = TestResult::Passed;
  std::string message;
  std::vector<std::string> lines;  ///< The failure's details, or a passing test's output.
};

/// The JUnit XML that CI services read.
std::string junit_xml(const std::string& name, const std::vector<TestCase>& cases);

}  // namespace physbench
