// Runs a scene's rules with no engine: the test moves the bodies and makes up the contacts.
#pragma once

#include <gmock/gmock.h>

#include <string>
#include <vector>

#include "benchmarks/rules/rule_set.hpp"
#include "scenarios/format/loader.hpp"
#include "scenarios/geometry/vec2.hpp"

namespace physbench {

class Stage {
 public:
  explicit Stage(const std::string& toml) : scene_(parse_scene(toml)), rules_(scene_) {
    for (const Body& body : scene_.world.bodies) {
      moment_.bodies.push_back({body, scene_.labels[body.id]});
      enter(body);
    }
    for (JointId id = 0; id < scene_.world.joints.size(); ++id) {
      moment_.joints.push_back({scene_.world.joints[id], scene_.joint_names[id]});
    }
    moment_.previous = moment_.frame;
    orders_ = rules_.act(moment_);
  }

  RuleSet& rules() { return rules_; }
  const Moment& moment() const { return moment_; }
  /// Ordered after the last step.
  const std::vector<Command>& commands() const { return orders_.commands; }
  BodyState& state(BodyId id) {
    return moment_.frame[find_body(moment_.frame, id) - &moment_.frame[0]];
  }
  bool alive(BodyId id) const { return find_body(moment_.frame, id) != nullptr; }
  bool measured(const std::string& metric) const { return rules_.report(moment_).contains(metric); }
  double operator[](const std::string& metric) const {
    return rules_.report(moment_).at(metric).value;
  }

  /// Carries out additions and removals, and shows the rules the next step.
  const std::vector<Command>& step(std::vector<ContactEvent> contacts = {},
                                   const std::vector<JointId>& broken = {}) {
    moment_.previous = moment_.frame;
    carry_out(orders_, broken, moment_);
    for (const Command& command : orders_.commands) {
      if (command.kind == CommandKind::Add) {
        EXPECT_EQ(command.body, moment_.bodies.at(command.body).body.id);
        enter(*command.added);
      }
      EXPECT_TRUE(alive(command.body)) << "a command for body " << command.body;
      if (command.kind != CommandKind::Remove) continue;
      std::erase_if(moment_.frame, [&](const BodyState& body) { return body.id == command.body; });
    }
    const int turn = rules_.next_turn(moment_.step);
    moment_.dt = scene_.world.dt;
    moment_.time = ++moment_.step * moment_.dt;
    moment_.contacts = std::move(contacts);
    orders_ = rules_.act(moment_);
    EXPECT_TRUE(orders_.commands.empty() || turn == moment_.step) << "out of turn";
    return orders_.commands;
  }

  void wait(int steps) {
    for (int i = 0; i < steps; ++i) step();
  }

 private:
  void enter(const Body& body) {
    moment_.frame.push_back(
        {body.id, body.position, body.angle, body.velocity, body.angular_velocity});
  }

  Scene scene_;
  RuleSet rules_;
  Moment moment_;
  Orders orders_;
};

inline ContactEvent touch(BodyId a, BodyId b, ContactPhase phase = ContactPhase::Begin) {
  return {.a = a, .b = b, .phase = phase};
}

inline ContactEvent hit(BodyId a, BodyId b, double impulse, double speed = 5) {
  return {.a = a, .b = b, .impulse = impulse, .approach_speed = speed};
}

/// "remove 1, add 3".
inline std::string summary(const std::vector<Command>& commands) {
  static constexpr const char* kNames[] = {
      "add",   "remove", "force",     "impulse",      "velocity", "pose",  "type",
      "motor", "target", "add_joint", "remove_joint", "shapes",   "filter"};
  std::string text;
  for (const Command& command : commands) {
    text += text.empty() ? "" : ", ";
    text += kNames[static_cast<int>(command.kind)] + (" " + std::to_string(command.body));
  }
  return text;
}

inline void expect_refused(const std::string& toml, const std::string& message) {
  EXPECT_THAT([&] { Stage{toml}; },
              ::testing::ThrowsMessage<InputError>(::testing::HasSubstr(message)))
      << toml;
}

}  // namespace physbench
