// The names of the kinds in world.hpp, as scene files and the protocol spell them. A value past the
// last has no name.
#pragma once

#include <cstddef>
#include <string_view>
#include <vector>

#include "physbench/world.hpp"

namespace physbench {

constexpr std::string_view name_of(BodyType value) {
  switch (value) {
    case BodyType::Static:
      return "static";
    case BodyType::Kinematic:
      return "kinematic";
    case BodyType::Dynamic:
      return "dynamic";
  }
  return {};
}

constexpr std::string_view name_of(ShapeKind value) {
  switch (value) {
    case ShapeKind::Circle:
      return "circle";
    case ShapeKind::Polygon:
      return "polygon";
    case ShapeKind::Chain:
      return "chain";
    case ShapeKind::Capsule:
      return "capsule";
  }
  return {};
}

constexpr std::string_view name_of(JointKind value) {
  switch (value) {
    case JointKind::Revolute:
      return "revolute";
    case JointKind::Distance:
      return "distance";
    case JointKind::Spring:
      return "spring";
    case JointKind::Prismatic:
      return "prismatic";
    case JointKind::Weld:
      return "weld";
    case JointKind::Wheel:
      return "wheel";
    case JointKind::Gear:
      return "gear";
    case JointKind::Pulley:
      return "pulley";
    case JointKind::Target:
      return "target";
  }
  return {};
}

constexpr std::string_view name_of(CommandKind value) {
  switch (value) {
    case CommandKind::Add:
      return "add";
    case CommandKind::Remove:
      return "remove";
    case CommandKind::Force:
      return "force";
    case CommandKind::Impulse:
      return "impulse";
    case CommandKind::SetVelocity:
      return "set_velocity";
    case CommandKind::SetPose:
      return "set_pose";
    case CommandKind::SetType:
      return "set_type";
    case CommandKind::SetMotor:
      return "set_motor";
    case CommandKind::SetTarget:
      return "set_target";
    case CommandKind::AddJoint:
      return "add_joint";
    case CommandKind::RemoveJoint:
      return "remove_joint";
    case CommandKind::SetShapes:
      return "set_shapes";
    case CommandKind::SetFilter:
      return "set_filter";
  }
  return {};
}

constexpr std::string_view name_of(QueryKind value) {
  switch (value) {
    case QueryKind::Ray:
      return "ray";
    case QueryKind::RayAll:
      return "ray_all";
    case QueryKind::ShapeCast:
      return "shape_cast";
    case QueryKind::PointOverlap:
      return "point_overlap";
    case QueryKind::BoxOverlap:
      return "box_overlap";
  }
  return {};
}

constexpr std::string_view name_of(Mixing value) {
  switch (value) {
    case Mixing::GeometricMean:
      return "geometric_mean";
    case Mixing::Min:
      return "min";
    case Mixing::Max:
      return "max";
    case Mixing::Multiply:
      return "multiply";
    case Mixing::Average:
      return "average";
  }
  return {};
}

/// Every value of an enumeration that has a name_of(), in order.
template <class Enum>
std::vector<Enum> all_values() {
  std::vector<Enum> values;
  for (int i = 0; !name_of(static_cast<Enum>(i)).empty(); ++i)
    values.push_back(static_cast<Enum>(i));
  return values;
}

}  // namespace physbench
