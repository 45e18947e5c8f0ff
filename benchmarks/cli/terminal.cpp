#include "terminal.hpp"

#include <fmt/core.h>
#include <unistd.h>

#include <cerrno>
#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <sstream>
#include <vector>

#include "scenarios/support/error.hpp"
#include "scenarios/support/text.hpp"

namespace physbench {
namespace {

constexpr const char* kEraseLine = "\r\x1b[K";

bool is_terminal(int descriptor) {
  const char* kind = std::getenv("TERM");
  return isatty(descriptor) != 0 && (kind == nullptr || std::strcmp(kind, "dumb") != 0);
}

std::string& stored_invocation() {
  static std::string line;
  return line;
}

}  // namespace

bool use_color() {
  const char* no_color = std::getenv("NO_COLOR");
  return is_terminal(STDOUT_FILENO) && (no_color == nullptr || *no_color == '\0');
}

void print(std::string_view text) {
  if (std::fwrite(text.data(), 1, text.size(), stdout) == text.size() && std::fflush(stdout) == 0) {
    return;
  }
  if (errno == EPIPE) {  // The reader has seen enough, as with `| head`: end as filters do.
    std::signal(SIGPIPE, SIG_DFL);
    std::raise(SIGPIPE);
  }
  throw MeasurementError(fmt::format("cannot write to standard output: {}", std::strerror(errno)));
}

void tell(std::string_view message) {
  std::string text = "physbench: ";
  std::istringstream lines{std::string(message)};
  for (std::string line; std::getline(lines, line);) text += printable(line) + "\n";
  std::fputs(text.c_str(), stderr);
}

ProgressLine::ProgressLine() : on_terminal_(is_terminal(STDERR_FILENO)) {}

ProgressLine::~ProgressLine() {
  if (on_terminal_) std::fputs(kEraseLine, stderr);
}

void ProgressLine::show(int done, int total, const std::string& activity) const {
  if (!on_terminal_) return;
  // With wrapping off, a long line cannot leave a trail.
  const std::string line =
      fmt::format("{}\x1b[?7l[{}{}] {}\x1b[?7h", kEraseLine, done,
                  total > 0 ? fmt::format("/{}", total) : "", printable(activity));
  std::fputs(line.c_str(), stderr);
}

const std::string& invocation() { return stored_invocation(); }

void remember_invocation(int argc, char** argv) {
  std::vector<std::string> words{"physbench"};
  if (argc > 1) words.insert(words.end(), argv + 1, argv + argc);
  stored_invocation() = shell_join(words);
}

}  // namespace physbench
