// Goes in front of the tuned engine's adapter, where this tuned::World hides the engine's own.
#pragma once

#include "physbench/tuned.hpp"
#include "spelling.hpp"

namespace physbench::transcript {

inline const Prelude kPrelude(
    "c++ -std=c++20 -ffp-contract=off $file -lphysbench_tuned -lhwy -pthread",
    "#include <physbench/tuned.hpp>\nusing namespace physbench::tuned;",
    R"(static State state_of(const World& world, BodyId body) {
  const BodyState s = world.state(body);
  return {s.position.x, s.position.y, s.angle, s.velocity.x, s.velocity.y, s.angular_velocity};
})");

}  // namespace physbench::transcript

namespace physbench::tuned_adapter::tuned {

using namespace physbench::tuned;

/// The base is private, so a call that the adapter starts to make does not compile until it is
/// here.
class World : private physbench::tuned::World {
  using Engine = physbench::tuned::World;

 public:
  explicit World(const physbench::tuned::Settings& settings) : Engine(settings) {
    transcript::say("World world(" + transcript::spell(settings) + ");");
  }

  using Engine::broken_joints, Engine::cast_ray, Engine::cast_ray_all, Engine::cast_shape;
  using Engine::contacts, Engine::contains, Engine::mass, Engine::overlap_box;
  using Engine::overlap_point, Engine::restore, Engine::save, Engine::set_threads, Engine::shapes;

  physbench::tuned::BodyState state(physbench::tuned::BodyId body) const {
    transcript::mention_body("world, " + transcript::spell(body));
    return Engine::state(body);
  }

#define METHOD(name)                                                               \
  template <class... Arguments>                                                    \
  auto name(const Arguments&... arguments) {                                       \
    return transcript::transcribed(                                                \
        "world." #name, [&] { return Engine::name(arguments...); }, arguments...); \
  }
  METHOD(step)
  METHOD(add_body)
  METHOD(remove_body)
  METHOD(set_pose)
  METHOD(set_velocity)
  METHOD(set_type)
  METHOD(apply_force)
  METHOD(apply_impulse)
  METHOD(add_shape)
  METHOD(remove_shape)
  METHOD(set_filter)
  METHOD(add_joint)
  METHOD(remove_joint)
  METHOD(set_motor)
  METHOD(set_target)
#undef METHOD
};

}  // namespace physbench::tuned_adapter::tuned
