// Small pieces that many sections use.
#include <set>

#include "page/sections.hpp"

namespace physbench::html {

std::string_view tone_class(const Row& row) {
  if (fails(row)) return "bad";
  if (!passes(row)) return "faint";
  return row.approximations.empty() ? "good" : "caution near";
}

Markup verdict_badge(const Row& row) {
  const bool approximated = passes(row) && !row.approximations.empty();
  return markup(R"(<span class="badge {}">{}</span>)", tone_class(row),
                approximated ? "pass, approximated" : outcome_word(row));
}

Markup scrolling_table(std::string_view classes, std::string_view label, const Markup& head,
                       const Markup& body) {
  return markup(R"(<div class="table {}" tabindex="0" role="region" aria-label="{}">)"
                "<table><thead><tr>{}</thead><tbody>{}</tbody></table></div>",
                classes, label, head, body);
}

Markup engine_headings(const Lineup& lineup, const std::vector<std::string>& labels) {
  Markup headings;
  for (const std::string& label : labels) {
    headings.add(R"(<th scope="col">{})", engine_name(lineup.looks.at(label)));
  }
  return headings;
}

Markup plot_grid(const std::vector<Drawing>& plots) {
  if (plots.empty()) return {};
  Markup figures, legend;
  std::set<std::string> listed;
  for (const Drawing& plot : plots) {
    figures += inline_figure(plot);
    for (const Look& look : plot.legend) {
      if (listed.insert(look.label).second) legend += engine_name(look);
    }
  }
  if (!legend.empty()) legend = markup(R"(<p class="legend">{}</p>)", legend);
  return markup(R"(<div class="plots">{}</div>{})", figures, legend);
}

Markup fact(std::string_view term, const std::string& text) {
  return text.empty() ? Markup() : markup("<dt>{}<dd>{}", term, text);
}

Markup command_block(const std::string& command) {
  return command.empty() ? Markup() : markup("<pre>{}</pre>", command);
}

}  // namespace physbench::html
