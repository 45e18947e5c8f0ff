// The terminal table.
#include "reports/formats.hpp"
#include "reports/views.hpp"

namespace physbench {

std::string render_text(const Results& results, const RenderOptions& options) {
  constexpr std::size_t kMostScenesWithoutScorecard = 4;
  Document document;
  add_opening(document, results);
  if (results.recommendation) add_recommendation(document, *results.recommendation);
  const std::vector<SceneRows> scenes = scenes_of(results);
  for (const SceneRows& scene : scenes) add_scene(document, results, scene, Depth::Brief);
  add_engines(document, results, Depth::Brief);
  if (scenes.size() > kMostScenesWithoutScorecard) add_scorecard(document, results, Depth::Brief);
  return terminal_text(document, options.color);
}

}  // namespace physbench
