// Saves a live Chipmunk 7 space as a scene:  physbench::save_scene(space, "level.toml");
#pragma once

#include <chipmunk/chipmunk.h>
// No function tells a shape's kind.
#include <chipmunk/chipmunk_structs.h>

#include "capture.hpp"

namespace physbench {
namespace capture_detail {

class SpaceWriter {
 public:
  SpaceWriter(cpSpace* space, const CaptureOptions& options)
      : space_(space), out_(options, sizeof(cpFloat) == sizeof(float)) {}

  CaptureResult save(const std::string& path) {
    const double dt = cpSpaceGetCurrentTimeStep(space_);
    out_.world(cpSpaceGetGravity(space_), dt > 0 ? dt : 1.0 / 60,
               std::isfinite(cpSpaceGetSleepTimeThreshold(space_)));
    out_.text("friction_mixing", "multiply");
    out_.text("restitution_mixing", "multiply");
    gather();
    for (cpBody* body : bodies_) write_body(body);
    for (cpConstraint* constraint : constraints_) {
      if (!cpConstraintIsGearJoint(constraint)) continue;
      for (cpBody* body : {cpConstraintGetBodyA(constraint), cpConstraintGetBodyB(constraint)}) {
        if (is_dynamic(body)) geared_.insert(body);
      }
    }
    for (cpConstraint* constraint : constraints_) {
      if (cpConstraintIsPivotJoint(constraint)) write_pivot(constraint);
      if (cpConstraintIsGrooveJoint(constraint)) write_groove(constraint);
    }
    for (cpConstraint* constraint : constraints_) {
      if (written_.count(constraint) == 0) write_constraint(constraint);
    }
    return out_.save(path, "Chipmunk");
  }

 private:
  template <typename Item>
  static void collect(Item* item, void* list) {
    static_cast<std::vector<Item*>*>(list)->push_back(item);
  }

  // Shapes and joints can hang on bodies that the space does not list, such as its static body.
  void gather() {
    std::vector<cpBody*> candidates;
    std::vector<cpShape*> shapes;
    cpSpaceEachBody(space_, collect<cpBody>, &candidates);
    cpSpaceEachShape(space_, collect<cpShape>, &shapes);
    cpSpaceEachConstraint(space_, collect<cpConstraint>, &constraints_);
    std::sort(shapes.begin(), shapes.end(),
              [](const cpShape* a, const cpShape* b) { return a->hashid < b->hashid; });
    // The space sets aside the joints of sleeping bodies.
    std::set<cpConstraint*> listed(constraints_.begin(), constraints_.end());
    for (cpBody* body : candidates) {
      std::vector<cpConstraint*> own;
      cpBodyEachConstraint(
          body, [](cpBody*, cpConstraint* item, void* list) { collect(item, list); }, &own);
      for (cpConstraint* constraint : own) {
        if (listed.insert(constraint).second) constraints_.push_back(constraint);
      }
    }
    for (cpShape* shape : shapes) {
      shapes_[cpShapeGetBody(shape)].push_back(shape);
      candidates.push_back(cpShapeGetBody(shape));
    }
    for (cpConstraint* constraint : constraints_) {
      candidates.push_back(cpConstraintGetBodyA(constraint));
      candidates.push_back(cpConstraintGetBodyB(constraint));
    }
    std::set<cpBody*> seen;
    for (cpBody* body : candidates) {
      if (seen.insert(body).second) bodies_.push_back(body);
    }
  }

  static bool is_dynamic(cpBody* body) {
    return cpBodyGetType(body) == CP_BODY_TYPE_DYNAMIC && cpBodyGetSpace(body) != nullptr &&
           cpBodyGetMass(body) > 0;
  }

  void write_mass(cpBody* body) {
    const bool turns = std::isfinite(cpBodyGetMoment(body)) && cpBodyGetMoment(body) > 0;
    const cpVect center = cpBodyGetCenterOfGravity(body);
    out_.number("mass", cpBodyGetMass(body));
    out_.number("inertia",
                turns ? cpBodyGetMoment(body) : cpBodyGetMass(body) * (1 + cpvdot(center, center)));
    out_.point("center_of_mass", center);
    out_.flag_if(!turns, "fixed_rotation");
    if (turns) out_.number_unless(0, "angular_velocity", cpBodyGetAngularVelocity(body));
    if (!turns && cpBodyGetAngularVelocity(body) != 0)
      out_.leave_out("spin of a body with fixed rotation");
  }

