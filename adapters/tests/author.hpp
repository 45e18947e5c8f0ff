// Random scenes, commands and settings.
#pragma once

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <cstdlib>

#include "adapters/common/survey.hpp"
#include "adapters/harness/registry.hpp"
#include "adapters/harness/worker.hpp"
#include "scenarios/support/random.hpp"

namespace physbench {

/// Writes scene files and commands. Bodies crowd one spot, and now and then a number is extreme.
class Author {
 public:
  explicit Author(std::uint64_t seed) : random_(seed), extremes_(seed % 3 == 0 ? 0 : 0.05) {}

  std::string scene() {
    const int bodies = 1 + random_.below(8);
    const bool jointed = bodies > 1 && chance(0.6);
    std::string text = "expect = []\n" + world();
    for (int i = 0; i < bodies; ++i) text += body(i);
    for (int i = jointed ? 1 + random_.below(5) : 0; i > 0; --i) text += joint(bodies);
    return text;
  }

  /// `bodies` has every body that ever existed, and `living` the ids of those that still do.
  Command command(std::vector<Body>& bodies, std::vector<BodyId>& living) {
    Command command{static_cast<CommandKind>(random_.below(7))};
    if (command.kind == CommandKind::Add || living.empty()) {
      Body copy = bodies[static_cast<std::size_t>(random_.below(std::ssize(bodies)))];
      copy.id = static_cast<BodyId>(bodies.size());
      copy.wall = false;
      bodies.push_back(copy);
      living.push_back(copy.id);
      return {.kind = CommandKind::Add, .body = copy.id, .added = copy};
    }
    command.body = living[static_cast<std::size_t>(random_.below(std::ssize(living)))];
    command.linear = {amount(3), amount(3)};
    command.angular = amount(3);
    const bool chain = any_shape(bodies[command.body],
                                 [](const Shape& shape) { return shape.kind == ShapeKind::Chain; });
    command.type = static_cast<BodyType>(random_.below(chain ? 2 : 3));
    if (command.kind == CommandKind::Remove) std::erase(living, command.body);
    return command;
  }

  Settings settings(const EngineInfo& info) {
    Settings chosen;
    for (const SettingInfo& setting : info.settings) {
      if (setting.candidates.empty() || !chance(0.3)) continue;
      chosen[setting.key] =
          setting
              .candidates[static_cast<std::size_t>(random_.below(std::ssize(setting.candidates)))];
      // More effort than this only makes the tests slow.
      if (setting.whole) chosen[setting.key] = std::min(std::get<double>(chosen[setting.key]), 8.0);
    }
    return effective_settings(info, Profile::Matched, chosen, info.name);
  }

  bool chance(double share) { return random_.uniform() < share; }

  std::string pick(const std::vector<std::string>& choices) {
    return choices[static_cast<std::size_t>(random_.below(std::ssize(choices)))];
  }

  double size(double usual) {
    if (chance(extremes_)) return std::pow(10, random_.uniform(-9, 9));
    return usual * random_.uniform(0.1, 1);
  }
  double size_or_zero(double usual) { return chance(0.2) ? 0 : size(usual); }
  double amount(double usual) { return size_or_zero(usual) * (chance(0.5) ? 1 : -1); }

  int below(std::size_t count) { return random_.below(static_cast<std::ptrdiff_t>(count)); }

 private:
  std::string vector(double usual) {
    const double x = amount(usual);
    return fmt::format("[{}, {}]", x, amount(usual));
  }

  template <class Value>
  void maybe(std::string& text, double share, const char* key, const Value& value) {
    if (chance(share)) text += fmt::format("{} = {}\n", key, value);
  }

  std::string world() {
    const std::vector<std::string> rules{"'min'", "'max'", "'multiply'", "'average'"};
    std::string text = "[world]\n";
    maybe(text, 0.6, "gravity", chance(0.5) ? "[0, 0]" : vector(10));
    maybe(text, 0.6, "dt", chance(0.7) ? 0.1 : size(0.1));
    maybe(text, 0.6, "sleep", true);
    maybe(text, 0.6, "bounds", "[-3, -3, 3, 3]");
    maybe(text, 0.3, "friction_mixing", pick(rules));
    maybe(text, 0.3, "restitution_mixing", pick(rules));
    maybe(text, 0.1, "central_force", fmt::format("{{ center = [0, 0], strength = {} }}", size(9)));
    return text;
  }

