// The Bencher Metric Format: benchmarks by name, each with its measures.
#include "formats.hpp"
#include "reports/record/json_record.hpp"
#include "reports/summary/history.hpp"

namespace physbench {

std::string render_bencher(const Results& results, const RenderOptions& /*options*/) {
  std::map<std::string, std::map<std::string, std::map<std::string, double>>> benchmarks;
  for (const HistoryFigure& figure : history_of(results)) {
    std::map<std::string, double>& metric = benchmarks[figure.benchmark][figure.measure];
    metric["value"] = figure.value.value;
    if (figure.value.low == figure.value.high) continue;
    metric["lower_value"] = figure.value.low;
    metric["upper_value"] = figure.value.high;
  }
  return json_text(encode(benchmarks));
}

}  // namespace physbench