  void write_body(cpBody* body) {
    const bool dynamic = is_dynamic(body);
    const bool kinematic = cpBodyGetType(body) == CP_BODY_TYPE_KINEMATIC;
    if (!dynamic && cpBodyGetType(body) == CP_BODY_TYPE_DYNAMIC) {
      out_.change("dynamic body with no mass or in no space, made static");
    }
    out_.body(body, dynamic ? "dynamic" : kinematic ? "kinematic" : "static");
    out_.point("position", cpBodyGetPosition(body));
    out_.number_unless(0, "angle", cpBodyGetAngle(body));
    if (dynamic || kinematic) out_.point("velocity", cpBodyGetVelocity(body));
    if (kinematic) out_.number_unless(0, "angular_velocity", cpBodyGetAngularVelocity(body));
    if (dynamic) {
      write_mass(body);
      // The space's damping is the share of velocity that is left after a second.
      const double rate = -std::log(cpfclamp(cpSpaceGetDamping(space_), 1e-30, 1));
      out_.number_unless(0, "linear_damping", rate);
      out_.number_unless(0, "angular_damping", rate);
      if (cpBodyIsSleeping(body)) out_.flag("awake", false);
      if (body->velocity_func != cpBodyUpdateVelocity ||
          body->position_func != cpBodyUpdatePosition) {
        out_.leave_out("update function of a body");
      }
    }
    for (cpShape* shape : shapes_[body]) write_shape(shape, dynamic);
  }

  void write_surface(bool opened, const cpShape* shape) {
    if (!opened) return;
    const cpShapeFilter filter = cpShapeGetFilter(shape);
    const auto fits = [](cpBitmask bits) { return bits >> 16 == 0 || bits >> 16 == 0xFFFF; };
    if (!fits(filter.categories) || !fits(filter.mask))
      out_.change("collision filter, cut to 16 bits");
    int group = 0;
    if (filter.group != CP_NO_GROUP) {
      const int next = static_cast<int>(groups_.size() % 32768);
      group = -1 - groups_.insert(std::make_pair(filter.group, next)).first->second;
    }
    out_.surface(cpShapeGetFriction(shape), cpShapeGetElasticity(shape), cpShapeGetSensor(shape),
                 filter.categories & 0xFFFF, filter.mask & 0xFFFF, group);
    const bool dynamic = is_dynamic(cpShapeGetBody(shape));
    if (!cpShapeGetSensor(shape)) out_.game_surface(shape, dynamic, belt_speed(shape, dynamic));
  }

  // Chipmunk's surface moves one way in the world, and a scene's runs around the shape. They are
  // made to agree on top of scenery, and under a body that walks.
  double belt_speed(const cpShape* shape, bool dynamic) {
    const cpVect velocity = cpShapeGetSurfaceVelocity(shape);
    if (velocity.x == 0) {
      if (velocity.y != 0) out_.leave_out("surface velocity that is vertical");
      return 0;
    }
    out_.change("surface velocity, made a speed around the shape");
    return std::copysign(cpvlength(velocity), dynamic ? -velocity.x : velocity.x);
  }

  void write_segment(const cpShape* shape, bool dynamic) {
    const cpVect a = cpSegmentShapeGetA(shape);
    const cpVect b = cpSegmentShapeGetB(shape);
    const cpFloat radius = cpSegmentShapeGetRadius(shape);
    if (!out_.spans(2 * radius)) {
      return write_surface(out_.chain({Point(a), Point(b)}, false, false, dynamic), shape);
    }
    write_surface(out_.capsule(a, b, radius), shape);
  }

  void write_shape(const cpShape* shape, bool dynamic) {
    if (shape->klass->type == CP_SEGMENT_SHAPE) return write_segment(shape, dynamic);
    if (shape->klass->type == CP_CIRCLE_SHAPE) {
      return write_surface(
          out_.circle(cpCircleShapeGetOffset(shape), cpCircleShapeGetRadius(shape)), shape);
    }
    std::vector<Point> corners;
    for (int i = 0; i < cpPolyShapeGetCount(shape); ++i)
      corners.push_back(cpPolyShapeGetVert(shape, i));
    if (!out_.polygon(corners)) return;
    out_.number_unless(0, "corner_radius", cpPolyShapeGetRadius(shape));
    write_surface(true, shape);
  }

