#include <algorithm>

#include "columns.hpp"
#include "document.hpp"
#include "scenarios/support/text.hpp"

namespace physbench {
namespace {

bool is_digit(char letter) { return letter >= '0' && letter <= '9'; }

bool is_alphanumeric(char letter) {
  return is_digit(letter) || (letter >= 'a' && letter <= 'z') || (letter >= 'A' && letter <= 'Z');
}

// Whether the character could begin markup, a list, a link, an emoji or a formula.
bool is_markup(std::string_view text, std::size_t at) {
  const char before = at > 0 ? text[at - 1] : ' ';
  const char after = at + 1 < text.size() ? text[at + 1] : ' ';
  switch (text[at]) {
    case '_':
      return !is_alphanumeric(before) || !is_alphanumeric(after);
    case '-':
    case '+':
    case '=':
      return at == 0 && !is_digit(after);
    case ':':
      return after != ' ' && !is_digit(after);
    case '.':
    case ')':
      return (at >= 3 && lowercase(text.substr(at - 3, 3)) == "www") ||
             (after == ' ' && at > 0 && text.find_first_not_of("0123456789") == at);
    default:
      return std::string_view("\\`*[]<>|&#~$@").find(text[at]) != std::string_view::npos;
  }
}

std::string escaped(const std::string& raw) {
  std::string text = printable(raw);
  text.erase(0, text.find_first_not_of(' '));  // Four spaces would begin a code block.
  text.erase(text.find_last_not_of(' ') + 1);
  std::string result;
  for (std::size_t at = 0; at < text.size(); ++at) {
    if (is_markup(text, at)) result += '\\';
    result += text[at];
    // GitHub finds mentions and addresses after unescaping; a word joiner keeps them apart.
    if (text[at] == '@') result += "&#8288;";
  }
  return result;
}

std::string code_span(const std::string& raw) {
  const std::string text = printable(raw);
  std::size_t run = 0;
  std::size_t longest = 0;
  for (const char letter : text) {
    run = letter == '`' ? run + 1 : 0;
    longest = std::max(longest, run);
  }
  const std::string fence(longest + 1, '`');
  const std::string padding = longest > 0 ? " " : "";
  return fence + padding + text + padding + fence;
}

struct Markdown {
  std::string operator()(const Heading& heading) const {
    const std::string title = std::string(static_cast<std::size_t>(heading.level), '#') + " " +
                              escaped(heading.text) + "\n";
    return heading.aside.empty() ? title : title + "\n" + escaped(heading.aside) + "\n";
  }

  std::string operator()(const Paragraph& paragraph) const {
    return escaped(paragraph.text) + "\n";
  }

  std::string operator()(const List& list) const {
    std::string text;
    for (const Item& item : list.items) {
      text += item.label.empty() ? "- " : "- **" + escaped(item.label) + "** ";
      text += escaped(item.text) + "\n";
      for (const std::string& detail : item.details) text += "  - " + escaped(detail) + "\n";
      for (const std::string& line : item.code) text += "  - " + code_span(line) + "\n";
      if (!item.command.empty()) text += "  - " + code_span(item.command) + "\n";
    }
    return text;
  }

  std::string operator()(const Grid& view) const {
    const Grid grid = spelled_out(view);
    const std::vector<std::size_t> columns = filled_columns(grid);
    if (columns.empty()) return "";
    std::string titles = "|";
    std::string rule = "|";
    for (const std::size_t column : columns) {
      const GridColumn& head = grid.columns[column];
      titles +=
          " " + escaped(head.title + (head.aside.empty() ? "" : " (" + head.aside + ")")) + " |";
      rule += head.right_aligned ? "--:|" : "---|";
    }
    std::string text = titles + "\n" + rule + "\n";
    for (const auto& row : grid.rows) {
      text += "|";
      for (const std::size_t column : columns) {
        const std::string cell = escaped(row[column].text);
        text += row[column].tone == Tone::Bad && !cell.empty() ? " **" + cell + "** |"
                                                               : " " + cell + " |";
      }
      text += "\n";
    }
    return text;
  }
};

}  // namespace

std::string markdown_text(const Document& document) {
  std::vector<std::string> blocks;
  for (const Block& block : document) {
    std::string text = std::visit(Markdown(), block);
    if (!text.empty()) blocks.push_back(std::move(text));
  }
  return join(blocks, "\n");
}

}  // namespace physbench
