// From physbench's joints to Rapier's. Only its raw interface can turn a joint's frame, or put a
// motor on any axis.
/** @import * as Rapier from "@dimforge/rapier2d-compat" */
/** @import { Joint, Motor, Settings, Spring } from "../types.js" */
import { angleOf, point } from "../geometry.js";
import { Unsupported } from "../survey.js";
import { RAPIER } from "./library.js";

const { JointData } = RAPIER;
/** @type {Record<"LinX" | "AngX", number>} */
const { LinX, AngX } = RAPIER.JointAxis;
/** @type {number} */
const FORCE_BASED = RAPIER.MotorModel.ForceBased;

/** N/m or N·s/m. Motors are solved implicitly, so this is rigid and still stable. */
const RIGID = 1e15;
/** How slowly a rod regains its length. Without this damping, a chain of rods gains energy. */
const ROD_RECOVERY_SECONDS = 1 / 60;
/** A limit that spans a whole turn would leave the hinge free. */
export const WIDEST_HINGE = 1.98 * Math.PI;
/** m. A 32-bit float still tells 0.1 mm apart there. */
const FAR = 1000;
const ORIGIN = point([0, 0]);

/** @type {(native: Rapier.World, handle: number, joint: Joint, motor: Motor) => void} */
export function setMotor({ impulseJoints: { raw } }, handle, { kind }, { speed, max_force }) {
  const axis = kind === "prismatic" ? LinX : AngX;
  raw.jointConfigureMotorModel(handle, axis, FORCE_BASED);
  raw.jointConfigureMotorVelocity(handle, axis, speed, RIGID);
  raw.jointSetMotorMaxForce(handle, axis, max_force);
}

/**
 * @param {Rapier.World} native
 * @param {Joint} joint
 * @param {Rapier.RigidBody[]} bodies a and b, and then a wheel's hub or a target's fixed body.
 * @param {Settings} settings
 * @returns {number[]} The handles of Rapier's joints. The first has the motor.
 */
export function createJoints(native, joint, [first, second, extra], settings) {
  const { kind, limit, motor, length, reference_angle, axis, angular_spring } = joint;
  const { raw } = native.impulseJoints;
  const [a, b] = [point(joint.anchor_a), point(joint.anchor_b)];
  /** @type {number[]} */
  const handles = [];
  /** @param {Rapier.JointData} data */
  const create = (data, from = first, to = second) => {
    const { handle } = native.createImpulseJoint(data, from, to, false);
    raw.jointSetContactsEnabled(handle, joint.collide);
    handles.push(handle);
    return handle;
  };
  /** @type {(handle: number, angle: number) => number} */
  const turned = (handle, angle) => {
    const rotation = RAPIER.RotationOps.intoRaw(angle);
    raw.jointSetFrameX2(handle, rotation);
    rotation.free();
    return handle;
  };
  /** @type {(handle: number, along: number, spring: Spring) => void} */
  const addSpring = (handle, along, { stiffness, damping }) => {
    if (stiffness + damping === 0) return; // That would mean rigid.
    raw.jointConfigureMotorModel(handle, along, FORCE_BASED);
    raw.jointConfigureMotorPosition(handle, along, 0, stiffness, damping);
  };
  /** A rope that is never taut holds nothing, and so can carry a motor alone. */
  const loose = () => turned(create(JointData.rope(1e6, a, b)), -reference_angle);

  switch (kind) {
    case "weld":
    case "revolute": {
      if (kind === "weld" && !angular_spring) {
        create(JointData.fixed(a, 0, b, -reference_angle));
        break;
      }
      const hinge = turned(create(JointData.revolute(a, b)), -reference_angle);
      if (limit) {
        const excess = Math.max(limit.upper - limit.lower - WIDEST_HINGE, 0) / 2;
        raw.jointSetLimits(hinge, AngX, limit.lower + excess, limit.upper - excess);
      }
      if (angular_spring) addSpring(motor ? loose() : hinge, AngX, angular_spring);
      break;
    }
    case "prismatic": {
      const slider = turned(
        create(JointData.prismatic(a, b, point(axis))),
        angleOf(axis) - reference_angle,
      );
      if (limit) raw.jointSetLimits(slider, LinX, limit.lower, limit.upper);
      break;
    }
    case "wheel": {
      // The JavaScript interface has no joint that both slides and turns in 2D.
      loose();
      const slider = create(JointData.prismatic(a, ORIGIN, point(axis)), first, extra);
      if (limit) raw.jointSetLimits(slider, LinX, limit.lower, limit.upper);
      addSpring(slider, LinX, joint);
      create(JointData.revolute(ORIGIN, b), extra, second);
      break;
    }
    case "distance":
      if (limit || settings.rods_as_ropes) create(JointData.rope(limit?.upper ?? length, a, b));
      else create(JointData.spring(length, RIGID, RIGID * ROD_RECOVERY_SECONDS, a, b));
      break;
    case "spring":
      if (limit) create(JointData.rope(limit.upper, a, b));
      if (joint.stiffness + joint.damping === 0) loose();
      else create(JointData.spring(length, joint.stiffness, joint.damping, a, b));
      break;
    case "target":
      // A spring damps only along its length, so there is one from far away along each axis.
      for (const far of [point([-FAR, 0]), point([0, -FAR])]) {
        const pull = JointData.spring(FAR, joint.stiffness, joint.damping, far, b);
        raw.jointSetMotorMaxForce(create(pull, extra), LinX, joint.max_force);
      }
      extra.setTranslation(point(joint.target), false);
      break;
    default:
      throw new Unsupported(`has no ${/** @satisfies {"gear" | "pulley"} */ (kind)} joint`);
  }
  if (motor) setMotor(native, handles[0], joint, motor);
  return handles;
}
