// Goes in front of the adapter of Box2D 2.4, whose calls are methods and cannot be hidden as
// functions can. Each class gets a member self(), and a macro turns `body->SetAwake(true)` into
// `body->self().method(...)(true)`. No class changes its layout.
#pragma once

#include <cassert>
#include <cfloat>
#include <cmath>
#include <cstdarg>
#include <cstdint>

#include "spelling.hpp"

namespace physbench::transcript {
template <class Object>
struct Self;
}  // namespace physbench::transcript

// Each of Box2D's classes has one such label.
#pragma GCC diagnostic push
#ifdef __clang__
#pragma GCC diagnostic ignored "-Wkeyword-macro"
#endif
#define WITH_SELF(access)                                                 \
 public:                                                                  \
  template <template <class> class Wrapper = physbench::transcript::Self> \
  auto self() const {                                                     \
    using Object = std::remove_cvref_t<decltype(*this)>;                  \
    return Wrapper<Object>{const_cast<Object*>(this)};                    \
  }                                                                       \
  access
#define private WITH_SELF(private)
#define protected WITH_SELF(protected)
#include <box2d/box2d.h>
#undef private
#undef protected
#pragma GCC diagnostic pop

namespace physbench::transcript {

inline const Prelude kPrelude("c++ -std=c++20 -ffp-contract=off $file -lbox2d",
                              "#include <box2d/box2d.h>",
                              R"(static State state_of(const b2Body* body) {
  const b2Vec2 p = body->GetPosition();
  const b2Vec2 v = body->GetLinearVelocity();
  return {p.x, p.y, body->GetAngle(), v.x, v.y, body->GetAngularVelocity()};
})");

// A b2Vec2 starts uninitialized, so these are written whole, and not by what differs.
template <>
inline std::string declare(const b2MassData& value) {
  prepare("b2MassData mass{" + joined({spell(value.mass), spell(value.center), spell(value.I)}) +
          "};");
  return "mass";
}

inline void declare_polygon(const b2PolygonShape& polygon) {
  prepare("b2PolygonShape shape;");
  b2PolygonShape box;
  box.SetAsBox(polygon.m_vertices[2].x, polygon.m_vertices[2].y);
  const bool four = polygon.m_count == 4;
  if (four)
    prepare("shape.SetAsBox(" + joined({spell(box.m_vertices[2].x), spell(box.m_vertices[2].y)}) +
            ");");
  if (!four) prepare("shape.m_count = " + spell(polygon.m_count) + ";");
  for (int i = 0; i < polygon.m_count; ++i) {
    if (four && polygon.m_vertices[i] == box.m_vertices[i] &&
        polygon.m_normals[i] == box.m_normals[i])
      continue;
    prepare("shape.m_vertices[" + spell(i) + "] = " + spell(polygon.m_vertices[i]) + ";");
    prepare("shape.m_normals[" + spell(i) + "] = " + spell(polygon.m_normals[i]) + ";");
  }
  assign("shape.m_centroid", polygon.m_centroid, b2Vec2_zero);
}

template <>
inline std::string declare(const b2Shape& value) {
  if (value.m_type == b2Shape::e_polygon) {
    declare_polygon(static_cast<const b2PolygonShape&>(value));
  } else if (value.m_type == b2Shape::e_circle) {
    prepare("b2CircleShape shape;");
    assign("shape.m_p", static_cast<const b2CircleShape&>(value).m_p, b2Vec2_zero);
  } else {
    const auto& edge = dynamic_cast<const b2EdgeShape&>(value);
    prepare("b2EdgeShape shape;");
    prepare("shape.SetOneSided(" +
            joined({spell(edge.m_vertex0), spell(edge.m_vertex1), spell(edge.m_vertex2),
                    spell(edge.m_vertex3)}) +
            ");");
    assign("shape.m_oneSided", edge.m_oneSided, true);
  }
  assign("shape.m_radius", value.m_radius,
         value.m_type == b2Shape::e_circle ? 0 : b2_polygonRadius);
  return "shape";
}

