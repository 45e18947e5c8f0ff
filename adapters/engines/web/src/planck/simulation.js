/** @import * as Planck from "planck" */
/** @import { Body, Command, Differences, Settings, Vec, World } from "../types.js" */
import { Members } from "../members.js";
import { MIX, allShapes, allowedSpin, attraction, point } from "../survey.js";
import { planck } from "./library.js";
import { addShape, jointsOf } from "./translation.js";

/** @param {Planck.Fixture} fixture */
const idOf = (fixture) => /** @type {number} */ (fixture.getBody().getUserData());

export class PlanckSimulation {
  /** @type {number[]} */
  contacts = [];
  /** @type {Members<{ handle: Planck.Body, body: Body }>} */
  #members = new Members();
  /** @type {Command[]} */
  #forces = [];

  /**
   * @param {World} world
   * @param {Settings} settings
   * @param {Differences} differences
   */
  constructor(world, settings, differences) {
    planck.Settings.velocityThreshold = settings.bounce_threshold;
    planck.Settings.linearSlop = settings.slop;
    planck.Settings.maxTranslation = settings.max_translation;
    planck.Settings.timeToSleep = settings.sleep_time;
    this.world = world;
    this.settings = settings;
    this.reportsSensors = world.contacts && allShapes(world).some((shape) => shape.sensor);
    this.native = new planck.World({
      gravity: point(world.gravity),
      allowSleep: world.sleep,
      continuousPhysics: !!settings.continuous,
      warmStarting: !!settings.warm_starting,
    });
    if (world.friction_mixing !== "geometric_mean" || world.restitution_mixing !== "max") {
      this.native.on("begin-contact", (contact) => this.#remix(contact));
    }
    if (world.contacts) {
      this.native.on("post-solve", (contact, impulse) => this.#record(contact, impulse));
    }
    for (const body of world.bodies) this.add(body);
    for (const joint of world.joints) {
      const [a, b] = [joint.a, joint.b].map((id) => this.#members.at(id).handle);
      for (const part of jointsOf(world, joint, [a, b], differences)) this.native.createJoint(part);
    }
  }

  /** @param {Body} body */
  add(body) {
    const handle = this.native.createBody({
      type: body.type,
      position: point(body.position),
      angle: body.angle,
      linearDamping: body.linear_damping,
      angularDamping: body.angular_damping,
      gravityScale: body.gravity_scale,
      fixedRotation: body.fixed_rotation,
      bullet: body.bullet,
      awake: body.awake || !this.world.sleep,
      userData: body.id,
    });
    for (const shape of body.shapes) addShape(handle, shape);
    this.#members.set(body.id, { handle, body });
    setMassAndVelocity(handle, body, body.velocity, body.angular_velocity);
  }

  /** @param {number} dt */
  step(dt) {
    const { substeps, velocity_iterations, position_iterations } = this.settings;
    this.contacts.length = 0;
    for (let i = 0; i < substeps; ++i) {
      this.#applyForces();
      this.native.step(dt / substeps, velocity_iterations, position_iterations);
      if (this.reportsSensors) this.#recordSensors();
    }
    this.#forces.length = 0;
  }

  /** @param {Command} command */
  apply(command) {
    const { kind, linear, angular, type } = command;
    const { handle, body } = this.#members.at(command.body);
    wake(handle);
    if (kind === "remove") {
      this.native.destroyBody(handle);
      this.#members.delete(body.id);
    } else if (kind === "force") {
      this.#forces.push(command);
    } else if (kind === "impulse") {
      handle.applyLinearImpulse(point(linear), handle.getWorldCenter(), true);
      handle.applyAngularImpulse(angular, true);
    } else if (kind === "set_velocity") {
      setVelocity(handle, body, linear, angular);
    } else if (kind === "set_pose") {
      handle.setTransform(point(linear), angular);
    } else if (type !== handle.getType()) {
      const { x, y } = handle.getLinearVelocity();
      const spin = handle.getAngularVelocity();
      handle.setType(type);
      setMassAndVelocity(handle, body, [x, y], spin);
    }
  }

  /** @param {number[]} rows */
  read(rows) {
    for (const [id, { handle }] of this.#members) {
      const { x, y } = handle.getPosition();
      const velocity = handle.getLinearVelocity();
      const spin = handle.getAngularVelocity();
      rows.push(id, x, y, handle.getAngle(), velocity.x, velocity.y, spin, +handle.isAwake());
    }
  }

  #applyForces() {
    for (const { body, linear, angular } of this.#forces) {
      const handle = this.#members.get(body)?.handle;
      handle?.applyForceToCenter(point(linear), true);
      handle?.applyTorque(angular, true);
    }
    const force = this.world.central_force;
    if (!force) return;
    for (const { handle, body } of this.#members.values()) {
      handle.applyForceToCenter(attraction(force, handle.getWorldCenter(), body.mass), false);
    }
  }

  /** @param {Planck.Contact} contact */
  #remix(contact) {
    const [a, b] = [contact.getFixtureA(), contact.getFixtureB()];
    const { friction_mixing, restitution_mixing } = this.world;
    contact.setFriction(MIX[friction_mixing](a.getFriction(), b.getFriction()));
    contact.setRestitution(MIX[restitution_mixing](a.getRestitution(), b.getRestitution()));
  }

  /**
   * Also called for each hit of the continuous pass.
   * @param {Planck.Contact} contact
   * @param {Planck.ContactImpulse} impulse
   */
  #record(contact, impulse) {
    const manifold = contact.getWorldManifold(null);
    if (!manifold || manifold.pointCount === 0) return;
    const { points, normal, pointCount } = manifold;
    const [first, last] = [points[0], points[pointCount - 1]];
    const total = impulse.normalImpulses.slice(0, pointCount).reduce((sum, part) => sum + part, 0);
    this.contacts.push(idOf(contact.getFixtureA()), idOf(contact.getFixtureB()));
    this.contacts.push(
      (first.x + last.x) / 2,
      (first.y + last.y) / 2,
      normal.x,
      normal.y,
      total,
      0,
    );
  }