  // A joint with a bounded force, or that mends no error, is Chipmunk's way to write friction.
  static bool is_firm(const cpConstraint* constraint) {
    return !std::isfinite(cpConstraintGetMaxForce(constraint)) &&
           cpConstraintGetMaxBias(constraint) > 0;
  }

  static bool moves_anything(const cpConstraint* constraint) {
    return is_dynamic(cpConstraintGetBodyA(constraint)) ||
           is_dynamic(cpConstraintGetBodyB(constraint));
  }

  void open(const char* kind, const cpConstraint* constraint, cpVect on_a, cpVect on_b) {
    out_.joint(kind, cpConstraintGetBodyA(constraint), cpConstraintGetBodyB(constraint), on_a, on_b,
               cpConstraintGetCollideBodies(constraint));
    written_.insert(constraint);
  }

  // Another constraint between a pivot's two bodies, which becomes part of the same joint. `sign`
  // is −1 if it has them the other way round.
  const cpConstraint* take_partner(cpBody* a, cpBody* b, cpBool (*is_kind)(const cpConstraint*),
                                   double& sign) {
    for (const cpConstraint* other : constraints_) {
      const bool same = cpConstraintGetBodyA(other) == a && cpConstraintGetBodyB(other) == b;
      const bool swapped = cpConstraintGetBodyA(other) == b && cpConstraintGetBodyB(other) == a;
      if ((same || swapped) && is_kind(other) && written_.insert(other).second) {
        sign = same ? 1 : -1;
        return other;
      }
    }
    return nullptr;
  }

  static cpBool is_lock(const cpConstraint* constraint) {
    return cpConstraintIsGearJoint(constraint) && cpGearJointGetRatio(constraint) == 1 &&
           is_firm(constraint);
  }

  void write_pivot(const cpConstraint* pivot) {
    if (!is_firm(pivot) || !moves_anything(pivot)) return;
    // A hinge that is to drive a gear needs its dynamic body second.
    const bool swapped =
        is_geared(cpConstraintGetBodyA(pivot)) && is_static(cpConstraintGetBodyB(pivot));
    cpBody* a = (swapped ? cpConstraintGetBodyB : cpConstraintGetBodyA)(pivot);
    cpBody* b = (swapped ? cpConstraintGetBodyA : cpConstraintGetBodyB)(pivot);
    double sign = 1;
    const cpConstraint* lock = take_partner(a, b, is_lock, sign);
    out_.joint(lock != nullptr ? "weld" : "revolute", a, b,
               (swapped ? cpPivotJointGetAnchorB : cpPivotJointGetAnchorA)(pivot),
               (swapped ? cpPivotJointGetAnchorA : cpPivotJointGetAnchorB)(pivot),
               cpConstraintGetCollideBodies(pivot));
    written_.insert(pivot);
    if (lock != nullptr) return out_.number("reference_angle", sign * cpGearJointGetPhase(lock));
    if (is_static(a) && is_geared(b)) out_.name_driver(b);
    // A spring's rest angle and a motor's rate are those of a relative to b.
    double rest = 0;
    if (const cpConstraint* spring = take_partner(a, b, cpConstraintIsDampedRotarySpring, sign)) {
      rest = -sign * cpDampedRotarySpringGetRestAngle(spring);
      out_.spring(cpDampedRotarySpringGetStiffness(spring), cpDampedRotarySpringGetDamping(spring));
    }
    out_.number("reference_angle", rest);
    if (const cpConstraint* limit = take_partner(a, b, cpConstraintIsRotaryLimitJoint, sign)) {
      const double first = sign * cpfclamp(cpRotaryLimitJointGetMin(limit), -1e6, 1e6) - rest;
      const double second = sign * cpfclamp(cpRotaryLimitJointGetMax(limit), -1e6, 1e6) - rest;
      out_.point("limit", Point((std::min)(first, second), (std::max)(first, second)));
    }
    write_motor(a, b);
  }

  void write_motor(cpBody* a, cpBody* b) {
    double sign = 1;
    if (const cpConstraint* motor = take_partner(a, b, cpConstraintIsSimpleMotor, sign)) {
      out_.motor(-sign * cpSimpleMotorGetRate(motor), cpConstraintGetMaxForce(motor));
    }
  }

