#include "cures.hpp"

#include <algorithm>
#include <mutex>

#include "benchmarks/runner/parallel.hpp"
#include "reports/summary/summary.hpp"
#include "row_trials.hpp"

namespace physbench {
namespace {

struct Patient {
  Row* row = nullptr;
  const Case* scene_case = nullptr;
  const Contender* contender = nullptr;
};

using RowIndex = std::map<std::string, Row*>;

Row* row_of(const RowIndex& rows, const Row& identity) {
  const auto found = rows.find(row_key(identity));
  return found == rows.end() ? nullptr : found->second;
}

// Whether the engine passes the same level when it is built as the scene's `cure` says.
bool passes_rebuilt(const RowIndex& rows, const Row& row, Values parameters) {
  parameters.insert(row.parameters.begin(), row.parameters.end());
  const Row* rebuilt = row_of(rows, {row.scenario, parameters, row.engine, row.profile});
  return rebuilt != nullptr && passes(*rebuilt) && !rebuilt->borderline;
}

}  // namespace

void search_cures(const RunPlan& plan, double seconds, Results& results,
                  const CureProgress& progress) {
  if (results.rows.empty()) return;
  RowIndex rows;
  for (Row& row : results.rows) rows[row_key(row)] = &row;

  std::vector<Patient> patients;
  for (const Case& scene_case : plan.cases) {
    const SceneAbout& about = scene_case.file.about();
    for (const Contender& contender : plan.contenders) {
      Row* row = row_of(
          rows, {about.name, scene_case.parameters, contender.label, results.rows[0].profile});
      if (row == nullptr || !fails(*row) || !about.scored) continue;
      if (passes_rebuilt(rows, *row, about.cure)) {
        row->cure = Cure{.parameters = about.cure};
      } else {
        patients.push_back({row, &scene_case, &contender});
      }
    }
  }

  std::mutex lock;
  int started = 0;
  for_each_in_parallel(patients.size(), plan.jobs, [&](std::size_t i) {
    const auto& [row, scene_case, contender] = patients[i];
    if (progress) {
      const std::scoped_lock held(lock);
      progress(started++, static_cast<int>(patients.size()),
               "a cure for " + row->scenario + " on " + row->engine);
    }
    row->cure = RowTrials(*scene_case, *contender, plan.conditions, seconds).search(*row);
  });
}

}  // namespace physbench
