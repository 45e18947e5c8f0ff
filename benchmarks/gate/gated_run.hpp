// What every kind of check does: it runs a plan, and sets each new row against an old one.
#pragma once

#include "check.hpp"

namespace physbench {

/// Runs the plan, which stands in for the request's. Throws Interrupted.
RunOutcome run_for_check(const CheckRequest& request, RunPlan plan);

/// Whether this row's cost is gated by counting.
bool is_countable(const RowView& view, const Tolerances& tolerances);

/// What more must be measured of both rows before they can be compared: one start is counted where
/// the trajectories agree, and all where they part. Worse behavior must hold up under nudges.
FollowUp follow_up_for(const Pair& pair, const Results& described, Sides sides,
                       const Tolerances& tolerances);

/// Compares the record's pairs of rows, and adds the run's problems, the byte budgets and the
/// commands that reproduce each finding.
void conclude(Comparison& comparison, Sides sides, const CheckRequest& request, const RunPlan& plan,
              const std::vector<EngineProblem>& problems);

}  // namespace physbench
