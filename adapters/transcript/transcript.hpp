// Writes down an adapter's calls to its engine, as C++. The lines go to the file that
// PHYSBENCH_TRANSCRIPT names; benchmarks/export/transcript.hpp describes them.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace physbench::transcript {

/// What every program of an engine starts with. `state_of` is a function from a body to a State.
struct Prelude {
  Prelude(std::string_view build, std::string_view includes, std::string_view state_of);
};

/// A line that the next statement needs before it.
void prepare(std::string line);
void say(const std::string& statement);
/// The adapter is reading this body's state.
void mention_body(const std::string& name);

/// Declares a new global variable.
std::string new_variable(const std::string& type);
/// A name for a variable that only the next statement uses.
std::string new_local(const std::string& type);
/// `key` is the bytes of a pointer or an id, after its type.
void bind(const std::string& key, std::string name);
/// Empty if the key has none.
std::string name_of(const std::string& key);

/// `otherwise` is what it does in a case that the run never met.
void declare_callback(std::string_view name, std::string_view opening, std::string_view otherwise,
                      std::string_view closing = "}");

/// While it lives, statements go into one call of that callback.
class CallbackRun {
 public:
  /// `condition` tells by the callback's arguments what this call is about.
  CallbackRun(std::string name, std::string condition);
  ~CallbackRun();
  CallbackRun(const CallbackRun&) = delete;
  CallbackRun& operator=(const CallbackRun&) = delete;

 private:
  std::string name_;
  std::string condition_;
};

/// The shortest text that gives the same bits, but for the sign of a zero.
std::string number_text(float value);
std::string number_text(double value);
std::string joined(const std::vector<std::string>& parts);
/// The template argument in the __PRETTY_FUNCTION__ of a function that has one.
std::string argument_in(std::string_view pretty_function);

}  // namespace physbench::transcript
