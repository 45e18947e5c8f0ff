// What several judges ask of bodies.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "scenarios/geometry/geometry.hpp"
#include "scenarios/model/moment.hpp"

namespace physbench {

/// The center of mass, in the world, of a Body or a Trace.
template <class Massive>
inline Vec2 center_of(const Massive& body, const BodyState& state) {
  return body.center_of_mass == Vec2{} ? state.position : to_world(state, body.center_of_mass);
}

/// The body as the scene creates it.
BodyState initial_state(const Body& body);

/// How far the body reaches along a unit vector of the world, from the world's origin.
double support(const Body& body, const BodyState& state, Vec2 direction);

/// The width of the body's thickest shape where that is narrowest: a circle's diameter, a plank's
/// thickness.
double size_of(const Body& body);

/// Whether it has a shape that is no sensor.
bool is_solid(const Body& body);

inline bool contains(const Bounds& bounds, Vec2 point) {
  return point.x >= bounds.left && point.x <= bounds.right && point.y >= bounds.bottom &&
         point.y <= bounds.top;
}

/// A unit vector along gravity; zero without gravity.
Vec2 down_of(const World& world);

/// Of a free body at `center`, m/s².
Vec2 acceleration_of(const World& world, const Body& body, Vec2 center);

/// Calls visit(body, state) for each living dynamic body.
template <typename Visit>
void for_each_dynamic(const Moment& moment, Visit visit) {
  for (const BodyState& state : moment.frame) {
    const Body& body = moment.bodies[state.id].body;
    if (body.type == BodyType::Dynamic) visit(body, state);
  }
}

/// Whether a command was given to the body just before this moment's step.
bool was_commanded(const Moment& moment, BodyId id);

/// Whether this moment's step had no command, or only forces too small to matter. A controller at
/// its target speed gives such a force or none, as rounding decides.
bool was_left_alone(const Moment& moment);

/// The one body that a key of the table names. Throws InputError if there is none.
BodyId read_body_id(const Scene& scene, const Table& table, std::string_view key);

/// The bodies that a key picks by name or tag, those added later too. Without the key, all that
/// were dynamic when first seen.
class Selection {
 public:
  /// Throws InputError for a name that picks nothing, unless the scene can add bodies.
  /// With `of_shapes`, "hero.foot" picks the hero; the rules check such a selector.
  Selection(const Scene& scene, const Table& table, std::string_view key, bool of_shapes = false);

  /// Calls visit(body, state) for each that is alive.
  template <typename Visit>
  void for_each(const Moment& moment, Visit visit) {
    for (const BodyId id : ids(moment)) {
      if (const BodyState* state = find_body(moment.frame, id))
        visit(moment.bodies[id].body, *state);
    }
  }
  /// In order, removed bodies too.
  const std::vector<BodyId>& ids(const Moment& moment);
  bool contains(const Moment& moment, BodyId id);

 private:
  std::vector<std::string> selectors_;
  std::vector<BodyId> ids_;
  BodyId seen_ = 0;
};

}  // namespace physbench