  std::string body(int id) {
    const bool dynamic = id == 0 || chance(0.6);
    dynamic_.push_back(dynamic);
    std::string text = fmt::format("[[body]]\nname = 'b{}'\n", id);
    maybe(text, dynamic ? 0 : 1, "type", pick({"'static'", "'kinematic'"}));
    maybe(text, 0.8, "position", vector(2));
    maybe(text, 0.5, "angle", amount(7));
    const bool still = text.find("static") != std::string::npos;
    maybe(text, still ? 0 : 0.5, "velocity", vector(5));
    maybe(text, still ? 0 : 0.3, "angular_velocity", amount(9));
    const int shapes = random_.below(4);
    maybe(text, shapes == 0 ? 1 : 0.3, "mass", size(9));
    maybe(text, shapes == 0 ? 1 : 0.2, "inertia", size(9));
    maybe(text, 0.2, "center_of_mass", vector(1));
    maybe(text, 0.3, "linear_damping", size(5));
    maybe(text, 0.3, "angular_damping", size(5));
    maybe(text, 0.2, "gravity_scale", amount(2));
    maybe(text, 0.2, "fixed_rotation", true);
    maybe(text, 0.2, "bullet", true);
    maybe(text, 0.2, "awake", false);
    for (int i = 0; i < shapes; ++i) text += shape(dynamic);
    return text;
  }

  std::string shape(bool dynamic) {
    std::string text = "[[body.shape]]\n";
    const int kind = random_.below(dynamic ? 3 : 5);
    const double width = size(2);
    if (kind == 0) text += fmt::format("circle = {}\n", width);
    if (kind == 1) text += fmt::format("box = [{}, {}]\n", width, size(2));
    if (kind == 2) {
      text += fmt::format("regular_polygon = {{ sides = {}, radius = {} }}\n",
                          3 + random_.below(12), width);
    }
    if (kind > 2) {
      const int points = 2 + random_.below(4);
      text += "chain = [";
      for (int i = 0; i < points; ++i) text += fmt::format("[{}, {}], ", i * width, amount(2));
      text += "]\n";
      maybe(text, points > 2 ? 0.4 : 0, "loop", true);
      maybe(text, 0.4, "one_sided", true);
    }
    maybe(text, 0.3, "offset", vector(1));
    maybe(text, 0.5, "friction", size_or_zero(2));
    maybe(text, 0.5, "restitution", pick({"0.3", "0.9", "1"}));
    maybe(text, 0.15, "sensor", true);
    maybe(text, 0.15, "mask", random_.below(3));
    maybe(text, 0.15, "group", pick({"-32768", "-1", "1", "32767"}));
    return text;
  }

  std::string joint(int bodies) {
    const std::string kind = pick({"revolute", "distance", "spring", "prismatic", "weld"});
    const bool measured = kind == "distance" || kind == "spring";
    int a = random_.below(bodies);
    int b = (a + 1 + random_.below(bodies - 1)) % bodies;
    if (!dynamic_[static_cast<std::size_t>(a)] && !dynamic_[static_cast<std::size_t>(b)]) b = 0;
    std::string text = fmt::format("[[joint]]\nkind = '{}'\na = 'b{}'\nb = 'b{}'\n", kind, a, b);
    maybe(text, 0.4, "local_anchor_a", vector(1));
    maybe(text, 0.4, "local_anchor_b", vector(1));
    maybe(text, 0.3, "collide", true);
    maybe(text, measured ? 0.7 : 0, "length", size(3));
    maybe(text, kind == "spring" ? 1 : 0, "stiffness", size(20));
    maybe(text, kind == "spring" ? 0.5 : 0, "damping", size(5));
    maybe(text, kind == "prismatic" ? 0.5 : 0, "axis", "[3, -4]");
    maybe(text, measured ? 0 : 0.2, "reference_angle", amount(9));
    const double lower = measured ? size_or_zero(2) : amount(4);
    maybe(text, kind == "weld" ? 0 : 0.4, "limit",
          fmt::format("[{}, {}]", lower, lower + size_or_zero(8)));
    const double speed = amount(5);
    maybe(text, kind == "revolute" || kind == "prismatic" ? 0.4 : 0, "motor",
          fmt::format("{{ speed = {}, max_force = {} }}", speed, size_or_zero(50)));
    return text;
  }

  Random random_;
  double extremes_;
  std::vector<bool> dynamic_;
};

/// Past this the engine has blown up, which is a finding about it, and its assertions may follow.
inline bool has_diverged(const Frame& frame) {
  return std::any_of(frame.begin(), frame.end(), [](const BodyState& body) {
    return !(length(body.position) + length(body.velocity) + std::abs(body.angle) +
                 std::abs(body.angular_velocity) <
             1e12);
  });
}

inline int from_environment(const char* name, int fallback) {
  const char* text = std::getenv(name);
  return text ? std::stoi(text) : fallback;
}

}  // namespace physbench
