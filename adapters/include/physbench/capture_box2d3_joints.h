// The joints of capture_box2d3.h. Not for use by games: it may change in any version.
#pragma once

#include <box2d/box2d.h>

#include "capture_writer.h"

#define PHYSBENCH_TURN 6.283185307179586

/// What 3.1 and 3.2 tell in different ways.
typedef struct physbench_frames {
  b2Vec2 anchor_a;
  b2Vec2 anchor_b;
  b2Vec2 axis;
  double reference_angle;
  double spring_offset;  ///< In 3.1, a hinge's target angle leaves the reference angle out.
} physbench_frames;

/// Box2D's own arctangent is an approximation.
static inline double physbench_angle_of(b2Rot rotation) {
  return (float)atan2((double)rotation.s, (double)rotation.c);
}

#ifdef B2_NULL_ID  // Box2D 3.2.
static inline physbench_frames physbench_frames_of(b2JointId joint) {
  const b2Transform a = b2Joint_GetLocalFrameA(joint);
  const b2Transform b = b2Joint_GetLocalFrameB(joint);
  const physbench_frames frames = {
      a.p, b.p, {a.q.c, a.q.s}, physbench_angle_of(b2InvMulRot(b.q, a.q)), 0};
  return frames;
}
#else
static inline physbench_frames physbench_frames_of(b2JointId joint) {
  const physbench_frames frames = {b2Joint_GetLocalAnchorA(joint), b2Joint_GetLocalAnchorB(joint),
                                   b2Joint_GetLocalAxisA(joint), b2Joint_GetReferenceAngle(joint),
                                   b2Joint_GetReferenceAngle(joint)};
  return frames;
}
#endif

static inline bool physbench_is_dynamic(b2BodyId body) {
  return b2Body_GetType(body) == b2_dynamicBody && b2Body_GetMass(body) > 0;
}

/// The game's name for it, in plain letters, and its index.
static inline void physbench_name(physbench_writer* out, const char* key, b2BodyId body) {
  const char* name = b2Body_GetName(body);
  if (!out->file) return;
  if (!name || !*name) name = "body";
  fprintf(out->file, "%s = \"", key);
  for (; *name; ++name)
    fputc(*name > ' ' && *name < '{' && !strchr("\"\\", *name) ? *name : '_', out->file);
  fprintf(out->file, "_%d\"\n", body.index1 - 1);
}

static inline double physbench_inverse(double mass) { return mass > 0 ? 1 / mass : 0; }

/// The inverse of the mass that a body shows to a push at a point of b, along a unit axis.
static inline double physbench_mobility(b2BodyId body, b2BodyId b, b2Vec2 on_b, b2Vec2 axis) {
  const b2Vec2 local = b2Body_GetLocalPoint(body, b2Body_GetWorldPoint(b, on_b));
  const double lever =
      b2Cross(b2Sub(local, b2Body_GetMassData(body).center), b2Body_GetLocalVector(body, axis));
  return physbench_inverse(b2Body_GetMass(body)) +
         lever * lever * physbench_inverse(b2Body_GetRotationalInertia(body));
}

/// Box2D gives a spring as a frequency, for the mass 1 / `mobility`: k = m·ω², c = 2·m·ζ·ω.
static inline void physbench_write_spring(physbench_writer* out, double hertz, double ratio,
                                          double mobility) {
  const double omega = PHYSBENCH_TURN * hertz;
  if (!(hertz > 0 && mobility > 0)) return;
  physbench_number(out, "stiffness = ", (float)(omega * omega / mobility));
  physbench_number(out, "damping = ", (float)(2 * ratio * omega / mobility));
}

static inline void physbench_linear_spring(physbench_writer* out, b2JointId joint, b2Vec2 axis,
                                           double hertz, double ratio) {
  const b2BodyId b = b2Joint_GetBodyB(joint);
  const b2Vec2 anchor = physbench_frames_of(joint).anchor_b;
  physbench_write_spring(out, hertz, ratio,
                         physbench_mobility(b2Joint_GetBodyA(joint), b, anchor, axis) +
                             physbench_mobility(b, b, anchor, axis));
}

static inline void physbench_angular_spring(physbench_writer* out, b2JointId joint, double hertz,
                                            double ratio) {
  physbench_write_spring(
      out, hertz, ratio,
      physbench_inverse(b2Body_GetRotationalInertia(b2Joint_GetBodyA(joint))) +
          physbench_inverse(b2Body_GetRotationalInertia(b2Joint_GetBodyB(joint))));
}

