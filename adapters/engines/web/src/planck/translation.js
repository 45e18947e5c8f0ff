// From physbench's shapes and joints to planck's.
/** @import * as Planck from "planck" */
/** @import { Differences, Joint, Shape, World } from "../types.js" */
import { INEXACT_SPRING, Unsupported, isLoop, point, softness } from "../survey.js";
import { planck } from "./library.js";

/** @param {Shape} shape */
function geometryOf(shape) {
  if (shape.kind === "circle") return new planck.Circle(point(shape.center), shape.radius);
  if (shape.kind === "polygon") return new planck.Polygon(shape.vertices.map(point));
  return new planck.Chain(shape.vertices.map(point), isLoop(shape));
}

/**
 * @param {Planck.Body} body
 * @param {Shape} shape
 */
export function addShape(body, shape) {
  body.createFixture(geometryOf(shape), {
    friction: shape.friction,
    restitution: shape.restitution,
    isSensor: shape.sensor,
    filterCategoryBits: shape.filter.category,
    filterMaskBits: shape.filter.mask,
    filterGroupIndex: shape.filter.group,
  });
}

/**
 * A spring with a limit takes two of planck's joints.
 * @param {World} world
 * @param {Joint} joint
 * @param {[Planck.Body, Planck.Body]} bodies
 * @param {Differences} differences
 * @returns {Planck.Joint[]}
 */
export function jointsOf(world, joint, [bodyA, bodyB], differences) {
  const { kind, limit, motor, length } = joint;
  const common = {
    bodyA,
    bodyB,
    localAnchorA: point(joint.anchor_a),
    localAnchorB: point(joint.anchor_b),
    collideConnected: joint.collide,
    referenceAngle: joint.reference_angle,
  };
  const driven = {
    ...common,
    enableLimit: !!limit,
    enableMotor: !!motor,
    motorSpeed: motor?.speed ?? 0,
  };
  const [lower, upper, force] = [limit?.lower ?? 0, limit?.upper ?? 0, motor?.max_force ?? 0];
  if (kind === "weld") return [new planck.WeldJoint(common)];
  if (kind === "revolute") {
    const turning = { lowerAngle: lower, upperAngle: upper, maxMotorTorque: force };
    return [new planck.RevoluteJoint({ ...driven, ...turning })];
  }
  if (kind === "prismatic") {
    const sliding = { lowerTranslation: lower, upperTranslation: upper, maxMotorForce: force };
    return [new planck.PrismaticJoint({ ...driven, ...sliding, localAxisA: point(joint.axis) })];
  }
  if (!limit && kind === "distance") return [new planck.DistanceJoint({ ...common, length })];
  if (lower > 0) throw new Unsupported("a rope or spring cannot have a least length");
  /** @type {Planck.Joint[]} */
  const joints = limit ? [new planck.RopeJoint({ ...common, maxLength: upper })] : [];
  if (kind === "spring") {
    const { hertz, ratio, exact } = softness(world, joint);
    if (!exact) differences.approximations.add(INEXACT_SPRING);
    joints.push(
      new planck.DistanceJoint({ ...common, length, frequencyHz: hertz, dampingRatio: ratio }),
    );
  }
  return joints;
}
