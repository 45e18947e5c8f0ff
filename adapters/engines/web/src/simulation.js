// The protocol's rules for steps, commands and joints, over any engine's driver.
/** @import { Body, Command, Driver, Engine, Joint, Member, Point, Query, Settings, World } from "./types.js" */
import { Ledger, Table } from "./ledger.js";
import { Answer } from "./queries.js";

export class Simulation {
  /** @type {Driver<unknown, unknown>} */
  #driver;
  /** @type {Set<number>} Every joint that was ever given a force at which it breaks. */
  #breakable = new Set();
  /** @type {Table<() => void>} */
  #slots = new Table();

  /**
   * @param {Engine} engine
   * @param {World} world
   * @param {Settings} settings
   */
  constructor(engine, world, settings) {
    this.world = world;
    /** @type {Ledger<unknown, unknown>} */
    this.ledger = new Ledger(world);
    this.#driver = engine.drive(world, settings, this.ledger);
    try {
      for (const body of world.bodies) this.#addBody(body);
      for (const joint of world.joints) this.#addJoint(joint);
    } catch (error) {
      this.free();
      throw error;
    }
  }

  free() {
    this.#driver.free?.();
  }

  /** @param {number} dt */
  step(dt) {
    const { members, forces, gate, contacts } = this.ledger;
    const driver = this.#driver;
    const each = dt / driver.stepCalls;
    /** @type {Map<number, Point> | undefined} */
    const impulses = this.#breakable.size > 0 ? new Map() : undefined;
    contacts.clear();
    for (let i = 0; i < driver.stepCalls; ++i) {
      for (const force of forces) {
        const member = members.get(force.body);
        if (member) driver.applyForce(member, force);
      }
      driver.advance(each);
      gate.endStep((id) => members.has(id) && !driver.isAwake(members.at(id)));
      if (impulses) this.#addJointImpulses(impulses, each);
    }
    forces.length = 0;
    if (impulses) this.#breakJoints(impulses, dt);
  }

