/** @import * as Planck from "planck" */
/** @import { Ledger } from "../ledger.js" */
/** @import { Driver, Settings, World } from "../types.js" */
import { cross, middleOf, minus, point } from "../geometry.js";
import { MIX, allShapes, allowedSpin, attraction } from "../survey.js";
import { planck } from "./library.js";
import { answerQuery } from "./queries.js";
import { addShapes, bodyDefOf, jointsOf, pieceOf, setMass } from "./translation.js";

/** @typedef {Driver<Planck.Body, Planck.Joint[]>} Calls */

/** @implements {Calls} */
export class PlanckDriver {
  /** @type {Planck.Body | undefined} What a target joint pulls against. */
  #ground;

  /**
   * @param {World} world
   * @param {Settings} settings
   * @param {Ledger<Planck.Body, Planck.Joint[]>} ledger
   */
  constructor(world, settings, ledger) {
    planck.Settings.velocityThreshold = settings.bounce_threshold;
    planck.Settings.linearSlop = settings.slop;
    planck.Settings.maxTranslation = settings.max_translation;
    planck.Settings.maxRotation = settings.max_rotation * Math.PI;
    planck.Settings.timeToSleep = settings.sleep_time;
    this.world = world;
    this.settings = settings;
    this.ledger = ledger;
    this.stepCalls = settings.substeps;
    const shapes = allShapes(world);
    this.reportsSensors = world.contacts && shapes.some((shape) => shape.sensor);
    this.native = new planck.World({
      gravity: point(world.gravity),
      allowSleep: world.sleep,
      continuousPhysics: !!settings.continuous,
      warmStarting: !!settings.warm_starting,
    });
    const remixes =
      world.friction_mixing !== "geometric_mean" || world.restitution_mixing !== "max";
    if (remixes || shapes.some((shape) => shape.surface_speed)) {
      this.native.on("begin-contact", (contact) => this.#mix(contact));
    }
    if (shapes.some((shape) => shape.one_way || shape.one_sided)) {
      this.native.on("pre-solve", (contact) => contact.setEnabled(this.#admits(contact)));
    }
    if (world.contacts) {
      this.native.on("post-solve", (contact, impulse) => this.#record(contact, impulse));
    }
  }

  /** @type {Calls["advance"]} */
  advance(dt) {
    const force = this.world.central_force;
    if (force) {
      for (const { handle, body } of this.ledger.members.values()) {
        const center = handle.getWorldCenter();
        handle.applyLinearImpulse(attraction(force, center, body.mass * dt), center, false);
      }
    }
    this.native.step(dt, this.settings.velocity_iterations, this.settings.position_iterations);
    if (this.reportsSensors) this.#recordSensors();
  }

  /** @type {Calls["stateOf"]} */
  stateOf({ handle }) {
    const [{ x, y }, velocity] = [handle.getPosition(), handle.getLinearVelocity()];
    return [x, y, handle.getAngle(), velocity.x, velocity.y, handle.getAngularVelocity()];
  }

  /** @type {Calls["isAwake"]} */
  isAwake({ handle }) {
    return handle.isAwake();
  }

  /** @type {Calls["wake"]} A dynamic body wakes its island by itself; the others belong to none. */
  wake({ handle }) {
    handle.setAwake(true);
    if (handle.isDynamic()) return;
    for (let edge = handle.getContactList(); edge; edge = edge.next) {
      if (edge.contact.isTouching()) edge.other?.setAwake(true);
    }
  }

  /** @type {Calls["addBody"]} */
  addBody(body) {
    const handle = this.native.createBody(bodyDefOf(this.world, body));
    addShapes(this.world, handle, body);
    setMass(handle, body);
    this.setVelocity({ handle, body }, { linear: body.velocity, angular: body.angular_velocity });
    return handle;
  }

  /** @type {Calls["removeBody"]} */
  removeBody({ handle }) {
    this.native.destroyBody(handle);
  }

  /** @type {Calls["applyForce"]} */
  applyForce({ handle }, { linear, angular }) {
    handle.applyForceToCenter(point(linear), true);
    handle.applyTorque(angular, true);
  }

  /** @type {Calls["applyImpulse"]} */
  applyImpulse({ handle }, { linear, angular }) {
    handle.applyLinearImpulse(point(linear), handle.getWorldCenter(), true);
    handle.applyAngularImpulse(angular, true);
  }

  /** @type {Calls["setVelocity"]} */
  setVelocity({ handle, body }, { linear, angular }) {
    handle.setLinearVelocity(point(linear));
    handle.setAngularVelocity(allowedSpin(body, angular));
  }

  /** @type {Calls["setPose"]} */
  setPose({ handle }, { linear, angular }) {
    handle.setTransform(point(linear), angular);
  }

  /** @type {Calls["setType"]} */
  setType({ handle, body }) {
    handle.setType(body.type);
    setMass(handle, body);
  }

  /** @type {Calls["setShapes"]} */
  setShapes({ handle, body }) {
    for (let fixture; (fixture = handle.getFixtureList());) handle.destroyFixture(fixture);
    addShapes(this.world, handle, body);
    setMass(handle, body);
    return handle;
  }

  /** @type {Calls["setFilter"]} */
  setFilter({ handle, body }, { category, mask, group }) {
    for (let fixture = handle.getFixtureList(); fixture; fixture = fixture.getNext()) {
      if (fixture === pieceOf(fixture).forQueries) continue;
      fixture.setFilterData({ categoryBits: category, maskBits: mask, groupIndex: group });
      pieceOf(fixture).shape = body.shapes[pieceOf(fixture).index];
    }
  }

  /** @type {Calls["addJoint"]} */
  addJoint(joint, ends) {
    const parts = jointsOf(joint, ends, {
      ground: () => (this.#ground ??= this.native.createBody()),
      jointAt: (id) => this.ledger.links.at(id).parts[0],
    });
    for (const part of parts) this.native.createJoint(part);
    return parts;
  }

  /** @type {Calls["removeJoint"]} */
  removeJoint({ parts }) {
    for (const part of parts) this.native.destroyJoint(part);
    // Or the broad phase would not pair two bodies that already overlap.
    const handle = parts[0].getBodyB();
    for (let fixture = handle.getFixtureList(); fixture; fixture = fixture.getNext())
      fixture.refilter();
  }

  /** @type {Calls["setTarget"]} */
  setTarget({ parts }, target) {
    /** @type {Planck.MouseJoint} */ (parts[0]).setTarget(point(target));
  }

  /** @type {NonNullable<Calls["setMotor"]>} */
  setMotor({ parts }, { speed, max_force }) {
    const driven = /** @type {Planck.PrismaticJoint | Planck.RevoluteJoint} */ (parts[0]);
    driven.setMotorSpeed(speed);
    if (driven instanceof planck.PrismaticJoint) driven.setMaxMotorForce(max_force);
    else driven.setMaxMotorTorque(max_force);
  }

  /** @type {NonNullable<Calls["forceOf"]>} */
  forceOf({ parts }, dt) {
    return parts.reduce((sum, part) => sum.add(part.getReactionForce(1 / dt)), planck.Vec2.zero());
  }

  /** @type {Calls["answer"]} */
  answer(query, answer) {
    answerQuery(this.native, query, answer);
  }

  /** @param {Planck.Contact} contact */
  #mix(contact) {
    const [a, b] = [pieceOf(contact.getFixtureA()).shape, pieceOf(contact.getFixtureB()).shape];
    const { friction_mixing, restitution_mixing } = this.world;
    contact.setFriction(MIX[friction_mixing](a.friction, b.friction));
    contact.setRestitution(MIX[restitution_mixing](a.restitution, b.restitution));
    contact.setTangentSpeed((a.surface_speed ?? 0) + (b.surface_speed ?? 0));
  }

  /** @param {Planck.Contact} contact */
  #admits(contact) {
    const [first, second] = [contact.getFixtureA(), contact.getFixtureB()];
    const [a, b] = [pieceOf(first), pieceOf(second)];
    // A chain is always the first. As in Box2D 2.4, a shape whose middle is behind an edge passes.
    if (a.shape.one_sided) {
      const { vertices } = a.shape;
      const edge = contact.getChildIndexA();
      const [from, to] = [vertices[edge], vertices[(edge + 1) % vertices.length]];
      const { x, y } = first
        .getBody()
        .getLocalPoint(second.getBody().getWorldPoint(point(middleOf(b.shape))));
      return cross(minus([x, y], from), minus(to, from)) >= 0;
    }
    const manifold = (a.shape.one_way || b.shape.one_way) && contact.getWorldManifold(null);
    if (!manifold) return true;
    const { normal, separations, pointCount } = manifold;
    const depth = -Math.min(...separations.slice(0, pointCount));
    const { gate } = this.ledger;
    return a.shape.one_way
      ? gate.blocks(a, first.getBody().getAngle(), b.id, normal, depth)
      : gate.blocks(b, second.getBody().getAngle(), a.id, planck.Vec2.neg(normal), depth);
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
    const [a, b] = [pieceOf(contact.getFixtureA()), pieceOf(contact.getFixtureB())];
    const [x, y] = [(first.x + last.x) / 2, (first.y + last.y) / 2];
    this.ledger.contacts.addTouch(a, b, x, y, normal.x, normal.y, total);
  }

  #recordSensors() {
    for (let contact = this.native.getContactList(); contact; contact = contact.getNext()) {
      const [a, b] = [contact.getFixtureA(), contact.getFixtureB()];
      if (contact.isTouching() && (a.isSensor() || b.isSensor())) {
        this.ledger.contacts.addOverlap(pieceOf(a), pieceOf(b));
      }
    }
  }
}
