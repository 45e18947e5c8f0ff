#include <cmath>

#include "baseline.hpp"
#include "reports/summary/summary.hpp"

namespace physbench {
namespace {

// Counts repeat to a few instructions in a hundred million, which should not show in a diff.
bool same_count(const Cost& before, const Cost& after) {
  const auto old_count = static_cast<double>(before.instructions);
  return before.steps == after.steps &&
         before.start_instructions.size() == after.start_instructions.size() &&
         std::abs(static_cast<double>(after.instructions) - old_count) <= 1e-4 * old_count;
}

void carry_over(const Entry& before, Entry& after) {
  after.pinned = after.pinned && before.pinned;
  const Row& old_row = before.row;
  Row& row = after.row;
  if (!old_row.cost || old_row.scene_hash != row.scene_hash || old_row.state_hash != row.state_hash)
    return;
  if (!row.cost) after.build.toolchain = before.build.toolchain;
  if (!row.cost || same_count(*old_row.cost, *row.cost)) row.cost = old_row.cost;
}

}  // namespace

std::vector<Entry> carried_over(const std::vector<Entry>& replaced, std::vector<Entry> measured) {
  std::map<std::string, const Entry*> by_key;
  for (const Entry& entry : replaced) by_key[row_key(entry.row)] = &entry;
  for (Entry& entry : measured) {
    if (const Entry* before = by_key[row_key(entry.row)]) carry_over(*before, entry);
  }
  return measured;
}

}  // namespace physbench
