#include "translation.hpp"

#include <box2d/b2_circle_shape.h>
#include <box2d/b2_distance_joint.h>
#include <box2d/b2_edge_shape.h>
#include <box2d/b2_fixture.h>
#include <box2d/b2_polygon_shape.h>
#include <box2d/b2_prismatic_joint.h>
#include <box2d/b2_revolute_joint.h>
#include <box2d/b2_weld_joint.h>

#include <algorithm>

#include "common/chains.hpp"
#include "common/polygons.hpp"

namespace physbench::box2d {
namespace {

float parallel_axis_term(const b2MassData& data) {
  return data.mass * b2Dot(data.center, data.center);
}

/// Filled in as SetAsBox does. Set() would weld corners 2.5 mm apart, and abort on a small polygon.
b2PolygonShape polygon_of(const std::vector<Vec2>& corners) {
  b2PolygonShape polygon;
  polygon.m_count = static_cast<int32>(corners.size());
  for (std::size_t i = 0; i < corners.size(); ++i) {
    polygon.m_vertices[i] = to_engine(corners[i]);
    polygon.m_normals[i] = to_engine(edge_normal(corners, i));
  }
  polygon.m_centroid = to_engine(polygon_centroid(corners));
  return polygon;
}

template <class Definition>
Definition definition_of(const Joint& joint, b2Body* a, b2Body* b) {
  Definition definition;
  definition.bodyA = a;
  definition.bodyB = b;
  definition.localAnchorA = to_engine(joint.anchor_a);
  definition.localAnchorB = to_engine(joint.anchor_b);
  definition.collideConnected = joint.collide;
  return definition;
}

b2RevoluteJointDef revolute(const Joint& joint, b2Body* a, b2Body* b) {
  auto definition = definition_of<b2RevoluteJointDef>(joint, a, b);
  definition.referenceAngle = narrow(joint.reference_angle);
  if (joint.limit) {
    definition.enableLimit = true;
    definition.lowerAngle = narrow(joint.limit->lower);
    definition.upperAngle = narrow(joint.limit->upper);
  }
  if (joint.motor) {
    definition.enableMotor = true;
    definition.motorSpeed = narrow(joint.motor->speed);
    definition.maxMotorTorque = narrow(joint.motor->max_force);
  }
  return definition;
}

b2PrismaticJointDef prismatic(const Joint& joint, b2Body* a, b2Body* b) {
  auto definition = definition_of<b2PrismaticJointDef>(joint, a, b);
  definition.referenceAngle = narrow(joint.reference_angle);
  definition.localAxisA = to_engine(joint.axis);
  if (joint.limit) {
    definition.enableLimit = true;
    definition.lowerTranslation = narrow(joint.limit->lower);
    definition.upperTranslation = narrow(joint.limit->upper);
  }
  if (joint.motor) {
    definition.enableMotor = true;
    definition.motorSpeed = narrow(joint.motor->speed);
    definition.maxMotorForce = narrow(joint.motor->max_force);
  }
  return definition;
}

/// A rod, a rope or a spring: the length is free only if the least is below the greatest.
b2DistanceJointDef distance(const Joint& joint, b2Body* a, b2Body* b) {
  auto definition = definition_of<b2DistanceJointDef>(joint, a, b);
  definition.length = narrow(joint.length);
  if (joint.kind == JointKind::Spring) {
    // Box2D skips the damper when the stiffness is 0.
    definition.stiffness = narrow(std::max(joint.stiffness, joint.damping * 1e-9));
    definition.damping = narrow(joint.damping);
  } else {
    definition.minLength = definition.maxLength = definition.length;
  }
  if (joint.limit) {
    definition.minLength = narrow(joint.limit->lower);
    definition.maxLength = narrow(joint.limit->upper);
  }
  return definition;
}

b2WeldJointDef weld(const Joint& joint, b2Body* a, b2Body* b) {
  auto definition = definition_of<b2WeldJointDef>(joint, a, b);
  definition.referenceAngle = narrow(joint.reference_angle);
  return definition;
}

}  // namespace

b2BodyType to_engine(BodyType type) {
  if (type == BodyType::Static) return b2_staticBody;
  return type == BodyType::Kinematic ? b2_kinematicBody : b2_dynamicBody;
}

b2MassData mass_data(const Body& body) {
  b2MassData data{narrow_divisor(body.mass), to_engine(body.center_of_mass), 0};
  if (body.fixed_rotation) return data;
  const float shift = parallel_axis_term(data);
  // Box2D aborts unless something is left after the subtraction.
  data.I = std::max(narrow_divisor(body.inertia) + shift, shift * (1 + 4 * b2_epsilon));
  return data;
}

bool loses_inertia(const Body& body) {
  if (body.fixed_rotation) return false;
  const b2MassData data = mass_data(body);
  return std::abs(data.I - parallel_axis_term(data) - body.inertia) > 0.01 * body.inertia;
}

void add_shape(b2Body& body, const Shape& shape, float bounce_threshold) {
  b2FixtureDef fixture;
  fixture.friction = narrow(shape.friction);
  fixture.restitution = narrow(shape.restitution);
  fixture.restitutionThreshold = bounce_threshold;
  fixture.isSensor = shape.sensor;
  fixture.filter.categoryBits = shape.filter.category;
  fixture.filter.maskBits = shape.filter.mask;
  fixture.filter.groupIndex = shape.filter.group;
  const auto attach = [&](const b2Shape& geometry) {
    fixture.shape = &geometry;
    body.CreateFixture(&fixture);
  };
  // These are the edges that a b2ChainShape yields, without its abort on points 5 mm apart.
  const auto attach_side = [&](const Shape& chain) {
    for (const Edge& edge : edges_of(chain)) {
      b2EdgeShape side;
      side.SetOneSided(to_engine(edge.before), to_engine(edge.from), to_engine(edge.to),
                       to_engine(edge.after));
      attach(side);
    }
  };
  if (shape.kind == ShapeKind::Circle) {
    b2CircleShape circle;
    circle.m_p = to_engine(shape.center);
    circle.m_radius = narrow(shape.radius);
    attach(circle);
  } else if (shape.kind == ShapeKind::Polygon) {
    attach(polygon_of(shape.vertices));
  } else {
    // Two chains back to back stay smooth at the joins, where two-sided edges would snag.
    attach_side(shape);
    if (!shape.one_sided) attach_side(reversed(shape));
  }
}

void add_joint(b2World& world, const Joint& joint, b2Body* a, b2Body* b) {
  const auto create = [&world](const b2JointDef& definition) { world.CreateJoint(&definition); };
  switch (joint.kind) {
    case JointKind::Revolute:
      return create(revolute(joint, a, b));
    case JointKind::Prismatic:
      return create(prismatic(joint, a, b));
    case JointKind::Distance:
    case JointKind::Spring:
      return create(distance(joint, a, b));
    case JointKind::Weld:
      return create(weld(joint, a, b));
    case JointKind::Wheel:
    case JointKind::Gear:
    case JointKind::Pulley:
    case JointKind::Target:
      break;  // Not in its greeting, so never sent.
  }
}

}  // namespace physbench::box2d
