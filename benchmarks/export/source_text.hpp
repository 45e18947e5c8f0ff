// The frame of a program, in C++ or in JavaScript, around the calls of a transcript.
#pragma once

#include <string>

#include "figure.hpp"
#include "transcript.hpp"

namespace physbench {

/// A literal that means this text in both languages, and cannot end a comment either.
std::string string_literal(std::string_view text);

/// Gathers the statements of main(). Steps that make the same calls become a loop.
class Statements {
 public:
  void add(const SourceLines& passage);
  SourceLines lines();

 private:
  void close_loop();

  SourceLines lines_;
  SourceLines repeated_;
  int times_ = 0;
};

struct ProgramParts {
  bool javascript = false;
  bool mirrored = false;
  SourceLines comment;  ///< After the line that says how to build it. Each is already safe as text.
  std::string build;
  SourceLines statements;
};

/// The statements that print a figure. `states` has an expression for each of its bodies.
SourceLines figure_lines(const ShownFigure& figure, const std::map<BodyId, std::string>& states,
                         bool javascript);

std::string program_text(const ProgramParts& parts, const Transcript& transcript);

}  // namespace physbench
