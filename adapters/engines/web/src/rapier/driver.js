/** @import * as Rapier from "@dimforge/rapier2d-compat" */
/** @import { Ledger } from "../ledger.js" */
/** @import { Body, Driver, Joint, Piece, Settings, World } from "../types.js" */
import { point, toWorld } from "../geometry.js";
import { Table } from "../ledger.js";
import { allShapes, allowedSpin, attraction, dampingOf, hasJoint } from "../survey.js";
import { recordContacts } from "./contacts.js";
import { PairFilter } from "./hooks.js";
import { createJoints, setMotor } from "./joints.js";
import { RAPIER } from "./library.js";
import { answerQuery } from "./queries.js";
import {
  BODY_TYPES,
  applyFilter,
  bodyDescOf,
  collidersOf,
  createWorld,
  mustNameParts,
  pivotOf,
} from "./translation.js";

// We keep handles and no objects, since handles are the same in a restored snapshot.
/** @typedef {{ rigid: number, colliders: number[] }} Handle */
/** @typedef {{ joints: number[], extra?: number }} Parts `extra` is a hub or a target's fixed body. */
/** @typedef {Driver<Handle, Parts>} Calls */

/** @implements {Calls} */
export class RapierDriver {
  /** @type {Table<Piece[]>} By collider. */
  pieces = new Table();
  /** @type {Rapier.RigidBody[]} A force stays until it is reset. */
  #pushed = [];

  /**
   * @param {World} world
   * @param {Settings} settings
   * @param {Ledger<Handle, Parts>} ledger
   */
  constructor(world, settings, ledger) {
    this.world = world;
    this.settings = settings;
    this.ledger = ledger;
    this.stepCalls = settings.step_calls;
    this.native = createWorld(world, settings);
    this.partsApart = mustNameParts(world);
    this.hasWheels = hasJoint(world, "wheel");
    const filtered = allShapes(world).some((shape) => shape.one_way || shape.filter.group !== 0);
    /** @type {PairFilter | undefined} */
    this.pairFilter = filtered ? new PairFilter(this) : undefined;
  }

  free() {
    this.native.free();
    this.pairFilter?.events.free();
  }

  /** @type {Calls["advance"]} */
  advance(dt) {
    const force = this.world.central_force;
    if (force) {
      this.native.forEachRigidBody((rigid) => {
        if (rigid.isSleeping()) return;
        rigid.applyImpulse(attraction(force, rigid.worldCom(), rigid.mass() * dt), false);
      });
    }
    this.pairFilter?.beforeStep();
    this.native.timestep = dt;
    this.native.step(this.pairFilter?.events, this.pairFilter?.hooks);
    for (const rigid of this.#pushed) {
      rigid.resetForces(false);
      rigid.resetTorques(false);
    }
    this.#pushed.length = 0;
    if (this.world.contacts) recordContacts(this);
  }

  /** @type {Calls["stateOf"]} */
  stateOf({ handle }) {
    const rigid = this.#rigid(handle);
    const [{ x, y }, velocity] = [rigid.translation(), rigid.linvel()];
    return [x, y, rigid.rotation(), velocity.x, velocity.y, rigid.angvel()];
  }

  /** @type {Calls["isAwake"]} */
  isAwake({ handle }) {
    return !this.#rigid(handle).isSleeping();
  }

  /** @type {Calls["wake"]} Rapier itself wakes what touches a collider that changes. */
  wake({ handle, body }) {
    if (body.type !== "static") this.#rigid(handle).wakeUp();
  }

