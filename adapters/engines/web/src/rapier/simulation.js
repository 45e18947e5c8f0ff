/** @import * as Rapier from "@dimforge/rapier2d-compat" */
/** @import { Body, Command, Differences, Settings, Shape, World } from "../types.js" */
import { Members } from "../members.js";
import { allShapes, allowedSpin, attraction, mayCollide, point } from "../survey.js";
import { RAPIER } from "./library.js";
import {
  BODY_TYPES,
  addJoint,
  bodyDescOf,
  colliderDescOf,
  pivotOf,
  sidesOf,
} from "./translation.js";

/**
 * Our side of a world. It holds handles, which are the same in a restored snapshot.
 * @typedef {object} Ledger
 * @property {Members<{ handle: number, body: Body, colliders: number[] }>} members
 * @property {Members<{ id: number, shape: Shape }>} colliders By handle.
 * @property {number[]} pushed Ids of the bodies whose force ends with the next step.
 */

/** @type {(ledger: Ledger) => Ledger} */
const copyOf = ({ members, colliders, pushed }) => ({
  members: new Members(members),
  colliders: new Members(colliders),
  pushed: [...pushed],
});

export class RapierSimulation {
  /** @type {number[]} */
  contacts = [];
  /** @type {Ledger} */
  #ledger = { members: new Members(), colliders: new Members(), pushed: [] };
  /** @type {Members<{ bytes: Uint8Array, ledger: Ledger }>} */
  #slots = new Members();
  /** @type {Rapier.EventQueue | undefined} Rapier calls hooks only when it is given one. */
  #events;
  /** @type {Rapier.PhysicsHooks | undefined} */
  #hooks;

