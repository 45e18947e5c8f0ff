/** @import { Ledger } from "../ledger.js" */
/** @import { Body, Driver, Settings, Vec, World } from "../types.js" */
/** @import { JointId } from "./joints.js" */
/** @import { BodyId, Part, ShapeId } from "./translation.js" */
import { dot, isRightOf, middleOf, plus, point, reachOf } from "../geometry.js";
import { MIX, allShapes, allowedSpin, attraction, dampingOf } from "../survey.js";
import { ContactReader, forEachContact } from "./contacts.js";
import { createJoint, setMotor } from "./joints.js";
import { assign, assignAngle, b2, take, using, vector } from "./library.js";
import { answerQuery } from "./queries.js";
import {
  BODY_TYPES,
  assignFilter,
  createBody,
  createShapes,
  destroyShapes,
  isBentAndTwoSided,
  setMass,
} from "./translation.js";

/** @typedef {{ bodyId: BodyId, parts: Part[], sensors: Part[] }} Handle */
/** @typedef {Driver<Handle, JointId>} Calls */
/** @typedef {Ledger<Handle, JointId>} Box2dLedger */
/** @typedef {InstanceType<typeof b2.b2Vec2>} Vec2 */

/** @param {BodyId} bodyId */
const angleOf = (bodyId) => using(b2.b2Body_GetRotation(bodyId), ({ c, s }) => Math.atan2(s, c));

/** @implements {Calls} */
export class Box2dDriver {
  /** @type {Part[]} By Box2D's index of the shape. */
  #parts = [];
  /** @type {BodyId | undefined} What a target joint pulls against. */
  #ground;
  #preSolve = 0;
  #dt = 0;

