// A report as headings, paragraphs, lists and tables of plain text, for a terminal or for Markdown.
// Whatever the strings hold, both renderings show it as text.
#pragma once

#include <string>
#include <variant>
#include <vector>

namespace physbench {

enum class Tone { Plain, Good, Bad, Caution, Faint };

struct Heading {
  std::string text;
  std::string aside;  ///< Follows it, less prominent.
  int level = 2;
};

struct Paragraph {
  std::string text;
  Tone tone = Tone::Plain;
};

struct Item {
  std::string label;
  std::string text;
  Tone tone = Tone::Plain;
  std::vector<std::string> details;  ///< Shown below it.
  std::string command;               ///< Shown below those, unbroken, so that it can be copied.
};

struct List {
  std::vector<Item> items;
};

struct GridCell {
  std::string text;
  Tone tone = Tone::Plain;
};

struct GridColumn {
  std::string title;
  bool right_aligned = true;
  /// In a terminal that is too narrow, columns above 0 are left out, the highest first. Any that
  /// still do not fit go on in another table below.
  int spare = 0;
};

/// A column whose cells are all empty is left out.
struct Grid {
  std::vector<GridColumn> columns;
  std::vector<std::vector<GridCell>> rows;  ///< Each as long as `columns`.
  std::size_t key_columns = 1;              ///< The first so many name the row.
};

using Block = std::variant<Heading, Paragraph, List, Grid>;
using Document = std::vector<Block>;

/// At most 80 columns wide, but for commands.
std::string terminal_text(const Document& document, bool color);
/// GitHub's dialect.
std::string markdown_text(const Document& document);

}  // namespace physbench
