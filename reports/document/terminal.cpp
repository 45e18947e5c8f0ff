#include <algorithm>

#include "columns.hpp"
#include "document.hpp"
#include "scenarios/support/text.hpp"

namespace physbench {
namespace {

constexpr std::size_t kTerminalWidth = 80;
constexpr std::size_t kIndent = 2;
constexpr std::size_t kWidestLabel = 22;
constexpr std::size_t kWidestCell = 48;
constexpr std::string_view kBold = "1";

std::string_view color_code(Tone tone) {
  constexpr std::string_view kCodes[] = {"", "32", "31", "33", "2"};
  return kCodes[static_cast<std::size_t>(tone)];
}

std::string fitted(const std::string& text, std::size_t width) {
  return shortened(printable(text), width);
}

class Terminal {
 public:
  explicit Terminal(bool color) : color_(color) {}

  std::string take() { return std::move(text_); }

  void operator()(const Heading& heading) {
    if (heading.level > 2) {
      add_wrapped("", indent_, heading.text + ": " + heading.aside, Tone::Plain);
      return;
    }
    if (!text_.empty()) text_ += "\n";
    const std::vector<std::string> lines = wrapped(printable(heading.text), kTerminalWidth);
    const std::string aside = printable(heading.aside);
    const bool beside = display_width(lines.back()) + 2 + display_width(aside) <= kTerminalWidth;
    for (const std::string& line : lines) {
      const bool with_aside = &line == &lines.back() && beside;
      add_line(painted(line, kBold) +
               (with_aside ? "  " + painted(aside, color_code(Tone::Faint)) : ""));
    }
    indent_ = heading.level > 1 ? kIndent : 0;
    if (!beside) add_wrapped("", indent_, heading.aside, Tone::Faint);
  }

  void operator()(const Paragraph& paragraph) {
    add_wrapped("", indent_, paragraph.text, paragraph.tone);
  }

  void operator()(const List& list) {
    // Labels stand beside their text, or above it if any of them is long.
    std::size_t label_width = 0;
    for (const Item& item : list.items) {
      label_width = std::max(label_width, display_width(printable(item.label)));
    }
    if (label_width > kWidestLabel) label_width = 0;
    const std::size_t hang = indent_ + label_width + 2;
    for (const Item& item : list.items) {
      std::string label = printable(item.label);
      if (display_width(label) > label_width) {
        add_wrapped("", indent_, item.label, Tone::Plain);
        label.clear();
      }
      add_wrapped(std::string(indent_, ' ') + label, hang, item.text, item.tone);
      for (const std::string& detail : item.details) add_wrapped("", hang, detail, Tone::Faint);
      for (const std::string& line : item.code) add_line(std::string(hang, ' ') + printable(line));
      if (!item.command.empty()) add_line(std::string(hang, ' ') + "$ " + printable(item.command));
    }
  }

  void operator()(const Grid& view) {
    const Grid grid = spelled_out(view);
    std::vector<Column> keys;
    std::vector<Column> rest;
    for (const std::size_t index : filled_columns(grid)) {
      const GridColumn& head = grid.columns[index];
      Column column{index, std::max(display_width(fitted(head.title, kWidestCell)),
                                    display_width(fitted(head.aside, kWidestCell)))};
      for (const auto& row : grid.rows) {
        column.width = std::max(column.width, display_width(fitted(row[index].text, kWidestCell)));
      }
      (index < grid.key_columns ? keys : rest).push_back(column);
    }
    narrow_keys(keys, rest);
    drop_spare(grid, keys, rest);
    // What is still too wide goes on below, under the same keys.
    const std::size_t gap = width_of(keys, 1) + width_of(rest, 1) <= room() + 1 &&
                                    width_of(keys, 2) + width_of(rest, 2) > room() + 2
                                ? 1
                                : 2;
    auto next = rest.begin();
    do {
      std::vector<Column> shown = keys;
      while (next != rest.end() && width_of(shown, gap) + next->width <= room())
        shown.push_back(*next++);
      add_table(grid, shown, gap);
    } while (next != rest.end());
  }

 private:
  struct Column {
    std::size_t index = 0;
    std::size_t width = 0;
  };

  std::size_t room() const { return kTerminalWidth - indent_; }

  // With a gap after each.
  static std::size_t width_of(const std::vector<Column>& columns, std::size_t gap) {
    std::size_t width = 0;
    for (const Column& column : columns) width += column.width + gap;
    return width;
  }

  // Leaves room for at least one more column.
  void narrow_keys(std::vector<Column>& keys, const std::vector<Column>& rest) const {
    std::size_t widest = 0;
    for (const Column& column : rest) widest = std::max(widest, column.width);
    while (width_of(keys, 2) + widest > room()) {
      --std::max_element(keys.begin(), keys.end(), [](Column a, Column b) {
          return a.width < b.width;
        })->width;
    }
  }

  void drop_spare(const Grid& grid, const std::vector<Column>& keys,
                  std::vector<Column>& rest) const {
    while (width_of(keys, 1) + width_of(rest, 1) > room() + 1) {
      int highest = 0;
      for (const Column& column : rest)
        highest = std::max(highest, grid.columns[column.index].spare);
      if (highest == 0) return;
      std::erase_if(rest,
                    [&](Column column) { return grid.columns[column.index].spare == highest; });
    }
  }

  void add_table(const Grid& grid, const std::vector<Column>& columns, std::size_t gap) {
    const auto add_row = [&](const std::vector<GridCell>& cells) {
      std::string line(indent_, ' ');
      for (const Column& column : columns) {
        const std::string text = fitted(cells[column.index].text, column.width);
        const std::string padding(column.width - display_width(text), ' ');
        const std::string shown = painted(text, color_code(cells[column.index].tone));
        line += grid.columns[column.index].right_aligned ? padding + shown : shown + padding;
        line.append(gap, ' ');
      }
      add_line(line);
    };
    if (columns.empty()) return;
    std::vector<GridCell> titles;
    std::vector<GridCell> asides;
    for (const GridColumn& column : grid.columns) {
      titles.push_back({column.title, Tone::Faint});
      asides.push_back({column.aside, Tone::Faint});
    }
    add_row(titles);
    const auto has_aside = [&](Column column) { return !asides[column.index].text.empty(); };
    if (std::any_of(columns.begin(), columns.end(), has_aside)) add_row(asides);
    for (const auto& row : grid.rows) add_row(row);
  }

  // The text starts at column `hang`, on its first line after `opening`.
  void add_wrapped(std::string opening, std::size_t hang, const std::string& text, Tone tone) {
    for (const std::string& line : wrapped(printable(text), kTerminalWidth - hang)) {
      add_line(opening + std::string(hang - display_width(opening), ' ') +
               painted(line, color_code(tone)));
      opening.clear();
    }
  }

  void add_line(const std::string& line) {
    text_.append(line, 0, line.find_last_not_of(' ') + 1).append("\n");
  }

  std::string painted(const std::string& text, std::string_view code) const {
    if (!color_ || code.empty() || text.empty()) return text;
    return std::string("\x1b[").append(code).append("m").append(text).append("\x1b[0m");
  }

  bool color_;
  std::size_t indent_ = 0;
  std::string text_;
};

}  // namespace

std::string terminal_text(const Document& document, bool color) {
  Terminal terminal(color);
  for (const Block& block : document) std::visit(terminal, block);
  return terminal.take();
}

}  // namespace physbench
