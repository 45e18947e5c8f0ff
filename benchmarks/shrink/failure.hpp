// What it means for a changed scene to fail in the same way.
#pragma once

#include <functional>
#include <optional>
#include <string>

#include "tester.hpp"

namespace physbench {

/// One way in which a row fails: a check, or else a breakdown.
struct Failure {
  Status status = Status::Ok;
  Check check;  ///< Unused for a breakdown.

  /// The check's metric, or such as "crashed".
  std::string name() const;
  /// How far the value lies beyond its limit; 0 if there is none.
  double excess() const;
};

/// The row's failure by that name, or with no name its first.
std::optional<Failure> failure_of(const Row& row, const std::string& name = "");

/// Whether the row passes what `failure` fails.
bool clears(const Row& row, const Failure& failure);

/// A scene that fails, as it is to be written.
struct Specimen {
  Draft draft;
  Failure failure;
};

/// Tells whether a changed draft still shows the failure. May throw InputError for a bad one.
using FailureTest = std::function<std::optional<Specimen>(const Draft&)>;

/// The same check fails on `suspect`, on the same side and still plainly, and `witness` clears it.
/// With `wholly` the witness must pass the whole scene. Both testers must outlive the test.
FailureTest same_failure(const Failure& first, Tester& suspect, Tester* witness, bool wholly);

}  // namespace physbench