  /** @type {Calls["addBody"]} */
  addBody(body) {
    return this.#attach(
      this.native.createRigidBody(bodyDescOf(this.world, body, this.settings)),
      body,
    );
  }

  /** @type {Calls["removeBody"]} */
  removeBody({ handle }) {
    this.native.removeRigidBody(this.#rigid(handle));
    for (const collider of handle.colliders) this.pieces.delete(collider);
  }

  /** @type {Calls["applyForce"]} */
  applyForce({ handle }, { linear, angular }) {
    const rigid = this.#rigid(handle);
    rigid.addForce(point(linear), true);
    rigid.addTorque(angular, true);
    this.#pushed.push(rigid);
  }

  /** @type {Calls["applyImpulse"]} */
  applyImpulse({ handle }, { linear, angular }) {
    this.#rigid(handle).applyImpulse(point(linear), true);
    this.#rigid(handle).applyTorqueImpulse(angular, true);
  }

  /** @type {Calls["setVelocity"]} */
  setVelocity({ handle, body }, { linear, angular }) {
    if (body.type === "static") return;
    this.#rigid(handle).setLinvel(point(linear), true);
    this.#rigid(handle).setAngvel(allowedSpin(body, angular), true);
    for (const { joint, hub } of this.#hubsOf(body)) this.#placeHub(joint, hub);
  }

  /** @type {Calls["setPose"]} */
  setPose({ handle, body }, { linear, angular }) {
    this.#rigid(handle).setTranslation(point(linear), true);
    this.#rigid(handle).setRotation(angular, true);
    for (const { joint, hub } of this.#hubsOf(body)) this.#placeHub(joint, hub);
  }

  /** @type {Calls["setType"]} */
  setType({ handle, body }) {
    const [rigid, [linear, angular]] = [this.#rigid(handle), dampingOf(body)];
    rigid.setBodyType(BODY_TYPES[body.type], true);
    rigid.setLinearDamping(linear);
    rigid.setAngularDamping(angular);
    this.#shareMass(body.id);
  }

  /** @type {Calls["setShapes"]} */
  setShapes({ handle, body }) {
    for (const collider of handle.colliders) {
      this.native.removeCollider(this.native.getCollider(collider), true);
      this.pieces.delete(collider);
    }
    return this.#attach(this.#rigid(handle), body);
  }

  /** @type {Calls["setFilter"]} */
  setFilter({ handle, body }) {
    for (const collider of handle.colliders) {
      const pieces = this.pieces
        .at(collider)
        .map((piece) => ({ ...piece, shape: body.shapes[piece.index] }));
      this.pieces.set(collider, pieces);
      applyFilter(this.native.getCollider(collider), pieces[0].shape);
    }
  }

  /** @type {Calls["addJoint"]} */
  addJoint(joint, ends) {
    const bodies = ends.map(({ handle }) => this.#rigid(handle));
    if (joint.kind === "target")
      bodies.push(this.native.createRigidBody(RAPIER.RigidBodyDesc.fixed()));
    if (joint.kind === "wheel") {
      const desc = bodyDescOf(
        this.world,
        { ...ends[1].body, type: "dynamic", fixed_rotation: false },
        this.settings,
      );
      const hub = this.native.createRigidBody(desc.setAngularDamping(0));
      this.#placeHub(joint, hub);
      this.#shareMass(joint.b, hub);
      bodies.push(hub);
    }
    return {
      joints: createJoints(this.native, joint, bodies, this.settings),
      extra: bodies[2]?.handle,
    };
  }

  /** @type {Calls["removeJoint"]} */
  removeJoint({ joint, parts: { joints, extra } }) {
    for (const handle of joints)
      this.native.removeImpulseJoint(this.native.getImpulseJoint(handle), true);
    if (extra !== undefined) this.native.removeRigidBody(this.native.getRigidBody(extra));
    if (joint.kind === "wheel") this.#shareMass(joint.b);
  }

  /** @type {Calls["setTarget"]} */
  setTarget({ parts: { extra } }, target) {
    if (extra !== undefined) this.native.getRigidBody(extra).setTranslation(point(target), false);
  }

  /** @type {NonNullable<Calls["setMotor"]>} */
  setMotor({ joint, parts }, motor) {
    setMotor(this.native, parts.joints[0], joint, motor);
  }

  /** @type {Calls["answer"]} */
  answer(query, answer) {
    answerQuery(this, query, answer);
  }

  save() {
    const [image, pieces] = [this.native.takeSnapshot(), new Table(this.pieces)];
    const restore = () => {
      this.native.free();
      this.native = RAPIER.World.restoreSnapshot(image);
      this.pieces = new Table(pieces);
    };
    return { bytes: image.length, restore };
  }

  /** @param {Handle} handle */
  #rigid(handle) {
    return this.native.getRigidBody(handle.rigid);
  }

  /** @type {(rigid: Rapier.RigidBody, body: Body) => Handle} */
  #attach(rigid, body) {
    const colliders = collidersOf(this.world, body, this.settings, this.partsApart).map(
      ({ desc, pieces }) => {
        const { handle } = this.native.createCollider(desc, rigid);
        this.pieces.set(handle, pieces);
        return handle;
      },
    );
    rigid.recomputeMassPropertiesFromColliders(); // Or an impulse before the next step is lost.
    return { rigid: rigid.handle, colliders };
  }

  /** @param {Body} body */
  #hubsOf({ id }) {
    return (this.hasWheels ? this.ledger.linksOf(id) : []).flatMap(({ joint, parts: { extra } }) =>
      joint.kind === "wheel" && extra !== undefined
        ? [{ joint, hub: this.native.getRigidBody(extra) }]
        : [],
    );
  }

  /** @type {(joint: Joint, hub: Rapier.RigidBody) => void} It turns with a, and moves with b. */
  #placeHub(joint, hub) {
    const [carrier, wheel] = [joint.a, joint.b].map((id) => this.ledger.members.at(id));
    const [x, y, angle] = this.stateOf(wheel);
    const axle = point(toWorld({ ...wheel.body, position: [x, y], angle }, joint.anchor_b));
    hub.setTranslation(axle, false);
    hub.setLinvel(this.#rigid(wheel.handle).velocityAtPoint(axle), false);
    hub.setRotation(this.#rigid(carrier.handle).rotation(), false);
    hub.setAngvel(this.#rigid(carrier.handle).angvel(), false);
  }

  /**
   * Sets a body's mass. A wheel shares it with its hub, so that the car weighs no more.
   * @param {number} id
   * @param {Rapier.RigidBody[]} added A hub that the ledger does not have yet.
   */
  #shareMass(id, ...added) {
    const { body, handle } = this.ledger.members.at(id);
    const hubs = this.#hubsOf(body)
      .flatMap(({ joint, hub }) => (joint.b === id ? [hub] : []))
      .concat(added);
    const mass = body.mass / (1 + hubs.length);
    const rigid = this.#rigid(handle);
    rigid.setAdditionalMassProperties(mass, pivotOf(body), body.inertia, false);
    for (const hub of hubs)
      hub.setAdditionalMassProperties(mass, point([0, 0]), body.inertia / 100, false);
    for (const each of [rigid, ...hubs]) each.recomputeMassPropertiesFromColliders();
  }
}
