/** @import * as MatterJs from "matter-js" */
/** @import { Ledger } from "../ledger.js" */
/** @import { Driver, Member, Motion, Piece, Settings, World } from "../types.js" */
import { plus, rotated } from "../geometry.js";
import { sees, wayOf } from "../queries.js";
import { allowedSpin, attraction } from "../survey.js";
import { createConstraint } from "./constraints.js";
import { FRAMES_PER_SECOND, Matter, PER_SQUARE_MS, scaled } from "./library.js";
import { PairRules, wakeAround } from "./pairs.js";
import { createBody, partsOf, setPose, setStatic, sharedDamping } from "./translation.js";

/** @typedef {{ native: MatterJs.Body, drive: Motion }} Handle `drive` moves a kinematic body. */
/** @typedef {Driver<Handle, MatterJs.Constraint>} Calls */

/** @type {Motion} */
const STILL = { linear: [0, 0], angular: 0 };

/** @implements {Calls} */
export class MatterDriver {
  /** @type {Set<number>} The bodies that need something done before each update. */
  #tended = new Set();
  /** @type {MatterJs.Body[] | undefined} Of all bodies, so that a query can name the shape. */
  #allParts;

  /**
   * @param {World} world
   * @param {Settings} settings
   * @param {Ledger<Handle, MatterJs.Constraint>} ledger
   */
  constructor(world, settings, ledger) {
    this.world = world;
    this.settings = settings;
    this.ledger = ledger;
    this.stepCalls = settings.substeps;
    this.scale = settings.pixels_per_meter;
    this.rules = new PairRules(world, ledger, this.scale);
    this.engine = Matter.Engine.create({
      gravity: { ...scaled(world.gravity, this.scale), scale: PER_SQUARE_MS },
      enableSleeping: world.sleep,
      positionIterations: settings.position_iterations,
      velocityIterations: settings.velocity_iterations,
      constraintIterations: settings.constraint_iterations,
    });
  }

  /** @type {Calls["advance"]} */
  advance(dt) {
    for (const id of this.#tended) {
      const member = this.ledger.members.at(id);
      if (member.body.type === "kinematic") this.#drive(member, dt);
      else if (this.isAwake(member)) this.#accelerate(member, dt);
    }
    Matter.Engine.update(this.engine, 1000 * dt);
    if (this.world.contacts) this.#recordContacts();
  }

  /** @type {Calls["stateOf"]} */
  stateOf({ handle: { native, drive }, body }) {
    const { position, angle } = native;
    const [armX, armY] = rotated(body.center_of_mass, angle);
    const [x, y] = [position.x / this.scale - armX, position.y / this.scale - armY];
    if (native.isStatic) return [x, y, angle, ...drive.linear, drive.angular];
    const velocity = Matter.Vector.mult(
      Matter.Body.getVelocity(native),
      FRAMES_PER_SECOND / this.scale,
    );
    return [
      x,
      y,
      angle,
      velocity.x,
      velocity.y,
      Matter.Body.getAngularVelocity(native) * FRAMES_PER_SECOND,
    ];
  }

  /** @type {Calls["isAwake"]} */
  isAwake({ handle }) {
    return !handle.native.isSleeping;
  }

  /** @type {Calls["wake"]} */
  wake({ handle }) {
    wakeAround(this.engine, handle.native);
  }

  /** @type {Calls["addBody"]} */
  addBody(body) {
    const native = createBody(this.world, body, this.settings);
    if (this.rules.filters) native.collisionFilter = { category: 1, mask: 1, group: 0 };
    const member = { body, handle: { native, drive: STILL } };
    setPose(native, body, { linear: body.position, angular: body.angle }, this.scale);
    this.setType(member);
    this.setVelocity(member, { linear: body.velocity, angular: body.angular_velocity });
    if (this.world.sleep && !body.awake) Matter.Sleeping.set(native, true);
    Matter.Composite.add(this.engine.world, native);
    this.#allParts = undefined;
    return member.handle;
  }

  /** @type {Calls["removeBody"]} */
  removeBody({ handle, body }) {
    Matter.Composite.remove(this.engine.world, handle.native);
    this.#tended.delete(body.id);
    this.#allParts = undefined;
  }

  /** @type {Calls["applyForce"]} */
  applyForce({ handle: { native } }, { linear, angular }) {
    Matter.Body.applyForce(native, native.position, scaled(linear, this.scale * PER_SQUARE_MS));
    native.torque += angular * this.scale ** 2 * PER_SQUARE_MS;
  }

  /** @type {Calls["applyImpulse"]} */
  applyImpulse(member, { linear, angular }) {
    if (member.body.type !== "dynamic") return;
    const [, , , vx, vy, spin] = this.stateOf(member);
    this.setVelocity(member, {
      linear: plus([vx, vy], linear, 1 / member.body.mass),
      angular: spin + (angular * this.scale ** 2) / member.handle.native.inertia,
    });
  }

  /** @type {Calls["setVelocity"]} */
  setVelocity({ handle, body }, velocity) {
    handle.drive = body.type === "kinematic" ? velocity : STILL;
    if (body.type !== "dynamic") return;
    Matter.Body.setVelocity(handle.native, scaled(velocity.linear, this.scale / FRAMES_PER_SECOND));
    Matter.Body.setAngularVelocity(
      handle.native,
      allowedSpin(body, velocity.angular) / FRAMES_PER_SECOND,
    );
  }

