// Springs for the Box2D family, which takes a frequency and a damping ratio. It multiplies those by
// the mass that the spring feels: ω = √(k/m) and ζ = c / (2·m·ω).
/** @import { Body, Joint, Spring, Vec, World } from "./types.js" */
import { angleOf, cross, minus, rotated, toWorld } from "./geometry.js";
import { allJoints, hasLever } from "./survey.js";

/** @type {(spring: Spring, inverseMass: number) => { hertz: number, ratio: number }} */
function softness({ stiffness, damping }, inverseMass) {
  // A frequency of 0 would mean rigid, or no damper either.
  const omega = Math.max(Math.sqrt(stiffness * inverseMass), 1e-5);
  return { hertz: omega / (2 * Math.PI), ratio: (damping * inverseMass) / (2 * omega) };
}

/** @param {Body} body */
const inverseInertia = (body) =>
  body.type === "dynamic" && !body.fixed_rotation ? 1 / body.inertia : 0;

/** @type {(body: Body, at: Vec, direction: Vec) => number} For a push at a point of the world. */
function mobility(body, at, direction) {
  const lever = cross(minus(at, toWorld(body, body.center_of_mass)), direction);
  return (body.type === "dynamic" ? 1 / body.mass : 0) + lever ** 2 * inverseInertia(body);
}

/**
 * @param {Joint} joint A spring, wheel or target joint.
 * @param {Body[]} ends In their present poses.
 */
export function linearSoftness(joint, [a, b]) {
  if (joint.kind === "target") return softness(joint, 1 / b.mass);
  const at = toWorld(b, joint.anchor_b);
  const direction =
    joint.kind === "wheel"
      ? rotated(joint.axis, a.angle)
      : rotated([1, 0], angleOf(minus(at, toWorld(a, joint.anchor_a))));
  return softness(joint, mobility(a, at, direction) + mobility(b, at, direction));
}

/**
 * @param {Spring} spring
 * @param {Body[]} ends
 */
export const angularSoftness = (spring, [a, b]) =>
  softness(spring, inverseInertia(a) + inverseInertia(b));

/**
 * The mass that a spring feels changes as a body turns, unless it is at the center of mass.
 * @param {World} world
 * @returns {Record<string, boolean>} Each approximation, and whether it applies.
 */
export function detunedSprings(world) {
  const retyped = world.commands.includes("set_type");
  /** @param {Joint} joint */
  const atB = (joint) => retyped || hasLever(world, joint.b, joint.anchor_b);
  /** @param {Joint["kind"]} kind */
  const all = (kind) => allJoints(world).filter((joint) => joint.kind === kind);
  return {
    "spring joint: a frequency, matched to the starting pose": all("spring").some(
      (joint) => atB(joint) || hasLever(world, joint.a, joint.anchor_a),
    ),
    "wheel joint: a frequency, matched to the starting pose": all("wheel").some(atB),
    "angular spring: a frequency, matched to the starting types":
      retyped && allJoints(world).some((joint) => joint.angular_spring),
  };
}