  /**
   * @param {World} world
   * @param {Settings} settings
   * @param {Box2dLedger} ledger
   */
  constructor(world, settings, ledger) {
    this.world = world;
    this.settings = settings;
    this.ledger = ledger;
    this.stepCalls = settings.step_calls;
    this.reader = new ContactReader(world, settings, ledger, this.#parts);
    const shapes = allShapes(world);
    this.sensed = world.contacts && shapes.some((shape) => shape.sensor);
    this.native = using(b2.b2DefaultWorldDef(), (def) => {
      assign(def.gravity, world.gravity);
      def.enableSleep = world.sleep;
      def.enableContinuous = !!settings.continuous;
      def.restitutionThreshold = settings.bounce_threshold;
      def.maximumLinearSpeed = settings.max_speed;
      return b2.b2CreateWorld(def);
    });
    const { contact_hertz, contact_damping_ratio, push_speed } = settings;
    b2.b2World_SetContactTuning(this.native, contact_hertz, contact_damping_ratio, push_speed);
    /** @type {(rule: typeof MIX.max) => (a: number, materialA: bigint, b: number) => number} */
    const callback = (rule) => (a, _materialA, b) => rule(a, b);
    if (world.friction_mixing !== "geometric_mean") {
      b2.b2World_SetFrictionCallback(this.native, callback(MIX[world.friction_mixing]));
    }
    if (world.restitution_mixing !== "max") {
      b2.b2World_SetRestitutionCallback(this.native, callback(MIX[world.restitution_mixing]));
    }
    if (shapes.some((shape) => shape.one_way || isBentAndTwoSided(shape))) {
      /** @type {(a: ShapeId, b: ShapeId, at: Vec2, normal: Vec2) => boolean} */
      const preSolve = (a, b, at, normal) =>
        this.#admits(this.#parts[a.index1], this.#parts[b.index1], take(at), take(normal));
      this.#preSolve = b2.b2World_SetPreSolveCallback(this.native, preSolve);
    }
  }

  free() {
    b2.b2DestroyWorld(this.native);
    if (this.#preSolve) b2.b2World_DeleteCallback(this.#preSolve);
  }

  /** @type {Calls["advance"]} */
  advance(dt) {
    const force = this.world.central_force;
    if (force) {
      for (const { handle, body } of this.ledger.members.values()) {
        if (body.type !== "dynamic") continue;
        const center = point(take(b2.b2Body_GetWorldCenterOfMass(handle.bodyId)));
        const { x, y } = attraction(force, center, body.mass * dt);
        b2.b2Body_ApplyLinearImpulseToCenter(handle.bodyId, vector([x, y]), false);
      }
    }
    this.#dt = dt;
    b2.b2World_Step(this.native, dt, this.settings.substeps);
    if (this.world.contacts) this.reader.record();
  }

  /** @type {Calls["stateOf"]} */
  stateOf({ handle: { bodyId } }) {
    const [x, y] = take(b2.b2Body_GetPosition(bodyId));
    const [vx, vy] = take(b2.b2Body_GetLinearVelocity(bodyId));
    return [x, y, angleOf(bodyId), vx, vy, b2.b2Body_GetAngularVelocity(bodyId)];
  }

  /** @type {Calls["isAwake"]} */
  isAwake({ handle }) {
    return b2.b2Body_IsAwake(handle.bodyId);
  }

  /** @type {Calls["wake"]} A static body belongs to no island. */
  wake({ handle, body }) {
    if (body.type !== "static") return b2.b2Body_SetAwake(handle.bodyId, true);
    forEachContact(handle.bodyId, ({ shapeIdA, shapeIdB }) => {
      for (const shape of [shapeIdA, shapeIdB]) b2.b2Body_SetAwake(b2.b2Shape_GetBody(shape), true);
    });
  }

  /** @type {Calls["addBody"]} */
  addBody(body) {
    const handle = this.#attach(createBody(this.native, this.world, body, this.settings), body);
    this.setVelocity({ handle, body }, { linear: body.velocity, angular: body.angular_velocity });
    return handle;
  }

  /** @type {Calls["removeBody"]} */
  removeBody({ handle }) {
    b2.b2DestroyBody(handle.bodyId);
  }

  /** @type {Calls["applyForce"]} */
  applyForce({ handle }, { linear, angular }) {
    b2.b2Body_ApplyForceToCenter(handle.bodyId, vector(linear), true);
    b2.b2Body_ApplyTorque(handle.bodyId, angular, true);
  }

  /** @type {Calls["applyImpulse"]} */
  applyImpulse({ handle }, { linear, angular }) {
    b2.b2Body_ApplyLinearImpulseToCenter(handle.bodyId, vector(linear), true);
    b2.b2Body_ApplyAngularImpulse(handle.bodyId, angular, true);
  }

  /** @type {Calls["setVelocity"]} */
  setVelocity({ handle, body }, { linear, angular }) {
    b2.b2Body_SetLinearVelocity(handle.bodyId, vector(linear));
    b2.b2Body_SetAngularVelocity(handle.bodyId, allowedSpin(body, angular));
  }

  /** @type {Calls["setPose"]} */
  setPose({ handle }, { linear, angular }) {
    using(new b2.b2Rot(), (rotation) => {
      assignAngle(rotation, angular);
      b2.b2Body_SetTransform(handle.bodyId, vector(linear), rotation);
    });
  }

  /** @type {Calls["setType"]} */
  setType({ handle: { bodyId }, body }) {
    b2.b2Body_SetType(bodyId, BODY_TYPES[body.type]);
    const [linear, angular] = dampingOf(body);
    b2.b2Body_SetLinearDamping(bodyId, linear);
    b2.b2Body_SetAngularDamping(bodyId, angular);
    // That leaves behind the center of mass from which the next sweep starts.
    using(b2.b2Body_GetTransform(bodyId), ({ p, q }) => b2.b2Body_SetTransform(bodyId, p, q));
    setMass(bodyId, body);
  }

  /** @type {Calls["setShapes"]} */
  setShapes({ handle, body }) {
    destroyShapes(handle.parts);
    return this.#attach(handle.bodyId, body);
  }

  /** @type {Calls["setFilter"]} */
  setFilter({ handle, body }, filter) {
    using(new b2.b2Filter(), (bits) => {
      assignFilter(bits, filter);
      for (const part of handle.parts) {
        b2.b2Shape_SetFilter(part.handle, bits);
        part.shape = body.shapes[part.index];
      }
    });
  }

  /** @type {Calls["addJoint"]} */
  addJoint(joint, ends) {
    const handles = ends.map(({ handle }) => handle.bodyId);
    if (joint.kind === "target") {
      handles[0] = this.#ground ??= using(b2.b2DefaultBodyDef(), (def) =>
        b2.b2CreateBody(this.native, def),
      );
    }
    return createJoint(
      this.native,
      joint,
      ends.map(({ body }) => body),
      handles,
    );
  }

  /** @type {Calls["removeJoint"]} */
  removeJoint({ parts }) {
    // Or the broad phase would not pair two bodies that already overlap.
    b2.b2Joint_SetCollideConnected(parts, true);
    b2.b2DestroyJoint(parts, true);
  }

  /** @type {Calls["setTarget"]} */
  setTarget({ parts }, target) {
    using(b2.b2Joint_GetLocalFrameA(parts), (frame) => {
      assign(frame.p, target);
      b2.b2Joint_SetLocalFrameA(parts, frame);
    });
  }

  /** @type {NonNullable<Calls["setMotor"]>} */
  setMotor({ joint, parts }, motor) {
    setMotor(parts, joint.kind, motor);
  }

  /** @type {NonNullable<Calls["forceOf"]>} That of the last substep. */
  forceOf({ parts }) {
    return point(take(b2.b2Joint_GetConstraintForce(parts)));
  }

  /** @type {Calls["answer"]} */
  answer(query, answer) {
    answerQuery(this.native, this.#parts, query, answer);
  }

  /** @type {(bodyId: BodyId, body: Body) => Handle} */
  #attach(bodyId, body) {
    const parts = createShapes(bodyId, body, this.sensed);
    for (const part of parts) this.#parts[part.handle.index1] = part;
    setMass(bodyId, body);
    return { bodyId, parts, sensors: parts.filter((part) => part.shape.sensor) };
  }

  /** @param {Part} part */
  #bodyOf({ id }) {
    return this.ledger.members.at(id).handle.bodyId;
  }

