#include "source_text.hpp"

#include <fmt/core.h>

#include "scenarios/support/text.hpp"

namespace physbench {
namespace {

constexpr std::size_t kProgramWidth = 100;

constexpr std::string_view kCppTools = R"(#include <cmath>
#include <cstdio>

using std::atan2, std::cos, std::hypot, std::sin;

struct State {
  double x, y, angle, vx, vy, spin;
};

inline void report(const char* label, double value, const char* rest) {
  std::printf("%s: %.6g %s\n", label, value, rest);
}

inline void print(const char* name, State s) {
  std::printf("%s,%.17g,%.17g,%.17g,%.17g,%.17g,%.17g\n", name, s.x, s.y, s.angle, s.vx, s.vy, s.spin);
}
)";
constexpr std::string_view kCppMirror =
    R"(inline State mirrored(State s) { return {-s.x, s.y, -s.angle, -s.vx, s.vy, -s.spin}; }
)";

constexpr std::string_view kScriptTools = R"(const { atan2, cos, hypot, sin } = Math;
const puts = (text) => console.log("%s", text);
const report = (label, value, rest) => puts(`${label}: ${Number(value.toPrecision(6))} ${rest}`);
const print = (name, s) => puts([name, s.x, s.y, s.angle, s.vx, s.vy, s.spin].join(","));
)";
constexpr std::string_view kScriptMirror =
    R"(const mirrored = (s) => ({ ...s, x: -s.x, angle: -s.angle, vx: -s.vx, spin: -s.spin });
)";

// Breaks a long line of ours before a sign, or else at a space.
SourceLines folded(std::string line, const std::string& continuation, std::string_view at) {
  SourceLines lines;
  while (line.size() > kProgramWidth) {
    const std::size_t space = line.rfind(at, kProgramWidth);
    if (space == std::string::npos || space <= continuation.size()) break;
    lines.push_back(line.substr(0, space));
    line = continuation + line.substr(space + 1);
  }
  lines.push_back(std::move(line));
  return lines;
}

std::string paragraph(const SourceLines& lines, const std::string& indent = "") {
  std::string text;
  for (const std::string& line : lines) text += (line.empty() ? "" : indent + line) + "\n";
  return text.empty() ? text : text + "\n";
}

}  // namespace

std::string string_literal(std::string_view text) {
  std::string literal = "\"";
  const std::string clean = printable(text);
  for (std::size_t i = 0; i < clean.size(); ++i) {
    // JavaScript ends a line at U+2028 and U+2029 too.
    if (clean.compare(i, 3, "\u2028") == 0 || clean.compare(i, 3, "\u2029") == 0) {
      literal += clean[i + 2] == '\xA8' ? "\\u2028" : "\\u2029";
      i += 2;
      continue;
    }
    const bool trigraph = clean[i] == '?' && literal.back() == '?';
    if (clean[i] == '"' || clean[i] == '\\' || trigraph) literal += '\\';
    literal += clean[i];
  }
  return literal + '"';
}

void Statements::add(const SourceLines& passage) {
  if (passage != repeated_) close_loop();
  repeated_ = passage;
  ++times_;
}

SourceLines Statements::lines() {
  close_loop();
  return lines_;
}

void Statements::close_loop() {
  if (times_ > 1 && !repeated_.empty()) {
    lines_.push_back(fmt::format("for ($int i = 0; i < {}; ++i) {{", times_));
    for (const std::string& line : repeated_) lines_.push_back("  " + line);
    lines_.emplace_back("}");
  } else if (times_ == 1) {
    lines_.insert(lines_.end(), repeated_.begin(), repeated_.end());
  }
  times_ = 0;
}

SourceLines figure_lines(const ShownFigure& figure, const std::map<BodyId, std::string>& states,
                         bool javascript) {
  SourceLines lines = {"{"};
  for (const BodyId id : figure.bodies)
    lines.push_back(
        fmt::format("  const {}s{} = {};", javascript ? "" : "State ", id, states.at(id)));
  lines.push_back("  report(" +
                  string_literal(fmt::format("{} after step {}", figure.label, figure.step)) + ",");
  for (std::string& line : folded("         " + figure.formula + ",", "             ", " +"))
    lines.push_back(std::move(line));
  lines.push_back("         " +
                  string_literal(figure.unit + (figure.right.empty() ? "" : "; " + figure.right)) +
                  ");");
  lines.emplace_back("}");
  return lines;
}

std::string program_text(const ProgramParts& parts, const Transcript& transcript) {
  const bool script = parts.javascript;
  std::string text = "// Build and run: " + parts.build + "\n//\n";
  for (const std::string& sentence : parts.comment) {
    for (std::string& line : folded("// " + sentence, "// ", " ")) {
      // A backslash at the end would carry a C++ comment into the next line.
      text += line + (line.find_last_not_of(' ') == line.rfind('\\') ? ".\n" : "\n");
    }
  }
  text += paragraph(transcript.imports);
  text += script ? kScriptTools : kCppTools;
  if (parts.mirrored) text += script ? kScriptMirror : kCppMirror;
  text += "\n" + paragraph(transcript.helpers);
  SourceLines declarations = transcript.globals;
  for (std::string& line : transcript.callback_lines(script ? "let" : "static int"))
    declarations.push_back(std::move(line));
  SourceLines statements = parts.statements;
  for (std::string& line : statements) {
    if (line.starts_with("for ($int")) line.replace(5, 4, script ? "let" : "int");
  }
  text += paragraph(declarations) + (script ? "" : "int main() {\n") +
          paragraph(statements, script ? "" : "  ");
  text.pop_back();
  return text + (script ? "" : "}\n");
}

}  // namespace physbench
