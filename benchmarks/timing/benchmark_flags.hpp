// Google Benchmark's own flags and reports.
#pragma once

#include <optional>
#include <string>
#include <vector>

namespace physbench {

/// Takes the --benchmark_* arguments of the command line. Throws InputError for a bad one.
void set_benchmark_flags(const std::vector<std::string>& flags);

/// Writes everything timed so far to the file of --benchmark_out, if there is one.
void save_benchmark_output();

/// Everything timed so far in the format of --benchmark_format, if that was given.
std::optional<std::string> benchmark_display();

}  // namespace physbench
