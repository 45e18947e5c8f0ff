// A scene's [[query]] tables: what they ask after each step.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "benchmarks/rules/actions/trigger.hpp"
#include "directory.hpp"

namespace physbench {

class Questionnaire {
 public:
  Questionnaire() = default;
  explicit Questionnaire(RuleSetup& setup);

  /// Throws InputError if the scene's own bodies would already ask too much.
  void check_size(const RuleSetup& setup) const;
  int next_turn(int step) const;
  /// In the file's order, and for one table in order of body.
  std::vector<Answer> due(const Moment& moment, Directory& directory) const;

 private:
  struct Item {
    std::optional<Trigger> trigger;   ///< Without one, it is due after every step.
    std::vector<std::string> askers;  ///< Selectors of the bodies that it is attached to.
    Query query;                      ///< As first asked, in the frame that it is written in.
    bool varies = false;              ///< With time.
    bool upright = false;
    double tolerance = 0;

    int next_turn(int step) const { return trigger ? trigger->next_turn(step) : step + 1; }
  };

  Query query_at(std::size_t item, const Moment& moment) const;

  const Scene* scene_ = nullptr;
  std::vector<Item> items_;  ///< Like Scene::queries.
};

}  // namespace physbench
