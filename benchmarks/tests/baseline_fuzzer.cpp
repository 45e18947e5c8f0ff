// Whatever the reader accepts must compare, render, and be written so that it reads back.
#include <cstdint>
#include <cstdlib>

#include "benchmarks/compare/baseline.hpp"
#include "benchmarks/compare/compare.hpp"
#include "scenarios/support/error.hpp"
#include "scenarios/support/files.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace physbench;
  std::vector<Entry> entries;
  try {
    entries = parse_baseline(decode_text({data, data + size}, "fuzz"), "fuzz");
  } catch (const InputError&) {
    return 0;
  }
  const std::vector<Entry> rewritten = parse_baseline(baseline_json(entries), "rewritten");
  if (rewritten.size() != entries.size()) std::abort();

  // Unlike rows reach the rules that like ones pass by.
  Entry other = entries.back();
  other.row.scene_hash = entries.front().row.scene_hash;
  std::vector<Pair> pairs = pair_up(entries, rewritten);
  pairs.push_back({&entries.front(), &other});
  Comparison comparison;
  compare_pairs(comparison, pairs, Sides::Baseline, {});
  comparison_text(comparison, true);
  comparison_markdown(comparison);
  comparison_junit(comparison);
  return 0;
}
