// A complete engine for physbench: frictionless circles in a box.
#include <algorithm>
#include <cmath>
#include <physbench/engine.hpp>

using namespace physbench;

class Circles : public WorldHandle {
 public:
  Circles(const World& world, int passes) : world_(world), passes_(passes), bodies_(world.bodies) {
    for (Body& body : bodies_) {
      if (!body.wall) balls_.push_back(&body);
    }
  }

  void step(double dt) override {
    for (Body* ball : balls_) {
      const double kept = std::exp(-ball->linear_damping * dt);
      ball->velocity.x = (ball->velocity.x + ball->gravity_scale * world_.gravity.x * dt) * kept;
      ball->velocity.y = (ball->velocity.y + ball->gravity_scale * world_.gravity.y * dt) * kept;
      move(ball->position, ball->velocity, dt);
    }
    for (int pass = 0; pass < passes_; ++pass) {
      for (auto a = balls_.begin(); a != balls_.end(); ++a) {
        for (auto b = a + 1; b != balls_.end(); ++b) collide(**a, **b);
        if (world_.bounds) confine(**a, *world_.bounds);
      }
    }
  }

  void read(std::vector<BodyState>& states) const override {
    for (const Body& b : bodies_) states.push_back({b.id, b.position, b.angle, b.velocity});
  }

 private:
  static void move(Vec2& v, Vec2 by, double times) { v = {v.x + by.x * times, v.y + by.y * times}; }

  static void collide(Body& a, Body& b) {
    const Vec2 gap{b.position.x - a.position.x, b.position.y - a.position.y};
    const double reach = a.shapes[0].radius + b.shapes[0].radius;
    const double square = gap.x * gap.x + gap.y * gap.y;
    if (square >= reach * reach || square == 0) return;
    const double distance = std::sqrt(square);
    const Vec2 normal{gap.x / distance, gap.y / distance};
    const double share = b.mass / (a.mass + b.mass);
    move(a.position, normal, (distance - reach) * share);
    move(b.position, normal, (reach - distance) * (1 - share));
    const double closing =
        (a.velocity.x - b.velocity.x) * normal.x + (a.velocity.y - b.velocity.y) * normal.y;
    if (closing <= 0) return;
    const double change =
        closing * (1 + std::max(a.shapes[0].restitution, b.shapes[0].restitution));
    move(a.velocity, normal, -change * share);
    move(b.velocity, normal, change * (1 - share));
  }

  static void confine(Body& ball, const Bounds& box) {
    const Shape& circle = ball.shapes[0];
    const auto keep = [&](double& place, double& speed, double low, double high) {
      const double inside = std::max(low + circle.radius, std::min(place, high - circle.radius));
      if ((inside - place) * speed < 0) speed *= -circle.restitution;
      place = inside;
    };
    keep(ball.position.x, ball.velocity.x, box.left, box.right);
    keep(ball.position.y, ball.velocity.y, box.bottom, box.top);
  }

  const World& world_;
  int passes_;
  std::vector<Body> bodies_;
  std::vector<Body*> balls_;  // All but the walls, for which the bounds stand.
};

class CircleEngine : public Engine {
  EngineInfo info() const override {
    const SettingInfo passes{.key = "passes",
                             .description = "Passes over the pairs in each step",
                             .shipped = 8.0,
                             .min = 1,
                             .max = 1000,
                             .whole = true};
    return {.name = "circles",
            .version = "1",
            .float_bits = 64,
            .all_pairs = true,
            .settings = {passes}};
  }

  // Nothing in a scene may be ignored silently: decline it, or declare it.
  std::unique_ptr<WorldHandle> build(const World& world, const Settings& settings,
                                     Differences& differences) override {
    if (world.central_force) throw Unsupported("has no central force");
    if (world.restitution_mixing != Mixing::Max) throw Unsupported("has one rule for restitution");
    for (const Body& body : world.bodies) {
      if (body.wall) continue;
      const Shape shape = body.shapes.size() == 1 ? body.shapes[0] : Shape{};
      if (body.type != BodyType::Dynamic || shape.radius == 0 || shape.center != Vec2{} ||
          shape.sensor || shape.filter != Filter{}) {
        throw Unsupported("takes only plain dynamic circles");
      }
    }
    differences.approximations = {"friction: none (within 400%)", "rotation: none (within 100%)"};
    if (world.sleep) differences.approximations.push_back("sleep: none (within 150%)");
    return std::make_unique<Circles>(world,
                                     static_cast<int>(std::get<double>(settings.at("passes"))));
  }
};

int main() {
  CircleEngine engine;
  return serve(engine);
}
