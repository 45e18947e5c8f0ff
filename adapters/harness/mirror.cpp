#include "mirror.hpp"

#include <algorithm>

#include "scenarios/support/member_count.hpp"

namespace physbench {
namespace {

// A new field must be mirrored here, or found to have no hand.
static_assert(member_count<Shape>() == 14 && member_count<Body>() == 17);
static_assert(member_count<Joint>() == 22 && member_count<Command>() == 11);
static_assert(member_count<Query>() == 8 && member_count<World>() == 15);

// In the opposite order, a polygon stays counterclockwise and a chain keeps its solid side.
void mirror_outline(std::vector<Vec2>& points) {
  mirror(points);
  std::reverse(points.begin(), points.end());
}

}  // namespace

bool motor_turns(JointKind kind) {
  switch (kind) {
    case JointKind::Revolute:
    case JointKind::Wheel:
      return true;
    case JointKind::Distance:
    case JointKind::Spring:
    case JointKind::Prismatic:
    case JointKind::Weld:
    case JointKind::Gear:
    case JointKind::Pulley:
    case JointKind::Target:
      break;
  }
  return false;
}

void mirror(Shape& shape) {
  mirror(shape.center);
  mirror_outline(shape.vertices);
  shape.surface_speed = -shape.surface_speed;
}

void mirror(Body& body) {
  for (Vec2* vector : {&body.position, &body.velocity, &body.center_of_mass}) mirror(*vector);
  body.angle = -body.angle;
  body.angular_velocity = -body.angular_velocity;
  mirror(body.shapes);
}

void mirror(Joint& joint) {
  for (Vec2* vector :
       {&joint.anchor_a, &joint.anchor_b, &joint.ground_a, &joint.ground_b, &joint.target}) {
    mirror(*vector);
  }
  if (joint.kind == JointKind::Prismatic || joint.kind == JointKind::Wheel) mirror(joint.axis);
  joint.reference_angle = -joint.reference_angle;
  if (joint.motor && motor_turns(joint.kind)) joint.motor->speed = -joint.motor->speed;
  if (joint.limit && joint.kind == JointKind::Revolute) {
    joint.limit = JointLimit{-joint.limit->upper, -joint.limit->lower};
  }
}

void mirror(Command& command) {
  mirror(command.linear);
  command.angular = -command.angular;
  if (command.added) mirror(*command.added);
  mirror(command.added_joints);
  mirror(command.shapes);
}

void mirror(Query& query) {
  mirror(query.from);
  mirror(query.to);
  mirror_outline(query.points);
  if (query.kind == QueryKind::BoxOverlap) std::swap(query.from.x, query.to.x);
}

void mirror(BodyState& state) {
  mirror(state.position);
  mirror(state.velocity);
  state.angle = -state.angle;
  state.angular_velocity = -state.angular_velocity;
}

void mirror(Contact& contact) {
  mirror(contact.point);
  mirror(contact.normal);
}

void mirror(Hit& hit) {
  mirror(hit.point);
  mirror(hit.normal);
}

void mirror(World& world) {
  mirror(world.gravity);
  if (auto& box = world.bounds) box = Bounds{-box->right, box->bottom, -box->left, box->top};
  if (world.central_force) mirror(world.central_force->center);
  mirror(world.bodies);
  mirror(world.joints);
  mirror(world.arrivals);
  mirror(world.joint_arrivals);
}

}  // namespace physbench