  /**
   * @param {World} world
   * @param {Settings} settings
   * @param {Differences} differences
   */
  constructor(world, settings, differences) {
    this.world = world;
    this.native = new RAPIER.World(point(world.gravity));
    const parameters = this.native.integrationParameters;
    parameters.numSolverIterations = settings.solver_iterations;
    parameters.numInternalPgsIterations = settings.pgs_iterations;
    parameters.maxCcdSubsteps = settings.ccd_substeps;
    parameters.contact_natural_frequency = settings.contact_hertz;
    parameters.normalizedAllowedLinearError = settings.slop;
    parameters.normalizedPredictionDistance = settings.prediction_distance;
    try {
      if (allShapes(world).some((shape) => shape.filter.group !== 0)) this.#hookGroups();
      // What is to come must be declined now.
      for (const shape of world.arrivals.flatMap((body) => body.shapes))
        colliderDescOf(world, shape);
      for (const body of world.bodies) this.add(body);
      for (const joint of world.joints) {
        addJoint(this.native, joint, [this.#rigid(joint.a), this.#rigid(joint.b)], differences);
      }
    } catch (error) {
      this.free();
      throw error;
    }
  }

  free() {
    this.native.free();
    this.#events?.free();
  }

  /** @param {Body} body */
  add(body) {
    const rigid = this.native.createRigidBody(bodyDescOf(this.world, body));
    const colliders = body.shapes.flatMap(sidesOf).map((shape) => {
      const { handle } = this.native.createCollider(colliderDescOf(this.world, shape), rigid);
      this.#ledger.colliders.set(handle, { id: body.id, shape });
      return handle;
    });
    rigid.recomputeMassPropertiesFromColliders(); // Or an impulse before the next step is lost.
    this.#ledger.members.set(body.id, { handle: rigid.handle, body, colliders });
  }

  /** @param {number} dt */
  step(dt) {
    const { members, pushed } = this.#ledger;
    const force = this.world.central_force;
    if (force) {
      for (const [id, { body }] of members) {
        const rigid = this.#rigid(id);
        rigid.addForce(attraction(force, rigid.worldCom(), body.mass), false);
        pushed.push(id);
      }
    }
    this.native.timestep = dt;
    this.native.step(this.#events, this.#hooks);
    for (const id of pushed) {
      if (!members.has(id)) continue;
      this.#rigid(id).resetForces(false);
      this.#rigid(id).resetTorques(false);
    }
    pushed.length = 0;
    if (this.world.contacts) this.#recordContacts();
  }

  /** @param {Command} command */
  apply({ kind, body: id, linear, angular, type }) {
    const { members, colliders, pushed } = this.#ledger;
    const member = members.at(id);
    const rigid = this.#rigid(id);
    if (kind === "remove") {
      this.native.removeRigidBody(rigid);
      for (const handle of member.colliders) colliders.delete(handle);
      members.delete(id);
    } else if (kind === "force") {
      rigid.addForce(point(linear), true);
      rigid.addTorque(angular, true);
      pushed.push(id);
    } else if (kind === "impulse") {
      rigid.applyImpulse(point(linear), true);
      rigid.applyTorqueImpulse(angular, true);
    } else if (kind === "set_velocity") {
      if (rigid.isFixed()) return;
      rigid.setLinvel(point(linear), true);
      rigid.setAngvel(
        allowedSpin(member.body, rigid.isDynamic() ? "dynamic" : "kinematic", angular),
        true,
      );
    } else if (kind === "set_pose") {
      rigid.setTranslation(point(linear), true);
      rigid.setRotation(angular, true);
    } else {
      rigid.setBodyType(BODY_TYPES[type], true);
      rigid.setAdditionalMassProperties(
        member.body.mass,
        pivotOf(member.body, type),
        member.body.inertia,
        true,
      );
      rigid.recomputeMassPropertiesFromColliders();
      rigid.setAngvel(allowedSpin(member.body, type, rigid.angvel()), true);
    }
  }

  /** @param {number[]} rows */
  read(rows) {
    for (const [id, { handle }] of this.#ledger.members) {
      const rigid = this.native.getRigidBody(handle);
      const { x, y } = rigid.translation();
      const velocity = rigid.linvel();
      rows.push(
        id,
        x,
        y,
        rigid.rotation(),
        velocity.x,
        velocity.y,
        rigid.angvel(),
        +!rigid.isSleeping(),
      );
    }
  }

  /** @param {number} slot */
  save(slot) {
    const bytes = this.native.takeSnapshot();
    this.#slots.set(slot, { bytes, ledger: copyOf(this.#ledger) });
    return bytes.length;
  }

  /** @param {number} slot */
  restore(slot) {
    const { bytes, ledger } = this.#slots.at(slot);
    this.native.free();
    this.native = RAPIER.World.restoreSnapshot(bytes);
    this.#ledger = copyOf(ledger);
  }

  /** @param {number} id */
  #rigid(id) {
    return this.native.getRigidBody(this.#ledger.members.at(id).handle);
  }

  #hookGroups() {
    const filterOf = (/** @type {number} */ handle) =>
      this.#ledger.colliders.at(handle).shape.filter;
    /** @type {(a: number, b: number) => boolean} */
    const meet = (a, b) => mayCollide(filterOf(a), filterOf(b));
    this.#events = new RAPIER.EventQueue(true);
    this.#hooks = {
      filterContactPair: (a, b) => (meet(a, b) ? RAPIER.SolverFlags.COMPUTE_IMPULSE : null),
      filterIntersectionPair: meet,
    };
  }

  #recordContacts() {
    const { narrowPhase, bodies } = this.native;
    const { colliders } = this.#ledger;
    this.contacts.length = 0;
    for (const [handle, { id, shape }] of colliders) {
      // Rapier cannot be entered again from its own callback.
      /** @type {number[]} */
      const others = [];
      if (shape.sensor)
        narrowPhase.intersectionPairsWith(handle, (other) => void others.push(other));
      else narrowPhase.contactPairsWith(handle, (other) => void others.push(other));
      for (const other of others) {
        const otherId = colliders.at(other).id;
        if (shape.sensor) {
          if (narrowPhase.intersectionPair(handle, other))
            this.contacts.push(id, otherId, 0, 0, 0, 0, NaN, 1);
        } else if (id < otherId) {
          narrowPhase.contactPair(handle, other, bodies, (manifold, flipped) =>
            flipped ? this.#record(otherId, id, manifold) : this.#record(id, otherId, manifold),
          );
        }
      }
    }
  }

  /**
   * A manifold exists before the shapes meet. It counts once it pushes or they touch.
   * @param {number} a
   * @param {number} b
   * @param {Rapier.TempContactManifold} manifold
   */
  #record(a, b, manifold) {
    const last = manifold.numSolverContacts() - 1;
    if (last < 0) return;
    let impulse = 0;
    let gap = Infinity;
    for (let i = manifold.numContacts() - 1; i >= 0; --i) {
      impulse += manifold.contactImpulse(i);
      gap = Math.min(gap, manifold.contactDist(i));
    }
    const [p, q] = [manifold.solverContactPoint(0), manifold.solverContactPoint(last)];
    if (!p || !q || (impulse <= 0 && gap > 0)) return;
    const normal = manifold.normal();
    this.contacts.push(a, b, (p.x + q.x) / 2, (p.y + q.y) / 2, normal.x, normal.y, impulse, 0);
  }
}