  // b turns freely as its anchor slides along a's groove, as a wheel with no spring does.
  void write_groove(const cpConstraint* groove) {
    const cpVect start = cpGrooveJointGetGrooveA(groove);
    const cpVect span = cpvsub(cpGrooveJointGetGrooveB(groove), start);
    if (!is_firm(groove) || !moves_anything(groove) || !out_.spans(cpvlength(span))) return;
    open("wheel", groove, start, cpGrooveJointGetAnchorB(groove));
    out_.point("local_axis", cpvnormalize(span));
    out_.point("limit", Point(0, cpvlength(span)));
    write_motor(cpConstraintGetBodyA(groove), cpConstraintGetBodyB(groove));
  }

  static bool is_static(cpBody* body) { return cpBodyGetType(body) == CP_BODY_TYPE_STATIC; }
  bool is_geared(cpBody* body) const { return geared_.count(body) > 0; }

  void write_span(const cpConstraint* joint, cpVect on_a, cpVect on_b, double least, double most) {
    open(out_.spans(most) ? "distance" : "revolute", joint, on_a, on_b);
    if (!out_.spans(most)) return out_.change("pin or slide joint under 5 mm, made revolute");
    out_.number("length", most);
    if (least < most) out_.point("limit", Point(least, most));
  }

  void write_constraint(const cpConstraint* joint) {
    if (!moves_anything(joint)) {
      out_.leave_out("joint that moves nothing");
    } else if (cpConstraintIsDampedSpring(joint) && cpDampedSpringGetStiffness(joint) > 0) {
      open("spring", joint, cpDampedSpringGetAnchorA(joint), cpDampedSpringGetAnchorB(joint));
      out_.number("length", cpDampedSpringGetRestLength(joint));
      out_.spring(cpDampedSpringGetStiffness(joint), cpDampedSpringGetDamping(joint));
    } else if (cpConstraintIsGearJoint(joint) && is_firm(joint)) {
      // Chipmunk holds ratio · b's angle − a's angle.
      out_.gear(cpConstraintGetBodyA(joint), cpConstraintGetBodyB(joint),
                -cpGearJointGetRatio(joint), cpConstraintGetCollideBodies(joint));
    } else if (cpConstraintIsPinJoint(joint) && is_firm(joint)) {
      write_span(joint, cpPinJointGetAnchorA(joint), cpPinJointGetAnchorB(joint),
                 cpPinJointGetDist(joint), cpPinJointGetDist(joint));
    } else if (cpConstraintIsSlideJoint(joint) && is_firm(joint)) {
      write_span(joint, cpSlideJointGetAnchorA(joint), cpSlideJointGetAnchorB(joint),
                 cpSlideJointGetMin(joint), cpfmin(cpSlideJointGetMax(joint), 1e6));
    } else {
      out_.leave_out(name_of(joint));
    }
  }

  static const char* name_of(const cpConstraint* joint) {
    if (cpConstraintIsGrooveJoint(joint) && is_firm(joint)) return "groove under 5 mm";
    if (cpConstraintIsRatchetJoint(joint)) return "ratchet joint";
    if (cpConstraintIsDampedRotarySpring(joint)) return "rotary spring with no pivot joint";
    if (cpConstraintIsDampedSpring(joint)) return "spring with no stiffness";
    if (cpConstraintIsSimpleMotor(joint)) return "motor with no pivot joint";
    if (cpConstraintIsRotaryLimitJoint(joint)) return "rotary limit with no pivot joint";
    return is_firm(joint) ? "custom constraint" : "joint with a bounded force or no bias";
  }

  cpSpace* space_;
  SceneWriter out_;
  std::vector<cpBody*> bodies_;
  std::vector<cpConstraint*> constraints_;
  std::map<cpBody*, std::vector<cpShape*>> shapes_;
  std::map<cpGroup, int> groups_;
  std::set<const cpConstraint*> written_;
  std::set<cpBody*> geared_;
};

}  // namespace capture_detail

/// Call it between steps. It changes nothing in the space, and throws no error of its own.
inline CaptureResult save_scene(cpSpace* space, const std::string& path,
                                const CaptureOptions& options = CaptureOptions()) {
  return capture_detail::SpaceWriter(space, options).save(path);
}

}  // namespace physbench
