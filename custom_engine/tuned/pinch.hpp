// Light bodies that are pinched between a heavy one and something else.
#pragma once

#include <vector>

#include "containers.hpp"
#include "vectors.hpp"

namespace physbench::tuned::detail {

/// Under a body this many times as heavy, an ordinary contact gives by about two slops.
inline constexpr float kLopsided = 32;

/// One row of a contact.
struct PinchRow {
  Row row;
  Index a = 0;  ///< Into its pinch's bodies.
  Index b = 0;
  float* impulse = nullptr;        ///< In its lane.
  const float* closing = nullptr;  ///< Its PointRows::bias. Null for friction.
  float gap = 0;
  float rate = 0;
  float friction = 0;
  float surface_speed = 0;
  Index points = 0;    ///< For friction: how many rows before it are its contact's points.
  float response = 0;  ///< The speed along it that a unit impulse gives.
  float softness = 0;  ///< The speed at which it yields to a unit impulse.
};

/// Contacts that are solved together.
struct Pinch {
  Index first_body = 0;
  Index body_count = 0;
  Index first_row = 0;
  Index row_count = 0;
};

struct Pinches {
  std::vector<Pinch> all;
  std::vector<Index> bodies;
  std::vector<PinchRow> rows;
  std::vector<Index> contacts;  ///< Of the pinch that is being gathered.
};

}  // namespace physbench::tuned::detail
