// What a transcriber writes: an adapter's calls to its engine, as source text. Each line is a word
// and its fields, with tabs between them.
//
//   build COMMAND       how to build a program, whose name is $file
//   import LINE         of its first lines
//   helper LINE         of the function that reads a body's state
//   state EXPRESSION    a call of that function for $body
//   global LINE         declares a variable
//   do LINE             of the calls themselves
//   body EXPRESSION     the adapter reads this body; it reads all in order after each step
//   callback NAME OPENING OTHERWISE CLOSING
//                       a function that the engine calls. OTHERWISE is for a case that the run
//                       never met, and "usual" there stands for what it did in most cases
//   call NAME CONDITION LINE...
//                       what the adapter did in one call of it, and how to tell that case
#pragma once

#include <filesystem>
#include <fstream>
#include <map>
#include <string>
#include <vector>

namespace physbench {

using SourceLines = std::vector<std::string>;

class Transcript {
 public:
  /// Makes an empty temporary file for a transcriber to append to.
  Transcript();
  ~Transcript();
  Transcript(const Transcript&) = delete;
  Transcript& operator=(const Transcript&) = delete;

  const std::filesystem::path& path() const { return path_; }

  struct Passage {
    SourceLines statements;
    SourceLines bodies;
  };
  /// What has been written since the last call. Throws MeasurementError once it is too long.
  Passage read_on();

  /// The callbacks as functions, which need a counter for each case whose answer changes over time.
  SourceLines callback_lines(const std::string& counter_type) const;

  std::string build;
  std::string state;
  SourceLines imports;
  SourceLines helpers;
  SourceLines globals;

 private:
  struct Answer {
    SourceLines statements;
    int times = 0;
  };
  struct Callback {
    std::string opening;
    std::string otherwise;
    std::string closing;
    std::map<std::string, std::vector<Answer>> cases;  ///< By condition, in order of time.
  };

  void take(SourceLines fields, Passage& passage);

  std::filesystem::path path_;
  std::ifstream file_;
  std::map<std::string, Callback> callbacks_;
  std::size_t bytes_ = 0;
};

}  // namespace physbench