  /** @param {Command} command */
  apply(command) {
    const driver = this.#driver;
    const { kind, body: id, filter } = command;
    switch (kind) {
      case "add":
        return this.#addBody(command.added);
      case "remove":
        return this.#removeBody(id);
      case "force":
        this.#woken(id);
        return void this.ledger.forces.push(command);
      case "impulse":
        return driver.applyImpulse(this.#woken(id), command);
      case "set_velocity":
        return driver.setVelocity(this.#woken(id), command);
      case "set_pose":
        return driver.setPose(this.#woken(id), command);
      case "set_type":
        if (command.type === this.#woken(id).body.type) return;
        return this.#change(id, { type: command.type }, (member) => void driver.setType(member));
      case "set_shapes":
        this.#woken(id);
        return this.#change(id, { shapes: command.shapes }, (member) => driver.setShapes(member));
      case "set_filter": {
        const shapes = this.#woken(id).body.shapes.map((shape) => ({ ...shape, filter }));
        return this.#change(id, { shapes }, (member) => void driver.setFilter(member, filter));
      }
      case "set_motor":
      case "set_target": {
        const link = this.ledger.links.get(command.joint);
        if (!link) return;
        this.#wakeEnds(link.joint);
        if (kind === "set_motor") return driver.setMotor?.(link, command.motor);
        return driver.setTarget(link, command.linear);
      }
      case "add_joint":
        for (const joint of command.added_joints) {
          if (this.#addJoint(joint)) this.#wakeEnds(joint);
        }
        return;
      case "remove_joint":
        return this.#endJoint(command.joint);
      default:
        throw new Error(`unknown command ${/** @satisfies {never} */ (kind)}`);
    }
  }

  /** 8 numbers for each living body, in order of id. */
  read() {
    /** @type {number[]} */
    const rows = [];
    for (const [id, member] of this.ledger.members) {
      rows.push(id, ...this.#driver.stateOf(member), +this.#driver.isAwake(member));
    }
    return rows;
  }

  /** @param {Query[]} queries */
  answer(queries) {
    const answer = new Answer();
    for (const query of queries) {
      answer.begin(query);
      this.#driver.answer(query, answer);
    }
    return answer.rows;
  }

  /**
   * @param {number} slot
   * @returns {number} The size of the engine's snapshot in bytes.
   */
  save(slot) {
    const snapshot = this.#driver.save?.();
    if (!snapshot) throw new Error("has no snapshots");
    const kept = Object.assign(new Ledger(this.world), this.ledger.copy());
    this.#slots.set(slot, () => {
      Object.assign(this.ledger, kept.copy());
      snapshot.restore();
    });
    return snapshot.bytes;
  }

  /** @param {number} slot */
  restore(slot) {
    this.#slots.at(slot)();
  }

  /** @param {Body} body */
  #addBody(body) {
    this.ledger.members.set(body.id, { body, handle: this.#driver.addBody(body) });
  }

  /** @param {number} id */
  #removeBody(id) {
    const member = this.#woken(id);
    for (const link of this.ledger.linksOf(id)) this.#endJoint(link.id);
    this.#driver.removeBody(member);
    this.ledger.members.delete(id);
  }

  /**
   * Changes a body and keeps its velocity, which engines alter along with the mass.
   * @param {number} id
   * @param {Partial<Body>} changes
   * @param {(member: Member<unknown>) => unknown} follow Tells the engine. It may give a new handle.
   */
  #change(id, changes, follow) {
    const { members } = this.ledger;
    const before = members.at(id);
    const [, , , vx, vy, angular] = this.#driver.stateOf(before);
    const body = { ...before.body, ...changes };
    members.set(id, { body, handle: before.handle });
    members.set(id, { body, handle: follow(members.at(id)) ?? before.handle });
    this.#driver.setVelocity(members.at(id), { linear: [vx, vy], angular });
  }

  /** @param {number} id */
  #woken(id) {
    const member = this.ledger.members.at(id);
    if (this.world.sleep) {
      this.#driver.wake(member);
      if (member.body.type !== "dynamic") {
        for (const { joint } of this.ledger.linksOf(id)) this.#wakeEnds(joint);
      }
    }
    return member;
  }

  /** @param {Joint} joint */
  #wakeEnds({ a, b }) {
    if (!this.world.sleep) return;
    for (const member of [a, b].map((id) => this.ledger.members.at(id))) {
      if (member.body.type === "dynamic") this.#driver.wake(member);
    }
  }

  /**
   * @param {Joint} joint
   * @returns {boolean} False for one that ends at once, since something that it joins has.
   */
  #addJoint(joint) {
    const { members, links } = this.ledger;
    const id = this.ledger.nextJoint++;
    if (!members.has(joint.a) || !members.has(joint.b)) return false;
    if (joint.kind === "gear" && !(links.has(joint.joint_a) && links.has(joint.joint_b))) {
      return false;
    }
    const ends = [joint.a, joint.b].map((end) => {
      const { body, handle } = members.at(end);
      const [x, y, angle] = this.#driver.stateOf({ body, handle });
      return { handle, body: /** @type {Body} */ ({ ...body, position: [x, y], angle }) };
    });
    this.ledger.addLink(id, { joint, parts: this.#driver.addJoint(joint, ends) });
    if (typeof joint.break_force === "number") this.#breakable.add(id);
    return true;
  }

  /** @param {number} id A gear ends before the joints that drive it. */
  #endJoint(id) {
    const link = this.ledger.links.get(id);
    if (!link) return;
    for (const { id: other, joint } of this.ledger.linksOf(link.joint.b)) {
      if (joint.kind === "gear" && [joint.joint_a, joint.joint_b].includes(id)) {
        this.#endJoint(other);
      }
    }
    this.#wakeEnds(link.joint);
    this.ledger.links.delete(id);
    this.#driver.removeJoint(link);
  }

  /**
   * @param {Map<number, Point>} impulses
   * @param {number} dt
   */
  #addJointImpulses(impulses, dt) {
    for (const id of this.#breakable) {
      const link = this.ledger.links.get(id);
      const force = link && this.#driver.forceOf?.(link, dt);
      if (!force) continue;
      const { x, y } = impulses.get(id) ?? { x: 0, y: 0 };
      impulses.set(id, { x: x + force.x * dt, y: y + force.y * dt });
    }
  }

  /**
   * @param {Map<number, Point>} impulses
   * @param {number} dt
   */
  #breakJoints(impulses, dt) {
    for (const [id, { x, y }] of impulses) {
      if (Math.hypot(x, y) / dt > (this.ledger.links.at(id).joint.break_force ?? Infinity)) {
        this.#endJoint(id);
        this.ledger.broken.push(id);
      }
    }
  }
}
