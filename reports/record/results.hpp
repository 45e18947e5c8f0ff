// The record of a run. Every report renders this and nothing else.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "recommendation.hpp"
#include "scenarios/model/metric.hpp"
#include "scenarios/model/scene.hpp"
#include "scenarios/support/value.hpp"

namespace physbench {

enum class Status {
  Ok,
  Unsupported,
  Skipped,
  Crashed,
  Timeout,
  OutOfMemory,
  ProtocolError,
  Diverged
};
enum class Verdict { None, Pass, Fail };

/// An estimate and its 95% interval.
struct Interval {
  double value = 0;
  double low = 0;
  double high = 0;
};

/// This row's time over a rival's, from paired rounds. An interval that covers 1 is a tie.
struct Ratio {
  std::string engine;
  Interval ratio;
};

struct Timing {
  Interval step_seconds;
  std::vector<double> samples;  ///< Seconds a step, one for each round.
  double p99_seconds = 0;
  double worst_seconds = 0;
  /// If the world ever slept: over the steps in which it did not. Ratios and ranks then use these.
  std::optional<double> awake_step_seconds;
  double build_seconds = 0;
  std::uint64_t peak_memory_bytes = 0;
  std::vector<Ratio> ratios;  ///< Against each rival that was timed in the same rounds.
  /// On several threads the times above are wall time, and this is the CPU time of a step.
  std::optional<double> cpu_step_seconds;
  /// For one query, on a clock apart from the steps'; absent in a scene without queries.
  std::optional<Interval> query_seconds;
  std::vector<Ratio> query_ratios;

  double ranked_seconds() const { return awake_step_seconds.value_or(step_seconds.value); }
};

/// Instructions of the steps alone, under callgrind.
struct Cost {
  std::uint64_t instructions = 0;
  int steps = 0;                                   ///< How many were counted.
  std::map<std::string, std::uint64_t> functions;  ///< The costliest, each without its callees.
  /// The same count for the ensemble's other starts and then for nudged ones, if that was asked
  /// for.
  std::vector<std::uint64_t> start_instructions;
  std::uint64_t query_instructions = 0;  ///< Of a sample of the queries, apart from the steps'.
  int queries = 0;                       ///< How many that sample has.
  /// Each has a count for every run above: "building" the world; the "early", "middle" and "late"
  /// steps; and "queries", for one query. Empty if the worker cannot tell them apart.
  std::map<std::string, std::vector<std::uint64_t>> parts;
};

/// The worker's resident memory while it plays start 0 twice.
struct Memory {
  std::uint64_t peak_bytes = 0;
  std::uint64_t growth_bytes = 0;  ///< From the first world's first step to the second's last.
};

/// What came of judging the row again, with its numbers changed in their last bits.
struct Sensitivity {
  int runs = 0;
  int failures = 0;
  int breakdowns = 0;  ///< Runs that did not reach their end.
  /// The metrics that moved, with a value for each run that did. NaN where one lacked the metric.
  std::map<std::string, std::vector<double>> metrics;
  int borderline_passes = 0;
};

/// One expectation and how it came out.
struct Check {
  std::string metric;
  std::optional<double> value;  ///< Absent if not measured, which never passes.
  std::optional<double> min;
  std::optional<double> max;
  bool passed = false;
  std::string reason;
  /// Where it shows in the run of `start`: if it failed, the first step beyond the limit.
  std::optional<int> step;
  std::string body;    ///< The name of the body most to blame, if there is one.
  std::string other;   ///< The second of a pair, or of a joint's bodies.
  std::string joint;   ///< The joint most to blame: its name, or such as "revolute joint 3".
  std::string law;     ///< The law that it belongs to, or "reference"; empty for a scene's own.
  std::string detail;  ///< What happened, such as "its spin was cut to 47 rad/s".
  std::optional<Vec2> right_place;  ///< Where `body` should be at `step`.
  int start = 0;                    ///< The start of the ensemble that gave the value.
};

struct Start {
  std::uint64_t seed = 0;
  std::map<std::string, double> metrics;
  std::string state_hash;
};

/// What the search for a cure made of a failing row. With neither kind of change, it found none.
struct Cure {
  Values settings;             ///< The engine's, with which the row passes.
  Values parameters;           ///< Instead: the scene's, which build the level another way.
  std::optional<double> cost;  ///< The time of a step with those settings, over that without.
  int tried = 0;               ///< How many choices of settings were run.
  bool cut_short = false;      ///< Time ran out before the search did.

