// What commands show to the user.
#pragma once

#include <string>
#include <string_view>

namespace physbench {

/// Whether standard output is a terminal and NO_COLOR is unset.
bool use_color();

/// To standard output. Throws MeasurementError if it cannot be written.
void print(std::string_view text);

/// "physbench: message" on standard error, with control characters written out.
void tell(std::string_view message);

/// Shows one line, rewritten in place, if standard error is a terminal. Erases it at the end.
class ProgressLine {
 public:
  ProgressLine();
  ~ProgressLine();
  ProgressLine(const ProgressLine&) = delete;
  ProgressLine& operator=(const ProgressLine&) = delete;

  /// A `total` of 0 is unknown.
  void show(int done, int total, const std::string& activity) const;

 private:
  bool on_terminal_;
};

/// The command line of this process, quoted for a shell.
const std::string& invocation();
void remember_invocation(int argc, char** argv);

}  // namespace physbench
