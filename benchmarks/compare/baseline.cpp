#include "baseline.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>
#include <cmath>
#include <set>
#include <tuple>

#include "reports/record/result_fields.hpp"
#include "reports/summary/summary.hpp"
#include "scenarios/support/files.hpp"
#include "scenarios/support/text.hpp"

namespace physbench {
namespace {

// These three only choose the file's layout: fewer keys than a result file has, in fewer lines.
struct TrimmedBuild : EngineRecord {};
struct TrimmedRow : Row {
  SceneAbout scene;
};
struct TrimmedResults : Results {};

void describe(JsonFields& fields, TrimmedBuild& build) {
  fields.required("engine", build.name);
  fields.required("version", build.version);
  fields.required("countable", build.countable);
  fields.required("by_default", build.by_default);
  fields.required("toolchain", build.toolchain);
  fields.optional("physbench", build.physbench);
}

// Six digits: well inside the smallest tolerance, and short enough to read.
double rounded(double value) {
  const std::string text = fmt::format("{:.6g}", value);
  std::from_chars(text.data(), text.data() + text.size(), value);
  return value;
}

// The metrics on which the starts differ, side by side. A start that lacks one has NaN.
void describe_starts(JsonFields& fields, Row& row) {
  std::map<std::string, std::vector<double>> columns;
  for (const auto& [name, combined] : row.metrics) {
    std::vector<double> values;
    for (const Start& start : row.starts) {
      const auto found = start.metrics.find(name);
      values.push_back(found != start.metrics.end() ? rounded(found->second) : std::nan(""));
    }
    const auto lacking = [](double value) { return std::isnan(value); };
    const bool alike = std::ranges::count(values, rounded(combined)) == std::ssize(values);
    if (!alike && !std::ranges::all_of(values, lacking)) columns[name] = values;
  }
  fields.sparse("ensemble", columns);
  if (!fields.reading() || columns.empty()) return;
  row.starts.resize(columns.begin()->second.size());
  for (const auto& [name, values] : columns) {
    fields.insist(values.size() == row.starts.size(), "ensemble",
                  name + " needs one value for each start");
    for (std::size_t i = 0; i < values.size(); ++i) {
      if (!std::isnan(values[i])) row.starts[i].metrics[name] = values[i];
    }
  }
}

void describe_checkpoints(JsonFields& fields, Row& row) {
  std::vector<std::string> texts;
  for (const Checkpoint& checkpoint : row.checkpoints)
    texts.push_back(fmt::format("{}:{}", checkpoint.step, checkpoint.state_hash));
  fields.sparse("checkpoints", texts);
  if (!fields.reading()) return;
  for (const std::string& text : texts) {
    Checkpoint& checkpoint = row.checkpoints.emplace_back();
    const char* end = text.data() + text.size();
    const auto parsed = std::from_chars(text.data(), end, checkpoint.step);
    fields.insist(parsed.ec == std::errc() && parsed.ptr != end && *parsed.ptr == ':',
                  "checkpoints", "each must be STEP:HASH");
    checkpoint.state_hash.assign(parsed.ptr + 1, end);
  }
}

void describe(JsonFields& fields, TrimmedRow& row) {
  fields.required("scenario", row.scenario);
  fields.required("parameters", row.parameters);
  fields.required("engine", row.engine);
  fields.required("profile", row.profile);
  fields.required("build", row.build);
  row.scene.name = row.scenario;
  fields.sparse("suite", row.scene.suite);
  unless_default(fields, "origin", row.scene.origin, row.scenario);
  if (row.scene.origin.empty()) row.scene.origin = row.scenario;
  unless_default(fields, "seed", row.seed, std::uint64_t{0});
  unless_default(fields, "pinned", row.pinned, false);
  fields.required("scene_hash", row.scene_hash);
  fields.sparse("source_hash", row.source_hash);
  fields.sparse("settings", row.settings);
  fields.sparse("approximations", row.approximations);
  fields.required("status", row.status);
  fields.required("verdict", row.verdict);
  fields.optional("borderline", row.borderline);
  for (auto& [name, value] : row.metrics) value = rounded(value);
  fields.required("metrics", row.metrics);
  fields.insist(row.status != Status::Ok || !row.metrics.empty(), "metrics", "is empty");
  describe_starts(fields, row);
  fields.required("state_hash", row.state_hash);
  describe_checkpoints(fields, row);
  if (row.sensitivity) {
    for (auto& [name, values] : row.sensitivity->metrics)
      std::ranges::transform(values, values.begin(), rounded);
  }
  fields.optional("sensitivity", row.sensitivity);
  fields.optional("cost", row.cost);
  fields.optional("memory", row.memory);
}

void describe(JsonFields& fields, TrimmedResults& baseline) {
  fields.format(1);
  std::string kind = fields.reading() ? "" : "baseline";
  fields.optional("kind", kind);
  fields.insist(
      lowercase(kind) == "baseline", "kind",
      "this is not a baseline; check --update writes one, and compare takes result files");
  std::map<std::string, TrimmedBuild> builds;
  std::vector<TrimmedRow> rows;
  for (const EngineRecord& build : baseline.context.engines) builds[build.label] = {build};
  for (const Row& row : baseline.rows) rows.push_back({row, RowView(baseline, row).scene});
  fields.required("builds", builds);
  fields.required("rows", rows);
  if (!fields.reading()) return;

  fields.insist(!rows.empty(), "rows", "is empty, so nothing could be checked");
  for (const auto& [name, build] : builds)
    baseline.context.engines.emplace_back(build).label = name;
  std::set<std::string> keys;
  std::set<std::string> scenes;
  for (TrimmedRow& row : rows) {
    const std::string title = variant_title(row) + " on " + row.engine;
    fields.insist(keys.insert(row_key(row)).second, "rows", "has " + title + " twice");
    fields.insist(builds.contains(row.build), "builds",
                  fmt::format("lacks '{}', the build of {}", row.build, title));
    if (scenes.insert(row.scenario).second) baseline.scenes.push_back(row.scene);
    baseline.rows.push_back(std::move(row));
  }
}

}  // namespace

std::string baseline_json(const Results& results) {
  std::vector<const Row*> sorted;
  for (const Row& row : results.rows) sorted.push_back(&row);
  std::ranges::sort(sorted, {}, [](const Row* row) {
    return std::tie(row->scenario, row->parameters, row->engine, row->profile);
  });
  TrimmedResults baseline;
  for (const Row* row : sorted) add_to_baseline(baseline, {results, *row});
  return json_text(encode(baseline));
}

Results parse_baseline(std::string_view json, const std::string& file) {
  return parse_record<TrimmedResults>(json, file);
}

Results read_baseline(const std::filesystem::path& path) {
  return parse_baseline(read_text(path, kMaxRecordBytes), path.string());
}

}  // namespace physbench
