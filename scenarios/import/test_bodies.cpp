// Seeded boxes and circles for a level in which nothing moves. They come in waves: each wave
// replaces the one before it, so its places are free however that one has scattered. With no
// gravity they roam instead, and turn as each wave comes.
#include <fmt/core.h>

#include <algorithm>

#include "importers.hpp"
#include "placer.hpp"
#include "scenarios/formula/portable_math.hpp"
#include "scenarios/geometry/geometry.hpp"

namespace physbench {
namespace {

constexpr int kUsualCount = 20;
constexpr int kShotCount = 6;
/// A dropped body lands within 0.7 s, and no engine lets it sleep in under 0.5 s more.
constexpr double kWaveSeconds = 1;
/// A spent shot goes before it has fallen 0.2 m.
constexpr double kShotSeconds = 0.2;
/// In tiles a second, and never more m/s: Box2D 2.4, with the lowest cap, allows 120 m/s at 60 Hz.
/// The slowest crosses half a tile in a step, and the fastest a whole one with room to spare.
constexpr double kSlowestShot = 40;
constexpr double kShotSpeedStep = 5;
constexpr int kShotSpeeds = 9;
constexpr double kRoamingSpeed = 6;   // Tiles a second.
constexpr double kRoamingTurn = 2.4;  // Near the golden angle, so that headings never bunch up.

double rounded(double value) { return std::round(value * 1e4) / 1e4 + 0.0; }

bool is_in_motion(const Body& body) {
  return body.type == BodyType::Dynamic || body.velocity != Vec2{} || body.angular_velocity != 0;
}

class TestBodies {
 public:
  TestBodies(Level& level, const World& world, const Terrain& terrain, const ImportOptions& options)
      : level_(level),
        world_(world),
        terrain_(terrain),
        options_(options),
        roaming_(world.gravity == Vec2{}),
        size_(std::max(level.feature_size / 2, 0.02)),
        placer_(world, terrain, area_in_play(), size_, options.seed),
        drop_tag_(unused_name("test_drop")),
        shot_tag_(unused_name("test_shot")) {}

  std::optional<Bounds> add() {
    // What moves by itself could be anywhere when a wave comes.
    const bool waves = !options_.still && std::ranges::none_of(world_.bodies, is_in_motion);
    const int wanted = options_.test_bodies.value_or(kUsualCount);
    place(wanted, waves);
    const bool loose = std::ssize(bodies_) < (options_.test_bodies ? wanted : 1);
    if (loose) scatter(wanted);
    if (waves && roaming_) steer();
    if (waves && !roaming_) renew(loose);
    if (waves) shoot();
    level_.notes.push_back(fmt::format(
        "added: {} test bodies{}{}{}", bodies_.size(), roaming_ ? " that roam" : "",
        loose || roaming_ ? " and a container" : "",
        options_.test_bodies ? "" : ", as nothing moves; `import --test-bodies N` sets how many"));
    if (waves) {
      level_.notes.push_back(fmt::format(
          "added: each second, {} and {} shots at up to {:.3g} m/s; `import --still` leaves these "
          "out",
          roaming_ ? "new headings" : fmt::format("{} of them anew", renewed_), shots_.size(),
          shot_speed(kSlowestShot + kShotSpeedStep * (kShotSpeeds - 1))));
    }
    level_.bodies.insert(level_.bodies.end(), bodies_.begin(), bodies_.end());
    if (loose) return placer_.container();
    return roaming_ ? std::optional(terrain_.area()) : std::nullopt;
  }

 private:
  // Bodies that roam keep clear of their container.
  std::optional<Bounds> area_in_play() const {
    if (roaming_) return grown(terrain_.area(), -0.6 * size_);
    return level_.area ? std::optional(terrain_.area()) : std::nullopt;
  }

  void place(int wanted, bool waves) {
    const bool downward = world_.gravity.x == 0 && world_.gravity.y < 0;
    for (const bool outside : {false, true}) {
      if (outside && roaming_) return;
      if (outside) placer_.leave_area();
      const bool shooting = waves && shots_.empty();
      const bool dropping = downward && bodies_.empty();
      for (int turn = 0; turn < wanted; ++turn) {  // By turns, so that a small level gets both.
        if (dropping) drop_on_ground();
        if (roaming_) set_out();
        if (shooting && turn % 3 == 0 && std::ssize(shots_) < kShotCount) aim_shot();
      }
    }
  }

  // One that selects nothing of the level's own.
  std::string unused_name(std::string name) const {
    const auto uses = [&](const LevelBody& body) {
      return body.name == name || std::ranges::count(body.tags, name) > 0;
    };
    while (std::ranges::any_of(level_.bodies, uses)) name += '_';
    return name;
  }

  Vec2 in_level_units(Vec2 meters) const {
    const Vec2 scaled = level_.pixels_per_meter * meters;
    return {rounded(scaled.x), rounded(level_.y_down ? -scaled.y : scaled.y)};
  }

