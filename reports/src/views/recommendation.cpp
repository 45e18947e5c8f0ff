#include "reports/recommendation.hpp"

#include "reports/units.hpp"
#include "scenarios/text.hpp"

namespace physbench {
namespace {

Tone tone_of(Placing placing) {
  if (placing == Placing::Winner) return Tone::Good;
  return placing == Placing::RunnerUp ? Tone::Plain : Tone::Bad;
}

Grid table_of(const Recommendation& recommendation) {
  constexpr const char* kPlacings[] = {"winner", "runner-up", "out"};
  Grid grid{
      {{"engine", false}, {"result", false}, {"per step"}, {"error/limit"}, {"size"}, {"tried"}}};
  for (const EngineAdvice& advice : recommendation.engines) {
    grid.rows.push_back({{advice.engine},
                         {kPlacings[static_cast<int>(advice.placing)], tone_of(advice.placing)},
                         {advice.step_seconds ? format_seconds(*advice.step_seconds) : ""},
                         {advice.error ? format_number(*advice.error, 2) : ""},
                         {advice.bytes ? format_bytes(static_cast<double>(*advice.bytes)) : ""},
                         {advice.trials.empty() ? "" : std::to_string(advice.trials.size())}});
  }
  return grid;
}

Item item_of(const EngineAdvice& advice) {
  Item item{advice.engine, advice.reason, tone_of(advice.placing)};
  if (!advice.changes.empty()) item.details.push_back("with " + to_text(advice.changes));
  if (advice.placing == Placing::Out) return item;
  for (const std::string& difference : advice.approximations) {
    item.details.push_back("approximates " + difference);
  }
  item.details.insert(item.details.end(), advice.code.begin(), advice.code.end());
  return item;
}

}  // namespace

void add_recommendation(Document& document, const Recommendation& recommendation) {
  document.emplace_back(Heading{"Recommendation", join(recommendation.limits, "; ")});
  document.emplace_back(Paragraph{recommendation.answer});
  document.emplace_back(table_of(recommendation));
  List list;
  for (const EngineAdvice& advice : recommendation.engines) list.items.push_back(item_of(advice));
  document.emplace_back(std::move(list));
}

}  // namespace physbench
