#pragma once

#include "scenarios/model/scene.hpp"

namespace physbench {

/// The steps that a measure looks at, from its keys `from` and `until`; both ends count.
struct Window {
  Window(const Scene& scene, const Table& table)
      : from(table.integer("from", 0, scene.steps, 0)),
        until(table.integer("until", from, scene.steps, scene.steps)) {}

  bool contains(int step) const { return step >= from && step <= until; }

  int from;
  int until;
};

}  // namespace physbench