  /** @type {Calls["setPose"]} */
  setPose({ handle: { native }, body }, pose) {
    const turn = pose.angular - native.angle;
    setPose(native, body, pose, this.scale);
    if (!native.isStatic || turn === 0) return;
    // A static body's anchors would not turn with it.
    for (const { parts } of this.ledger.linksOf(body.id)) {
      const { bodyA, bodyB, pointA, pointB } = parts;
      if (bodyA === native)
        Object.assign(parts, { pointA: Matter.Vector.rotate(pointA, turn), angleA: native.angle });
      if (bodyB === native)
        Object.assign(parts, { pointB: Matter.Vector.rotate(pointB, turn), angleB: native.angle });
    }
  }

  /** @type {Calls["setType"]} */
  setType({ handle, body }) {
    const { id, type, gravity_scale, linear_damping, angular_damping } = body;
    setStatic(handle.native, type !== "dynamic");
    const special =
      this.world.central_force || gravity_scale !== 1 || angular_damping !== linear_damping;
    if (type === "kinematic" || (type === "dynamic" && special)) this.#tended.add(id);
    else this.#tended.delete(id);
  }

  /** @type {Calls["setShapes"]} A body of one part is that part, so a new one takes its place. */
  setShapes(member) {
    const [x, y, angle] = this.stateOf(member);
    this.removeBody(member);
    const handle = this.addBody({ ...member.body, position: [x, y], angle, awake: true });
    for (const { parts } of this.ledger.linksOf(member.body.id)) {
      if (parts.bodyA === member.handle.native) parts.bodyA = handle.native;
      if (parts.bodyB === member.handle.native) parts.bodyB = handle.native;
    }
    return handle;
  }

  /** @type {Calls["setFilter"]} */
  setFilter({ handle: { native }, body }, filter) {
    if (body.shapes.length === 0) return;
    if (!this.rules.filters) native.collisionFilter = { ...filter };
    for (const { plugin } of partsOf(native)) plugin.piece.shape = body.shapes[plugin.piece.index];
  }

  /** @type {Calls["addJoint"]} */
  addJoint(joint, ends) {
    const [bodies, handles] = [
      ends.map(({ body }) => body),
      ends.map(({ handle }) => handle.native),
    ];
    const constraint = createConstraint(joint, bodies, handles, this.settings);
    Matter.Composite.add(this.engine.world, constraint);
    this.rules.countJoint(joint, 1);
    return constraint;
  }

  /** @type {Calls["removeJoint"]} */
  removeJoint({ joint, parts }) {
    Matter.Composite.remove(this.engine.world, parts);
    this.rules.countJoint(joint, -1);
  }

  /** @type {Calls["setTarget"]} */
  setTarget({ parts }, target) {
    parts.pointA = scaled(target, this.scale);
  }

  /** @type {Calls["answer"]} */
  answer(query, answer) {
    this.#allParts ??= this.engine.world.bodies.flatMap(partsOf);
    const { x, y } = scaled(query.from, this.scale);
    /** @type {Piece[]} */
    let found;
    if (query.kind === "point_overlap") {
      const holders = Matter.Query.point(this.#allParts, { x, y }).map((part) => part.plugin.piece);
      found = holders.filter(({ shape }) => shape.kind !== "chain");
    } else {
      const size = scaled(wayOf(query), this.scale);
      const vertices = [
        { x, y },
        { x: x + size.x, y },
        { x: x + size.x, y: y + size.y },
        { x, y: y + size.y },
      ];
      const box = Matter.Body.create({ vertices, position: Matter.Vertices.mean(vertices) });
      found = Matter.Query.collides(box, this.#allParts).map(
        ({ bodyA, bodyB }) => (bodyA === box ? bodyB : bodyA).plugin.piece,
      );
    }
    for (const piece of found) if (sees(query, piece)) answer.offer(piece);
  }

  /**
   * Matter.js has no kinematic type. Its examples move a static body so.
   * @type {(member: Member<Handle>, dt: number) => void}
   */
  #drive(member, dt) {
    const { native, drive } = member.handle;
    const positionPrev = { ...native.position };
    const [x, y, angle] = this.stateOf(member);
    this.setPose(member, {
      linear: plus([x, y], drive.linear, dt),
      angular: angle + drive.angular * dt,
    });
    // Its solver takes a body's speed from where it was one update ago.
    Object.assign(native, { positionPrev, anglePrev: angle, deltaTime: 1000 * dt });
  }

  /**
   * The gravity and drag that Matter.js cannot give one body. A force would keep it awake.
   * @type {(member: Member<Handle>, dt: number) => void}
   */
  #accelerate(member, dt) {
    const { handle, body } = member;
    const { gravity, central_force } = this.world;
    const [, , , vx, vy, spin] = this.stateOf(member);
    let kick = scaled(gravity, (body.gravity_scale - 1) * dt);
    if (central_force) {
      const center = Matter.Vector.div(handle.native.position, this.scale);
      kick = Matter.Vector.add(kick, attraction(central_force, center, dt));
    }
    const kept = (/** @type {number} */ rate) => Math.exp((sharedDamping(body) - rate) * dt);
    this.setVelocity(member, {
      linear: plus([kick.x, kick.y], [vx, vy], kept(body.linear_damping)),
      angular: spin * kept(body.angular_damping),
    });
  }

  /** The impulses are unknown: Matter.js drops those of a bounce. */
  #recordContacts() {
    /** @type {MatterJs.Pair[]} */
    const pairs = this.engine.pairs.list;
    for (const { isActive, collision } of pairs) {
      if (!isActive) continue;
      const { bodyA, bodyB, normal, supports } = collision;
      const { x, y } = Matter.Vector.div(supports[0], this.scale);
      this.ledger.contacts.addTouch(
        bodyA.plugin.piece,
        bodyB.plugin.piece,
        x,
        y,
        -normal.x,
        -normal.y,
        NaN,
      );
    }
  }
}
