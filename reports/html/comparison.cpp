// The page of `check` and `compare`. Each engine becomes two, its old self and its new, and the
// rest of the page shows them as it shows any rivals.
#include "reports/record/comparison.hpp"

#include "page.hpp"
#include "sections.hpp"

namespace physbench {
namespace html {
namespace {

std::string side_label(const std::string& engine, bool old) {
  return engine + (old ? " (old)" : " (new)");
}

/// Old before new, in the order of the comparison's rows.
Results side_by_side(const Comparison& comparison) {
  Results merged{.complete = true};
  for (const bool old : {false, true}) {
    const Results* side = (old ? comparison.before : comparison.after).get();
    merged.scenes.insert(merged.scenes.end(), side->scenes.begin(), side->scenes.end());
    merged.metrics.insert(side->metrics.begin(), side->metrics.end());
    for (EngineRecord engine : side->context.engines) {
      engine.label = side_label(engine.label, old);
      merged.context.engines.push_back(std::move(engine));
    }
  }
  // The two sides may have been timed on different machines, so no ranking is made of them.
  for (SceneAbout& scene : merged.scenes) scene.ranked = false;
  for (const RowComparison& pair : comparison.rows) {
    for (const Row* const* row : {&pair.before, &pair.after}) {
      if (!*row) continue;
      merged.rows.emplace_back(**row).engine = side_label((*row)->engine, row == &pair.before);
    }
  }
  return merged;
}

void pair_up(Lineup& lineup, const Comparison& comparison) {
  std::map<std::string, int> numbers;
  const auto enter = [&](const std::string& engine) {
    const int number = numbers.emplace(engine, static_cast<int>(numbers.size())).first->second;
    lineup.looks.insert({engine, {engine, number}});
    for (const bool old : {true, false}) {
      const std::string label = side_label(engine, old);
      lineup.looks[label] = {label, number, old};
      lineup.folders[label] = old ? comparison.before_folder : comparison.after_folder;
    }
  };
  for (const EngineRecord& engine : comparison.after->context.engines) enter(engine.label);
  for (const RowComparison& pair : comparison.rows) enter(pair.row().engine);
}

/// The comparison's own rows lead to their copies.
void place_rows(Lineup& lineup, const Comparison& comparison) {
  const Row* copy = lineup.results.rows.data();
  for (const RowComparison& pair : comparison.rows) {
    for (const Row* const* row : {&pair.before, &pair.after}) {
      if (*row) lineup.places[*row] = lineup.places.at(copy++);
    }
  }
}

Edition edition_of(const Lineup& lineup, const Comparison& comparison) {
  Edition edition{.title = "physbench: " + headline(comparison)};
  for (const RowComparison& pair : comparison.rows) {
    edition.shelves.emplace(pair.row().scenario, name_of(pair.severity()));
    if (pair.changes.empty()) continue;
    edition.remarks[lineup.places.at(&pair.row()).contest] +=
        list_markup(lineup, {{changes_item(pair, Depth::Whole)}});
  }
  edition.opening.add(R"(<header><p class="eyebrow">old: {} · new: {}</p><h1>{}</h1></header>{})",
                      comparison.before_name, comparison.after_name, headline(comparison),
                      document_markup(lineup, comparison_view(comparison, Depth::Whole)));
  edition.machines.add("{}{}", machine_section("Old", comparison.before->context),
                       machine_section("New", comparison.after->context));
  return edition;
}

}  // namespace
}  // namespace html

std::string comparison_page(const Comparison& comparison) {
  const Results merged = html::side_by_side(comparison);
  html::Lineup lineup(merged, {});
  html::pair_up(lineup, comparison);
  html::place_rows(lineup, comparison);
  return html::assemble(lineup, html::edition_of(lineup, comparison));
}

}  // namespace physbench
