// What the generators build with: chance, parts, and joints between them.
#pragma once

#include <string>
#include <vector>

#include "scenarios/draft/draft.hpp"
#include "scenarios/support/random.hpp"

namespace physbench {

/// Numbers are rounded as they enter the draft, so that its file is readable, and the same whatever
/// the last bit of a platform's sine.
class Workshop {
 public:
  explicit Workshop(std::uint64_t seed);

  Draft draft = empty_draft();
  double scale = 1;       ///< m: a typical body's size.
  bool extended = false;  ///< Whether to use what not every engine has, such as capsules.
  bool weightless = false;
  int crowd = 1;  ///< How many times the usual number of bodies a group has.

  bool chance(double probability) { return random_.uniform() < probability; }
  /// Both ends included.
  int whole(int low, int high) { return low + random_.below(high - low + 1); }
  double between(double low, double high);
  /// Evenly over the orders of magnitude.
  double magnitude(double low, double high);
  double sign() { return chance(0.5) ? 1 : -1; }
  template <class T>
  T one_of(const std::vector<T>& choices) {
    return choices[static_cast<std::size_t>(random_.below(static_cast<int>(choices.size())))];
  }

  /// Any shape, or several as one, within `reach` of the origin.
  std::vector<Shape> any_shapes(double reach);
  /// A plank along x, or in an extended scene perhaps a capsule.
  Shape limb(double length, double width);

  /// Names the parts that follow, and gives them a surface and a density in common.
  void begin_group(const std::string& name);
  BodyId add(BodyType type, std::vector<Shape> shapes, Vec2 position, double angle = 0);
  BodyId add(std::vector<Shape> shapes, Vec2 position, double angle = 0) {
    return add(BodyType::Dynamic, std::move(shapes), position, angle);
  }
  Body& body(BodyId id) { return draft.bodies[id].body; }
  /// Moves its center of mass by up to `reach`.
  void weight(BodyId id, double reach);

  /// Closed, at points in the world.
  Joint& join(JointKind kind, BodyId a, BodyId b, Vec2 on_a, Vec2 on_b);
  /// The same with a limit, a motor or a spring, by chance.
  void join_somehow(JointKind kind, BodyId a, BodyId b, Vec2 on_a, Vec2 on_b);

  /// Of the bodies since begin_group().
  Bounds group_box() const;
  void move_group(Vec2 offset);
  /// Makes the group's bodies pass through each other if any two start overlapping.
  void excuse_overlaps();
  /// Sets it moving as one rigid body.
  void throw_group(Vec2 velocity, double spin);

 private:
  Random random_;
  std::string group_name_;
  std::size_t group_start_ = 0;
  std::size_t group_joints_ = 0;
  std::int16_t groups_ = 0;
  Shape surface_;
  double density_ = 1;
};

double snapped(double value);
Vec2 snapped(Vec2 value);

/// Builds one group near x = 0.
struct Contraption {
  const char* name;
  void (*build)(Workshop&);
  bool needs_gravity = false;
};
const std::vector<Contraption>& contraptions();

}  // namespace physbench
