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

static void describe(JsonFields& fields, Build& build) {
  fields.required("engine", build.engine);
  fields.required("version", build.version);
  fields.required("countable", build.countable);
  fields.required("by_default", build.by_default);
  fields.required("toolchain", build.toolchain);
  fields.optional("physbench", build.physbench);
}

namespace {

using Ensemble = std::map<std::string, std::vector<double>>;

// An entry as the file has it: rows name their builds, and the starts' metrics are side by side.
struct StoredRow {
  Entry entry;
  std::string build;
  Ensemble ensemble;                     // Only the metrics on which starts differ.
  std::vector<std::string> checkpoints;  // "step:hash".
};

struct StoredBaseline {
  std::map<std::string, Build> builds;
  std::vector<StoredRow> rows;
};

// Six digits: well inside the smallest tolerance, and short enough to read.
double rounded(double value) {
  const std::string text = fmt::format("{:.6g}", value);
  std::from_chars(text.data(), text.data() + text.size(), value);
  return value;
}

// A start that lacks the metric has NaN.
Ensemble ensemble_of(const Row& row) {
  Ensemble ensemble;
  for (const auto& [name, combined] : row.metrics) {
    std::vector<double> values;
    for (const Start& start : row.starts) {
      const auto found = start.metrics.find(name);
      values.push_back(found != start.metrics.end() ? rounded(found->second) : std::nan(""));
    }
    const auto lacking = [](double value) { return std::isnan(value); };
    const bool alike =
        std::count(values.begin(), values.end(), rounded(combined)) == std::ssize(values);
    if (!alike && !std::all_of(values.begin(), values.end(), lacking)) ensemble[name] = values;
  }
  return ensemble;
}

// The few that a report could name.
void keep_costliest(Cost& cost) {
  constexpr std::size_t kMost = 16;
  std::vector<std::pair<std::string, std::uint64_t>> functions(cost.functions.begin(),
                                                               cost.functions.end());
  std::stable_sort(functions.begin(), functions.end(),
                   [](const auto& a, const auto& b) { return a.second > b.second; });
  functions.resize(std::min(functions.size(), kMost));
  cost.functions = {functions.begin(), functions.end()};
}

StoredRow stored(Entry entry, std::string build) {
  StoredRow result{{}, std::move(build), ensemble_of(entry.row)};
  for (const Checkpoint& checkpoint : entry.row.checkpoints) {
    result.checkpoints.push_back(fmt::format("{}:{}", checkpoint.step, checkpoint.state_hash));
  }
  for (auto& [name, value] : entry.row.metrics) value = rounded(value);
  if (entry.row.cost) keep_costliest(*entry.row.cost);
  result.entry = std::move(entry);
  return result;
}

// Starts hold only the metrics on which they differ; the others are the row's.
void restore(const JsonFields& fields, StoredRow& stored_row) {
  Row& row = stored_row.entry.row;
  if (!stored_row.ensemble.empty()) row.starts.resize(stored_row.ensemble.begin()->second.size());
  for (const auto& [name, values] : stored_row.ensemble) {
    fields.insist(values.size() == row.starts.size(), "ensemble",
                  name + " needs one value for each start");
    for (std::size_t i = 0; i < values.size(); ++i) {
      if (!std::isnan(values[i])) row.starts[i].metrics[name] = values[i];
    }
  }
  for (const std::string& text : stored_row.checkpoints) {
    Checkpoint& checkpoint = row.checkpoints.emplace_back();
    const char* end = text.data() + text.size();
    const auto parsed = std::from_chars(text.data(), end, checkpoint.step);
    fields.insist(parsed.ec == std::errc() && parsed.ptr != end && *parsed.ptr == ':',
                  "checkpoints", "each must be STEP:HASH");
    checkpoint.state_hash.assign(parsed.ptr + 1, end);
  }
}

// A field that is written only when it is not at its default.
template <class T>
void unless_default(JsonFields& fields, std::string_view key, T& field, T usual) {
  if (fields.reading() || field != usual) fields.optional(key, field);
}

void describe(JsonFields& fields, StoredRow& stored_row) {
  Entry& entry = stored_row.entry;
  Row& row = entry.row;
  fields.required("scenario", row.scenario);
  fields.required("parameters", row.parameters);
  fields.required("engine", row.engine);
  fields.required("profile", row.profile);
  fields.required("build", stored_row.build);
  fields.sparse("suite", entry.suite);
  unless_default(fields, "origin", entry.origin, row.scenario);
  if (entry.origin.empty()) entry.origin = row.scenario;
  unless_default(fields, "seed", entry.seed, std::uint64_t{0});
  unless_default(fields, "pinned", entry.pinned, false);
  fields.required("scene_hash", row.scene_hash);
  fields.sparse("source_hash", row.source_hash);
  fields.sparse("settings", row.settings);
  fields.sparse("approximations", row.approximations);
  fields.required("status", row.status);
  fields.required("verdict", row.verdict);
  fields.required("metrics", row.metrics);
  fields.insist(row.status != Status::Ok || !row.metrics.empty(), "metrics", "is empty");
  fields.sparse("ensemble", stored_row.ensemble);
  fields.required("state_hash", row.state_hash);
  fields.sparse("checkpoints", stored_row.checkpoints);
  fields.optional("cost", row.cost);
  if (fields.reading()) restore(fields, stored_row);
}

void describe(JsonFields& fields, StoredBaseline& baseline) {
  fields.format(1);
  std::string kind = fields.reading() ? "" : "baseline";
  fields.optional("kind", kind);
  fields.insist(
      lowercase(kind) == "baseline", "kind",
      "this is not a baseline; check --update writes one, and compare takes result files");
  fields.required("builds", baseline.builds);
  fields.required("rows", baseline.rows);
  fields.insist(!baseline.rows.empty(), "rows", "is empty, so nothing could be checked");
  std::set<std::string> keys;
  for (const StoredRow& stored_row : baseline.rows) {
    const Row& row = stored_row.entry.row;
    const std::string title = variant_title(row) + " on " + row.engine;
    fields.insist(keys.insert(row_key(row)).second, "rows", "has " + title + " twice");
    fields.insist(baseline.builds.contains(stored_row.build), "builds",
                  fmt::format("lacks '{}', the build of {}", stored_row.build, title));
  }
}

// The label, or "label 2" and so on where a partial update left rows of several builds.
std::string name_build(std::map<std::string, Build>& builds, const Entry& entry) {
  for (int number = 1;; ++number) {
    std::string name =
        number == 1 ? entry.row.engine : fmt::format("{} {}", entry.row.engine, number);
    if (builds.try_emplace(name, entry.build).first->second == entry.build) return name;
  }
}

}  // namespace

std::string baseline_json(std::vector<Entry> entries) {
  const auto key = [](const Entry& entry) {
    return std::tie(entry.row.scenario, entry.row.parameters, entry.row.engine, entry.row.profile);
  };
  std::sort(entries.begin(), entries.end(),
            [&](const Entry& a, const Entry& b) { return key(a) < key(b); });
  StoredBaseline baseline;
  for (Entry& entry : entries) {
    std::string build = name_build(baseline.builds, entry);
    baseline.rows.push_back(stored(std::move(entry), std::move(build)));
  }
  return json_text(encode(baseline));
}

std::vector<Entry> parse_baseline(std::string_view json, const std::string& file) {
  auto baseline = parse_record<StoredBaseline>(json, file);
  std::vector<Entry> entries;
  for (StoredRow& row : baseline.rows) {
    row.entry.build = baseline.builds.at(row.build);
    entries.push_back(std::move(row.entry));
  }
  return entries;
}

std::vector<Entry> read_baseline(const std::filesystem::path& path) {
  return parse_baseline(read_text(path, kMaxRecordBytes), path.string());
}

}  // namespace physbench
