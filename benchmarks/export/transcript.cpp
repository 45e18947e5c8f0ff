#include "transcript.hpp"

#include <fmt/core.h>
#include <unistd.h>

#include <algorithm>
#include <cstring>

#include "scenarios/support/error.hpp"

namespace physbench {
namespace {

constexpr std::size_t kLongestTranscript = std::size_t{256} << 20;

SourceLines fields_of(const std::string& line) {
  SourceLines fields;
  for (std::size_t from = 0, tab = 0; tab != std::string::npos; from = tab + 1) {
    tab = line.find('\t', from);
    fields.push_back(line.substr(from, tab - from));
  }
  return fields;
}

void add_indented(SourceLines& lines, const std::string& indent, const SourceLines& more) {
  for (const std::string& line : more) lines.push_back(indent + line);
}

SourceLines returning(SourceLines statements) {
  if (statements.empty() || !statements.back().starts_with("return"))
    statements.emplace_back("return;");
  return statements;
}

}  // namespace

Transcript::Transcript() {
  std::string name = std::filesystem::temp_directory_path() / "physbench-transcript-XXXXXX";
  const int descriptor = mkstemp(name.data());
  if (descriptor < 0) throw MeasurementError("cannot make " + name + ": " + std::strerror(errno));
  close(descriptor);
  path_ = name;
  file_.open(path_);
}

Transcript::~Transcript() { unlink(path_.c_str()); }

Transcript::Passage Transcript::read_on() {
  Passage passage;
  file_.clear();
  for (std::string line; std::getline(file_, line);) {
    if ((bytes_ += line.size()) > kLongestTranscript)
      throw MeasurementError("the scene makes too many calls for a program; shrink it first");
    take(fields_of(line), passage);
  }
  return passage;
}

void Transcript::take(SourceLines fields, Passage& passage) {
  const std::string& word = fields.at(0);
  std::string& text = fields.at(1);
  if (word == "build") build = text;
  if (word == "state") state = text;
  if (word == "import") imports.push_back(text);
  if (word == "helper") helpers.push_back(text);
  if (word == "global") globals.push_back(text);
  if (word == "do") passage.statements.push_back(text);
  if (word == "body") passage.bodies.push_back(text);
  if (word == "callback")
    callbacks_.try_emplace(text, Callback{fields.at(2), fields.at(3), fields.at(4)});
  if (word != "call") return;
  std::vector<Answer>& answers = callbacks_.at(text).cases[fields.at(2)];
  SourceLines statements(fields.begin() + 3, fields.end());
  if (answers.empty() || answers.back().statements != statements)
    answers.push_back({std::move(statements)});
  ++answers.back().times;
}

SourceLines Transcript::callback_lines(const std::string& counter_type) const {
  SourceLines counters;
  SourceLines lines;
  for (const auto& [name, callback] : callbacks_) {
    std::map<SourceLines, int> tally;
    for (const auto& [condition, answers] : callback.cases) ++tally[answers.back().statements];
    SourceLines otherwise;
    if (!callback.otherwise.empty() && callback.otherwise != "usual")
      otherwise = {callback.otherwise};
    if (callback.otherwise == "usual" && !tally.empty())
      otherwise =
          std::ranges::max_element(tally, {}, [](auto& entry) { return entry.second; })->first;
    lines.insert(lines.end(), {"", callback.opening});
    for (const auto& [condition, answers] : callback.cases) {
      if (answers.size() == 1 && answers[0].statements == otherwise) continue;
      lines.push_back("  if (" + condition + ") {");
      const std::string counter = fmt::format("calls{}", counters.size() + 1);
      if (answers.size() > 1) {
        counters.push_back(fmt::format("{} {} = 0;", counter_type, counter));
        lines.push_back("    ++" + counter + ";");
      }
      int times = 0;
      for (std::size_t i = 0; i + 1 < answers.size(); ++i) {
        lines.push_back(fmt::format("    if ({} <= {}) {{", counter, times += answers[i].times));
        add_indented(lines, "      ", returning(answers[i].statements));
        lines.emplace_back("    }");
      }
      add_indented(lines, "    ", returning(answers.back().statements));
      lines.emplace_back("  }");
    }
    add_indented(lines, "  ", otherwise);
    lines.push_back(callback.closing);
  }
  if (!lines.empty())
    lines.insert(lines.begin() + 1, "// What the game's callbacks answered, case by case.");
  counters.insert(counters.end(), lines.begin(), lines.end());
  return counters;
}

}  // namespace physbench