template <class... Definitions>
std::string declare_joint(const b2JointDef& value) {
  std::string name;
  ((value.type == Definitions().type ? name = declare(static_cast<const Definitions&>(value))
                                     : name),
   ...);
  return name;
}

template <>
inline std::string declare(const b2JointDef& value) {
  return declare_joint<b2RevoluteJointDef, b2PrismaticJointDef, b2DistanceJointDef,
                       b2PulleyJointDef, b2MouseJointDef, b2GearJointDef, b2WheelJointDef,
                       b2WeldJointDef, b2FrictionJointDef, b2MotorJointDef>(value);
}

/// Passes the calls on to the adapter's listener, and writes down what that does to a contact.
class Listener final : public b2ContactListener {
 public:
  b2ContactListener* adapters = nullptr;

 private:
  static std::string about(b2Contact* contact) {
    bind(key_of(contact), "contact");
    return "contact->GetFixtureA() == " + spell(contact->GetFixtureA()) +
           " && contact->GetFixtureB() == " + spell(contact->GetFixtureB());
  }
  void BeginContact(b2Contact* contact) override {
    const CallbackRun run("begin_contact", about(contact));
    adapters->BeginContact(contact);
  }
  void PreSolve(b2Contact* contact, const b2Manifold* before) override {
    const CallbackRun run("pre_solve", about(contact));
    adapters->PreSolve(contact, before);
  }
  // A change to a contact comes too late in these.
  void EndContact(b2Contact* contact) override { adapters->EndContact(contact); }
  void PostSolve(b2Contact* contact, const b2ContactImpulse* impulse) override {
    adapters->PostSolve(contact, impulse);
  }
};

template <class Object>
struct Self {
  Object* object;

  std::string name() const {
    if constexpr (std::is_same_v<Object, b2World>) {
      if (name_of(key_of(object)).empty()) {
        const std::string world = new_variable("b2World*");
        say(world + " = new b2World(" + spell(object->GetGravity()) + ");");
        bind(key_of(object), world);
      }
    }
    const bool derived = std::is_base_of_v<b2Joint, Object> && !std::is_same_v<b2Joint, Object>;
    return derived ? "static_cast<" + type_name<Object>() + "*>(" + spell(object) + ")"
                   : spell(object);
  }

  template <class Result, class Owner, class... Parameters>
  auto bound(const char* method, Result (Owner::*pointer)(Parameters...)) const {
    return [*this, method, pointer](Parameters... arguments) {
      return transcribed(
          name() + "->" + method, [&] { return (object->*pointer)(arguments...); }, arguments...);
    };
  }

  template <class PointerOf>
  auto method(const char* method, PointerOf pointer_of) const {
    return bound(method, pointer_of(object));
  }

  b2Fixture* create_fixture(const b2FixtureDef* definition) const {
    constexpr b2Fixture* (b2Body::*kFromDefinition)(const b2FixtureDef*) = &b2Body::CreateFixture;
    return bound("CreateFixture", kFromDefinition)(definition);
  }

  void set_listener(b2ContactListener* adapters) const {
    static Listener listener;
    if (std::exchange(listener.adapters, adapters) != nullptr) return;
    declare_callback("begin_contact", "static void begin_contact(b2Contact* contact) {", "");
    declare_callback("pre_solve", "static void pre_solve(b2Contact* contact) {", "");
    const std::string world = name();
    prepare("static struct : b2ContactListener {");
    prepare("  void BeginContact(b2Contact* contact) override { begin_contact(contact); }");
    prepare(
        "  void PreSolve(b2Contact* contact, const b2Manifold*) override { pre_solve(contact); }");
    prepare("} listener;");
    say(world + "->SetContactListener(&listener);");
    object->SetContactListener(&listener);
  }

  const b2Vec2& position() const {
    mention_body(name());
    return object->GetPosition();
  }
};

}  // namespace physbench::transcript

#define METHOD(name) \
  self().method(#name, [](auto* object) { return &std::remove_pointer_t<decltype(object)>::name; })
#include "calls.inc"
#define CreateFixture self().create_fixture
#define SetContactListener self().set_listener
#define GetPosition self().position