static inline physbench_frames physbench_open_joint(physbench_writer* out, const char* kind,
                                                    b2JointId joint) {
  const physbench_frames frames = physbench_frames_of(joint);
  if (out->file) fprintf(out->file, "\n[[joint]]\nkind = \"%s\"\n", kind);
  physbench_name(out, "a", b2Joint_GetBodyA(joint));
  physbench_name(out, "b", b2Joint_GetBodyB(joint));
  physbench_pair(out, "local_anchor_a = ", frames.anchor_a.x, frames.anchor_a.y);
  physbench_pair(out, "local_anchor_b = ", frames.anchor_b.x, frames.anchor_b.y);
  if (b2Joint_GetCollideConnected(joint)) physbench_put(out, "collide = true\n");
  return frames;
}

/// Box2D's angles wrap and a scene's do not, so whole turns go into the reference angle.
static inline void physbench_write_reference(physbench_writer* out, b2JointId joint,
                                             double reference, double shift) {
  const double angle = physbench_angle_of(b2Body_GetRotation(b2Joint_GetBodyB(joint))) -
                       physbench_angle_of(b2Body_GetRotation(b2Joint_GetBodyA(joint)));
  physbench_number(
      out, "reference_angle = ",
      reference + PHYSBENCH_TURN * round((angle - reference) / PHYSBENCH_TURN) + shift);
}

static inline void physbench_write_revolute(physbench_writer* out, b2JointId joint) {
  const physbench_frames frames = physbench_open_joint(out, "revolute", joint);
  const bool spring = b2RevoluteJoint_IsSpringEnabled(joint);
  // A scene's spring rests where the joint's angle is 0.
  const double rest =
      spring
          ? remainder(b2RevoluteJoint_GetTargetAngle(joint) - frames.spring_offset, PHYSBENCH_TURN)
          : 0;
  physbench_write_reference(out, joint, frames.reference_angle, rest);
  if (spring)
    physbench_angular_spring(out, joint, b2RevoluteJoint_GetSpringHertz(joint),
                             b2RevoluteJoint_GetSpringDampingRatio(joint));
  if (b2RevoluteJoint_IsLimitEnabled(joint)) {
    physbench_pair(out, "limit = ", b2RevoluteJoint_GetLowerLimit(joint) - rest,
                   b2RevoluteJoint_GetUpperLimit(joint) - rest);
  }
  if (b2RevoluteJoint_IsMotorEnabled(joint))
    physbench_motor(out, b2RevoluteJoint_GetMotorSpeed(joint),
                    b2RevoluteJoint_GetMaxMotorTorque(joint));
}

static inline void physbench_write_prismatic(physbench_writer* out, b2JointId joint) {
  const physbench_frames frames = physbench_open_joint(out, "prismatic", joint);
  physbench_write_reference(out, joint, frames.reference_angle, 0);
  physbench_pair(out, "local_axis = ", frames.axis.x, frames.axis.y);
  if (b2PrismaticJoint_IsSpringEnabled(joint))
    physbench_lose(out, "left out: spring of a prismatic joint", 1);
  if (b2PrismaticJoint_IsLimitEnabled(joint)) {
    physbench_pair(out, "limit = ", b2PrismaticJoint_GetLowerLimit(joint),
                   b2PrismaticJoint_GetUpperLimit(joint));
  }
  if (b2PrismaticJoint_IsMotorEnabled(joint))
    physbench_motor(out, b2PrismaticJoint_GetMotorSpeed(joint),
                    b2PrismaticJoint_GetMaxMotorForce(joint));
}

static inline void physbench_write_wheel(physbench_writer* out, b2JointId joint) {
  const physbench_frames frames = physbench_open_joint(out, "wheel", joint);
  physbench_pair(out, "local_axis = ", frames.axis.x, frames.axis.y);
  if (b2WheelJoint_IsSpringEnabled(joint)) {
    physbench_linear_spring(out, joint, b2Body_GetWorldVector(b2Joint_GetBodyA(joint), frames.axis),
                            b2WheelJoint_GetSpringHertz(joint),
                            b2WheelJoint_GetSpringDampingRatio(joint));
  }
  if (b2WheelJoint_IsLimitEnabled(joint))
    physbench_pair(out, "limit = ", b2WheelJoint_GetLowerLimit(joint),
                   b2WheelJoint_GetUpperLimit(joint));
  if (b2WheelJoint_IsMotorEnabled(joint))
    physbench_motor(out, b2WheelJoint_GetMotorSpeed(joint), b2WheelJoint_GetMaxMotorTorque(joint));
}

static inline void physbench_write_weld(physbench_writer* out, b2JointId joint) {
  physbench_write_reference(out, joint, physbench_open_joint(out, "weld", joint).reference_angle,
                            0);
  physbench_angular_spring(out, joint, b2WeldJoint_GetAngularHertz(joint),
                           b2WeldJoint_GetAngularDampingRatio(joint));
  if (b2WeldJoint_GetLinearHertz(joint) > 0)
    physbench_lose(out, "changed: weld joint with soft anchors, made firm", 1);
}

