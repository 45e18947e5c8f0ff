// The rules for one pair of rows. Each adds its changes to the record.
#pragma once

#include "compare.hpp"

namespace physbench {

/// Status, verdict, metrics and state. False if the rows have nothing further to compare.
bool compare_behavior(RowComparison& record, const Pair& pair, const Results& described,
                      bool exact);

/// The row passed with room to spare in every run, and now fails or is borderline in every run.
/// A verdict is that of the median start, so it alone would miss a tower that falls in two of five.
bool lost_its_firm_pass(const Pair& pair);

/// Both rows have a cost.
void compare_instructions(RowComparison& record, double threshold);

/// Of steps or of queries. `ratio` is new over old. With no threshold it is never a regression.
void compare_time(RowComparison& record, Subject subject, const Interval& ratio,
                  std::optional<double> threshold);

/// Both rows were timed together.
void compare_building_time(RowComparison& record);

/// Both rows have a Memory.
void compare_memory(RowComparison& record, bool collects_garbage);

}  // namespace physbench
