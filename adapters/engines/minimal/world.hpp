// A world of the minimal engine, driven as a game would drive it: the engine moves the dynamic
// circles, and the game moves kinematic bodies, applies forces and decides which pairs collide.
#pragma once

#include <cmath>
#include <map>
#include <memory>
#include <optional>
#include <vector>

#include "adapters/common/settings.hpp"
#include "adapters/common/survey.hpp"
#include "description.hpp"
#include "physbench/minimal.hpp"
#include "scenarios/geometry/geometry.hpp"

namespace physbench {

template <class Real>
class MinimalWorld final : public WorldHandle {
 public:
  MinimalWorld(const World& world, const Settings& settings)
      : substeps_(count_of(settings, "substeps")),
        gravity_(world.gravity),
        central_force_(world.central_force),
        restitution_mixing_(world.restitution_mixing),
        record_contacts_(world.contacts) {
    minimal::World<Real>& engine = state_.engine;
    engine.gravity = to_engine(world.gravity);
    if (const auto& box = world.bounds) {
      engine.bounds = {to_engine({box->left, box->bottom}), to_engine({box->right, box->top})};
    }
    if (choice_of(settings, "integrator") == "explicit") {
      engine.options.integrator = minimal::Integrator::ExplicitEuler;
    }
    if (const double most = number_of(settings, "max_dt"); most > 0) {
      engine.options.max_dt = Real(most);
    }
    if (const double most = number_of(settings, "max_speed"); most > 0) {
      engine.options.max_speed = Real(most);
    }
    state_.plain = !record_contacts_;
    state_.tended = central_force_.has_value();
    for (const Body& body : world.bodies) add(body);
  }

  void step(double dt) override {
    contacts_.clear();
    const Real substep = minimal::clamp_dt(Real(dt), state_.engine.options) / Real(substeps_);
    for (int i = 0; i < substeps_; ++i) advance(substep);
    state_.forces.clear();
  }

  void read(std::vector<BodyState>& bodies) const override {
    for (const Member& member : state_.members) {
      if (member.body) bodies.push_back(state_of(member));
    }
  }

  void read_contacts(std::vector<Contact>& contacts) const override {
    contacts.insert(contacts.end(), contacts_.begin(), contacts_.end());
  }

  void apply(const Command& command) override {
    if (command.kind == CommandKind::Add) return add(*command.added);
    Member& member = state_.members.at(command.body);
    if (command.kind == CommandKind::Force) {
      return state_.forces.push_back({command.body, to_engine(command.linear)});
    }
    if (command.kind == CommandKind::Impulse) {
      if (member.type != BodyType::Dynamic) return;
      Circle& circle = state_.engine.bodies[member.first];
      circle.velocity += to_engine(command.linear) / circle.mass;
      return;
    }
    if (command.kind == CommandKind::SetVelocity && member.type == BodyType::Dynamic) {
      state_.engine.bodies[member.first].velocity = to_engine(command.linear);
      return;
    }
    member.pose = state_of(member);
    if (command.kind == CommandKind::Remove) {
      set_circles(member, {});
      member.body.reset();
      return;
    }
    if (command.kind == CommandKind::SetVelocity) {
      member.pose.velocity = command.linear;
      member.pose.angular_velocity = command.angular;
    } else if (command.kind == CommandKind::SetPose) {
      member.pose.position = command.linear;
      member.pose.angle = command.angular;
    } else if (command.type != member.type) {
      member.type = command.type;
      make_circles(member);
    }
    place(member);
  }

  std::size_t save(int slot) override {
    slots_[slot] = state_;
    return state_.engine.bodies.size() * (sizeof(Circle) + sizeof(Part)) +
           state_.members.size() * sizeof(Member);
  }

  void restore(int slot) override { state_ = slots_.at(slot); }

 private:
  using Circle = minimal::Body<Real>;
  using Vector = minimal::Vector<Real>;

  /// One body of the scene, which owns `count` of the engine's circles.
  struct Member {
    std::shared_ptr<const Body> body;  ///< Null once removed.
    BodyType type = BodyType::Dynamic;
    BodyState pose;  ///< A dynamic body's position and velocity are in its circle instead.
    std::size_t first = 0;
    std::size_t count = 0;
  };

