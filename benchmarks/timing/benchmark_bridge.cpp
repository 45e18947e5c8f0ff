#include "benchmark_bridge.hpp"

#include <benchmark/benchmark.h>

#include <algorithm>
#include <sstream>

#include "benchmark_flags.hpp"
#include "scenarios/support/error.hpp"
#include "scenarios/support/files.hpp"

namespace physbench {
namespace {

using Report = benchmark::BenchmarkReporter::Run;

constexpr int kMostRepetitions = 1000;

// The library's flags are global, and so is what goes with them. It would start its output anew for
// each contest, so the reports are kept here and written together.
struct Session {
  std::string out;
  std::string out_format = "json";
  std::string format;
  std::optional<int> repetitions;
  std::optional<double> seconds;
  std::vector<Report> reports;
  std::int64_t families = 0;
};

Session& session() {
  static Session the_session;
  return the_session;
}

class Collector : public benchmark::BenchmarkReporter {
 public:
  Collector() { SetErrorStream(&errors); }
  bool ReportContext(const Context& /*context*/) override { return true; }
  void ReportRuns(const std::vector<Report>& runs) override {
    reports.insert(reports.end(), runs.begin(), runs.end());
  }

  std::vector<Report> reports;
  std::ostringstream errors;
};

std::string render(const std::string& format) {
  benchmark::JSONReporter json;
  benchmark::ConsoleReporter console(benchmark::ConsoleReporter::OO_None);
  benchmark::BenchmarkReporter& reporter =
      format == "json" ? static_cast<benchmark::BenchmarkReporter&>(json) : console;
  std::ostringstream text;
  reporter.SetOutputStream(&text);
  reporter.SetErrorStream(&text);
  benchmark::BenchmarkReporter::Context context;
  context.name_field_width = 10;
  for (const Report& report : session().reports) {
    context.name_field_width = std::max(context.name_field_width, report.benchmark_name().size());
  }
  reporter.ReportContext(context);
  reporter.ReportRuns(session().reports);
  reporter.Finalize();
  return text.str();
}

double number_from(const std::string& flag, const std::string& text, double most) {
  const Value value = parse_value(text);
  const double* number = std::get_if<double>(&value);
  if (number == nullptr || *number <= 0 || *number > most) {
    throw InputError({.key = flag}, "must be a bare number above 0, up to " + to_text(most));
  }
  return *number;
}

// Whether the flag is one that the session handles in the library's place.
bool take_flag(const std::string& argument) {
  const std::size_t equals = argument.find('=');
  if (equals == std::string::npos) return false;
  const std::string flag = argument.substr(0, equals);
  const std::string value = argument.substr(equals + 1);
  if (flag == "--benchmark_out") {
    session().out = value;
  } else if (flag == "--benchmark_format" || flag == "--benchmark_out_format") {
    if (value != "json" && value != "console") {
      throw InputError({.key = flag}, unknown_name("format", value, {"json", "console"}));
    }
    (flag == "--benchmark_format" ? session().format : session().out_format) = value;
  } else if (flag == "--benchmark_repetitions") {
    session().repetitions =
        std::max(1, static_cast<int>(number_from(flag, value, kMostRepetitions)));
  } else if (flag == "--benchmark_min_time") {
    session().seconds = number_from(flag, value, 86400);
  } else {
    return false;
  }
  return true;
}

// Runs an empty benchmark of that name, to let the library apply its filter.
bool passes_filter(const std::string& name, Collector& collector) {
  bool called = false;
  benchmark::RegisterBenchmark(name.c_str(),
                               [&](benchmark::State& state) {
                                 while (state.KeepRunning()) called = true;
                               })
      ->Iterations(1)
      ->Repetitions(1);
  benchmark::RunSpecifiedBenchmarks(&collector);
  benchmark::ClearRegisteredBenchmarks();
  return called;
}

}  // namespace

void set_benchmark_flags(const std::vector<std::string>& flags) {
  static std::vector<std::string> words;  // The library keeps a pointer to the first.
  words = {"physbench"};
  std::copy_if(flags.begin(), flags.end(), std::back_inserter(words),
               [](const std::string& flag) { return !take_flag(flag); });
  std::vector<char*> argv;
  for (std::string& word : words) argv.push_back(word.data());
  int argc = static_cast<int>(argv.size());
  argv.push_back(nullptr);
  benchmark::Initialize(&argc, argv.data(),
                        [] { throw InputError("a --benchmark_* flag has a bad value"); });
  if (argc > 1) {
    throw InputError({.key = argv[1]}, "Google Benchmark has no such flag, or its value lacks '='");
  }
  if (benchmark::GetBenchmarkFilter().empty()) return;
  Collector collector;
  std::ostringstream listing;
  collector.SetOutputStream(&listing);
  passes_filter("", collector);
  if (collector.errors.str().starts_with("Could not compile")) {
    throw InputError({.key = "--benchmark_filter"}, "this is not a valid regular expression");
  }
}

bool benchmark_selected(const std::string& name) {
  Collector collector;
  return passes_filter(name, collector);
}

RoundLimits with_benchmark_flags(RoundLimits limits) {
  if (session().seconds) limits = {limits.fewest, kMostRepetitions, *session().seconds};
  if (session().repetitions) limits.fewest = limits.most = *session().repetitions;
  return limits;
}

void run_benchmarks(const std::vector<std::string>& names, int rounds, const PassSource& source) {
  // The rounds are played first, since the library aborts if some repetitions of one benchmark fail
  // and others do not, as when Ctrl-C or a crash comes between two.
  std::vector<std::vector<PassTime>> passes(names.size());
  for (std::size_t contender = 0; contender < names.size(); ++contender) {
    for (int round = 0; round < rounds; ++round) {
      const std::optional<PassTime> pass = source(contender, round);
      if (pass) passes[contender].push_back(*pass);
    }
  }
  std::vector<int> rounds_taken(names.size());
  for (std::size_t contender = 0; contender < names.size(); ++contender) {
    const auto repetition = [&, contender](benchmark::State& state) {
      if (std::ssize(passes[contender]) < rounds) return state.SkipWithError("the engine failed");
      const PassTime& pass = passes[contender][std::min(rounds_taken[contender]++, rounds - 1)];
      while (state.KeepRunning()) state.SetIterationTime(pass.step_seconds);
      state.counters["steps"] = pass.steps;
    };
    benchmark::RegisterBenchmark(names[contender].c_str(), repetition)
        ->UseManualTime()
        ->Iterations(1)
        ->Repetitions(rounds);
  }
  Collector collector;
  benchmark::RunSpecifiedBenchmarks(&collector, ".");
  benchmark::ClearRegisteredBenchmarks();

  for (Report& report : collector.reports) {
    // The library's own CPU column would be the harness's; the workers' clock is CPU time.
    report.cpu_accumulated_time = report.real_accumulated_time;
    report.run_name.repetitions.clear();  // Names must match between runs, for compare.py.
    report.run_name.iterations.clear();
    report.family_index += session().families;
    session().reports.push_back(report);
  }
  session().families += static_cast<std::int64_t>(names.size());
}

void save_benchmark_output() {
  if (!session().out.empty()) write_atomically(session().out, render(session().out_format));
}

std::optional<std::string> benchmark_display() {
  if (session().format.empty()) return std::nullopt;
  return render(session().format);
}

}  // namespace physbench
