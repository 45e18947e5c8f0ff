#include "junit_xml.hpp"

#include <algorithm>
#include <pugixml.hpp>
#include <sstream>

#include "reports/summary/grouping.hpp"
#include "scenarios/support/text.hpp"

namespace physbench {
namespace {

// Beside control characters, XML forbids U+FFFE and U+FFFF.
std::string xml_safe(const std::string& raw) {
  std::string text = printable(raw);
  for (const char* forbidden : {"\xEF\xBF\xBE", "\xEF\xBF\xBF"}) {
    for (std::size_t at = 0; (at = text.find(forbidden, at)) != std::string::npos;) {
      text.replace(at, 3, "\uFFFD");
    }
  }
  return text;
}

void set(pugi::xml_node node, const char* attribute, const std::string& value) {
  node.append_attribute(attribute) = xml_safe(value).c_str();
}

void set_counts(pugi::xml_node node, const std::string& name, const std::vector<TestCase>& cases) {
  const auto count = [&](TestResult result) {
    return std::to_string(std::count_if(
        cases.begin(), cases.end(), [&](const TestCase& test) { return test.result == result; }));
  };
  set(node, "name", name);
  set(node, "tests", std::to_string(cases.size()));
  set(node, "failures", count(TestResult::Failed));
  set(node, "errors", count(TestResult::Error));
  set(node, "skipped", count(TestResult::Skipped));
}

void add_case(pugi::xml_node suite, const TestCase& test) {
  constexpr const char* kElements[] = {"system-out", "failure", "error", "skipped"};
  pugi::xml_node node = suite.append_child("testcase");
  set(node, "classname", test.suite);
  set(node, "name", test.name);
  if (test.result == TestResult::Passed && test.lines.empty()) return;
  pugi::xml_node body = node.append_child(kElements[static_cast<std::size_t>(test.result)]);
  if (test.result != TestResult::Passed) set(body, "message", test.message);
  std::string text;
  for (const std::string& line : test.lines) text += xml_safe(line) + "\n";
  if (!text.empty()) body.text() = text.c_str();
}

}  // namespace

std::string junit_xml(const std::string& name, const std::vector<TestCase>& cases) {
  pugi::xml_document document;
  pugi::xml_node root = document.append_child("testsuites");
  set_counts(root, name, cases);
  Groups<std::vector<TestCase>> suites;
  for (const TestCase& test : cases) suites[test.suite].push_back(test);
  for (const std::vector<TestCase>& tests : suites.take()) {
    pugi::xml_node suite = root.append_child("testsuite");
    set_counts(suite, tests[0].suite, tests);
    for (const TestCase& test : tests) add_case(suite, test);
  }
  std::ostringstream text;
  document.save(text, "  ");
  return text.str();
}

}  // namespace physbench
