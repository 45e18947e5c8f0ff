#include <utility>

#include "registry.hpp"
#include "scenarios/support/error.hpp"

namespace physbench {

std::vector<std::string> split_command(std::string_view command) {
  const auto bad = [&](const std::string& cause) {
    return InputError("the command '" + std::string(command) + "' " + cause);
  };
  const auto among = [](char c, std::string_view set) { return set.find(c) != set.npos; };

  std::vector<std::string> words;
  bool in_word = false;
  char quote = 0;
  for (std::size_t i = 0; i < command.size(); ++i) {
    const char c = command[i];
    if (quote == 0 && among(c, " \t\r\n")) {
      in_word = false;
      continue;
    }
    const bool escape = c == '\\' && quote != '\'';
    if (escape && i + 1 == command.size()) throw bad("ends with a backslash");
    if (escape && command[i + 1] == '\n') {
      ++i;
      continue;
    }
    if (!std::exchange(in_word, true)) words.emplace_back();
    if (escape && (quote == 0 || among(command[i + 1], "\"\\$`"))) {
      words.back() += command[++i];
    } else if (quote == 0 && among(c, "'\"")) {
      quote = c;
    } else if (quote != 0 && c == quote) {
      quote = 0;
    } else {
      words.back() += c;
    }
  }
  if (quote != 0) throw bad(std::string("lacks a closing ") + quote);
  if (words.empty() || words[0].empty()) throw bad("names no program");
  return words;
}

}  // namespace physbench
