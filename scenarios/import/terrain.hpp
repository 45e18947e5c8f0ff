// A level as a whole: where it is played, and from where it is seen. SI units with y up.
#pragma once

#include <string>
#include <vector>

#include "level.hpp"
#include "raster.hpp"

namespace physbench {

struct View {
  bool from_above = false;
  bool close_call = false;
  std::string signs;  ///< What speaks for a view from above.
};

class Terrain {
 public:
  /// `world` is the level's.
  Terrain(const Level& level, const World& world);

  /// What the editor shows, or else what the level covers.
  const Bounds& area() const { return area_; }
  /// Of the area.
  double solid_share() const { return solid_share_; }
  /// Whether scenery parts this point from all that the author placed, as on a room's roof.
  bool is_cut_off(Vec2 point) const;
  /// Points spread evenly over the open space that is not cut off; over its floor, if one is drawn.
  std::vector<Vec2> walkable() const;

  /// No editor records whether a level is seen from the side or from above, so signs are weighed.
  View guess_view() const;

 private:
  enum Flag { kBlocked = 1, kFloor = 2, kPainted = 4, kReached = 8 };

  void block(const World& world);
  int flood(int start, int flag);
  void find_reach();
  double share_of_reach(int flag) const;
  bool has_scenery_near(Vec2 from, double tiles) const;
  double standing_share() const;
  bool is_mostly_aloft() const;
  bool has_more_floors_than_walls() const;

  const Drawing& drawing_;
  double tile_;
  Bounds area_;
  Raster raster_;
  std::vector<Bounds> placed_;  // The drawing's things.
  double solid_share_ = 0;
  bool has_one_way_ = false;
};

}  // namespace physbench
