// What github-action-benchmark reads with `tool: customSmallerIsBetter`.
#include "formats.hpp"
#include "reports/record/json.hpp"
#include "reports/summary/history.hpp"
#include "reports/summary/units.hpp"

namespace physbench {

std::string render_action_benchmark(const Results& results, const RenderOptions& /*options*/) {
  Node entries = list_node();
  for (const HistoryFigure& figure : history_of(results)) {
    Node& entry = entries.items.emplace_back(table_node());
    entry.set("name", text_node(figure.benchmark + ": " + figure.measure));
    entry.set("unit", text_node(figure.unit));
    entry.set("value", number_node(figure.value.value));
    if (figure.value.low != figure.value.high)
      entry.set("range", text_node(format_margin(figure.value)));
  }
  return json_text(entries);
}

}  // namespace physbench
