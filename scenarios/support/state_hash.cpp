#include "state_hash.hpp"

#include "hasher.hpp"

namespace physbench {

std::string state_hash(const Frame& frame) {
  Hasher hasher;
  for (const BodyState& body : frame) {
    hasher.integer(body.id).vector(body.position).number(body.angle);
    hasher.vector(body.velocity).number(body.angular_velocity);
  }
  return hasher.hex();
}

}  // namespace physbench
