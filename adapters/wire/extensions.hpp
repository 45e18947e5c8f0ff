// What a world needs of an engine, beyond the first release of the protocol.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "physbench/engine.hpp"
#include "scenarios/model/kinds.hpp"

namespace physbench {

constexpr std::string_view name_of(Extension value) {
  switch (value) {
    case Extension::Capsule:
      return "capsule";
    case Extension::CornerRadius:
      return "corner_radius";
    case Extension::OneWay:
      return "one_way";
    case Extension::SurfaceSpeed:
      return "surface_speed";
    case Extension::RollingResistance:
      return "rolling_resistance";
    case Extension::Wheel:
      return "wheel";
    case Extension::Gear:
      return "gear";
    case Extension::Pulley:
      return "pulley";
    case Extension::Target:
      return "target";
    case Extension::AngularSpring:
      return "angular_spring";
    case Extension::BreakForce:
      return "break_force";
    case Extension::SetMotor:
      return "set_motor";
    case Extension::AddJoint:
      return "add_joint";
    case Extension::RemoveJoint:
      return "remove_joint";
    case Extension::SetShapes:
      return "set_shapes";
    case Extension::SetFilter:
      return "set_filter";
    case Extension::ContactShapes:
      return "contact_shapes";
    case Extension::Ray:
      return "ray";
    case Extension::RayAll:
      return "ray_all";
    case Extension::ShapeCast:
      return "shape_cast";
    case Extension::PointOverlap:
      return "point_overlap";
    case Extension::BoxOverlap:
      return "box_overlap";
  }
  return {};
}

/// Each once, in order.
std::vector<Extension> needed_extensions(const World& world);

/// Such as "has no capsules".
std::string_view lack_of(Extension extension);

/// Why an engine cannot be sent this world, going by its greeting.
std::optional<std::string> why_unsupported(const World& world, const EngineInfo& engine);

}  // namespace physbench
