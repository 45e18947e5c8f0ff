// Matter.js takes a pair's materials and filter from the two whole bodies, by fixed rules. For a
// scene that needs more, Pair.update is wrapped, which is how its plugins change it.
/** @import * as MatterJs from "matter-js" */
/** @import { Ledger } from "../ledger.js" */
/** @import { Joint, Piece, Shape, World } from "../types.js" */
import { MIX, allBodies, allJoints, allShapes, mayCollide } from "../survey.js";
import { Matter } from "./library.js";

const shippedUpdate = Matter.Pair.update;
const SHIPPED_RULES = { friction: MIX.min, restitution: MIX.max };

/** @type {(a: number, b: number) => string} */
const keyOf = (a, b) => (a < b ? `${a} ${b}` : `${b} ${a}`);

/**
 * Whether the shapes of some body differ in what `pick` gives.
 * @param {World} world
 * @param {(shape: Shape) => unknown} pick
 */
const variesInABody = (world, pick) =>
  allBodies(world).some(({ shapes }) => shapes.some((shape) => pick(shape) !== pick(shapes[0])));

/** @type {(world: World, key: "friction" | "restitution") => boolean} */
export function mixesAsShipped(world, key) {
  if (variesInABody(world, (shape) => shape[key])) return false;
  const rule = MIX[world[`${key}_mixing`]];
  // Two rules that agree on the least value and the greatest agree on all.
  const values = allShapes(world).map((shape) => shape[key]);
  const [low, high] = [MIX.min, MIX.max].map((pick) =>
    values.reduce((a, b) => pick(a, b), values[0] ?? 0),
  );
  return [
    [low, low],
    [low, high],
    [high, high],
  ].every(([a, b]) => Math.abs(rule(a, b) - SHIPPED_RULES[key](a, b)) < 1e-12);
}

/** Makes every pair follow the scene's rules, until the next of these is made. */
export class PairRules {
  /** @type {Map<string, number>} How many joints keep each pair of bodies from colliding. */
  #joined = new Map();

  /**
   * @param {World} world
   * @param {Ledger<any, any>} ledger
   * @param {number} scale Pixels a meter.
   */
  constructor(world, ledger, scale) {
    this.scale = scale;
    this.world = world;
    this.ledger = ledger;
    /** Whether filters are applied here, so that bodies must have none. */
    this.filters = variesInABody(
      world,
      ({ filter }) => `${filter.category} ${filter.mask} ${filter.group}`,
    );
    const needed =
      this.filters ||
      !mixesAsShipped(world, "friction") ||
      !mixesAsShipped(world, "restitution") ||
      allJoints(world).some((joint) => !joint.collide) ||
      allShapes(world).some((shape) => shape.one_way);
    Matter.Pair.update = needed ? this.#update.bind(this) : shippedUpdate;
  }

  /** @type {(joint: Joint, change: 1 | -1) => void} */
  countJoint({ a, b, collide }, change) {
    if (!collide) this.#joined.set(keyOf(a, b), (this.#joined.get(keyOf(a, b)) ?? 0) + change);
  }

  /** @type {typeof shippedUpdate} */
  #update(pair, collision, timestamp) {
    shippedUpdate(pair, collision, timestamp);
    const { bodyA, bodyB, parentA, parentB, normal } = collision;
    /** @type {Piece[]} */
    const [a, b] = [bodyA.plugin.piece, bodyB.plugin.piece];
    pair.friction = MIX[this.world.friction_mixing](a.shape.friction, b.shape.friction);
    pair.restitution = MIX[this.world.restitution_mixing](a.shape.restitution, b.shape.restitution);
    const { gate } = this.ledger;
    const depth = collision.depth / this.scale;
    // The normal points from B to A.
    pair.isActive =
      (!this.filters || mayCollide(a.shape.filter, b.shape.filter)) &&
      !(this.#joined.size > 0 && this.#joined.get(keyOf(a.id, b.id))) &&
      (!a.shape.one_way ||
        b.shape.sensor ||
        gate.blocks(a, parentA.angle, b.id, Matter.Vector.neg(normal), depth)) &&
      (!b.shape.one_way || a.shape.sensor || gate.blocks(b, parentB.angle, a.id, normal, depth));
  }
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
