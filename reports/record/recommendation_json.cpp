#include <array>

#include "json_record.hpp"
#include "recommendation.hpp"

namespace physbench {

static std::span<const std::string_view> names_of(Placing /*placing*/) {
  static constexpr std::array<std::string_view, 3> kNames{"winner", "runner_up", "out"};
  return kNames;
}

static void describe(JsonFields& fields, Trial& trial) {
  fields.required("changes", trial.changes);
  fields.required("step_seconds", trial.step_seconds);
  fields.required("error", trial.error);
  fields.required("whole_ensemble", trial.whole_ensemble);
}

static void describe(JsonFields& fields, EngineAdvice& advice) {
  fields.required("engine", advice.engine);
  fields.required("placing", advice.placing);
  fields.optional("reason", advice.reason);
  fields.optional("changes", advice.changes);
  fields.optional("code", advice.code);
  fields.optional("approximations", advice.approximations);
  fields.optional("error", advice.error);
  fields.optional("step_seconds", advice.step_seconds);
  fields.optional("bytes", advice.bytes);
  fields.optional("trials", advice.trials);
  fields.sparse("lacks", advice.lacks);
  fields.sparse("breaks", advice.breaks);
}

void describe(JsonFields& fields, Recommendation& recommendation) {
  fields.required("answer", recommendation.answer);
  fields.optional("limits", recommendation.limits);
  fields.required("engines", recommendation.engines);
  fields.sparse("notes", recommendation.notes);
}

}  // namespace physbench
