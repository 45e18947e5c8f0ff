// The answer of `physbench recommend`.
#include "reports/summary/units.hpp"
#include "scenarios/support/text.hpp"
#include "views.hpp"

namespace physbench {
namespace {

Tone tone_of(Placing placing) {
  if (placing == Placing::Winner) return Tone::Good;
  return placing == Placing::RunnerUp ? Tone::Plain : Tone::Bad;
}

const char* name_of(Placing placing) {
  constexpr const char* kPlacings[] = {"winner", "runner-up", "out"};
  return kPlacings[static_cast<int>(placing)];
}

Grid advice_grid(const Results& results) {
  Grid grid{{{"engine", false},
             {"result", false},
             {"time a step"},
             {"error over limit"},
             {"size"},
             {"settings tried", true, 1}}};
  for (const EngineAdvice& advice : results.recommendation->engines) {
    grid.rows.push_back({engine_cell(results, advice.engine),
                         {name_of(advice.placing), tone_of(advice.placing), "", true},
                         {advice.step_seconds ? format_seconds(*advice.step_seconds) : ""},
                         {advice.error ? format_number(*advice.error, 2) : ""},
                         {advice.bytes ? format_bytes(static_cast<double>(*advice.bytes)) : ""},
                         {advice.trials.empty() ? "" : std::to_string(advice.trials.size())}});
  }
  return grid;
}

Item advice_item(const Results& results, const EngineAdvice& advice) {
  Item item = engine_item(advice.engine, advice.reason, tone_of(advice.placing));
  item.badge = name_of(advice.placing);
  for (const Row& row : results.rows) {
    if (row.engine == advice.engine && (item.link.row == nullptr || fails(row))) item.link = {&row};
  }
  if (!advice.changes.empty()) item.details.push_back("with " + to_text(advice.changes));
  if (advice.placing == Placing::Out) return item;
  if (advice.changes.empty() && item.link.row != nullptr && !item.link.row->settings.empty())
    item.details.push_back("with its usual settings: " + to_text(item.link.row->settings));
  for (const std::string& difference : advice.approximations) {
    item.details.push_back("approximates " + difference);
  }
  if (!advice.lacks.empty()) item.details.push_back("lacks " + join(advice.lacks, ", "));
  item.details.insert(item.details.end(), advice.breaks.begin(), advice.breaks.end());
  item.code = advice.code;
  return item;
}

}  // namespace

Document recommendation_view(const Results& results) {
  const Recommendation& recommendation = *results.recommendation;
  List list;
  for (const EngineAdvice& advice : recommendation.engines)
    list.items.push_back(advice_item(results, advice));
  Document document{Heading{"Recommendation", join(recommendation.limits, "; ")},
                    Paragraph{recommendation.answer}};
  for (const std::string& note : recommendation.notes)
    document.emplace_back(Paragraph{note + ".", Tone::Caution});
  if (recommendation.engines.empty()) return document;
  document.insert(document.end(), {advice_grid(results), std::move(list)});
  return document;
}

}  // namespace physbench
