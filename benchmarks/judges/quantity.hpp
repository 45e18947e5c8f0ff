// The numbers in a body's state, by name.
#pragma once

#include <string>
#include <vector>

#include "scenarios/model/scene.hpp"

namespace physbench {

struct QuantityInfo {
  Quantity quantity = Quantity::X;
  std::string name;   ///< In a scene file.
  std::string label;  ///< For sentences.
  std::string unit;
  double resolution = 0;
};

/// In the order of the enumerators.
const std::vector<QuantityInfo>& quantities();
const QuantityInfo& info_of(Quantity quantity);

double value_of(Quantity quantity, const BodyState& state);

/// What a scene file's number for this quantity is multiplied by to give SI with y up.
double file_scale(Quantity quantity, const Units& units);

}  // namespace physbench
