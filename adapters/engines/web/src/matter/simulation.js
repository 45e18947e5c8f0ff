/** @import * as MatterJs from "matter-js" */
/** @import { Body, BodyType, Command, Differences, Settings, Vec, World } from "../types.js" */
import { Members } from "../members.js";
import { allowedSpin, attraction, rotated } from "../survey.js";
import { FRAMES_PER_SECOND, Matter, PER_SQUARE_MS } from "./library.js";
import { installPairRules, wakeAround } from "./pairs.js";
import {
  createBody,
  createConstraint,
  scaled,
  setPose,
  setStatic,
  sharedDamping,
  standInsOf,
} from "./translation.js";

/** @typedef {{ linear: Vec, angular: number }} Motion In m/s and rad/s. */
/** @typedef {{ handle: MatterJs.Body, body: Body, type: BodyType, drive: Motion }} Member */

/** @type {Motion} */
const STILL = { linear: [0, 0], angular: 0 };

export class MatterSimulation {
  /** @type {number[]} */
  contacts = [];
  /** @type {Members<Member>} */
  #members = new Members();
  /** @type {Set<Member>} Those that need something done before each update. */
  #tended = new Set();
  /** @type {Command[]} */
  #forces = [];

  /**
   * @param {World} world
   * @param {Settings} settings
   * @param {Differences} differences
   */
  constructor(world, settings, differences) {
    this.world = world;
    this.settings = settings;
    this.scale = settings.pixels_per_meter;
    this.filtersInPairs = installPairRules(world);
    this.native = Matter.Engine.create({
      gravity: { ...scaled(world.gravity, this.scale), scale: PER_SQUARE_MS },
      enableSleeping: world.sleep,
      positionIterations: settings.position_iterations,
      velocityIterations: settings.velocity_iterations,
      constraintIterations: settings.constraint_iterations,
    });
    // What is to come must be declined now.
    for (const body of world.arrivals) createBody(world, body, settings);
    for (const body of world.bodies) {
      const handle = this.add(body);
      if (body.shapes.some((shape) => shape.kind !== "polygon")) {
        differences.standIns.push({ body: body.id, shapes: standInsOf(handle) });
      }
    }
    for (const joint of world.joints) {
      const ends = [joint.a, joint.b].map((id) => this.#members.at(id).handle);
      Matter.Composite.add(
        this.native.world,
        createConstraint(world, joint, ends, settings, differences),
      );
    }
  }

  /** @param {Body} body */
  add(body) {
    const handle = createBody(this.world, body, this.settings);
    if (this.filtersInPairs) handle.collisionFilter = { category: 1, mask: 1, group: 0 };
    /** @type {Member} */
    const member = { handle, body, type: "dynamic", drive: STILL };
    this.#members.set(body.id, member);
    setPose(handle, body, body.position, body.angle, this.scale);
    this.#setType(member, body.type, { linear: body.velocity, angular: body.angular_velocity });
    if (this.world.sleep && !body.awake) Matter.Sleeping.set(handle, true);
    Matter.Composite.add(this.native.world, handle);
    return handle;
  }

  /** @param {number} dt */
  step(dt) {
    const { substeps } = this.settings;
    this.contacts.length = 0;
    for (let i = 0; i < substeps; ++i) {
      for (const member of this.#tended) {
        if (member.type === "kinematic") this.#drive(member, dt / substeps);
        else if (!member.handle.isSleeping) this.#accelerate(member, dt / substeps);
      }
      for (const force of this.#forces) this.#push(force);
      Matter.Engine.update(this.native, (1000 * dt) / substeps);
      if (this.world.contacts) this.#recordContacts();
    }
    this.#forces.length = 0;
  }

  /** @param {Command} command */
  apply(command) {
    const { kind, linear, angular } = command;
    const member = this.#members.at(command.body);
    const { handle, body } = member;
    if (this.world.sleep) wakeAround(this.native, handle);
    if (kind === "remove") {
      this.#remove(member);
    } else if (kind === "force") {
      this.#forces.push(command);
    } else if (kind === "impulse") {
      if (member.type !== "dynamic") return;
      const before = this.#motionOf(member);
      this.#setMotion(member, {
        linear: [
          before.linear[0] + linear[0] / body.mass,
          before.linear[1] + linear[1] / body.mass,
        ],
        angular: before.angular + (angular * this.scale ** 2) / handle.inertia,
      });
    } else if (kind === "set_velocity") {
      this.#setMotion(member, command);
    } else if (kind === "set_pose") {
      this.#turning(member, () => setPose(handle, body, linear, angular, this.scale));
    } else {
      this.#setType(member, command.type, this.#motionOf(member));
    }
  }

  /** @param {number[]} rows */
  read(rows) {
    for (const [id, member] of this.#members) {
      const { angle, isSleeping } = member.handle;
      const { linear, angular } = this.#motionOf(member);
      rows.push(id, ...this.#originOf(member), angle, ...linear, angular, +!isSleeping);
    }
  }

  /** @param {Member} member */
  #originOf({ handle: { position, angle }, body }) {
    const [armX, armY] = rotated(body.center_of_mass, angle);
    return [position.x / this.scale - armX, position.y / this.scale - armY];
  }

