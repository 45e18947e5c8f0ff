#include "history.hpp"

#include <algorithm>
#include <cmath>

#include "summary.hpp"

namespace physbench {

std::vector<HistoryFigure> history_of(const Results& results) {
  std::vector<HistoryFigure> figures;
  std::map<std::string, int> failures;
  for (const Row& row : results.rows) {
    failures[row.engine] += fails(row) ? 1 : 0;
    if (row.status != Status::Ok || fails(row)) continue;
    const std::string benchmark = variant_title(row) + " on " + row.engine +
                                  (row.profile == "matched" ? "" : ", profile " + row.profile);
    const auto add = [&](const char* measure, const char* unit, Interval value) {
      if (std::isfinite(value.value + value.low + value.high))
        figures.push_back({benchmark, measure, unit, value});
    };
    const auto add_count = [&](const char* measure, const char* unit, std::uint64_t total, int of) {
      const double each = static_cast<double>(total) / of;
      if (total > 0 && of > 0) add(measure, unit, {each, each, each});
    };
    const auto add_time = [&](const char* measure, const Interval& seconds) {
      add(measure, "ns", {seconds.value * 1e9, seconds.low * 1e9, seconds.high * 1e9});
    };
    if (row.timing) {
      add_time("latency", ranked_time(*row.timing));
      if (row.timing->query_seconds) add_time("query-latency", *row.timing->query_seconds);
    }
    if (row.cost) {
      add_count("instructions", "instructions", row.cost->instructions, row.cost->steps);
      add_count("query-instructions", "instructions", row.cost->query_instructions,
                row.cost->queries);
    }
    if (row.memory || row.timing) {
      add_count("peak-memory", "bytes",
                row.memory ? row.memory->peak_bytes : row.timing->peak_memory_bytes, 1);
    }
  }
  for (const auto& [engine, failing] : failures) {
    const auto count = static_cast<double>(failing);
    figures.push_back({engine, "failing-rows", "rows", {count, count, count}});
  }
  return figures;
}

}  // namespace physbench
