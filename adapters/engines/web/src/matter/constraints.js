// From physbench's joints to the one constraint that Matter.js has.
/** @import * as MatterJs from "matter-js" */
/** @import { Body, Joint, Settings, World } from "../types.js" */
import { armOf, dot } from "../geometry.js";
import { FRAMES_PER_SECOND, Matter, scaled } from "./library.js";

/** The share of a joint's last correction that Matter.js applies again. */
const CONSTRAINT_WARMING = 0.4;

/** @param {Body[]} ends */
const inverseMassOf = (ends) =>
  ends.reduce((sum, body) => sum + (body.type === "dynamic" ? 1 / body.mass : 0), 0);

/**
 * Each of a frame's 2n passes removes the share `stiffness` of a spring's stretch and the share
 * `damping` of its speed, and warming multiplies the first by 1 / (1 − 0.4). capture.mjs has the
 * inverse of this.
 * @param {Joint} joint
 * @param {Body[]} ends
 * @param {Settings} settings
 */
function springShares(joint, ends, settings) {
  const perPass = inverseMassOf(ends) / (2 * settings.constraint_iterations * FRAMES_PER_SECOND);
  const stiffness = (joint.stiffness * perPass * (1 - CONSTRAINT_WARMING)) / FRAMES_PER_SECOND;
  // A stiffness of 0 would mean rigid.
  return {
    stiffness: Math.min(Math.max(stiffness, 1e-30), 1),
    damping: Math.min(joint.damping * perPass, 1),
  };
}

/** @type {(joint: Joint, settings: Settings) => number} */
const fullStiffness = ({ kind }, settings) => (kind === "revolute" ? settings.pin_stiffness : 1);

/**
 * A pass closes a joint's gap by moving the bodies, and turns them as well, so an anchor at the end
 * of an arm r overshoots by m·r²/I. Matter.js's own fourfold inertia hides that; the true one would
 * make the joint blow up.
 * @type {(joint: Joint, ends: Body[], settings: Settings) => number}
 */
function rigidStiffness(joint, ends, settings) {
  const full = fullStiffness(joint, settings);
  let turning = 0;
  [joint.anchor_a, joint.anchor_b].forEach((anchor, i) => {
    const [body, arm] = [ends[i], armOf(ends[i], anchor)];
    if (body.type !== "dynamic" || body.fixed_rotation) return;
    turning += dot(arm, arm) / (body.inertia * settings.inertia_scale);
  });
  const stable = 1 / (1 + turning / inverseMassOf(ends));
  return settings.soften_joints && stable < 0.999 * Math.min(full, 1) ? stable : full;
}

/** @type {(world: World, joint: Joint, settings: Settings) => boolean} One on a later body may be. */
export function isSoftened(world, joint, settings) {
  if (!settings.soften_joints || joint.kind === "spring" || joint.kind === "target") return false;
  const ends = [world.bodies[joint.a], world.bodies[joint.b]];
  return (
    !ends.every(Boolean) || rigidStiffness(joint, ends, settings) < fullStiffness(joint, settings)
  );
}

/** @type {(joint: Joint, ends: Body[], handles: MatterJs.Body[], settings: Settings) => MatterJs.Constraint} */
export function createConstraint(joint, ends, [bodyA, bodyB], settings) {
  const { kind } = joint;
  const scale = settings.pixels_per_meter;
  const [pointA, pointB] = [joint.anchor_a, joint.anchor_b].map((anchor, i) =>
    scaled(armOf(ends[i], anchor), scale),
  );
  if (kind === "target") {
    // As in MouseConstraint.
    const shares = springShares(joint, [ends[1]], settings);
    return Matter.Constraint.create({
      pointA: scaled(joint.target, scale),
      bodyB,
      pointB,
      length: 0.01,
      ...shares,
    });
  }
  const length = kind === "revolute" ? 0 : joint.length * scale;
  const shares =
    kind === "spring"
      ? springShares(joint, ends, settings)
      : { stiffness: rigidStiffness(joint, ends, settings) };
  return Matter.Constraint.create({ bodyA, bodyB, pointA, pointB, length, ...shares });
}
