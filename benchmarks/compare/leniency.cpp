#include "leniency.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "compare.hpp"
#include "reports/summary/units.hpp"
#include "scenarios/format/table_source.hpp"
#include "scenarios/support/files.hpp"
#include "scenarios/support/text.hpp"

namespace physbench {
namespace {

constexpr std::size_t kMostAcceptances = 10'000;

// As written: braces in it stand for nothing.
std::string plain_text(const Table& table, std::string_view key) {
  const Node* node = table.source().find(key);
  if (node == nullptr) return "";
  if (!node->is(Node::Kind::Text))
    table.fail(key, fmt::format("expected a text, not {}", describe(node->kind)));
  if (node->text.find_first_not_of(" \t\r\n") == std::string::npos) table.fail(key, "is empty");
  return node->text;
}

Acceptance read_acceptance(const Table& table) {
  table.allow_only({"scene", "parameters", "engine", "what", "up_to_percent", "reason"});
  Acceptance entry{.place = table.place(),
                   .scene = plain_text(table, "scene"),
                   .engine = plain_text(table, "engine"),
                   .what = plain_text(table, "what"),
                   .reason = plain_text(table, "reason")};
  const Table parameters = table.table("parameters");
  for (const std::string& key : parameters.keys())
    entry.parameters[key] = read_value(parameters, key, *parameters.source().find(key));
  if (table.has("up_to_percent")) entry.up_to = table.positive("up_to_percent") / 100;
  if (entry.reason.empty()) table.fail("reason", "is missing: say why the change is meant");
  if (entry.scene.empty() && entry.what.empty())
    table.fail("scene", "give a scene or a what, or this would accept every change");
  return entry;
}

// `row` is null for a change of an engine as a whole.
bool names(const Acceptance& entry, const std::string& engine, const Row* row,
           const Change& change) {
  const auto has = [&](const auto& parameter) {
    const auto found = row->parameters.find(parameter.first);
    return found != row->parameters.end() && found->second == parameter.second;
  };
  const bool in_scene = row == nullptr ? entry.scene.empty() && entry.parameters.empty()
                                       : (entry.scene.empty() || entry.scene == row->scenario) &&
                                             std::ranges::all_of(entry.parameters, has);
  return in_scene && (entry.engine.empty() || entry.engine == engine) &&
         (entry.what.empty() || entry.what == change.metric ||
          lowercase(entry.what) == name_of(change.subject));
}

class Pardons {
 public:
  explicit Pardons(const Leniency& leniency)
      : leniency_(leniency), used_(leniency.accepted.size()) {}

  void consider(Change& change, const std::string& engine, const Row* row) {
    if (change.severity != Severity::Regression) return;
    std::optional<std::string> excuse;
    std::optional<double> most;
    for (std::size_t i = 0; i < used_.size(); ++i) {
      const Acceptance& entry = leniency_.accepted[i];
      if (!names(entry, engine, row, change)) continue;
      used_[i] = true;
      if (!entry.up_to || (change.loss && *change.loss <= *entry.up_to)) {
        excuse = "accepted: " + entry.reason;
      } else {
        most = std::max(most.value_or(0), *entry.up_to);
      }
    }
    if (!excuse && change.harm < leniency_.fail_on)
      excuse = fmt::format("a {}, which --fail-on lets pass", name_of(change.harm));
    if (excuse) {
      change.severity = Severity::Notice;
      change.details.insert(change.details.begin(), *excuse);
    } else if (most) {
      change.details.push_back("only a loss of up to " + format_quantity(*most, "share") +
                               " is accepted");
    }
  }

  bool was_used(std::size_t entry) const { return used_[entry]; }

 private:
  const Leniency& leniency_;
  std::vector<bool> used_;
};

}  // namespace

std::vector<Acceptance> parse_acceptances(std::string_view toml, const std::string& file) {
  const Table root =
      root_table(std::make_shared<Document>(Document{file, parse_toml(toml, file)}), 0);
  root.allow_only({"format", "accept"});
  root.integer("format", 1, 1, 1);
  const std::vector<Table> tables = root.tables("accept");
  if (tables.size() > kMostAcceptances)
    root.fail("accept", fmt::format("is over the limit of {} entries", kMostAcceptances));
  std::vector<Acceptance> entries;
  for (const Table& table : tables) entries.push_back(read_acceptance(table));
  return entries;
}

std::vector<Acceptance> read_acceptances(const std::filesystem::path& path) {
  return parse_acceptances(read_text(path, limits::kFileBytes), path.string());
}

void let_pass(Comparison& comparison, const Leniency& leniency) {
  Pardons pardons(leniency);
  for (RowComparison& record : comparison.rows) {
    const bool lost =
        std::ranges::count(record.changes, Severity::Regression, &Change::severity) > 0;
    for (Change& change : record.changes) {
      pardons.consider(change, record.row().engine, &record.row());
      // The loss and its excuse lead the row, and are not hidden behind a gain.
      if (lost && change.severity == Severity::Improvement) {
        change.severity = Severity::Notice;
        change.weight = 0;
      }
    }
  }
  for (EngineComparison& engine : comparison.engines) {
    for (Change& change : engine.changes) pardons.consider(change, engine.label, nullptr);
  }
  // In one shard of several, an entry may be meant for another.
  for (std::size_t i = 0; comparison.after->context.shards == 1 && i < leniency.accepted.size();
       ++i) {
    if (pardons.was_used(i)) continue;
    const Acceptance& entry = leniency.accepted[i];
    engine_of(comparison, entry.place.file)
        .changes.push_back({Severity::Notice,
                            Subject::Acceptance,
                            fmt::format("the entry at line {} matches no regression, and can go",
                                        entry.place.line),
                            {entry.reason}});
  }
  put_worst_first(comparison);
}

}  // namespace physbench
