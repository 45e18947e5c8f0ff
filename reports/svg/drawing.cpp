#include "drawing.hpp"

#include <algorithm>
#include <array>

namespace physbench::html {
namespace {

constexpr double kLetterWidth = 6.6;
constexpr double kLineHeight = 16;
constexpr double kPadding = 16;

// Seven shapes against eight colors: no two of the first 56 engines look alike. Each path starts
// from the center. page/page.css cuts the same shapes.
constexpr std::array<std::string_view, 7> kMarkers = {"m-4 0a4 4 0 1 0 8 0a4 4 0 1 0-8 0z",
                                                      "m-3.5-3.5h7v7h-7z",
                                                      "m0-5 4.8 8.5h-9.6z",
                                                      "m0-5 5 5-5 5-5-5z",
                                                      "m0 5 4.8-8.5h-9.6z",
                                                      "m-1.5-4.5h3v3h3v3h-3v3h-3v-3h-3v-3h3z",
                                                      "m5 0-8.5 4.8v-9.6z"};

bool starts_letter(char byte) { return (static_cast<unsigned char>(byte) & 0xC0) != 0x80; }

std::size_t shape_of(const Look& look) {
  return static_cast<std::size_t>(look.number) % kMarkers.size();
}

std::vector<std::string> wrapped(std::string_view text, double width) {
  std::vector<std::string> lines;
  while (!text.empty()) {
    const std::string word(text.substr(0, text.find(' ')));
    text.remove_prefix(std::min(word.size() + 1, text.size()));
    if (lines.empty() || text_width(lines.back() + " " + word) > width) {
      lines.push_back(fitted(word, width));
    } else {
      lines.back() += " " + word;
    }
  }
  return lines;
}

}  // namespace

double text_width(std::string_view text) {
  return kLetterWidth * static_cast<double>(std::count_if(text.begin(), text.end(), starts_letter));
}

std::string fitted(std::string_view text, double width) {
  if (text_width(text) <= width) return std::string(text);
  std::size_t end = 0;
  for (double used = kLetterWidth; end < text.size(); ++end) {
    if (starts_letter(text[end]) && (used += kLetterWidth) > width) break;
  }
  return std::string(text.substr(0, end)) + "…";
}

Markup marker(const Look& look, Vec2 at, bool hollow) {
  return markup(R"(<path class="{}" d="M{:.1f} {:.1f}{}"/>)", hollow ? "mark hollow" : "mark", at.x,
                at.y, kMarkers[shape_of(look)]);
}

Markup engine_name(const Look& look) {
  return markup(R"(<span class="engine"><i class="{} m{}"></i>{}</span>)", look.classes(),
                shape_of(look), look.label);
}

Markup inline_figure(const Drawing& drawing) {
  Markup figure =
      markup(R"(<figure class="plot"><figcaption>{0}</figcaption><svg class="picture" role="img" )"
             R"(aria-label="{0}" viewBox="0 0 {1:.0f} {2:.0f}"{3}>{4}</svg>)",
             drawing.title, drawing.width, drawing.height, drawing.attributes, drawing.body);
  if (!drawing.note.empty()) figure.add(R"(<p class="note">{}</p>)", drawing.note);
  return figure.add("</figure>");
}

std::string svg_file(const Drawing& drawing, const std::string& subject) {
  Markup body;
  double y = 0;
  for (const std::string& line : wrapped(subject + ": " + drawing.title, drawing.width / 1.2)) {
    body.add(R"(<text class="heading" y="{:.0f}">{}</text>)", (y += kLineHeight + 2) - 6, line);
  }
  body.add(R"svg(<g transform="translate(0 {:.0f})">{}</g>)svg", y + 6, drawing.body);
  y += drawing.height + 6;

  double x = drawing.width;
  for (const Look& look : drawing.legend) {
    const std::string label = fitted(look.label, drawing.width - 40);
    const double width = text_width(label) + 40;
    if (x + width > drawing.width) {
      x = 0;
      y += kLineHeight + 2;
    }
    body.add(R"(<g class="{}"><path class="line" d="M{:.0f} {:.0f}h24"/>{}</g>)", look.classes(), x,
             y - 4, marker(look, {x + 12, y - 4}));
    body.add(R"(<text class="strong" x="{:.0f}" y="{:.0f}">{}</text>)", x + 28, y, label);
    x += width;
  }
  y += drawing.note.empty() ? 0 : 4;
  for (const std::string& line : wrapped(drawing.note, 1.1 * drawing.width)) {
    body.add(R"(<text y="{:.0f}">{}</text>)", y += kLineHeight, line);
  }
  return markup(R"(<svg xmlns="http://www.w3.org/2000/svg" class="picture" width="{0:.0f}" )"
                R"(height="{1:.0f}" viewBox="0 0 {0:.0f} {1:.0f}" role="img">)"
                "\n<title>{2}: {3}</title>\n<style>\n{4}</style>\n"
                R"(<rect class="paper" width="100%" height="100%" rx="8"/>)"
                R"svg(<g transform="translate({5} {5})">{6}</g></svg>)svg"
                "\n",
                drawing.width + 2 * kPadding, y + 2 * kPadding, subject, drawing.title,
                source_file("plot.css"), kPadding, body)
      .text();
}

}  // namespace physbench::html
