// Whatever the reader accepts must compare, render, and be written so that it reads back.
#include <cstdint>
#include <cstdlib>

#include "benchmarks/compare/baseline.hpp"
#include "benchmarks/compare/compare.hpp"
#include "scenarios/support/error.hpp"
#include "scenarios/support/files.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace physbench;
  Comparison comparison;
  try {
    comparison.before =
        std::make_shared<Results>(parse_baseline(decode_text({data, data + size}, "fuzz"), "fuzz"));
  } catch (const InputError&) {
    return 0;
  }
  const std::vector<Row>& rows = comparison.before->rows;
  Results rewritten = parse_baseline(baseline_json(*comparison.before), "rewritten");
  if (rewritten.rows.size() != rows.size()) std::abort();

  // Unlike rows reach the rules that like ones pass by.
  rewritten.rows.back().scene_hash = rows.front().scene_hash;
  comparison.after = std::make_shared<Results>(std::move(rewritten));
  comparison.rows = pair_up({&rows.front(), &rows.back()}, *comparison.after);
  comparison.rows.push_back({&rows.front(), &comparison.after->rows.back()});
  compare_rows(comparison, Sides::Baseline, {});
  comparison_text(comparison, true);
  comparison_markdown(comparison);
  comparison_junit(comparison);
  return 0;
}
