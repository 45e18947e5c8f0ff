// The view model of reports/document.hpp as HTML.
#include <set>

#include "links.hpp"
#include "sections.hpp"

namespace physbench::html {
namespace {

Markup tip_attribute(const std::string& tip) {
  return tip.empty() ? Markup() : markup(R"( title="{}")", tip);
}

/// The text after its engine's marker, if it has one, and then its aside.
Markup labeled(const Lineup& lineup, const std::string& text, const std::string& engine,
               const std::string& aside = "") {
  Markup label = markup("{}", text);
  if (const auto found = lineup.looks.find(engine); !engine.empty() && found != lineup.looks.end())
    label = engine_name({text, found->second.number, found->second.old});
  return aside.empty() ? label : label.add(" <small>{}</small>", aside);
}

Markup linked(const Lineup& lineup, const Link& link, const Markup& text) {
  if (link.row == nullptr) return text;
  return markup(R"(<a href="#{}">{}</a>)", fragment_of(lineup, link), text);
}

Markup cell_markup(const Lineup& lineup, const GridCell& cell) {
  Markup text = labeled(lineup, cell.text, cell.engine, cell.aside);
  if (cell.verdict && cell.link.row != nullptr) {
    return markup(R"(<a class="verdict {}" href="#{}"{}>{}</a>)", tone_class(cell.tone),
                  fragment_of(lineup, cell.link), tip_attribute(cell.tip), text);
  }
  if (cell.verdict)
    return markup(R"(<span class="verdict {}">{}</span>)", tone_class(cell.tone), text);
  if (cell.tone == Tone::Bad) text = markup(R"(<b class="missed">{}</b>)", text);
  if (cell.tone == Tone::Faint) text = markup(R"(<span class="muted">{}</span>)", text);
  return linked(lineup, cell.link, text);
}

/// A line that an engine's row heads is the place to which links to that row lead.
Markup line_opening(const Lineup& lineup, GridCell key) {
  Markup attributes;
  if (key.link.row != nullptr && key.link.to == Link::To::Variant) {
    attributes.add(R"( data-variant="{}")", variant_key(*lineup.places.at(key.link.row).contest));
  } else if (key.link.row != nullptr && !key.engine.empty()) {
    attributes.add(R"( id="{}" data-engine="{}")", fragment_of(lineup, key.link), key.engine);
    key.link = {};
  }
  return markup(R"(<tr{}><th scope="row"{}>{})", attributes, tip_attribute(key.tip),
                cell_markup(lineup, key));
}

Markup copyable(const Markup& text) {
  return markup(R"(<div class="code"><button class="copy">Copy</button><pre>{}</pre></div>)", text);
}

/// The first few details, and the others folded away.
Markup details_of(const Item& item) {
  constexpr std::size_t kShown = 4;
  const std::size_t shown = item.details.size() > kShown + 1 ? kShown : item.details.size();
  Markup first, others;
  for (std::size_t i = 0; i < item.details.size(); ++i)
    (i < shown ? first : others).add("<li>{}", item.details[i]);
  Markup all = first.empty() ? first : markup("<ul>{}</ul>", first);
  if (!others.empty()) {
    all.add("<details><summary>{} more</summary><ul>{}</ul></details>", item.details.size() - shown,
            others);
  }
  Markup code;
  for (const std::string& line : item.code) code.add("{}\n", line);
  if (!code.empty()) all += copyable(code);
  return all += command_block(item.command);
}

struct BlockMarkup {
  const Lineup& lineup;
  std::string_view table_classes;
  std::string title;  ///< What was said last, which names a table for a screen reader.

  Markup operator()(const Heading& heading) {
    title = heading.text;
    return markup("<h2>{}</h2>", labeled(lineup, heading.text, "", heading.aside));
  }
  Markup operator()(const Paragraph& paragraph) {
    title = paragraph.text;
    const char* kind = paragraph.tone == Tone::Caution ? "notice"
                       : paragraph.tone == Tone::Faint ? "note"
                                                       : "lede";
    return markup(R"(<p class="{}">{}</p>)", kind, paragraph.text);
  }
  Markup operator()(const List& list) const { return list_markup(lineup, list); }
  Markup operator()(const Grid& grid) const {
    return table_markup(lineup, grid, table_classes, title);
  }
};

}  // namespace

std::string_view tone_class(Tone tone) {
  constexpr std::string_view kClasses[] = {"plain", "good", "bad", "caution", "faint"};
  return kClasses[static_cast<std::size_t>(tone)];
}

Markup table_markup(const Lineup& lineup, const Grid& grid, std::string_view classes,
                    std::string_view label) {
  const std::vector<std::size_t> columns = filled_columns(grid);
  if (columns.empty()) return {};
  const auto alignment = [&](std::size_t column) {
    return grid.columns[column].right_aligned ? Markup() : markup(R"( class="words")");
  };
  Markup head, body;
  for (const std::size_t column : columns) {
    const GridColumn& each = grid.columns[column];
    head.add("<th{}{}>{}", alignment(column), tip_attribute(each.tip),
             labeled(lineup, each.title, each.engine, each.aside));
  }
  for (const std::vector<GridCell>& cells : grid.rows) {
    body += line_opening(lineup, cells[columns[0]]);
    for (std::size_t i = 1; i < columns.size(); ++i)
      body.add("<td{}>{}", alignment(columns[i]), cell_markup(lineup, cells[columns[i]]));
  }
  return markup(R"(<div class="table {}" tabindex="0" role="region" aria-label="{}">)"
                "<table><thead><tr>{}</thead><tbody>{}</tbody></table></div>",
                classes, label, head, body);
}

Markup list_markup(const Lineup& lineup, const List& list, std::string_view classes) {
  Markup cards, facts;
  for (const Item& item : list.items) {
    const Markup label = linked(lineup, item.link, labeled(lineup, item.label, item.engine));
    if (item.badge.empty()) {
      facts.add(R"(<dt>{}<dd data-tone="{}">{}{})", label, tone_class(item.tone), item.text,
                details_of(item));
      continue;
    }
    cards.add(
        R"(<div class="finding"><h3><span class="verdict {}">{}</span> {}</h3><p>{}</p>{}</div>)",
        tone_class(item.tone), item.badge, label, item.text, details_of(item));
  }
  return facts.empty() ? cards : cards.add(R"(<dl class="facts {}">{}</dl>)", classes, facts);
}

Markup document_markup(const Lineup& lineup, const Document& document,
                       std::string_view table_classes) {
  BlockMarkup visitor{lineup, table_classes};
  Markup all;
  for (const Block& block : document) all += std::visit(visitor, block);
  return all;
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

Markup command_block(const std::string& command) {
  return command.empty() ? Markup() : copyable(markup("{}", command));
}

}  // namespace physbench::html