  /// What the engine does not know about one of its circles.
  struct Part {
    Vec2 center;  ///< In the body's frame.
    Filter filter;
    bool sensor = false;
  };

  struct Force {
    BodyId body = 0;
    Vector newtons;
  };

  struct State {
    minimal::World<Real> engine;
    std::vector<Part> parts;      ///< One for each circle.
    std::vector<Member> members;  ///< By id.
    std::vector<Force> forces;    ///< For the next step. The engine forgets them in each substep.
    bool plain = true;            ///< The engine's own step does all that the pairs need.
    bool tended = false;          ///< Some body needs work before each step.
    std::optional<double> common_restitution;
  };

  static Vector to_engine(Vec2 v) { return {Real(v.x), Real(v.y)}; }
  static Vec2 from_engine(Vector v) { return {static_cast<double>(v.x), static_cast<double>(v.y)}; }

  const Part& part_of(const Circle& circle) const {
    return state_.parts[static_cast<std::size_t>(&circle - state_.engine.bodies.data())];
  }

  BodyState state_of(const Member& member) const {
    BodyState state = member.pose;
    if (member.type != BodyType::Dynamic) return state;
    const Circle& circle = state_.engine.bodies[member.first];
    state.position = from_engine(circle.position) - rotated(part_of(circle).center, state.angle);
    state.velocity = from_engine(circle.velocity);
    return state;
  }

  void add(const Body& body) {
    Member& member = state_.members.emplace_back();
    member.body = std::make_shared<const Body>(body);
    member.type = body.type;
    member.pose = {body.id, body.position, body.angle, body.velocity, body.angular_velocity};
    member.first = state_.parts.size();
    if (body.wall && state_.engine.bounds) return walls_.push_back(body);
    make_circles(member);
    place(member);
    state_.tended |= body.linear_damping != 0 || body.gravity_scale != 1;
  }

  void make_circles(Member& member) {
    const std::vector<Shape> shapes = circles_for(*member.body, member.type);
    set_circles(member, shapes);
    state_.tended |= member.type == BodyType::Kinematic;
    for (const Shape& shape : shapes) {
      const double common = state_.common_restitution.value_or(shape.restitution);
      state_.common_restitution = common;
      const bool mixes_as_engine =
          restitution_mixing_ == Mixing::Min ||
          (shape.restitution == common && mix(restitution_mixing_, common, common) == common);
      state_.plain &= mixes_as_engine && !shape.sensor && shape.filter == Filter{};
    }
  }

  /// Keeps the circles in order of id, which is the order in which pairs are resolved.
  void set_circles(Member& member, const std::vector<Shape>& shapes) {
    auto& circles = state_.engine.bodies;
    const auto first = static_cast<std::ptrdiff_t>(member.first);
    const auto resize = [&](auto& list) {
      const auto start = list.begin() + first;
      const auto gap = list.erase(start, start + static_cast<std::ptrdiff_t>(member.count));
      list.insert(gap, shapes.size(), {});
    };
    resize(circles);
    resize(state_.parts);
    for (std::size_t later = member.pose.id + std::size_t{1}; later < state_.members.size();
         ++later) {
      state_.members[later].first += shapes.size() - member.count;
    }
    member.count = shapes.size();
    for (std::size_t i = 0; i < shapes.size(); ++i) {
      Circle& circle = circles[member.first + i];
      circle.id = member.pose.id;
      circle.is_static = member.type != BodyType::Dynamic;
      if (!circle.is_static) circle.mass = Real(member.body->mass);
      circle.radius = Real(shapes[i].radius);
      circle.restitution = Real(shapes[i].restitution);
      state_.parts[member.first + i] = {shapes[i].center, shapes[i].filter, shapes[i].sensor};
    }
  }

  /// Moves a body's circles to its pose.
  void place(Member& member) {
    BodyState& pose = member.pose;
    pose.velocity = allowed_velocity(member.type, pose.velocity);
    pose.angular_velocity = allowed_spin(member.type, true, pose.angular_velocity);
    for (std::size_t i = member.first; i < member.first + member.count; ++i) {
      const Vec2 arm = rotated(state_.parts[i].center, pose.angle);
      Circle& circle = state_.engine.bodies[i];
      circle.position = to_engine(pose.position + arm);
      circle.velocity = to_engine(pose.velocity + perpendicular(arm) * pose.angular_velocity);
    }
  }

