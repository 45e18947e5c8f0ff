// Our side of a Box2D 3 world.
#pragma once

#include <vector>

#include "adapters/common/links.hpp"
#include "translation.hpp"

namespace physbench::box2d3 {

struct Member {
  b2BodyId handle;  ///< Null once removed.
  Body body;        ///< Without its shapes, and with its present type.
  bool has_sensor = false;

  bool is_moving() const {
    return B2_IS_NON_NULL(handle) && body.type == BodyType::Dynamic && b2Body_IsAwake(handle);
  }
};

/// It holds only ids, which stay valid when a snapshot is restored.
struct Ledger {
  std::vector<Member> members;  ///< By id.
  Pieces pieces;
  Links<b2JointId> links;
  b2BodyId ground = b2_nullBodyId;  ///< What target joints hold on to; made for the first.
};

}  // namespace physbench::box2d3