  double shot_speed(double tiles) const {
    return tiles * std::min({2 * size_, 1.0, level_.hz / 60});
  }

  LevelBody body_at(Vec2 spot, double size, bool round) const {
    const double width = size * level_.pixels_per_meter;
    return {.name = "test",
            .tags = {"test"},
            .body = {.position = in_level_units(spot)},
            .shapes = {{round ? circle_shape(width / 2) : box_shape(width, width)}}};
  }

  void aim_shot() {
    if (const std::optional<Lane> lane = placer_.facing_scenery()) shots_.push_back(*lane);
  }

  // A box that bounces would tumble away.
  void drop_on_ground() {
    if (const std::optional<Lane> lane = placer_.above_ground()) {
      bodies_.push_back(body_at(lane->start, size_, lane->bouncy || bodies_.size() % 2 == 1));
    }
  }

  double roaming_speed() const {
    return rounded(shot_speed(kRoamingSpeed) * level_.pixels_per_meter);
  }

  void add_loose(Vec2 spot) {
    LevelBody& entry = bodies_.emplace_back(body_at(spot, size_, bodies_.size() % 2 == 1));
    if (!roaming_) return;
    const Vec2 velocity =
        portable::rotated({roaming_speed(), 0}, kRoamingTurn * static_cast<double>(bodies_.size()));
    entry.body.velocity = {rounded(velocity.x), rounded(velocity.y)};
    entry.shapes[0].shape.restitution = 0.5;
    entry.shapes[0].shape.filter.mask ^= kShotFilter.category;
  }

  void set_out() {
    if (const std::optional<Vec2> spot = placer_.in_the_open()) add_loose(*spot);
  }

  void scatter(int count) {
    for (auto tries = count - std::ssize(bodies_); tries > 0; --tries) {
      if (const std::optional<Vec2> spot = placer_.anywhere()) add_loose(*spot);
    }
  }

  int steps_in(double seconds) const {
    return std::max(1, static_cast<int>(std::lround(seconds * level_.hz)));
  }

  // The last wave has time to settle before the overlap at the end is judged.
  Node& repeat(const char* kind, Node body, int from) {
    Node& action = level_.actions.emplace_back(table_node());
    action.set("kind", text_node(kind));
    action.set("from", number_node(from));
    action.set("every", number_node(steps_in(kWaveSeconds)));
    action.set("until",
               text_node(fmt::format("max(steps - {}, {})", steps_in(kWaveSeconds / 2), from + 1)));
    action.set("body", std::move(body));
    return action;
  }

  void steer() {
    if (bodies_.empty()) return;
    const std::string tag = unused_name("test_roam");
    for (LevelBody& entry : bodies_) entry.tags.push_back(tag);
    Node& action = repeat("set_velocity", text_node(tag), steps_in(kWaveSeconds));
    for (const char* function : {"cos", "sin"}) {
      action.append("velocity", text_node(fmt::format("{} * {}({} * (index + fired + 2))",
                                                      roaming_speed(), function, kRoamingTurn)));
    }
  }

  // On level ground, half of the bodies stay to test resting contact.
  void renew(bool loose) {
    const int period = steps_in(kWaveSeconds);
    if (!bodies_.empty()) repeat("remove", text_node(drop_tag_), period);
    for (std::size_t i = 0; i < bodies_.size(); ++i) {
      if (!loose && i % 4 >= 2) continue;
      LevelBody copy = bodies_[i];
      copy.name = drop_tag_;
      repeat("add", body_node(copy), period);
      bodies_[i].tags.push_back(drop_tag_);
      ++renewed_;
    }
  }

  void shoot() {
    if (!shots_.empty()) repeat("remove", text_node(shot_tag_), steps_in(kShotSeconds));
    for (const Lane& lane : shots_) {
      LevelBody shot = body_at(lane.start, 0.4 * size_, true);
      shot.name = shot_tag_;
      if (roaming_) shot.shapes[0].shape.filter = kShotFilter;
      Node table = body_node(shot);
      const Vec2 unit = in_level_units(-shot_speed(1) * lane.normal);
      for (const double part : {unit.x, unit.y}) {
        table.append("velocity",
                     part == 0 ? number_node(0)
                               : text_node(fmt::format("{} * ({} + {} * (fired % {}))", part,
                                                       kSlowestShot, kShotSpeedStep, kShotSpeeds)));
      }
      repeat("add", std::move(table), 0);
    }
  }

  Level& level_;
  const World& world_;
  const Terrain& terrain_;
  const ImportOptions& options_;
  bool roaming_;
  double size_;  // m.
  Placer placer_;
  std::string drop_tag_;
  std::string shot_tag_;
  std::vector<LevelBody> bodies_;
  std::vector<Lane> shots_;
  int renewed_ = 0;
};

}  // namespace

std::optional<Bounds> add_test_bodies(Level& level, const World& world, const Terrain& terrain,
                                      const ImportOptions& options) {
  return TestBodies(level, world, terrain, options).add();
}

}  // namespace physbench
