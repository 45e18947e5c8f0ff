// The first screen after `physbench recommend`.
#include "page/sections.hpp"
#include "reports/units.hpp"
#include "scenarios/text.hpp"
#include "svg/plots.hpp"

namespace physbench::html {
namespace {

Markup badge(Placing placing) {
  if (placing == Placing::Winner) return markup(R"(<span class="badge good">winner</span>)");
  if (placing == Placing::RunnerUp) return markup(R"(<span class="badge faint">runner-up</span>)");
  return markup(R"(<span class="badge bad">out</span>)");
}

Markup advice_card(const Lineup& lineup, const EngineAdvice& advice) {
  std::vector<std::string> figures;
  if (advice.step_seconds) figures.push_back(format_seconds(*advice.step_seconds) + " a step");
  if (advice.error)
    figures.push_back(fmt::format("error {} of the limit", format_ratio(*advice.error)));
  if (advice.bytes) figures.push_back(format_bytes(static_cast<double>(*advice.bytes)));

  Markup items;
  if (!advice.reason.empty()) items.add("<li>{}", advice.reason);
  if (!advice.changes.empty()) items.add("<li>with {}", to_text(advice.changes));
  Markup code;
  if (advice.placing != Placing::Out) {
    for (const std::string& how : advice.approximations) items.add("<li>approximates {}", how);
    for (const std::string& line : advice.code) code.add("{}\n", line);
  }
  return markup(
      R"(<div class="finding"><p>{} {} <small class="aside">{}</small></p><ul>{}</ul>{}</div>)",
      badge(advice.placing), engine_name(lineup.looks.at(advice.engine)), join(figures, " · "),
      items, code.empty() ? code : markup("<pre>{}</pre>", code));
}

}  // namespace

Markup recommendation_section(const Lineup& lineup) {
  const Recommendation& recommendation = *lineup.results.recommendation;
  Markup cards;
  for (const EngineAdvice& advice : recommendation.engines) cards += advice_card(lineup, advice);
  Markup section;
  if (!recommendation.limits.empty()) {
    section.add(R"(<p class="muted">Limits: {}.</p>)", join(recommendation.limits, "; "));
  }
  return section.add(R"(<div class="advice"><div>{}</div><div>{}</div></div>)", cards,
                     plot_grid(search_plots(lineup)));
}

}  // namespace physbench::html
