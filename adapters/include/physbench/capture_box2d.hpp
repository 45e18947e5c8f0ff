// Saves a live Box2D 2.4 world as a scene:  physbench::save_scene(world, "level.toml");
#pragma once

#include <box2d/box2d.h>

#include "capture.hpp"

namespace physbench {
namespace capture_detail {

/// Box2D lists the newest first.
template <typename Item>
std::vector<Item*> oldest_first(Item* newest) {
  std::vector<Item*> items;
  for (Item* item = newest; item != nullptr; item = item->GetNext()) items.push_back(item);
  std::reverse(items.begin(), items.end());
  return items;
}

inline bool write_outline(SceneWriter& out, const b2Fixture& fixture, bool dynamic) {
  const b2Shape& shape = *fixture.GetShape();
  const bool sided = !out.is_one_way(&fixture);
  if (shape.GetType() == b2Shape::e_circle) {
    return out.circle(static_cast<const b2CircleShape&>(shape).m_p, shape.m_radius);
  }
  if (shape.GetType() == b2Shape::e_polygon) {
    const auto& polygon = static_cast<const b2PolygonShape&>(shape);
    return out.polygon(
        std::vector<Point>(polygon.m_vertices, polygon.m_vertices + polygon.m_count));
  }
  if (shape.GetType() == b2Shape::e_edge) {
    const auto& edge = static_cast<const b2EdgeShape&>(shape);
    if (edge.m_oneSided) out.leave_out("pair of ghost vertices");
    return out.chain({Point(edge.m_vertex1), Point(edge.m_vertex2)}, false,
                     edge.m_oneSided && sided, dynamic);
  }
  const auto& chain = static_cast<const b2ChainShape&>(shape);
  const b2Vec2* first = chain.m_vertices;
  const bool loop = chain.m_count > 3 && first[0] == first[chain.m_count - 1];
  if (!loop) out.leave_out("pair of ghost vertices");
  return out.chain(std::vector<Point>(first, first + chain.m_count - (loop ? 1 : 0)), loop, sided,
                   dynamic);
}

inline void write_mass(SceneWriter& out, const b2Body& body) {
  const b2Vec2 center = body.GetLocalCenter();
  const double inertia = body.GetInertia() - body.GetMass() * b2Dot(center, center);
  const bool turns = !body.IsFixedRotation() && inertia > 0;
  out.number("mass", body.GetMass());
  out.number("inertia", turns ? inertia : body.GetMass() * (1 + b2Dot(center, center)));
  out.point("center_of_mass", center);
  out.flag_if(!turns, "fixed_rotation");
  if (turns) out.number_unless(0, "angular_velocity", body.GetAngularVelocity());
  if (!turns && body.GetAngularVelocity() != 0) out.leave_out("spin of a body with fixed rotation");
}

inline bool is_dynamic(const b2Body& body) {
  return body.GetType() == b2_dynamicBody && body.GetMass() > 0;
}

inline void write_body(SceneWriter& out, const b2Body& body) {
  const bool dynamic = is_dynamic(body);
  const bool still = body.GetType() == b2_staticBody;
  if (!dynamic && body.GetType() == b2_dynamicBody)
    out.change("dynamic body with no mass, made kinematic");
  out.body(&body, dynamic ? "dynamic" : still ? "static" : "kinematic");
  out.point("position", body.GetPosition());
  out.number_unless(0, "angle", body.GetAngle());
  if (!still) out.point("velocity", body.GetLinearVelocity());
  if (!still && !dynamic) out.number_unless(0, "angular_velocity", body.GetAngularVelocity());
  if (dynamic) {
    write_mass(out, body);
    out.number_unless(0, "linear_damping", body.GetLinearDamping());
    out.number_unless(0, "angular_damping", body.GetAngularDamping());
    out.number_unless(1, "gravity_scale", body.GetGravityScale());
    out.flag_if(body.IsBullet(), "bullet");
    if (!body.IsAwake()) out.flag("awake", false);
    if (!body.IsSleepingAllowed()) out.change("body that never sleeps, allowed to");
  }
  for (const b2Fixture* fixture : oldest_first(body.GetFixtureList())) {
    if (!write_outline(out, *fixture, dynamic)) continue;
    const b2Filter& filter = fixture->GetFilterData();
    out.surface(fixture->GetFriction(), fixture->GetRestitution(), fixture->IsSensor(),
                filter.categoryBits, filter.maskBits, filter.groupIndex);
    if (!fixture->IsSensor()) out.game_surface(fixture, dynamic);
    if (fixture->GetRestitutionThreshold() != b2FixtureDef().restitutionThreshold) {
      out.leave_out("restitution threshold");
    }
  }
}

template <typename Joint>
Joint& open_joint(SceneWriter& out, const char* kind, b2Joint& base) {
  Joint& joint = static_cast<Joint&>(base);
  out.joint(kind, joint.GetBodyA(), joint.GetBodyB(), joint.GetLocalAnchorA(),
            joint.GetLocalAnchorB(), joint.GetCollideConnected());
  return joint;
}

template <typename Joint>
void write_travel(SceneWriter& out, const Joint& joint, double max_force) {
  out.number("reference_angle", joint.GetReferenceAngle());
  if (joint.IsLimitEnabled())
    out.point("limit", Point(joint.GetLowerLimit(), joint.GetUpperLimit()));
  if (joint.IsMotorEnabled()) out.motor(joint.GetMotorSpeed(), max_force);
}

inline void write_distance(SceneWriter& out, b2DistanceJoint& joint) {
  const bool rigid = joint.GetMinLength() >= joint.GetMaxLength();
  const bool spring = !rigid && joint.GetStiffness() > 0;
  if (!out.spans(joint.GetMaxLength())) {
    out.change("distance joint under 5 mm, made revolute");
    open_joint<b2DistanceJoint>(out, "revolute", joint);
    return;
  }
  open_joint<b2DistanceJoint>(out, spring ? "spring" : "distance", joint);
  out.number("length", rigid ? joint.GetMaxLength() : joint.GetLength());
  const float no_bound = 1e6F;
  if (!rigid && (!spring || joint.GetMaxLength() < no_bound || out.spans(joint.GetMinLength()))) {
    out.point("limit", Point(joint.GetMinLength(), b2Min(joint.GetMaxLength(), no_bound)));
  }
  if (spring) out.spring(joint.GetStiffness(), joint.GetDamping());
}

inline void write_wheel(SceneWriter& out, b2Joint& base) {
  const auto& joint = open_joint<b2WheelJoint>(out, "wheel", base);
  out.point("local_axis", joint.GetLocalAxisA());
  out.spring(joint.GetStiffness(), joint.GetDamping());
  if (joint.IsLimitEnabled())
    out.point("limit", Point(joint.GetLowerLimit(), joint.GetUpperLimit()));
  if (joint.IsMotorEnabled()) out.motor(joint.GetMotorSpeed(), joint.GetMaxMotorTorque());
}

inline void write_pulley(SceneWriter& out, b2PulleyJoint& joint) {
  out.joint("pulley", joint.GetBodyA(), joint.GetBodyB(),
            joint.GetBodyA()->GetLocalPoint(joint.GetAnchorA()),
            joint.GetBodyB()->GetLocalPoint(joint.GetAnchorB()), joint.GetCollideConnected());
  out.point("ground_a", joint.GetGroundAnchorA());
  out.point("ground_b", joint.GetGroundAnchorB());
  out.number("ratio", joint.GetRatio());
  out.number("length", joint.GetLengthA() + joint.GetRatio() * joint.GetLengthB());
}

inline void write_mouse(SceneWriter& out, b2MouseJoint& joint) {
  if (!is_dynamic(*joint.GetBodyB()) || joint.GetStiffness() <= 0 || joint.GetMaxForce() <= 0) {
    out.leave_out("mouse joint that pulls nothing");
    return;
  }
  out.target(joint.GetBodyB(), joint.GetBodyB()->GetLocalPoint(joint.GetAnchorB()),
             joint.GetTarget(), joint.GetMaxForce());
  out.spring(joint.GetStiffness(), joint.GetDamping());
}

inline void write_joint(SceneWriter& out, b2Joint& base) {
  const b2JointType type = base.GetType();
  if (!out.has_body(base.GetBodyA()) || !out.has_body(base.GetBodyB())) {
    out.leave_out("joint of a disabled body");
  } else if (!is_dynamic(*base.GetBodyA()) && !is_dynamic(*base.GetBodyB())) {
    out.leave_out("joint that moves nothing");
  } else if (type == e_revoluteJoint) {
    const auto& joint = open_joint<b2RevoluteJoint>(out, "revolute", base);
    write_travel(out, joint, joint.GetMaxMotorTorque());
    if (is_dynamic(*base.GetBodyB())) out.name_driver(&base);
  } else if (type == e_prismaticJoint) {
    const auto& joint = open_joint<b2PrismaticJoint>(out, "prismatic", base);
    out.point("local_axis", joint.GetLocalAxisA());
    write_travel(out, joint, joint.GetMaxMotorForce());
    if (is_dynamic(*base.GetBodyB())) out.name_driver(&base);
  } else if (type == e_weldJoint) {
    const auto& joint = open_joint<b2WeldJoint>(out, "weld", base);
    out.number("reference_angle", joint.GetReferenceAngle());
    out.spring(joint.GetStiffness(), joint.GetDamping());
  } else if (type == e_distanceJoint) {
    write_distance(out, static_cast<b2DistanceJoint&>(base));
  } else if (type == e_wheelJoint) {
    write_wheel(out, base);
  } else if (type == e_pulleyJoint) {
    write_pulley(out, static_cast<b2PulleyJoint&>(base));
  } else if (type == e_mouseJoint) {
    write_mouse(out, static_cast<b2MouseJoint&>(base));
  } else if (type == e_gearJoint) {
    auto& gear = static_cast<b2GearJoint&>(base);
    out.gear(gear.GetJoint1(), gear.GetJoint2(), gear.GetRatio(), gear.GetCollideConnected());
  } else {
    out.leave_out(type == e_frictionJoint ? "friction joint"
                  : type == e_motorJoint  ? "motor joint"
                                          : "unknown joint");
  }
}

}  // namespace capture_detail

/// Call it between steps. It changes nothing in the world, and throws no error of its own.
inline CaptureResult save_scene(b2World& world, const std::string& path,
                                const CaptureOptions& options = CaptureOptions()) {
  capture_detail::SceneWriter out(options, true);
  out.world(world.GetGravity(), 1.0 / 60, world.GetAllowSleeping());
  for (const b2Body* body : capture_detail::oldest_first(world.GetBodyList())) {
    if (body->IsEnabled()) {
      capture_detail::write_body(out, *body);
    } else {
      out.leave_out("disabled body");
    }
  }
  for (b2Joint* joint : capture_detail::oldest_first(world.GetJointList())) {
    capture_detail::write_joint(out, *joint);
  }
  const b2World plain(b2Vec2(0, 0));
  const b2ContactManager& own = world.GetContactManager();
  if (own.m_contactFilter != plain.GetContactManager().m_contactFilter)
    out.leave_out("contact filter");
  if (own.m_contactListener != plain.GetContactManager().m_contactListener) {
    out.leave_out("contact listener");
  }
  return out.save(path, "Box2D");
}

}  // namespace physbench