  #recordSensors() {
    for (let contact = this.native.getContactList(); contact; contact = contact.getNext()) {
      const [a, b] = [contact.getFixtureA(), contact.getFixtureB()];
      if (contact.isTouching() && (a.isSensor() || b.isSensor())) {
        this.contacts.push(idOf(a), idOf(b), 0, 0, 0, 0, NaN, 1);
      }
    }
  }
}

/**
 * In this order, because moving the center of mass changes the velocity.
 * @param {Planck.Body} handle
 * @param {Body} body
 * @param {Vec} velocity
 * @param {number} spin
 */
function setMassAndVelocity(handle, body, velocity, spin) {
  const center = point(body.center_of_mass);
  const aboutOrigin = body.inertia + body.mass * (center.x ** 2 + center.y ** 2);
  handle.setMassData({ mass: body.mass, center, I: aboutOrigin });
  setVelocity(handle, body, velocity, spin);
}

/**
 * @param {Planck.Body} handle
 * @param {Body} body
 * @param {Vec} velocity
 * @param {number} spin
 */
function setVelocity(handle, body, velocity, spin) {
  handle.setLinearVelocity(point(velocity));
  handle.setAngularVelocity(allowedSpin(body, handle.getType(), spin));
}

/**
 * A dynamic body wakes its island by itself; the other kinds belong to none.
 * @param {Planck.Body} handle
 */
function wake(handle) {
  handle.setAwake(true);
  if (handle.isDynamic()) return;
  for (let edge = handle.getContactList(); edge; edge = edge.next) {
    if (edge.contact.isTouching()) edge.other?.setAwake(true);
  }
  for (let edge = handle.getJointList(); edge; edge = edge.next) edge.other?.setAwake(true);
}
