#include "account.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <set>

#include "scenarios/support/text.hpp"

namespace physbench::tiled {
namespace {

constexpr std::size_t kMostLabels = 3;

std::string quoted_name(const std::string& name) {
  return "'" + printable(first_bytes(name, 60)) + "'";
}

struct Tally {
  std::int64_t count = 0;
  std::vector<std::string> labels;

  void add(const Thing& thing) {
    count += thing.count;
    if (thing.label().empty() || labels.size() > kMostLabels) return;
    const std::string label = quoted_name(thing.label());
    if (std::ranges::count(labels, label) == 0)
      labels.push_back(labels.size() < kMostLabels ? label : "...");
  }
};

// "1 (58%), 7 (20%)".
std::string commonest_tiles(const Layer& layer) {
  std::vector<std::pair<std::int64_t, std::int64_t>> counts;
  std::int64_t total = 0;
  for (const auto& [id, tile] : layer.tiles) {
    counts.emplace_back(-tile.count, tile.tile);
    total += tile.count;
  }
  std::ranges::sort(counts);
  counts.resize(std::min<std::size_t>(counts.size(), 5));
  std::vector<std::string> parts;
  for (const auto& [less, tile] : counts)
    parts.push_back(fmt::format("{} ({}%)", tile, -100 * less / total));
  return join(parts, ", ");
}

}  // namespace

std::string account_of(const Layer& layer, const Role& role, const ImportOptions& options) {
  constexpr std::size_t kMoving = 4;
  std::array<Tally, 5> tallies;  // By fate, and then those that move.
  std::int64_t own = 0;
  std::int64_t usual = 0;
  layer.for_each_thing([&](const Thing& thing) {
    const Verdict verdict = verdict_on(thing, layer, role, options);
    const bool moves =
        verdict.fate == Fate::Solid && layer.properties.under(thing.properties).moves();
    tallies[moves ? kMoving : static_cast<std::size_t>(verdict.fate)].add(thing);
    if (thing.form != Thing::Form::Point) (verdict.own ? own : usual) += thing.count;
  });
  std::vector<std::string> parts;
  const auto list = [&](std::size_t index, const char* one, const char* many) {
    const Tally& tally = tallies[index];
    if (tally.count == 0) return;
    parts.push_back(fmt::format("{} {}", tally.count, tally.count == 1 ? one : many));
    if (!tally.labels.empty()) parts.back() += " (" + join(tally.labels, ", ") + ")";
  };
  list(static_cast<std::size_t>(Fate::Solid), "solid", "solid");
  list(static_cast<std::size_t>(Fate::OneWay), "one-way", "one-way");
  list(kMoving, "moving", "moving");
  list(static_cast<std::size_t>(Fate::Sensor), "sensor", "sensors");
  list(static_cast<std::size_t>(Fate::Out), "left out", "left out");
  const std::string head = "layer " + quoted_name(join(layer.path, "/")) + ": ";
  if (layer.kind == Layer::Kind::Other) return head + "left out; " + role.why;
  if (parts.empty()) return head + "empty";
  const std::string why =
      own + usual == 0 ? "points and texts have no shape"
      : own == 0       ? role.why
      : usual == 0     ? "each by its own name or properties"
                       : fmt::format("{}, but a name or property decides for {}", role.why, own);
  return head + join(parts, ", ") + "; " + why;
}

std::vector<std::string> doubts_about(const std::vector<Layer>& layers,
                                      const std::vector<Role>& roles,
                                      const ImportOptions& options) {
  std::vector<std::string> doubts;
  const Layer* richest = nullptr;
  bool unknown_left_out = false;
  for (std::size_t i = 0; i < layers.size(); ++i) {
    const Layer& layer = layers[i];
    if (layer.kind == Layer::Kind::Objects && options.solid.empty()) {
      layer.for_each_thing([&](const Thing& thing) {
        const auto verdict = verdict_on(thing, layer, roles[i], options);
        unknown_left_out |=
            verdict.fate == Fate::Out && !verdict.own && thing.form != Thing::Form::Point;
      });
    }
    const bool may_be_solid = roles[i].guessed || roles[i].sense == Sense::Unknown;
    if (may_be_solid && (richest == nullptr || layer.tiles.size() > richest->tiles.size()))
      richest = &layer;
    const auto is_bare = [&](const auto& entry) {
      return Words(entry.second.type).empty() &&
             verdict_on(entry.second, layer, roles[i], options).fate == Fate::Solid;
    };
    if (layer.kind == Layer::Kind::Values && options.solid.empty() &&
        std::ranges::count_if(layer.tiles, is_bare) > 1) {
      doubts.push_back(
          fmt::format("doubtful: the values of {} have no names, so all are solid; `import --solid "
                      "N` chooses among {}",
                      quoted_name(layer.name()), commonest_tiles(layer)));
    }
  }
  if (unknown_left_out) {
    doubts.emplace_back(
        "assumed: the objects left out block nothing; `import --solid NAME`, once for each layer "
        "or class, names all that does");
  }
  if (richest == nullptr || std::ranges::none_of(roles, &Role::guessed)) return doubts;
  doubts.emplace_back("doubtful: what is solid is a guess; `import --solid NAME` chooses layers");
  if (richest->tiles.size() > 1) {
    doubts.back() += fmt::format(", and `--solid-tiles 1,5-9` tiles; the commonest in {} are {}",
                                 quoted_name(richest->name()), commonest_tiles(*richest));
  }
  return doubts;
}

void check_names(const Field& map, const std::vector<Layer>& layers, const ImportOptions& options) {
  for (const auto* names : {&options.solid, &options.sensors}) {
    for (const std::string& name : *names) {
      std::set<std::string> known;
      bool found = false;
      for (const Field& type : map["classes"].items()) {
        found |= lowercase(type.text()) == lowercase(name);
        known.insert(printable(type.text()));
      }
      for (const Layer& layer : layers) {
        found |= is_named(layer, name);
        known.insert(printable(layer.name()));
        layer.for_each_thing([&](const Thing& thing) {
          found |= is_named(thing, name);
          if (!thing.type.empty() && known.size() < 100) known.insert(printable(thing.type));
        });
      }
      if (found) continue;
      throw InputError({map.file()}, unknown_name("layer or class", printable(name),
                                                  {known.begin(), known.end()}));
    }
  }
}

}  // namespace physbench::tiled
