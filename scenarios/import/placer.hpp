// Finds free space in a level, in SI units with y up.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "scenarios/support/random.hpp"
#include "terrain.hpp"

namespace physbench {

/// A place on a solid static face, with clear space in front of it.
struct Lane {
  Vec2 start;
  Vec2 normal;  ///< Of the face, pointing at `start`.
  bool bouncy = false;
};

/// Shots have a category of their own, so that they can pass through bodies that roam.
constexpr Filter kShotFilter{.category = 0x8000};

/// No two places that it gives overlap each other or the scenery.
class Placer {
 public:
  /// `size` is the width of a body to place. `area` is where the game is played, if that is known.
  Placer(const World& world, const Terrain& terrain, std::optional<Bounds> area, double size,
         std::uint64_t seed);

  /// Above level ground, with a clear drop, so that a correct engine keeps a body there.
  std::optional<Lane> above_ground();
  /// Square on to a face that does not bounce. Thin scenery is the likeliest.
  std::optional<Lane> facing_scenery();
  /// In the space that can be walked.
  std::optional<Vec2> in_the_open();
  /// Within the level, or else above it.
  std::optional<Vec2> anywhere();
  /// Holds the level and every place given so far.
  Bounds container() const;

  /// From now on, lanes may also lie outside the area, such as on the level's roof.
  void leave_area() { confined_ = false; }

 private:
  /// A counterclockwise convex outline, or one segment of a chain.
  struct Obstacle {
    std::vector<Vec2> points;
    Bounds box;
  };
  /// The part of an edge over which a body has room, with the outside on its right.
  struct Face {
    Vec2 from;
    Vec2 to;
    bool bouncy = false;
    double weight_so_far = 0;  ///< With that of the faces before it.
  };

  void add_shape(const Body& body, const Shape& shape);
  void add_face(Vec2 from, Vec2 to, double thickness, const Shape& shape);
  bool is_in_play(Vec2 point) const;
  std::optional<Lane> find_lane(const std::vector<Face>& faces, double nearest, double farthest);
  bool claim(std::vector<Vec2> outline);

  const Terrain& terrain_;
  std::optional<Bounds> area_;
  bool confined_ = true;
  std::vector<Vec2> walkable_;
  double size_;
  Random random_;
  std::vector<Obstacle> obstacles_;
  std::vector<Face> ledges_;
  std::vector<Face> targets_;
  Bounds extent_;
  double headroom_ = 0;
  std::int64_t effort_ = 1'000'000'000;  ///< Overlap tests left: a few seconds' worth.
};

}  // namespace physbench