  bool found() const { return !settings.empty() || !parameters.empty(); }
};

struct Checkpoint {
  int step = 0;
  std::string state_hash;
};

/// One engine on one variant of one scene. The first four fields identify it.
struct Row {
  std::string scenario;
  Values parameters;
  std::string engine;  ///< The label.
  std::string profile;

  Values settings;  ///< Every effective one.
  std::string scene_hash;
  std::string plain_hash;   ///< Scene::plain_hash, where that differs.
  std::string source_hash;  ///< Scene::source_hash.
  Status status = Status::Ok;
  std::string reason;  ///< Why the status is not ok.
  std::vector<std::string> approximations;
  std::vector<std::string> warnings;  ///< Such as a self-reported time that cannot be true.
  Verdict verdict = Verdict::None;
  std::map<std::string, double> metrics;  ///< The ensemble's, combined.
  std::vector<Check> checks;
  std::vector<Check> law_warnings;   ///< Broken laws, in a scene that they do not fail.
  std::vector<std::string> remarks;  ///< Why a pass proves little, and what is the scene's doing.
  /// Of a row that fails nothing: where the metric of a threshold study is worst, if above 0.
  std::optional<Check> highlight;
  std::vector<Start> starts;
  int deciding_start = 0;  ///< The one whose run decided the verdict, and that is recorded.
  /// Set if another seed could well give the other verdict: how many starts pass by themselves.
  std::optional<int> borderline;
  std::optional<Cure> cure;  ///< Absent if none was looked for.
  std::optional<Sensitivity> sensitivity;

  // Of start 0.
  int bodies = 0;  ///< At the start, without the container.
  int steps = 0;
  std::string state_hash;
  std::vector<Checkpoint> checkpoints;
  std::optional<bool> repeatable;  ///< Whether a replay in a fresh world gave the same hash.
  std::optional<Timing> timing;
  std::optional<Cost> cost;
  std::optional<Memory> memory;

  std::string command;    ///< Reproduces this row; quoted for a shell.
  std::string recording;  ///< Its file, relative to results.json; empty if none was made.

  // A result file does not store these.
  std::uint64_t seed = 0;  ///< The run's.
  bool pinned = false;     ///< The variant exists only through --param.
  std::string build;       ///< In a baseline, the label of its EngineRecord.
};

/// What ran under one label. Unknown parts are empty or 0.
struct EngineRecord {
  std::string label;
  std::string name;
  std::string version;
  std::string runtime;
  std::string build_type;
  std::string compiler;
  std::string flags;
  std::string instruction_set;
  int threads = 0;
  int float_bits = 0;
  bool countable = false;  ///< Its instructions can be counted.
  bool dedicated = false;  ///< Made for one job.
  bool all_pairs = false;  ///< Has no broad phase.
  bool ours = false;       ///< Written by physbench's authors, who also wrote its scenes.
  int position_bits = 0;   ///< Where positions are wider than `float_bits`.
  int threads_asked = 0;   ///< By --threads, where that is more than the engine can use.

  // A result file does not store these.
  /// All but the engine itself that bears on a count: compiler, flags, instruction set, libraries.
  std::map<std::string, std::string> toolchain;
  std::string physbench = "1.0.0";  ///< The release that measured it. The first did not say.
  bool by_default = false;          ///< It runs when no engine is named.
};

struct Context {
  std::string version;  ///< Of physbench.
  std::string date;     ///< ISO 8601, UTC.
  std::string command;
  std::string cpu;
  int cores = 0;
  std::string system;
  std::string architecture;
  std::string compiler;
  std::string flags;
  std::string build_type;
  std::map<std::string, std::string> libraries;  ///< Versions of the C and C++ run-time libraries.
  std::uint64_t seed = 0;
  int shard = 1;  ///< This file is shard `shard` of `shards`.
  int shards = 1;
  std::string plan;  ///< A hash of the selection before it was split, which shards share.
  std::vector<EngineRecord> engines;
};

struct Results {
  bool complete = false;
  Context context;
  std::vector<SceneAbout> scenes;
  std::map<std::string, MetricInfo> metrics;  ///< Every metric that a row or a check names.
  std::vector<Row> rows;                      ///< By scene, then variant, then engine.
  std::optional<Recommendation> recommendation;
};

}  // namespace physbench
