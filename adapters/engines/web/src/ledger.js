// Our side of a running world, which is the same for every engine.
/** @import { Command, Link, Member, Piece, World } from "./types.js" */
import { OneWayGate } from "./one-way.js";

/**
 * A map in which a missing key is a fault.
 * @template Value
 * @extends {Map<number, Value>}
 */
export class Table extends Map {
  /** @param {number} key */
  at(key) {
    const value = this.get(key);
    if (value === undefined) throw new Error(`nothing has the id ${key}`);
    return value;
  }
}

/** The contacts of one step, as the protocol's rows. */
class Contacts {
  /** @type {number[]} */
  rows = [];
  count = 0;

  /** @param {boolean} withShapes */
  constructor(withShapes) {
    this.withShapes = withShapes;
  }

  clear() {
    this.count = this.rows.length = 0;
  }

  /** @type {(a: Piece, b: Piece, x: number, y: number, normalX: number, normalY: number, impulse: number) => void} */
  addTouch(a, b, x, y, normalX, normalY, impulse) {
    this.rows.push(
      a.id,
      b.id,
      x,
      y,
      normalX,
      normalY,
      impulse,
      +(a.shape.sensor || b.shape.sensor),
    );
    if (this.withShapes) this.rows.push(a.index, b.index);
    ++this.count;
  }

  /** @type {(a: Piece, b: Piece) => void} One of the two is a sensor. */
  addOverlap(a, b) {
    this.addTouch(a, b, 0, 0, 0, 0, NaN);
  }
}

/** @template Handle, Parts */
export class Ledger {
  /** @type {Table<Member<Handle>>} Ids only grow, so the order of insertion is theirs. */
  members = new Table();
  /** @type {Table<Link<Parts>>} */
  links = new Table();
  nextJoint = 0;
  /** @type {number[]} */
  broken = [];
  /** @type {Command[]} For the next step. */
  forces = [];
  gate = new OneWayGate();
  /** @type {Map<number, Set<number>>} By body. It only grows, so snapshots leave it out. */
  #everJoined = new Map();

  /** @param {World} world */
  constructor(world) {
    this.contacts = new Contacts(!!world.contact_shapes);
  }

  /**
   * @param {number} id
   * @param {Link<Parts>} link
   */
  addLink(id, link) {
    this.links.set(id, link);
    for (const body of [link.joint.a, link.joint.b]) {
      this.#everJoined.set(body, (this.#everJoined.get(body) ?? new Set()).add(id));
    }
  }

  /**
   * A body's living joints, with their ids.
   * @param {number} body
   */
  linksOf(body) {
    return [...(this.#everJoined.get(body) ?? [])].flatMap((id) => {
      const link = this.links.get(id);
      return link && (link.joint.a === body || link.joint.b === body) ? [{ id, ...link }] : [];
    });
  }

  /** All that a snapshot needs. It may be assigned to a ledger, and then copied again. */
  copy() {
    return {
      members: new Table(this.members),
      links: new Table(this.links),
      nextJoint: this.nextJoint,
      broken: [...this.broken],
      forces: [...this.forces],
      gate: this.gate.copy(),
    };
  }
}
