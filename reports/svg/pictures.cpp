#include "pictures.hpp"

#include <algorithm>
#include <set>

#include "filmstrip.hpp"
#include "plots.hpp"
#include "scenarios/support/error.hpp"
#include "scenarios/support/text.hpp"

namespace physbench {
namespace {

using Names = std::vector<std::string>;

bool chosen(const Names& choice, const std::string& name) {
  return choice.empty() || std::find(choice.begin(), choice.end(), name) != choice.end();
}

void require_known(std::string_view what, const Names& choice, const Names& known) {
  for (const std::string& name : choice) {
    if (known.empty() || !chosen(known, name)) throw InputError(unknown_name(what, name, known));
  }
}

Results selection(const Results& results, const PictureChoice& choice) {
  Results selected = results;
  std::erase_if(selected.rows, [&](const Row& row) {
    const bool has_parameters = std::includes(row.parameters.begin(), row.parameters.end(),
                                              choice.parameters.begin(), choice.parameters.end());
    return !has_parameters || !chosen(choice.scenes, row.scenario) ||
           !chosen(choice.engines, row.engine);
  });
  if (selected.rows.empty() && !results.rows.empty())
    throw InputError("the results have no row that matches this choice");
  return selected;
}

/// Lowercase, so that names stay distinct where the file system ignores case.
std::string file_stem(const std::string& words) {
  constexpr std::size_t kLongest = 120;
  std::string stem;
  for (const char letter : lowercase(words)) {
    const bool safe = (letter >= 'a' && letter <= 'z') || (letter >= '0' && letter <= '9') ||
                      letter == '_' || (letter == '.' && !stem.empty() && stem.back() != '.');
    if (safe) {
      stem += letter;
    } else if (!stem.empty() && stem.back() != '-') {
      stem += '-';
    }
  }
  return stem.substr(0, kLongest);
}

}  // namespace

Names picture_kinds() {
  return {"filmstrip",
          "step-time",
          "time-against-error",
          "overlap-over-run",
          "energy-over-run",
          "time-over-run",
          "study",
          "search"};
}

void draw_pictures(const Results& results, const std::filesystem::path& folder,
                   const PictureChoice& choice, const PictureSink& sink) {
  const html::Lineup whole(results, folder);
  Names scenes;
  for (const SceneRows& scene : whole.scenes) scenes.push_back(scene.about.name);
  require_known("scene", choice.scenes, scenes);
  require_known("engine", choice.engines, whole.engines);
  require_known("picture", choice.kinds, picture_kinds());

  const Results selected = selection(results, choice);
  html::Lineup lineup(selected, folder);
  lineup.looks = whole.looks;  // As in the page.

  std::set<std::string> names;
  const auto save = [&](const std::string& subject, const html::Drawing& drawing,
                        const std::string& kind) {
    if (drawing.body.empty() || !chosen(choice.kinds, kind)) return;
    const std::string stem = file_stem(subject + "-" + drawing.name);
    std::string name = stem;
    for (int copy = 2; !names.insert(name).second; ++copy) name = fmt::format("{}-{}", stem, copy);
    sink.save(name + ".svg", html::svg_file(drawing, subject));
  };
  for (const html::Drawing& plot : search_plots(lineup)) save("recommendation", plot, plot.name);
  for (const SceneRows& scene : lineup.scenes) {
    for (const html::Drawing& plot : study_plots(lineup, scene))
      save(scene.about.name, plot, "study");
    for (const Contest& contest : scene.contests) {
      const std::string subject = variant_title(*contest.rows[0]);
      const std::vector<html::Take> takes = lineup.takes(contest);
      for (const html::Take& take : takes) {
        if (!take.recording)
          sink.warn(fmt::format("{} on {}: {}", take.row->engine, subject, take.absence));
      }
      for (const html::Drawing& plot : contest_plots(lineup, scene, contest))
        save(subject, plot, plot.name);
      for (const html::Drawing& plot : run_plots(lineup, takes)) save(subject, plot, plot.name);
      if (chosen(choice.kinds, "filmstrip"))
        save(subject, filmstrip(lineup, takes, choice.steps), "filmstrip");
    }
  }
}

}  // namespace physbench
