#include "grouping.hpp"

#include <algorithm>

#include "scenarios/support/text.hpp"

namespace physbench {

std::string values_key(const Values& values) {
  std::vector<std::string> words;
  for (const auto& [name, value] : values) {
    words.push_back(name);
    words.push_back(to_text(value));
  }
  return shell_join(words);
}

std::string row_key(const Row& row) {
  return shell_join({row.scenario, values_key(row.parameters), row.engine, row.profile});
}

std::string variant_title(const Row& row) {
  if (row.parameters.empty()) return row.scenario;
  return row.scenario + " (" + to_text(row.parameters) + ")";
}

std::vector<const Row*> rows_of(const SceneRows& scene) {
  std::vector<const Row*> rows;
  for (const Contest& contest : scene.contests)
    rows.insert(rows.end(), contest.rows.begin(), contest.rows.end());
  return rows;
}

std::set<std::string> varying_parameters(const SceneRows& scene) {
  std::map<std::string, std::vector<Value>> seen;
  for (const Contest& contest : scene.contests) {
    for (const auto& [name, value] : contest.rows[0]->parameters) seen[name].push_back(value);
  }
  std::set<std::string> varying;
  for (const auto& [name, values] : seen) {
    const auto alike =
        static_cast<std::size_t>(std::count(values.begin(), values.end(), values[0]));
    if (alike != scene.contests.size()) varying.insert(name);
  }
  return varying;
}

Values parameters_among(const Row& row, const std::set<std::string>& names) {
  Values chosen;
  for (const auto& [name, value] : row.parameters) {
    if (names.contains(name)) chosen[name] = value;
  }
  return chosen;
}

std::vector<SceneRows> scenes_of(const Results& results) {
  Groups<Groups<Contest>> grouped;
  std::set<std::string> profiles;
  for (const Row& row : results.rows) {
    grouped[row.scenario][shell_join({values_key(row.parameters), row.profile})].rows.push_back(
        &row);
    profiles.insert(row.profile);
  }
  std::map<std::string, SceneAbout> described;
  for (const SceneAbout& about : results.scenes) described.emplace(about.name, about);

  std::vector<SceneRows> scenes;
  for (Groups<Contest>& contests : grouped.take()) {
    SceneRows& scene = scenes.emplace_back();
    scene.contests = contests.take();
    const std::string& name = scene.contests[0].rows[0]->scenario;
    scene.about = described[name];
    scene.about.name = name;
    const std::set<std::string> varying = varying_parameters(scene);
    for (Contest& contest : scene.contests) {
      Values apart = parameters_among(*contest.rows[0], varying);
      if (profiles.size() > 1) apart["profile"] = contest.rows[0]->profile;
      contest.name = to_text(apart);
    }
  }
  return scenes;
}

std::vector<std::string> engine_labels(const Results& results) {
  Groups<std::string> labels;
  for (const Row& row : results.rows) labels[row.engine] = row.engine;
  return labels.take();
}

}  // namespace physbench
