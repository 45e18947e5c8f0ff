#include "fairness.hpp"

#include <fmt/core.h>

#include "grouping.hpp"
#include "scenarios/support/text.hpp"
#include "summary.hpp"
#include "units.hpp"

namespace physbench {
namespace {

std::string cure_clause(const Row& row) {
  const Cure& cure = *row.cure;
  if (!cure.parameters.empty()) return "passes if the level is built with " + cure_name(row);
  if (cure.found())
    return "passes with " + cure_name(row) + (cure.cost ? ", at " + cure_cost(row) : "");
  if (cure.tried == 0)
    return cure.cut_short ? "too slow to search for a cure" : "has no setting to try as a cure";
  return fmt::format("fails at every setting tried ({}{})", cure.tried,
                     cure.cut_short ? ", until time ran out" : "");
}

}  // namespace

bool is_cured(const Row& row) { return fails(row) && row.cure && row.cure->found(); }

std::string cure_name(const Row& row) {
  if (!is_cured(row)) return "";
  return to_text(row.cure->settings.empty() ? row.cure->parameters : row.cure->settings);
}

std::string cure_cost(const Row& row) {
  if (!is_cured(row) || !row.cure->cost) return "";
  return format_number(*row.cure->cost, 2) + "× the time";
}

std::string borderline_share(const Row& row) {
  if (!row.borderline || row.status != Status::Ok) return "";
  return fmt::format("{} of {} starts pass", *row.borderline, row.starts.size());
}

std::string approximation_caveat(const Row& row) {
  if (!fails(row) || row.approximations.empty()) return "";
  Groups<std::string> topics;
  for (const std::string& how : row.approximations) {
    const std::string topic = how.substr(0, how.find(':'));
    topics[topic] = topic;
  }
  return "may rest on an approximation (" + join(topics.take(), ", ") + ")";
}

std::vector<std::string> verdict_qualifiers(const Row& row) {
  const std::string share = borderline_share(row);
  std::vector<std::string> clauses = {share.empty() ? "" : "borderline: " + share,
                                      approximation_caveat(row),
                                      row.cure && fails(row) ? cure_clause(row) : ""};
  std::erase(clauses, "");
  return clauses;
}

}  // namespace physbench
