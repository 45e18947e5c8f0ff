#include "terrain.hpp"

#include <algorithm>

#include "names.hpp"
#include "scenarios/formula/portable_math.hpp"
#include "scenarios/geometry/convex.hpp"
#include "scenarios/geometry/vec2.hpp"
#include "scenarios/support/text.hpp"

namespace physbench {
namespace {

constexpr int kCounted = 16;  // A flag beyond the terrain's own.

// Calls `visit` with each convex part of the solid static scenery, in the world, and its box.
template <typename Visit>
void for_each_solid(const World& world, bool one_way_too, Visit visit) {
  std::vector<Vec2> points;
  for (const Body& body : world.bodies) {
    for (const Shape& shape : body.shapes) {
      if (body.type != BodyType::Static || shape.sensor || (shape.one_way && !one_way_too))
        continue;
      for_each_part(shape, [&](const Convex& part) {
        points.clear();
        Bounds box = kNoBounds;
        for (const Vec2 point : part.points) {
          box = united(box,
                       points.emplace_back(body.position + portable::rotated(point, body.angle)));
        }
        visit(Convex{points, part.radius}, grown(box, part.radius));
      });
    }
  }
}

Bounds area_of(const Level& level, const World& world) {
  if (level.area) return level.in_meters(*level.area);
  Bounds area = kNoBounds;
  for_each_solid(world, true, [&](const Convex&, const Bounds& box) { area = united(area, box); });
  for (const Bounds& run : level.drawing.floor) area = united(area, level.in_meters(run));
  return area;
}

}  // namespace

Terrain::Terrain(const Level& level, const World& world)
    : drawing_(level.drawing),
      tile_(level.feature_size),
      area_(area_of(level, world)),
      raster_(area_, tile_ / 2) {
  for (const Bounds& box : drawing_.placed) placed_.push_back(level.in_meters(box));
  for (const Bounds& run : drawing_.floor) {
    raster_.for_each(level.in_meters(run), [&](int square) { raster_[square] |= kFloor; });
  }
  for (const Bounds& run : drawing_.painted) {
    raster_.for_each(level.in_meters(run), [&](int square) { raster_[square] |= kPainted; });
  }
  for (const Body& body : world.bodies)
    has_one_way_ |= std::ranges::any_of(body.shapes, &Shape::one_way);
  block(world);
  find_reach();
}

// A square is blocked if the circle within it touches anything, so thin walls close a room too.
void Terrain::block(const World& world) {
  std::int64_t effort = 100'000'000;  // About a second's worth, for shapes that overlap hugely.
  int blocked = 0;
  for_each_solid(world, false, [&](const Convex& part, const Bounds& box) {
    if (effort < 0) return;
    raster_.for_each(grown(box, raster_.side() / 2), [&](int square) {
      --effort;
      if (raster_.has(square, kBlocked)) return;
      effort -= std::ssize(part.points);
      // Slightly off center, so that a line between two rows of squares blocks one of them.
      const Vec2 center = raster_.center(square) + Vec2{0.01, 0.01} * raster_.side();
      const double radius = raster_.side() * (part.is_segment() ? 0.5 : 0.45);
      if (depth_between({{&center, 1}, radius}, part) <= 0) return;
      raster_[square] |= kBlocked;
      ++blocked;
    });
  });
  solid_share_ = blocked / std::max<double>(raster_.size(), 1);
}

// Flags the open space around a square, and returns its number of squares.
int Terrain::flood(int start, int flag) {
  std::vector<int> pending = {start};
  int count = 0;
  while (!pending.empty()) {
    const int square = pending.back();
    pending.pop_back();
    if (square < 0 || raster_.has(square, kBlocked | flag)) continue;
    raster_[square] |= static_cast<std::uint8_t>(flag);
    ++count;
    for (const int step : {-1, 1}) {
      pending.insert(pending.end(),
                     {raster_.beside(square, step, 0), raster_.beside(square, 0, step)});
    }
  }
  return count;
}

// Where the author placed nothing, every room counts that is not tiny beside the largest.
void Terrain::find_reach() {
  int reached = 0;
  for (const Bounds& box : placed_) reached += flood(raster_.square_at(middle_of(box)), kReached);
  std::vector<std::pair<int, int>> rooms;  // The size, and a square.
  for (int square = 0; square < raster_.size(); ++square) {
    if (const int size = flood(square, kCounted)) rooms.emplace_back(size, square);
  }
  if (rooms.empty()) return;
  const int largest = std::ranges::max(rooms).first;
  if (reached * 20 >= largest) return;
  for (const auto& [size, square] : rooms) {
    if (size * 10 >= largest) flood(square, kReached);
  }
}

bool Terrain::is_cut_off(Vec2 point) const {
  const int square = raster_.square_at(point);
  return square >= 0 && !raster_.has(square, kBlocked | kReached);
}

double Terrain::share_of_reach(int flag) const {
  int reached = 0;
  int flagged = 0;
  for (int square = 0; square < raster_.size(); ++square) {
    if (!raster_.has(square, kReached)) continue;
    ++reached;
    flagged += raster_.has(square, flag) ? 1 : 0;
  }
  return flagged / std::max<double>(reached, 1);
}

std::vector<Vec2> Terrain::walkable() const {
  const int needed = share_of_reach(kFloor) > 0.1 ? kFloor : kReached;
  std::vector<Vec2> points;
  for (int square = 0; square < raster_.size(); ++square) {
    if (raster_.has(square, kReached) && raster_.has(square, needed)) {
      points.push_back(raster_.center(square));
    }
  }
  return points;
}

// Within so many tiles above the point, or below it if negative.
bool Terrain::has_scenery_near(Vec2 from, double tiles) const {
  for (int half = 0; half < 2 * std::abs(tiles); ++half) {
    const Vec2 point{from.x, from.y + std::copysign(0.25 + half / 2.0, tiles) * tile_};
    if (raster_.has(raster_.square_at(point), kBlocked)) return true;
  }
  return false;
}

// The share of placed things with scenery just below them, less the share with some just above.
double Terrain::standing_share() const {
  int balance = 0;
  for (const Bounds& box : placed_) {
    balance += has_scenery_near({middle_of(box).x, box.bottom}, -1.5) ? 1 : 0;
    balance -= has_scenery_near({middle_of(box).x, box.top}, 1.5) ? 1 : 0;
  }
  return balance / std::max<double>(static_cast<double>(placed_.size()), 3);
}

// Whether two thirds of the placed things are higher above any scenery than a hero jumps.
bool Terrain::is_mostly_aloft() const {
  const auto aloft = std::ranges::count_if(placed_, [&](const Bounds& box) {
    return !has_scenery_near({middle_of(box).x, box.bottom}, -5);
  });
  return aloft > 0 && 3 * aloft >= 2 * std::ssize(placed_);
}

// Seen from above, scenery faces all four ways about equally.
bool Terrain::has_more_floors_than_walls() const {
  double floors = 0;
  double ceilings = 0;
  double walls = 0;
  for (int square = 0; square < raster_.size(); ++square) {
    if (!raster_.has(square, kReached)) continue;
    const auto faces = [&](int x, int y) {
      return raster_.has(raster_.beside(square, x, y), kBlocked) ? 1 : 0;
    };
    floors += faces(0, -1);
    ceilings += faces(0, 1);
    walls += faces(-1, 0) + faces(1, 0);
  }
  return floors > 1.4 * ceilings || floors > 1.1 * walls;
}

View Terrain::guess_view() const {
  const auto named = [&](std::string_view patterns) {
    return std::ranges::any_of(drawing_.names,
                               [&](const std::string& name) { return Words(name).has(patterns); });
  };
  int score = 0;
  std::vector<std::string> signs;
  const auto weigh = [&](bool holds, int weight, const char* sign = nullptr) {
    score += holds ? weight : 0;
    if (holds && sign != nullptr) signs.emplace_back(sign);
  };
  const bool floor = share_of_reach(kFloor) >= 0.3;
  weigh(floor, 4, "a floor is drawn under the open space");
  weigh(!floor && share_of_reach(kFloor | kPainted) >= 0.9, 2, "tiles cover the open space");
  weigh(named("belowplayer aboveplayer fringe roof road furniture carpet stair"), 1,
        "its names suit that");
  weigh(named("*platform* ladder oneway* sky cloud parallax jump* spring trampoline lift"), -2);
  weigh(has_one_way_, -4);
  const double standing = standing_share();
  weigh(standing >= 0.4, -2);
  const bool aloft = is_mostly_aloft();
  weigh(aloft || (placed_.size() >= 3 && standing <= 0.15), aloft ? 2 : 1,
        "its objects stand on nothing");
  const bool layered = has_more_floors_than_walls();
  weigh(layered, -1);
  weigh(!layered, 1, "its scenery faces all ways alike");
  return {score >= 3, score == 2 || score == 3, join(signs, ", ")};
}

}  // namespace physbench
