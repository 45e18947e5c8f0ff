// A platformer without a screen. A script plays it: the hero crawls through a tunnel, jumps up
// through a one-way lift and rides it to a coin. On the way the game is saved to a file. Then it is
// loaded and played again, and must end the same.
// Usage: platformer SAVE_FILE
#include <cstdio>
#include <exception>
#include <fstream>
#include <iterator>
#include <physbench/tuned.hpp>

using namespace physbench::tuned;

namespace {

constexpr double kDt = 1.0 / 60;
constexpr double kRadius = 0.3;  // The hero's origin is between his feet.
constexpr double kStanding = 1.8;
constexpr double kCrouching = 0.9;
constexpr std::uint64_t kCoin = 1;

ShapeDef hero_shape(double height) {
  return {.geometry = capsule({0, kRadius}, {0, height - kRadius}, kRadius), .friction = 0};
}

struct Input {
  double run = 0;  // m/s.
  bool crouch = false;
  bool jump = false;
};

/// All that is not in the world. Handles stay valid across a save.
struct Progress {
  BodyId hero;
  BodyId lift;
  int frame = 0;
  bool crouching = false;
  bool has_coin = false;
};

class Game {
 public:
  Game() {
    world_.add_body({.type = BodyType::Static,
                     .shapes = {{box(40, 1, {10, -0.5})},
                                {box(2, 2, {4, 2.1})},  // The tunnel's roof.
                                {.geometry = Circle{0.3, {8, 6}}, .sensor = true, .tag = kCoin}}});
    progress_.lift = world_.add_body({.type = BodyType::Kinematic,
                                      .position = {8, 1.2},
                                      .shapes = {{.geometry = box(3, 0.2), .one_way = true}}});
    // A mass of his own stays the same when he crouches.
    progress_.hero = world_.add_body({.shapes = {hero_shape(kStanding)}, .mass = Mass{70, 0, {}}});
  }

  void play(const Input& input) {
    const BodyState hero = world_.state(progress_.hero);
    const Vec2 at = hero.position;
    const QueryFilter others{.ignore = progress_.hero};

    const auto ground = world_.cast_ray({at.x, at.y + 0.1}, {at.x, at.y - 0.05}, others);
    const bool low_roof =
        world_.cast_ray({at.x, at.y + kRadius}, {at.x, at.y + kStanding}, others).has_value();
    crouch(input.crouch || (progress_.crouching && low_roof));

    const double rise = ground && input.jump ? 9 : hero.velocity.y;
    world_.set_velocity(progress_.hero, {input.run, rise}, 0);
    if (ground && ground->body == progress_.lift && rise <= 0) {
      world_.set_velocity(progress_.lift, {0, 1}, 0);
    }

    world_.step(kDt);
    ++progress_.frame;
    for (const ContactEvent& event : world_.contacts()) {
      progress_.has_coin |= event.shape_tag_a == kCoin || event.shape_tag_b == kCoin;
    }
  }

  void save(const char* path) const {
    Snapshot snapshot;
    world_.save(snapshot);
    const std::vector<std::byte> bytes = snapshot.serialize();
    std::ofstream file(path, std::ios::binary);
    file.exceptions(std::ios::failbit | std::ios::badbit);
    file.write(reinterpret_cast<const char*>(&progress_), sizeof(progress_));
    file.write(reinterpret_cast<const char*>(bytes.data()), std::ssize(bytes));
  }

  void load(const char* path) {
    std::ifstream file(path, std::ios::binary);
    Progress saved;
    file.read(reinterpret_cast<char*>(&saved), sizeof(saved));
    const std::vector<char> bytes(std::istreambuf_iterator<char>(file), {});
    world_.restore(Snapshot::deserialize(std::as_bytes(std::span(bytes))));
    progress_ = saved;
  }

  BodyState hero() const { return world_.state(progress_.hero); }
  const Progress& progress() const { return progress_; }

 private:
  void crouch(bool down) {
    if (down == progress_.crouching) return;
    world_.remove_shape(world_.shapes(progress_.hero).front());
    world_.add_shape(progress_.hero, hero_shape(down ? kCrouching : kStanding));
    progress_.crouching = down;
  }

  World world_{{.gravity = {0, -20}, .report_contacts = true}};
  Progress progress_;
};

/// The player lets go of crouch inside the tunnel, where there is no room to stand.
Input script(int frame) {
  return {
      .run = frame < 120 ? 4.0 : 0.0, .crouch = frame >= 20 && frame < 55, .jump = frame == 130};
}

void play_until(Game& game, int frame) {
  while (game.progress().frame < frame) game.play(script(game.progress().frame));
  const Vec2 at = game.hero().position;
  std::printf("frame %d: at (%.1f, %.1f), %s%s\n", frame, at.x, at.y,
              game.progress().crouching ? "crouching" : "standing",
              game.progress().has_coin ? ", with the coin" : "");
}

}  // namespace

int main(int argc, char** argv) try {
  if (argc != 2) {
    std::fputs("Usage: platformer SAVE_FILE\n", stderr);
    return 2;
  }
  Game game;
  play_until(game, 60);
  game.save(argv[1]);
  play_until(game, 400);

  Game loaded;
  loaded.load(argv[1]);
  play_until(loaded, 400);
  const bool same = loaded.hero() == game.hero();
  std::puts(same ? "The loaded game ended the same." : "The loaded game ended differently.");
  return same && game.progress().has_coin ? 0 : 1;
} catch (const std::exception& error) {
  std::fprintf(stderr, "platformer: %s\n", error.what());
  return 1;
}
