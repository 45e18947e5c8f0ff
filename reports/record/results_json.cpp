#include "results_json.hpp"

#include <fmt/core.h>

#include <array>
#include <cmath>
#include <set>

#include "provenance.hpp"
#include "reports/summary/studies.hpp"
#include "result_fields.hpp"
#include "scenarios/support/files.hpp"

namespace physbench {

using EnumNames = std::span<const std::string_view>;

EnumNames names_of(Status) {
  static constexpr std::string_view kNames[] = {
      "ok",      "unsupported",   "skipped",        "crashed",
      "timeout", "out_of_memory", "protocol_error", "diverged"};
  return kNames;
}

EnumNames names_of(Verdict) {
  static constexpr std::string_view kNames[] = {"none", "pass", "fail"};
  return kNames;
}

static EnumNames names_of(Worse) {
  static constexpr std::string_view kNames[] = {"higher", "lower", "either"};
  return kNames;
}

static EnumNames names_of(Combine) {
  static constexpr std::string_view kNames[] = {"usual", "median", "worst", "mean"};
  return kNames;
}

static EnumNames names_of(Figure) {
  static constexpr std::string_view kNames[] = {
      "growth_exponent", "crossover",  "frame_capacity", "order",
      "threshold",       "time_ratio", "range"};
  return kNames;
}

static void describe_interval(JsonFields& fields, std::string_view key, Interval& interval) {
  fields.required(key, interval.value);
  fields.required("low", interval.low);
  fields.required("high", interval.high);
  fields.insist(std::isfinite(interval.value) && interval.value >= 0, key,
                "must be finite and not negative");
}

static void describe(JsonFields& fields, Interval& interval) {
  describe_interval(fields, "value", interval);
}

static void describe(JsonFields& fields, Ratio& ratio) {
  fields.required("engine", ratio.engine);
  describe_interval(fields, "ratio", ratio.ratio);
}

static void describe(JsonFields& fields, Timing& timing) {
  describe_interval(fields, "step_seconds", timing.step_seconds);
  fields.optional("samples", timing.samples);
  fields.optional("p99_seconds", timing.p99_seconds);
  fields.optional("worst_seconds", timing.worst_seconds);
  fields.optional("awake_step_seconds", timing.awake_step_seconds);
  fields.optional("cpu_step_seconds", timing.cpu_step_seconds);
  fields.optional("build_seconds", timing.build_seconds);
  fields.optional("peak_memory_bytes", timing.peak_memory_bytes);
  fields.optional("ratios", timing.ratios);
  fields.optional("query_seconds", timing.query_seconds);
  fields.sparse("query_ratios", timing.query_ratios);
}

void describe(JsonFields& fields, Cost& cost) {
  fields.required("instructions", cost.instructions);
  fields.required("steps", cost.steps);
  fields.sparse("member_instructions", cost.start_instructions);
  if (fields.reading() || cost.queries > 0) {
    fields.optional("query_instructions", cost.query_instructions);
    fields.optional("queries", cost.queries);
  }
  fields.sparse("parts", cost.parts);
  fields.sparse("functions", cost.functions);
}

void describe(JsonFields& fields, Memory& memory) {
  fields.required("peak_bytes", memory.peak_bytes);
  fields.required("growth_bytes", memory.growth_bytes);
}

void describe(JsonFields& fields, Sensitivity& sensitivity) {
  fields.required("runs", sensitivity.runs);
  fields.optional("failures", sensitivity.failures);
  fields.optional("breakdowns", sensitivity.breakdowns);
  unless_default(fields, "borderline_passes", sensitivity.borderline_passes, 0);
  fields.sparse("metrics", sensitivity.metrics);
}

static void describe(JsonFields& fields, Vec2& point) {
  fields.required("x", point.x);
  fields.required("y", point.y);
}

static void describe(JsonFields& fields, Check& check) {
  fields.required("metric", check.metric);
  fields.optional("value", check.value);
  fields.optional("min", check.min);
  fields.optional("max", check.max);
  fields.required("passed", check.passed);
  fields.sparse("reason", check.reason);
  fields.optional("step", check.step);
  fields.sparse("body", check.body);
  fields.sparse("other", check.other);
  fields.sparse("joint", check.joint);
  fields.sparse("law", check.law);
  fields.sparse("detail", check.detail);
  fields.optional("right_place", check.right_place);
  fields.optional("start", check.start);
}

static void describe(JsonFields& fields, Start& start) {
  fields.required("seed", start.seed);
  fields.required("state_hash", start.state_hash);
  fields.required("metrics", start.metrics);
}

static void describe(JsonFields& fields, Checkpoint& checkpoint) {
  fields.required("step", checkpoint.step);
  fields.required("state_hash", checkpoint.state_hash);
}

static void describe(JsonFields& fields, Cure& cure) {
  fields.sparse("settings", cure.settings);
  fields.sparse("parameters", cure.parameters);
  fields.optional("cost", cure.cost);
  fields.optional("tried", cure.tried);
  fields.optional("cut_short", cure.cut_short);
}

static void describe(JsonFields& fields, Row& row) {
  fields.required("scenario", row.scenario);
  fields.required("engine", row.engine);
  fields.required("profile", row.profile);
  fields.required("parameters", row.parameters);
  fields.optional("settings", row.settings);
  fields.optional("scene_hash", row.scene_hash);
  fields.sparse("plain_hash", row.plain_hash);
  fields.sparse("source_hash", row.source_hash);
  fields.required("status", row.status);
  fields.optional("reason", row.reason);
  fields.optional("approximations", row.approximations);
  fields.sparse("warnings", row.warnings);
  fields.required("verdict", row.verdict);
  fields.optional("bodies", row.bodies);
  fields.optional("steps", row.steps);
  fields.optional("state_hash", row.state_hash);
  fields.optional("repeatable", row.repeatable);
  fields.required("metrics", row.metrics);
  fields.optional("checks", row.checks);
  fields.sparse("law_warnings", row.law_warnings);
  fields.sparse("remarks", row.remarks);
  fields.optional("highlight", row.highlight);
  fields.optional("timing", row.timing);
  fields.optional("cost", row.cost);
  fields.optional("memory", row.memory);
  fields.optional("sensitivity", row.sensitivity);
  fields.optional("members", row.starts);
  fields.optional("deciding_member", row.deciding_start);
  fields.insist(
      row.deciding_start == 0 || static_cast<std::size_t>(row.deciding_start) < row.starts.size(),
      "deciding_member", "is not one of the starts");
  fields.optional("borderline", row.borderline);
  fields.optional("cure", row.cure);
  fields.optional("checkpoints", row.checkpoints);
  fields.optional("command", row.command);
  fields.sparse("recording", row.recording);
}

static void describe(JsonFields& fields, EngineRecord& engine) {
  fields.required("label", engine.label);
  fields.optional("name", engine.name);
  fields.optional("version", engine.version);
  fields.optional("runtime", engine.runtime);
  fields.optional("build_type", engine.build_type);
  fields.optional("compiler", engine.compiler);
  fields.optional("flags", engine.flags);
  fields.optional("instruction_set", engine.instruction_set);
  fields.optional("threads", engine.threads);
  fields.optional("float_bits", engine.float_bits);
  fields.optional("countable", engine.countable);
  fields.optional("dedicated", engine.dedicated);
  fields.optional("all_pairs", engine.all_pairs);
  fields.optional("ours", engine.ours);
  if (fields.reading() || engine.position_bits > 0)
    fields.optional("position_bits", engine.position_bits);
  if (fields.reading() || engine.threads_asked > 0)
    fields.optional("threads_asked", engine.threads_asked);
}

static void describe(JsonFields& fields, Context& context) {
  fields.optional("version", context.version);
  fields.optional("date", context.date);
  fields.optional("command", context.command);
  fields.optional("cpu", context.cpu);
  fields.optional("cores", context.cores);
  fields.optional("system", context.system);
  fields.optional("architecture", context.architecture);
  fields.optional("compiler", context.compiler);
  fields.optional("flags", context.flags);
  fields.optional("build_type", context.build_type);
  fields.optional("libraries", context.libraries);
  fields.optional("seed", context.seed);
  fields.optional("shard", context.shard);
  fields.optional("shards", context.shards);
  fields.insist(context.shard >= 1 && context.shard <= context.shards, "shard",
                "must lie between 1 and the number of shards");
  fields.sparse("plan", context.plan);
  fields.optional("engines", context.engines);
}

static void describe(JsonFields& fields, Study& study) {
  fields.required("kind", study.kind);
  fields.required("parameter", study.parameter);
  fields.sparse("metric", study.metric);
  fields.optional("max", study.max);
  fields.sparse("unit", study.unit);
}

static void describe(JsonFields& fields, SceneAbout& scene) {
  fields.required("name", scene.name);
  fields.optional("suite", scene.suite);
  fields.optional("origin", scene.origin);
  fields.optional("purpose", scene.purpose);
  fields.optional("capability", scene.capability);
  fields.optional("ranked", scene.ranked);
  fields.sparse("studies", scene.studies);
  fields.optional("time_budget", scene.time_budget);
  fields.optional("scored", scene.scored);
  fields.sparse("cure", scene.cure);
}

static void describe(JsonFields& fields, MetricInfo& metric) {
  fields.optional("label", metric.label);
  fields.optional("unit", metric.unit);
  fields.optional("description", metric.description);
  fields.required("worse", metric.worse);
  fields.optional("resolution", metric.resolution);
  fields.insist(std::isfinite(metric.resolution) && metric.resolution >= 0, "resolution",
                "must be finite and not negative");
  fields.optional("combine", metric.combine);
}

static void describe(JsonFields& fields, StudyFigure& figure) {
  fields.required("scenario", figure.scenario);
  fields.required("engine", figure.engine);
  fields.required("profile", figure.profile);
  fields.required("parameters", figure.parameters);
  fields.required("figure", figure.figure);
  fields.sparse("rival", figure.rival);
  fields.optional("value", figure.value);
  fields.required("from_failing_rows", figure.from_failing_rows);
  fields.required("text", figure.text);
}

// Studies are written for other programs. They follow from the rows, so they are never read.
static void write_studies(JsonFields& fields, const Results& results) {
  std::vector<StudyFigure> figures;
  for (const SceneRows& scene : scenes_of(results)) {
    for (StudyFigure& figure : study_figures(results, scene)) figures.push_back(std::move(figure));
  }
  fields.optional("studies", figures);
}

static void describe(JsonFields& fields, Results& results) {
  fields.format(1);
  std::optional<std::string> kind;
  fields.optional("kind", kind);
  fields.insist(kind != "baseline", "kind", "this is a baseline, not a result file");
  fields.required("complete", results.complete);
  fields.required("context", results.context);
  fields.optional("scenes", results.scenes);
  fields.optional("metrics", results.metrics);
  fields.required("results", results.rows);
  fields.optional("recommendation", results.recommendation);
  if (!fields.reading()) return write_studies(fields, results);

  for (auto& [name, metric] : results.metrics) metric.name = name;
  derive_toolchains(results.context);
  std::set<std::string> keys;
  for (Row& row : results.rows) {
    row.seed = results.context.seed;
    fields.insist(keys.insert(row_key(row)).second, "results",
                  fmt::format("has {} on {} twice", variant_title(row), row.engine));
  }
}

std::string to_json(const Results& results) { return json_text(encode(results)); }

Results parse_results(std::string_view json, const std::string& file) {
  return parse_record<Results>(json, file);
}

Results read_results(const std::filesystem::path& path) {
  return parse_results(read_text(path, kMaxRecordBytes), path.string());
}

std::string_view name_of(Status status) {
  return names_of(status)[static_cast<std::size_t>(status)];
}

std::string_view name_of(Verdict verdict) {
  return names_of(verdict)[static_cast<std::size_t>(verdict)];
}

}  // namespace physbench
