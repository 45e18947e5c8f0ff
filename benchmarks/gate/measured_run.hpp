// The new figures of a check, and what every kind of check does with them.
#pragma once

#include <set>

#include "check.hpp"

namespace physbench {

class MeasuredRun {
 public:
  /// Runs the plan, which stands in for the request's. Both must outlive this.
  MeasuredRun(const CheckRequest& request, const RunPlan& plan);

  const Results& results() const { return results_; }
  const std::vector<Entry>& entries() const { return entries_; }
  /// Why an engine could not start or be counted, by label.
  const std::map<std::string, std::string>& problems() const { return problems_; }

  /// Whether this row's cost is gated by counting.
  bool is_countable(const Entry& entry) const;
  /// Counts the first start of each, or all starts. They are among entries().
  void count(const std::set<const Entry*>& first_only, const std::set<const Entry*>& in_full);
  /// Counts what the pairs need: one start where the trajectories agree, and all where they part.
  void count_for(const std::vector<Pair>& pairs, Sides sides);

  /// Compares the pairs, and adds the problems, the byte budgets and the commands.
  CheckOutcome conclude(Comparison comparison, std::vector<Pair> pairs, Sides sides) const;

 private:
  const Case& case_of(const Row& row) const;
  const Contender& contender_of(const std::string& label) const;
  std::string command_for(const RowComparison& record, Sides sides) const;

  const CheckRequest& request_;
  const RunPlan& plan_;
  Results results_;
  std::vector<Entry> entries_;  // One for each row of results_.
  std::set<std::string> unstarted_;
  std::map<std::string, std::string> problems_;
};

}  // namespace physbench