  /// A function of its own: inlined beside the other step, its pair loop compiles to slower code.
  [[gnu::noinline, gnu::flatten]] static void plain_step(minimal::World<Real>& engine, Real dt) {
    minimal::step(engine, dt);
  }

  void advance(Real dt) {
    minimal::World<Real>& engine = state_.engine;
    for (const Force& force : state_.forces) {
      const Member& member = state_.members[force.body];
      if (member.count > 0) minimal::apply_force(engine.bodies[member.first], force.newtons);
    }
    if (state_.tended) tend(static_cast<double>(dt));
    if (state_.plain) return plain_step(engine, dt);
    minimal::step(
        engine, dt, [this](Circle& a, Circle& b, const auto& touch) { collide(a, b, touch); },
        [this](Circle& circle, const auto& bounds) { confine(circle, bounds); });
  }

  /// Moves kinematic bodies, and gives dynamic ones their drag and their own accelerations.
  void tend(double dt) {
    for (Member& member : state_.members) {
      if (!member.body || member.type == BodyType::Static) continue;
      if (member.type == BodyType::Kinematic) {
        member.pose.position += member.pose.velocity * dt;
        member.pose.angle += member.pose.angular_velocity * dt;
        place(member);
        continue;
      }
      Circle& circle = state_.engine.bodies[member.first];
      const Body& body = *member.body;
      if (body.linear_damping != 0) circle.air_drag = Real(-std::expm1(-body.linear_damping * dt));
      Vec2 extra = gravity_ * (body.gravity_scale - 1);
      if (central_force_) {
        extra += central_acceleration(*central_force_, from_engine(circle.position));
      }
      minimal::apply_gravity(circle, to_engine(extra));
    }
  }

  void collide(Circle& a, Circle& b, const minimal::Collision<Real>& touch) {
    if (!filters_collide(part_of(a).filter, part_of(b).filter)) return;
    Contact contact{.a = a.id, .b = b.id, .sensor = part_of(a).sensor || part_of(b).sensor};
    if (!contact.sensor) {
      const double restitution = mix(restitution_mixing_, static_cast<double>(a.restitution),
                                     static_cast<double>(b.restitution));
      contact.impulse =
          static_cast<double>(minimal::resolve_collision(a, b, touch, Real(restitution)));
    }
    if (!record_contacts_) return;
    contact.normal = from_engine(touch.normal);
    contact.point = from_engine(a.position + touch.normal * a.radius);
    contacts_.push_back(contact);
  }

  void confine(Circle& circle, const minimal::Bounds<Real>& bounds) {
    const Part& part = part_of(circle);
    if (circle.is_static || !filters_collide(part.filter, Filter{})) return;
    Circle kept = circle;
    minimal::keep_in_bounds(kept, bounds);
    if (record_contacts_ && kept.position != circle.position) record_walls(circle, kept);
    if (!part.sensor) circle = kept;
  }

  /// The contacts with the walls that the bounds stand for.
  void record_walls(const Circle& before, const Circle& after) {
    const Vec2 moved = from_engine(after.position - before.position);
    const Vec2 impulse = from_engine((after.velocity - before.velocity) * after.mass);
    for (const Vec2 outward : {Vec2{-1, 0}, Vec2{1, 0}, Vec2{0, -1}, Vec2{0, 1}}) {
      if (dot(moved, outward) >= 0 || walls_.empty()) continue;
      const auto wall =
          std::max_element(walls_.begin(), walls_.end(), [outward](const Body& a, const Body& b) {
            return dot(a.position, outward) < dot(b.position, outward);
          });
      const Vec2 point = from_engine(after.position) + outward * static_cast<double>(after.radius);
      Contact contact{after.id, wall->id, point, outward, std::nullopt, part_of(before).sensor};
      if (!contact.sensor) contact.impulse = -dot(impulse, outward);
      contacts_.push_back(contact);
    }
  }

  int substeps_;
  Vec2 gravity_;
  std::optional<CentralForce> central_force_;
  Mixing restitution_mixing_;
  bool record_contacts_;
  std::vector<Body> walls_;
  State state_;
  std::map<int, State> slots_;
  std::vector<Contact> contacts_;
};

}  // namespace physbench
