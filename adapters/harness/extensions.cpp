#include "adapters/wire/extensions.hpp"

#include <algorithm>
#include <set>

#include "adapters/wire/messages.hpp"

namespace physbench {
namespace {

std::optional<Extension> extension_of(ShapeKind kind) {
  switch (kind) {
    case ShapeKind::Circle:
    case ShapeKind::Polygon:
    case ShapeKind::Chain:
      break;
    case ShapeKind::Capsule:
      return Extension::Capsule;
  }
  return std::nullopt;
}

std::optional<Extension> extension_of(JointKind kind) {
  switch (kind) {
    case JointKind::Revolute:
    case JointKind::Distance:
    case JointKind::Spring:
    case JointKind::Prismatic:
    case JointKind::Weld:
      break;
    case JointKind::Wheel:
      return Extension::Wheel;
    case JointKind::Gear:
      return Extension::Gear;
    case JointKind::Pulley:
      return Extension::Pulley;
    case JointKind::Target:
      return Extension::Target;
  }
  return std::nullopt;
}

std::optional<Extension> extension_of(CommandKind kind) {
  switch (kind) {
    case CommandKind::Add:
    case CommandKind::Remove:
    case CommandKind::Force:
    case CommandKind::Impulse:
    case CommandKind::SetVelocity:
    case CommandKind::SetPose:
    case CommandKind::SetType:
      break;
    case CommandKind::SetMotor:
      return Extension::SetMotor;
    case CommandKind::SetTarget:
      return Extension::Target;
    case CommandKind::AddJoint:
      return Extension::AddJoint;
    case CommandKind::RemoveJoint:
      return Extension::RemoveJoint;
    case CommandKind::SetShapes:
      return Extension::SetShapes;
    case CommandKind::SetFilter:
      return Extension::SetFilter;
  }
  return std::nullopt;
}

std::optional<Extension> extension_of(QueryKind kind) {
  switch (kind) {
    case QueryKind::Ray:
      return Extension::Ray;
    case QueryKind::RayAll:
      return Extension::RayAll;
    case QueryKind::ShapeCast:
      return Extension::ShapeCast;
    case QueryKind::PointOverlap:
      return Extension::PointOverlap;
    case QueryKind::BoxOverlap:
      return Extension::BoxOverlap;
  }
  return std::nullopt;
}

/// Goes through all that travels, by the protocol's own tables, so that no key can be missed.
struct NeedFinder {
  template <class T>
  void visit(const std::vector<T>& values) {
    for (const T& value : values) visit(value);
  }

  template <class T>
  void visit(const T& value) {
    if constexpr (requires { extension_of(value); }) {
      if (const auto extension = extension_of(value)) found.insert(*extension);
    } else if constexpr (requires { wire::keys(wire::Of<T>{}, wire::IgnoreKey{}); }) {
      static const T defaults{};
      wire::keys(wire::Of<T>{}, [&](std::string_view, auto field, wire::Since since = {}) {
        if (since.extension && value.*field != defaults.*field) found.insert(*since.extension);
        visit(value.*field);
      });
    }
  }

  std::set<Extension> found;
};

}  // namespace

std::vector<Extension> needed_extensions(const World& world) {
  NeedFinder finder;
  finder.visit(world);
  return {finder.found.begin(), finder.found.end()};
}

std::string_view lack_of(Extension extension) {
  switch (extension) {
    case Extension::Capsule:
      return "has no capsules";
    case Extension::CornerRadius:
      return "has no rounded corners";
    case Extension::OneWay:
      return "has no one-way shapes";
    case Extension::SurfaceSpeed:
      return "has no surface speed";
    case Extension::RollingResistance:
      return "has no rolling resistance";
    case Extension::Wheel:
      return "has no wheel joints";
    case Extension::Gear:
      return "has no gear joints";
    case Extension::Pulley:
      return "has no pulley joints";
    case Extension::Target:
      return "has no target joints";
    case Extension::AngularSpring:
      return "has no springs on hinges and welds";
    case Extension::BreakForce:
      return "has no breakable joints";
    case Extension::SetMotor:
      return "cannot change a motor";
    case Extension::AddJoint:
      return "cannot add a joint";
    case Extension::RemoveJoint:
      return "cannot remove a joint";
    case Extension::SetShapes:
      return "cannot change a body's shapes";
    case Extension::SetFilter:
      return "cannot change a body's filter";
    case Extension::ContactShapes:
      return "names no shapes in contacts";
    case Extension::Ray:
      return "casts no rays";
    case Extension::RayAll:
      return "casts no rays for all hits";
    case Extension::ShapeCast:
      return "casts no shapes";
    case Extension::PointOverlap:
      return "has no point queries";
    case Extension::BoxOverlap:
      return "has no box queries";
  }
  return {};
}

std::optional<std::string> why_unsupported(const World& world, const EngineInfo& engine) {
  const Features& features = engine.features;
  if (!(world.joints.empty() && world.joint_arrivals.empty()) && !features.joints)
    return "has no joints";
  if (!world.commands.empty() && !features.commands) return "takes no commands";
  if (world.contacts && !features.contacts) return "reports no contacts";
  for (const Extension needed : needed_extensions(world)) {
    if (std::ranges::count(engine.understands, needed) == 0) return std::string(lack_of(needed));
  }
  return std::nullopt;
}

}  // namespace physbench
