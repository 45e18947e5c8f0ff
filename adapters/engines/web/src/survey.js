// Questions about a world, and the rules of a scene, that every adapter shares.
/** @import { Body, BodyType, CentralForce, Filter, Joint, Mixing, Shape, Vec, World } from "./types.js" */

/** Declines a world, with the reason. */
export class Unsupported extends Error {}

/**
 * The present bodies, and a sample of those to come.
 * @param {World} world
 */
export const allBodies = (world) => world.bodies.concat(world.arrivals);

/** @param {World} world */
export const allShapes = (world) => allBodies(world).flatMap((body) => body.shapes);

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

/** @param {Vec} vec */
export const point = ([x, y]) => ({ x, y });

/**
 * @param {Vec} vec
 * @param {number} angle
 * @returns {Vec}
 */
export function rotated([x, y], angle) {
  const [cos, sin] = [Math.cos(angle), Math.sin(angle)];
  return [cos * x - sin * y, sin * x + cos * y];
}

/**
 * From a body's center of mass to a point of its own, along the world's axes.
 * @param {Body} body
 * @param {Vec} anchor
 */
export const armOf = (body, [x, y]) =>
  rotated([x - body.center_of_mass[0], y - body.center_of_mass[1]], body.angle);

/**
 * Engines only stop torques from turning a body of fixed rotation.
 * @param {Body} body
 * @param {BodyType} type
 * @param {number} spin
 */
export const allowedSpin = (body, type, spin) =>
  type === "static" || (type === "dynamic" && body.fixed_rotation) ? 0 : spin;

/**
 * The acceleration at a point, times `factor`; none at the very center.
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

/** @param {Shape} chain */
export const isLoop = (chain) => chain.loop && chain.vertices.length > 2;

/**
 * @param {Shape} chain
 * @returns {[Vec, Vec][]}
 */
export function chainEdges(chain) {
  const points = chain.vertices;
  const starts = isLoop(chain) ? points : points.slice(0, -1);
  return starts.map((from, i) => [from, points[(i + 1) % points.length]]);
}

/**
 * An open one-sided chain with a further point at each end, `depth` behind it. Turning away like
 * this makes the end a solid corner.
 * @param {Vec[]} points
 * @param {number} depth
 * @returns {Vec[]}
 */
export function withEndsTurnedBack(points, depth) {
  /** @type {(end: Vec, from: Vec, to: Vec) => Vec} */
  const behind = ([x, y], from, to) => {
    const [dx, dy] = rotated([0, depth], Math.atan2(to[1] - from[1], to[0] - from[0]));
    return [x + dx, y + dy];
  };
  const [beforeLast, last] = points.slice(-2);
  return [behind(points[0], points[0], points[1]), ...points, behind(last, beforeLast, last)];
}

/**
 * A spring as a frequency and a damping ratio. Engines that take these multiply by the mass that
 * the spring feels, which changes as a body turns, unless the spring is at its center of mass.
 * @param {World} world
 * @param {Joint} joint
 */
export function softness(world, joint) {
  const ends = [
    { body: world.bodies[joint.a], anchor: joint.anchor_a },
    { body: world.bodies[joint.b], anchor: joint.anchor_b },
  ];
  const [from, to] = ends.map(({ body, anchor }) =>
    rotated(anchor, body.angle).map((offset, axis) => body.position[axis] + offset),
  );
  const direction = Math.atan2(to[1] - from[1], to[0] - from[0]);
  let inverseMass = 0;
  let exact = !world.commands.includes("set_type");
  for (const { body, anchor } of ends.filter((end) => end.body.type === "dynamic")) {
    inverseMass += 1 / body.mass;
    if (body.fixed_rotation) continue;
    const arm = rotated(armOf(body, anchor), -direction);
    inverseMass += arm[1] ** 2 / body.inertia;
    exact &&= Math.hypot(...arm) < 1e-9;
  }
  // A frequency of 0 would mean rigid.
  const omega = Math.max(Math.sqrt(joint.stiffness * inverseMass), 1e-5);
  const ratio = (joint.damping * inverseMass) / (2 * omega);
  return { hertz: omega / (2 * Math.PI), ratio, exact };
}

export const INEXACT_SPRING = "spring joint: a frequency, matched to the starting pose";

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
