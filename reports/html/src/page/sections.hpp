// The parts of the page.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "lineup.hpp"
#include "markup.hpp"
#include "svg/drawing.hpp"

namespace physbench::html {

using ByContest = std::map<const Contest*, Markup>;

/// What differs between the page of a run and the page of a comparison.
struct Edition {
  std::string title;
  Markup opening;
  std::map<std::string, std::string> shelves;  ///< By scene: its heading in the contents.
  ByContest remarks;                           ///< Stand above a variant's replay.
  Markup machines;
};

std::string assemble(const Lineup& lineup, const Edition& edition);

Markup scorecard_section(const Lineup& lineup);
/// The results must have a recommendation.
Markup recommendation_section(const Lineup& lineup);
Markup scene_view(const Lineup& lineup, const SceneRows& scene, const ByContest& remarks,
                  const ByContest& replays);
Markup method_view(const Lineup& lineup, const Markup& machines);
Markup machine_section(const std::string& heading, const Context& context);

/// Every variant's replay and its plots, thinned to take about `budget` bytes in all.
ByContest replays_within(const Lineup& lineup, std::size_t budget);

/// Verdicts, times and expectations, and the notes that belong beside them.
Markup results_table(const Lineup& lineup, const SceneRows& scene, const Contest& contest);
/// Every other figure, and each row's settings and command.
Markup row_details(const Lineup& lineup, const Contest& contest);
/// Variants by engines.
Markup sweep_table(const Lineup& lineup, const SceneRows& scene);

/// The classes of page/page.css that color a verdict and give it a sign.
std::string_view tone_class(const Row& row);
Markup verdict_badge(const Row& row);
/// A table that scrolls sideways by itself, and that the keyboard can reach.
Markup scrolling_table(std::string_view classes, std::string_view label, const Markup& head,
                       const Markup& body);
Markup engine_headings(const Lineup& lineup, const std::vector<std::string>& labels);
Markup plot_grid(const std::vector<Drawing>& plots);
/// A term and its text in a <dl>; nothing if there is no text.
Markup fact(std::string_view term, const std::string& text);
Markup command_block(const std::string& command);

}  // namespace physbench::html
