// Matter.js takes a pair's materials and filter from the two whole bodies, by fixed rules. For a
// scene that needs more, Pair.update is wrapped, which is how its plugins change it.
/** @import * as MatterJs from "matter-js" */
/** @import { Shape, World } from "../types.js" */
import { MIX, allBodies, allShapes, mayCollide } from "../survey.js";
import { Matter } from "./library.js";

const shippedUpdate = Matter.Pair.update;

/** @type {(a: number, b: number) => string} */
const keyOf = (a, b) => (a < b ? `${a} ${b}` : `${b} ${a}`);

/**
 * Whether the shapes of some body differ in what `pick` gives.
 * @param {World} world
 * @param {(shape: Shape) => unknown} pick
 */
const variesInABody = (world, pick) =>
  allBodies(world).some(({ shapes }) => shapes.some((shape) => pick(shape) !== pick(shapes[0])));

/**
 * @param {World} world
 * @param {"friction" | "restitution"} key
 * @param {"min" | "max"} shippedRule
 */
function mixesAsShipped(world, key, shippedRule) {
  if (variesInABody(world, (shape) => shape[key])) return false;
  const rule = MIX[world[`${key}_mixing`]];
  const values = [...new Set(allShapes(world).map((shape) => shape[key]))];
  return values.every((a) =>
    values.every((b) => Math.abs(rule(a, b) - MIX[shippedRule](a, b)) < 1e-12),
  );
}

/**
 * Makes every pair follow the scene's rules.
 * @param {World} world
 * @returns {boolean} Whether filters are now applied here, so that bodies must have none.
 */
export function installPairRules(world) {
  const filters = variesInABody(
    world,
    ({ filter }) => `${filter.category} ${filter.mask} ${filter.group}`,
  );
  const joined = new Set(
    world.joints.filter((joint) => !joint.collide).map(({ a, b }) => keyOf(a, b)),
  );
  const materials =
    !mixesAsShipped(world, "friction", "min") || !mixesAsShipped(world, "restitution", "max");
  const [mixFriction, mixRestitution] = [MIX[world.friction_mixing], MIX[world.restitution_mixing]];

  /** @type {typeof shippedUpdate} */
  const update = (pair, collision, timestamp) => {
    shippedUpdate(pair, collision, timestamp);
    const { bodyA, bodyB, parentA, parentB } = collision;
    /** @type {Shape} */
    const a = bodyA.plugin.shape;
    /** @type {Shape} */
    const b = bodyB.plugin.shape;
    pair.friction = mixFriction(a.friction, b.friction);
    pair.restitution = mixRestitution(a.restitution, b.restitution);
    if (filters && !mayCollide(a.filter, b.filter)) pair.isActive = false;
    if (joined.size > 0 && joined.has(keyOf(parentA.plugin.id, parentB.plugin.id)))
      pair.isActive = false;
  };
  Matter.Pair.update = filters || materials || joined.size > 0 ? update : shippedUpdate;
  return filters;
}

/**
 * Wakes a body and all that touch it, directly or through moving bodies. Matter.js would leave
 * them asleep in the air.
 * @param {MatterJs.Engine} native
 * @param {MatterJs.Body} handle
 */
export function wakeAround(native, handle) {
  const woken = new Set([handle]);
  /** @type {MatterJs.Pair[]} */
  const pairs = native.pairs.list;
  for (const body of woken) {
    Matter.Sleeping.set(body, false);
    for (const {
      collision: { parentA, parentB },
    } of pairs) {
      const other = parentA === body ? parentB : parentB === body ? parentA : undefined;
      if (other?.isSleeping && !other.isStatic) woken.add(other);
    }
  }
}