  /**
   * @param {Member} member
   * @returns {Motion}
   */
  #motionOf({ handle, type, drive }) {
    if (type !== "dynamic") return drive;
    const { x, y } = Matter.Body.getVelocity(handle);
    const factor = FRAMES_PER_SECOND / this.scale;
    return {
      linear: [x * factor, y * factor],
      angular: Matter.Body.getAngularVelocity(handle) * FRAMES_PER_SECOND,
    };
  }

  /**
   * @param {Member} member
   * @param {Motion} motion
   */
  #setMotion(member, motion) {
    const { handle, body, type } = member;
    member.drive = type === "kinematic" ? motion : STILL;
    if (type !== "dynamic") return;
    Matter.Body.setVelocity(handle, scaled(motion.linear, this.scale / FRAMES_PER_SECOND));
    Matter.Body.setAngularVelocity(
      handle,
      allowedSpin(body, type, motion.angular) / FRAMES_PER_SECOND,
    );
  }

  /**
   * @param {Member} member
   * @param {BodyType} type
   * @param {Motion} motion
   */
  #setType(member, type, motion) {
    const { handle, body } = member;
    member.type = type;
    setStatic(handle, type !== "dynamic");
    this.#setMotion(member, motion);
    const special =
      this.world.central_force ||
      body.gravity_scale !== 1 ||
      body.angular_damping !== body.linear_damping;
    if (type === "kinematic" || (type === "dynamic" && special)) this.#tended.add(member);
    else this.#tended.delete(member);
  }

  /**
   * Matter.js has no kinematic type. Its examples move a static body so.
   * @param {Member} member
   * @param {number} dt
   */
  #drive(member, dt) {
    const { handle, body, drive } = member;
    const { x, y } = handle.position;
    const angle = handle.angle;
    const [originX, originY] = this.#originOf(member);
    /** @type {Vec} */
    const next = [originX + drive.linear[0] * dt, originY + drive.linear[1] * dt];
    this.#turning(member, () =>
      setPose(handle, body, next, angle + drive.angular * dt, this.scale),
    );
    // Its solver takes a body's speed from where it was one update ago.
    Object.assign(handle, { positionPrev: { x, y }, anglePrev: angle, deltaTime: 1000 * dt });
  }

  /**
   * Does something that turns a body. A static body's anchors would not turn with it.
   * @param {Member} member
   * @param {() => void} turn
   */
  #turning({ handle }, turn) {
    const before = handle.angle;
    turn();
    if (!handle.isStatic || handle.angle === before) return;
    const by = handle.angle - before;
    for (const constraint of this.native.world.constraints) {
      const { bodyA, bodyB, pointA, pointB } = constraint;
      if (bodyA === handle)
        Object.assign(constraint, {
          pointA: Matter.Vector.rotate(pointA, by),
          angleA: handle.angle,
        });
      if (bodyB === handle)
        Object.assign(constraint, {
          pointB: Matter.Vector.rotate(pointB, by),
          angleB: handle.angle,
        });
    }
  }

  /**
   * The gravity and drag that Matter.js cannot give one body. A force would keep it awake.
   * @param {Member} member
   * @param {number} dt
   */
  #accelerate(member, dt) {
    const { handle, body } = member;
    const { gravity, central_force } = this.world;
    const { linear, angular } = this.#motionOf(member);
    let kick = scaled(gravity, (body.gravity_scale - 1) * dt);
    if (central_force) {
      kick = Matter.Vector.add(
        kick,
        attraction(central_force, Matter.Vector.div(handle.position, this.scale), dt),
      );
    }
    const kept = (/** @type {number} */ rate) => Math.exp((sharedDamping(body) - rate) * dt);
    const keptSpeed = kept(body.linear_damping);
    this.#setMotion(member, {
      linear: [linear[0] * keptSpeed + kick.x, linear[1] * keptSpeed + kick.y],
      angular: angular * kept(body.angular_damping),
    });
  }

  /** @param {Command} force */
  #push({ body, linear, angular }) {
    const handle = this.#members.get(body)?.handle;
    if (!handle) return;
    Matter.Body.applyForce(handle, handle.position, scaled(linear, this.scale * PER_SQUARE_MS));
    handle.torque += angular * this.scale ** 2 * PER_SQUARE_MS;
  }

  /** @param {Member} member */
  #remove(member) {
    const { handle, body } = member;
    const joints = this.native.world.constraints.filter(
      ({ bodyA, bodyB }) => bodyA === handle || bodyB === handle,
    );
    Matter.Composite.remove(this.native.world, [...joints, handle]);
    this.#members.delete(body.id);
    this.#tended.delete(member);
  }

  /** The impulses are unknown: Matter.js drops those of a bounce. */
  #recordContacts() {
    /** @type {MatterJs.Pair[]} */
    const pairs = this.native.pairs.list;
    for (const { isActive, isSensor, collision } of pairs) {
      if (!isActive) continue;
      const { parentA, parentB, normal, supports } = collision;
      const { x, y } = supports[0];
      this.contacts.push(parentA.plugin.id, parentB.plugin.id, x / this.scale, y / this.scale);
      this.contacts.push(-normal.x, -normal.y, NaN, +isSensor);
    }
  }
}
