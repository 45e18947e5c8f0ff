// Questions about a world, and the rules of a scene, that every adapter shares.
/** @import { Body, CentralForce, Filter, Joint, Mixing, Shape, Vec, World } from "./types.js" */
import { minus } from "./geometry.js";

/** Declines a world, with the reason. */
export class Unsupported extends Error {}

/**
 * The present bodies, and a sample of those to come.
 * @param {World} world
 */
export const allBodies = (world) => world.bodies.concat(world.arrivals);

/** @param {World} world */
export const allShapes = (world) => allBodies(world).flatMap((body) => body.shapes);

/**
 * The present joints, and a sample of those to come, whose bodies are not known yet.
 * @param {World} world
 */
export const allJoints = (world) =>
  world.joints.concat((world.joint_arrivals ?? []).map((joint) => ({ ...joint, a: -1, b: -2 })));

/** @type {(world: World, kind: Joint["kind"]) => boolean} */
export const hasJoint = (world, kind) => allJoints(world).some((joint) => joint.kind === kind);

/**
 * Whether a joint at this anchor could turn the body. One that is yet to be added might.
 * @type {(world: World, id: number, anchor: Vec) => boolean}
 */
export function hasLever(world, id, anchor) {
  const body = world.bodies[id];
  if (!body) return true;
  const arm = Math.hypot(...minus(anchor, body.center_of_mass));
  return body.type === "dynamic" && !body.fixed_rotation && arm > 1e-6;
}

/** @param {Record<string, unknown>} texts Each, with whether it applies. */
export const thoseThatApply = (texts) => Object.keys(texts).filter((text) => texts[text]);

/** @param {World} world */
export function requireNoLeastLength(world) {
  /** @param {Joint} joint */
  const hasOne = ({ kind, limit }) =>
    (kind === "distance" || kind === "spring") && limit && limit.lower > 0;
  if (allJoints(world).some(hasOne)) {
    throw new Unsupported("a rope or spring cannot have a least length");
  }
}

/** @param {Shape} shape Equal for shapes that differ only in their geometry. */
export const surfaceOf = ({ friction, restitution, sensor, one_way, filter }) =>
  [friction, restitution, sensor, one_way, filter.category, filter.mask, filter.group].join();

/** @type {Record<Mixing, string>} MIX as a game would write it. */
export const MIX_CODE = {
  geometric_mean: "Math.sqrt(a * b)",
  min: "Math.min(a, b)",
  max: "Math.max(a, b)",
  multiply: "a * b",
  average: "(a + b) / 2",
};

/** @type {(calls: number, call: (dt: string) => string) => string} The line that steps a world. */
export const stepCode = (calls, call) =>
  calls === 1 ? call("dt") : `for (let i = 0; i < ${calls}; ++i) ${call(`dt / ${calls}`)}`;

/** @type {Record<Mixing, (a: number, b: number) => number>} */
export const MIX = {
  geometric_mean: (a, b) => Math.sqrt(a * b),
  min: Math.min,
  max: Math.max,
  multiply: (a, b) => a * b,
  average: (a, b) => (a + b) / 2,
};

/**
 * @param {Filter} a
 * @param {Filter} b
 */
export function mayCollide(a, b) {
  if (a.group !== 0 && a.group === b.group) return a.group > 0;
  return (a.category & b.mask) !== 0 && (b.category & a.mask) !== 0;
}

/**
 * Engines only stop torques from turning a body of fixed rotation.
 * @param {Body} body
 * @param {number} spin
 */
export const allowedSpin = ({ type, fixed_rotation }, spin) =>
  type === "static" || (type === "dynamic" && fixed_rotation) ? 0 : spin;

/**
 * Box2D 3 and Rapier would damp a kinematic body too.
 * @type {(body: Body) => [number, number]} The linear and the angular rate.
 */
export const dampingOf = (body) =>
  body.type === "dynamic" ? [body.linear_damping, body.angular_damping] : [0, 0];

/**
 * The acceleration at a point, times `factor`; none at the very center. Every engine gets it as an
 * impulse before each call of its step: a force held over substeps would add energy to an orbit.
 * @param {CentralForce} force
 * @param {{ x: number, y: number }} position
 * @param {number} factor
 */
export function attraction({ center, strength }, position, factor) {
  const [x, y] = [center[0] - position.x, center[1] - position.y];
  const cube = Math.sqrt(x * x + y * y) ** 3;
  const scale = cube > 0 ? (factor * strength) / cube : 0;
  return { x: x * scale, y: y * scale };
}

/**
 * Declines what would overflow or vanish in an engine that computes in 32-bit floats.
 * @param {World} world
 */
export function requireSinglePrecision(world) {
  for (const body of allBodies(world)) {
    const numbers = [...body.position, ...body.velocity, ...world.gravity, body.mass, body.inertia];
    if (numbers.some((number) => Math.abs(number) > 1e18)) {
      throw new Unsupported("a number is too large for 32-bit floats");
    }
    if (body.type === "dynamic" && Math.min(body.mass, body.inertia) < 1e-18) {
      throw new Unsupported("a mass or inertia is too small for 32-bit floats");
    }
  }
}
