// The parts of the page.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "lineup.hpp"
#include "markup.hpp"
#include "reports/svg/drawing.hpp"
#include "reports/views/views.hpp"

namespace physbench::html {

using ByContest = std::map<const Contest*, Markup>;

/// What differs between the page of a run and the page of a comparison.
struct Edition {
  std::string title;
  Markup opening;
  std::map<std::string, std::string> shelves;  ///< By scene: its heading in the contents.
  ByContest remarks;                           ///< Stand below a variant's replay.
  Markup machines;
};

std::string assemble(const Lineup& lineup, const Edition& edition);

Markup scene_view(const Lineup& lineup, const SceneRows& scene, const ByContest& remarks,
                  const ByContest& replays);
Markup method_view(const Lineup& lineup, const Markup& machines);
Markup machine_section(const std::string& heading, const Context& context);

/// Every variant's replay and its plots, thinned to take about `budget` bytes in all.
ByContest replays_within(const Lineup& lineup, std::size_t budget);

/// The class of page/page.css that colors a verdict and gives it a sign.
std::string_view tone_class(Tone tone);
/// It scrolls sideways by itself. The classes are those of page/page.css.
Markup table_markup(const Lineup& lineup, const Grid& grid, std::string_view classes,
                    std::string_view label);
Markup list_markup(const Lineup& lineup, const List& list, std::string_view classes = "");
Markup document_markup(const Lineup& lineup, const Document& document,
                       std::string_view table_classes = "figures");
Markup plot_grid(const std::vector<Drawing>& plots);
Markup command_block(const std::string& command);

}  // namespace physbench::html
