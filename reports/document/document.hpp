// The view model: a report as headings, paragraphs, lists and tables of plain text. The terminal,
// Markdown and the page all render it, and show whatever its strings hold as text.
#pragma once

#include <string>
#include <variant>
#include <vector>

namespace physbench {

struct Row;

enum class Tone { Plain, Good, Bad, Caution, Faint };

/// Where the page shows the evidence.
struct Link {
  enum class To { Row, Variant, Scene };
  const Row* row = nullptr;  ///< Null for no link.
  To to = To::Row;
};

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
  std::vector<std::string> code;     ///< Lines of a program, likewise.
  // For the page alone:
  std::string engine;  ///< The engine whose marker stands before the label.
  Link link;
  std::string badge;  ///< Makes it a card. Text must say the same in a heading or a table.
};

struct List {
  std::vector<Item> items;
};

struct GridCell {
  std::string text;
  Tone tone = Tone::Plain;
  std::string aside;     ///< Follows it, less prominent.
  bool verdict = false;  ///< Its tone is a verdict: Good and Bad get a sign as well as a color.
  // For the page alone:
  std::string tip;     ///< The same in full.
  std::string engine;  ///< The engine whose marker stands before the text.
  Link link;
};

struct GridColumn {
  std::string title;
  bool right_aligned = true;
  /// In a terminal that is too narrow, columns above 0 are left out, the highest first. Any that
  /// still do not fit go on in another table below.
  int spare = 0;
  std::string aside;  ///< Stands below the title.
  // For the page alone, as in a cell:
  std::string tip;
  std::string engine;
};

/// A column whose cells are all empty is left out.
struct Grid {
  std::vector<GridColumn> columns;
  std::vector<std::vector<GridCell>> rows;  ///< Each as long as `columns`.
  std::size_t key_columns = 1;              ///< The first so many name the row.
};

using Block = std::variant<Heading, Paragraph, List, Grid>;
using Document = std::vector<Block>;

/// The positions of the columns that hold something.
std::vector<std::size_t> filled_columns(const Grid& grid);

/// At most 80 columns wide, but for commands and code.
std::string terminal_text(const Document& document, bool color);
/// GitHub's dialect.
std::string markdown_text(const Document& document);

}  // namespace physbench
