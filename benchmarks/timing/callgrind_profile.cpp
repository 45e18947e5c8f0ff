#include "callgrind_profile.hpp"

#include <algorithm>
#include <cstdlib>
#include <utility>
#include <vector>

#include "scenarios/support/error.hpp"

namespace physbench {
namespace {

constexpr std::size_t kFunctionsKept = 12;

std::uint64_t number_after_space(const std::string& line) {
  const std::size_t space = line.find(' ');
  return space == std::string::npos ? 0 : std::strtoull(line.c_str() + space, nullptr, 10);
}

// "void ns::solve<float>(Body&) [clone .isra.0]'2" becomes "ns::solve".
std::string short_name(std::string name) {
  if (name.starts_with("0x")) return "(code without symbols)";
  constexpr std::string_view kAnonymous = "(anonymous namespace)::";
  for (std::size_t at = 0; (at = name.find(kAnonymous)) != std::string::npos;) {
    name.erase(at, kAnonymous.size());
  }
  std::string kept;
  int depth = 0;
  for (const char letter : name) {
    if (depth == 0 && (letter == '(' || letter == '\'')) break;
    if (letter == '<' && !kept.ends_with("operator")) ++depth;
    if (depth == 0 && letter == ' ' && !kept.ends_with("operator")) {
      kept.clear();
    } else if (depth == 0) {
      kept += letter;
    }
    if (letter == '>' && depth > 0) --depth;
  }
  return kept.empty() ? name : kept;
}

}  // namespace

Cost read_callgrind_profile(std::istream& profile) {
  std::map<std::string, std::uint64_t> own;
  std::uint64_t* current = nullptr;
  std::optional<std::uint64_t> total;
  bool after_call = false;  // The line after "calls=" is the callee's cost.
  for (std::string line; std::getline(profile, line);) {
    if (line.starts_with("fn=")) {
      current = &own[short_name(line.substr(3))];
    } else if (line.starts_with("calls=")) {
      after_call = true;
    } else if (line.starts_with("totals:")) {
      total = number_after_space(line);
    } else if (current != nullptr && line.find_first_of("0123456789+-*") == 0) {
      if (!std::exchange(after_call, false)) *current += number_after_space(line);
    }
  }
  if (!total) throw MeasurementError("callgrind wrote no total");
  std::erase_if(own, [](const auto& function) { return function.second == 0; });
  return {.instructions = *total, .functions = std::move(own)};
}

void keep_costliest_functions(Cost& cost) {
  std::vector<std::pair<std::string, std::uint64_t>> ranked(cost.functions.begin(),
                                                            cost.functions.end());
  std::stable_sort(ranked.begin(), ranked.end(),
                   [](const auto& a, const auto& b) { return a.second > b.second; });
  ranked.resize(std::min(ranked.size(), kFunctionsKept));
  cost.functions = {ranked.begin(), ranked.end()};
}

}  // namespace physbench
