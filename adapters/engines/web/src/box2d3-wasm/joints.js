// From physbench's joints to those of Box2D 3.
/** @import { Body, Joint, Motor } from "../types.js" */
/** @import { BodyId, WorldId } from "./translation.js" */
import { angleOf } from "../geometry.js";
import { angularSoftness, linearSoftness } from "../springs.js";
import { Unsupported } from "../survey.js";
import { assign, assignAngle, b2, using } from "./library.js";

/** @typedef {ReturnType<typeof b2.b2CreateWeldJoint>} JointId */
/** @typedef {ReturnType<typeof b2.b2DefaultWeldJointDef>["base"]} Base */

export const SLOP = 0.005;
/** On each side of a hinge's reference angle. */
export const WIDEST_HINGE = 0.989 * Math.PI;

/** @param {{ hertz: number, ratio: number }} softness */
const sprung = ({ hertz, ratio }) => ({ enableSpring: true, hertz, dampingRatio: ratio });

/**
 * @param {WorldId} worldId
 * @param {Joint} joint
 * @param {Body[]} ends
 * @param {BodyId[]} handles For a target joint, the first is a static body at the origin.
 * @returns {JointId}
 */
export function createJoint(worldId, joint, ends, handles) {
  const { kind, limit, motor, angular_spring } = joint;
  const [lower, upper, force] = [limit?.lower ?? 0, limit?.upper ?? 0, motor?.max_force ?? 0];
  const axisAngle = kind === "prismatic" || kind === "wheel" ? angleOf(joint.axis) : 0;
  // Measured from the middle of its range, any limit of under a turn fits a hinge.
  const middle = kind === "revolute" ? (lower + upper) / 2 : 0;
  /**
   * @template {{ base: Base, delete(): void }} Def
   * @param {Def} shipped
   * @param {(worldId: WorldId, def: Def) => JointId} create
   * @param {Partial<Def>} values
   */
  const make = (shipped, create, values) =>
    using(shipped, (def) => {
      const { base } = def;
      [base.bodyIdA, base.bodyIdB] = handles;
      base.collideConnected = joint.collide;
      assign(base.localFrameA.p, kind === "target" ? joint.target : joint.anchor_a);
      assign(base.localFrameB.p, joint.anchor_b);
      assignAngle(base.localFrameA.q, axisAngle);
      assignAngle(base.localFrameB.q, axisAngle - joint.reference_angle - middle);
      return create(worldId, Object.assign(def, values));
    });
  const driven = { enableLimit: !!limit, enableMotor: !!motor, motorSpeed: motor?.speed ?? 0 };
  const sliding = { ...driven, lowerTranslation: lower, upperTranslation: upper };
  const twist = angular_spring && angularSoftness(angular_spring, ends);

  switch (kind) {
    case "weld":
      return make(b2.b2DefaultWeldJointDef(), b2.b2CreateWeldJoint, {
        ...(twist && { angularHertz: twist.hertz, angularDampingRatio: twist.ratio }),
      });
    case "revolute": {
      const reach = Math.min(upper - middle, WIDEST_HINGE);
      return make(b2.b2DefaultRevoluteJointDef(), b2.b2CreateRevoluteJoint, {
        ...driven,
        ...(twist && sprung(twist)),
        targetAngle: Math.atan2(-Math.sin(middle), Math.cos(middle)),
        lowerAngle: -reach,
        upperAngle: reach,
        maxMotorTorque: force,
      });
    }
    case "prismatic":
      return make(b2.b2DefaultPrismaticJointDef(), b2.b2CreatePrismaticJoint, {
        ...sliding,
        maxMotorForce: force,
      });
    case "wheel":
      return make(b2.b2DefaultWheelJointDef(), b2.b2CreateWheelJoint, {
        ...sliding,
        ...sprung(linearSoftness(joint, ends)),
        maxMotorTorque: force,
      });
    case "distance":
    case "spring":
      return make(b2.b2DefaultDistanceJointDef(), b2.b2CreateDistanceJoint, {
        // With equal limits, Box2D holds `length` rigidly.
        length: Math.max(limit && lower === upper ? upper : joint.length, SLOP),
        // A rope is a spring of 0 Hz with a limit.
        ...(limit && { enableSpring: true, enableLimit: true, minLength: lower, maxLength: upper }),
        ...(kind === "spring" && sprung(linearSoftness(joint, ends))),
      });
    case "target": {
      const { hertz, ratio } = linearSoftness(joint, ends);
      return make(b2.b2DefaultMotorJointDef(), b2.b2CreateMotorJoint, {
        linearHertz: hertz,
        linearDampingRatio: ratio,
        maxSpringForce: Math.min(joint.max_force, 1e18),
      });
    }
    case "gear":
    case "pulley":
      throw new Unsupported(`has no ${kind} joint`);
  }
}

/** @type {(handle: JointId, kind: Joint["kind"], motor: Motor) => void} */
export function setMotor(handle, kind, { speed, max_force }) {
  if (kind === "revolute") {
    b2.b2RevoluteJoint_SetMotorSpeed(handle, speed);
    b2.b2RevoluteJoint_SetMaxMotorTorque(handle, max_force);
  } else if (kind === "wheel") {
    b2.b2WheelJoint_SetMotorSpeed(handle, speed);
    b2.b2WheelJoint_SetMaxMotorTorque(handle, max_force);
  } else {
    b2.b2PrismaticJoint_SetMotorSpeed(handle, speed);
    b2.b2PrismaticJoint_SetMaxMotorForce(handle, max_force);
  }
}