  /** @type {(a: Part, b: Part, at: Vec, normal: Vec) => boolean} A chain's segment is the first. */
  #admits(a, b, at, [x, y]) {
    return this.#faces(a, b) && this.#blocks(a, b, at, [x, y]) && this.#blocks(b, a, at, [-x, -y]);
  }

  /** @type {(platform: Part, visitor: Part, at: Vec, normal: Vec) => boolean} */
  #blocks(platform, visitor, at, normal) {
    if (!platform.shape.one_way) return true;
    // The callback gets no depth, but its point is midway between the two surfaces.
    const moving = this.#bodyOf(visitor);
    const local = take(b2.b2Body_GetLocalPoint(moving, vector(at)));
    const inward = take(b2.b2Body_GetLocalVector(moving, vector([-normal[0], -normal[1]])));
    const depth = 2 * (reachOf(visitor.shape, inward) - dot(local, inward));
    return this.ledger.gate.blocks(
      platform,
      angleOf(this.#bodyOf(platform)),
      visitor.id,
      point(normal),
      depth,
    );
  }

  /**
   * An edge takes a shape whose middle is before its line to be on its side. So the underside of a
   * two-sided chain would throw back a sled that noses over a crest on top.
   * @type {(segment: Part, visitor: Part) => boolean}
   */
  #faces({ side, edge = 0, ...chain }, visitor) {
    if (!side || visitor.shape.kind === "circle") return true;
    const moving = this.#bodyOf(visitor);
    /** @param {Vec} at */
    const isBefore = (at) =>
      isRightOf(side, edge, take(b2.b2Body_GetLocalPoint(this.#bodyOf(chain), vector(at))));
    const middle = take(b2.b2Body_GetWorldPoint(moving, vector(middleOf(visitor.shape))));
    // Continuous collision asks when the body is already at the end of its step.
    return (
      isBefore(middle) ||
      isBefore(plus(middle, take(b2.b2Body_GetLinearVelocity(moving)), -this.#dt))
    );
  }
}