static inline void physbench_write_distance(physbench_writer* out, b2JointId joint) {
  const bool limited = b2DistanceJoint_IsLimitEnabled(joint);
  const double least = limited ? b2DistanceJoint_GetMinLength(joint) : 0;
  const double most = limited ? fmin(b2DistanceJoint_GetMaxLength(joint), 1e6) : 1e6;
  const bool rigid = !b2DistanceJoint_IsSpringEnabled(joint) || least >= most;
  const bool spring = !rigid && b2DistanceJoint_GetSpringHertz(joint) > 0;
  if (!physbench_spans(out, rigid ? b2DistanceJoint_GetLength(joint) : most)) {
    physbench_lose(out, "changed: distance joint under 5 mm, made revolute", 1);
    physbench_open_joint(out, "revolute", joint);
    return;
  }
  const physbench_frames frames = physbench_open_joint(out, spring ? "spring" : "distance", joint);
  physbench_number(out, "length = ", b2DistanceJoint_GetLength(joint));
  if (!rigid && (limited || !spring)) physbench_pair(out, "limit = ", least, most);
  if (!rigid && b2DistanceJoint_IsMotorEnabled(joint))
    physbench_lose(out, "left out: motor of a distance joint", 1);
  if (!spring) return;
  const b2BodyId a = b2Joint_GetBodyA(joint);
  const b2Vec2 end =
      b2Body_GetLocalPoint(a, b2Body_GetWorldPoint(b2Joint_GetBodyB(joint), frames.anchor_b));
  physbench_linear_spring(
      out, joint, b2Body_GetWorldVector(a, b2Normalize(b2Sub(end, frames.anchor_a))),
      b2DistanceJoint_GetSpringHertz(joint), b2DistanceJoint_GetSpringDampingRatio(joint));
}

/// Returns whether it is a mouse joint that pulls, which 3.2 no longer has.
static inline bool physbench_write_mouse(physbench_writer* out, b2JointId joint) {
#ifdef B2_NULL_ID  // Box2D 3.2.
  (void)out;
  (void)joint;
  return false;
#else
  const b2BodyId body = b2Joint_GetBodyB(joint);
  if (b2Joint_GetType(joint) != b2_mouseJoint || !physbench_is_dynamic(body) ||
      b2MouseJoint_GetSpringHertz(joint) <= 0 || b2MouseJoint_GetMaxForce(joint) <= 0) {
    return false;
  }
  physbench_put(out, "\n[[joint]]\nkind = \"target\"\n");
  physbench_name(out, "b", body);
  physbench_pair(out, "local_anchor_b = ", b2Joint_GetLocalAnchorB(joint).x,
                 b2Joint_GetLocalAnchorB(joint).y);
  physbench_pair(out, "target = ", b2MouseJoint_GetTarget(joint).x,
                 b2MouseJoint_GetTarget(joint).y);
  physbench_number(out, "max_force = ", fmin(b2MouseJoint_GetMaxForce(joint), 1e18));
  physbench_write_spring(out, b2MouseJoint_GetSpringHertz(joint),
                         b2MouseJoint_GetSpringDampingRatio(joint), 1 / b2Body_GetMass(body));
  return true;
#endif
}

static inline void physbench_write_joint(physbench_writer* out, b2JointId joint) {
  const b2JointType type = b2Joint_GetType(joint);
  if (!physbench_is_dynamic(b2Joint_GetBodyA(joint)) &&
      !physbench_is_dynamic(b2Joint_GetBodyB(joint))) {
    physbench_lose(out, "left out: joint that moves nothing", 1);
  } else if (type == b2_revoluteJoint) {
    physbench_write_revolute(out, joint);
  } else if (type == b2_prismaticJoint) {
    physbench_write_prismatic(out, joint);
  } else if (type == b2_wheelJoint) {
    physbench_write_wheel(out, joint);
  } else if (type == b2_weldJoint) {
    physbench_write_weld(out, joint);
  } else if (type == b2_distanceJoint) {
    physbench_write_distance(out, joint);
  } else if (type == b2_filterJoint) {
    physbench_lose(out, "changed: filter joint, made a rope that stays slack", 1);
    physbench_open_joint(out, "distance", joint);
    physbench_pair(out, "limit = ", 0, 1e6);
  } else if (!physbench_write_mouse(out, joint)) {
    physbench_lose(
        out, type == b2_motorJoint ? "left out: motor joint" : "left out: joint of another kind",
        1);
  }
}
