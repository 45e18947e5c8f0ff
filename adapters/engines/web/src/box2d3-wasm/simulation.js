/** @import { Body, BodyType, Command, Differences, Settings, Vec, World } from "../types.js" */
/** @import { BodyId, ShapeId } from "./translation.js" */
import { Members } from "../members.js";
import { MIX, allShapes, allowedSpin, attraction } from "../survey.js";
import { b2, using } from "./library.js";
import {
  BODY_TYPES,
  assign,
  assignAngle,
  createBody,
  createJoint,
  createShapes,
  setMass,
} from "./translation.js";

/** @typedef {{ handle: BodyId, body: Body, type: BodyType, sensors: ShapeId[] }} Member */
/** @typedef {InstanceType<typeof b2.b2Manifold>} Manifold */
/** @typedef {{ shapeIdA: ShapeId, shapeIdB: ShapeId, manifold: Manifold, delete(): void }} ContactData */

const scratch = new b2.b2Vec2();

/** @param {Vec} value Good until the next call. */
function vector(value) {
  assign(scratch, value);
  return scratch;
}

/** @type {(struct: typeof scratch) => Vec} */
const take = (struct) => using(struct, ({ x, y }) => [x, y]);

export class Box2dSimulation {
  /** @type {number[]} */
  contacts = [];
  /** @type {Members<Member>} */
  #members = new Members();
  /** @type {Member[]} By Box2D's index of the body. */
  #owners = [];

  /**
   * @param {World} world
   * @param {Settings} settings
   * @param {Differences} differences
   */
  constructor(world, settings, differences) {
    this.world = world;
    this.substeps = settings.substeps;
    this.bounceThreshold = settings.bounce_threshold;
    this.sensed = world.contacts && allShapes(world).some((shape) => shape.sensor);
    this.native = using(b2.b2DefaultWorldDef(), (def) => {
      assign(def.gravity, world.gravity);
      def.enableSleep = world.sleep;
      def.enableContinuous = !!settings.continuous;
      def.contactHertz = settings.contact_hertz;
      def.contactDampingRatio = settings.contact_damping_ratio;
      def.restitutionThreshold = settings.bounce_threshold;
      def.maximumLinearSpeed = settings.max_speed;
      return b2.b2CreateWorld(def);
    });
    /** @type {(rule: typeof MIX.max) => (a: number, materialA: bigint, b: number) => number} */
    const callback = (rule) => (a, _materialA, b) => rule(a, b);
    if (world.friction_mixing !== "geometric_mean") {
      b2.b2World_SetFrictionCallback(this.native, callback(MIX[world.friction_mixing]));
    }
    if (world.restitution_mixing !== "max") {
      b2.b2World_SetRestitutionCallback(this.native, callback(MIX[world.restitution_mixing]));
    }
    try {
      for (const body of world.bodies) this.add(body);
      for (const joint of world.joints) {
        const [a, b] = [joint.a, joint.b].map((id) => this.#members.at(id).handle);
        createJoint(this.native, world, joint, [a, b], differences);
      }
    } catch (error) {
      this.free();
      throw error;
    }
  }

  free() {
    b2.b2DestroyWorld(this.native);
  }

  /** @param {Body} body */
  add(body) {
    const handle = createBody(this.native, this.world, body);
    /** @type {Member} */
    const member = { handle, body, type: body.type, sensors: [] };
    for (const shape of body.shapes) {
      const created = createShapes(handle, shape, this.sensed);
      if (shape.sensor) member.sensors.push(...created);
    }
    this.#members.set(body.id, member);
    this.#owners[handle.index1] = member;
    setMass(handle, body, body.type === "dynamic");
    setVelocity(member, body.velocity, body.angular_velocity);
  }

  /** @param {number} dt */
  step(dt) {
    const force = this.world.central_force;
    if (force) {
      for (const { handle, body, type } of this.#members.values()) {
        if (type !== "dynamic") continue;
        const { x, y } = using(b2.b2Body_GetWorldCenterOfMass(handle), (center) =>
          attraction(force, center, body.mass),
        );
        b2.b2Body_ApplyForceToCenter(handle, vector([x, y]), false);
      }
    }
    b2.b2World_Step(this.native, dt, this.substeps);
    if (this.world.contacts) this.#recordContacts();
  }

  /** @param {Command} command */
  apply({ kind, body: id, linear, angular, type }) {
    const member = this.#members.at(id);
    const { handle } = member;
    if (this.world.sleep) this.#wake(member);
    if (kind === "remove") {
      b2.b2DestroyBody(handle);
      this.#members.delete(id);
    } else if (kind === "force") {
      b2.b2Body_ApplyForceToCenter(handle, vector(linear), true);
      b2.b2Body_ApplyTorque(handle, angular, true);
    } else if (kind === "impulse") {
      b2.b2Body_ApplyLinearImpulseToCenter(handle, vector(linear), true);
      b2.b2Body_ApplyAngularImpulse(handle, angular, true);
    } else if (kind === "set_velocity") {
      setVelocity(member, linear, angular);
    } else if (kind === "set_pose") {
      using(new b2.b2Rot(), (rotation) => {
        assignAngle(rotation, angular);
        b2.b2Body_SetTransform(handle, vector(linear), rotation);
      });
    } else if (type !== member.type) {
      const velocity = take(b2.b2Body_GetLinearVelocity(handle));
      const spin = b2.b2Body_GetAngularVelocity(handle);
      member.type = type;
      b2.b2Body_SetType(handle, BODY_TYPES[type]);
      setMass(handle, member.body, type === "dynamic");
      setVelocity(member, velocity, spin);
    }
  }

  /** @param {number[]} rows */
  read(rows) {
    for (const [id, { handle }] of this.#members) {
      const [x, y] = take(b2.b2Body_GetPosition(handle));
      const angle = using(b2.b2Body_GetRotation(handle), ({ c, s }) => Math.atan2(s, c));
      const [vx, vy] = take(b2.b2Body_GetLinearVelocity(handle));
      rows.push(
        id,
        x,
        y,
        angle,
        vx,
        vy,
        b2.b2Body_GetAngularVelocity(handle),
        +b2.b2Body_IsAwake(handle),
      );
    }
  }

  /** @param {ShapeId} shape */
  #ownerOf(shape) {
    return this.#owners[b2.b2Shape_GetBody(shape).index1];
  }

  /**
   * @param {Member} member
   * @param {(a: Member, b: Member, data: ContactData) => void} visit
   */
  #forEachContact({ handle }, visit) {
    const capacity = b2.b2Body_GetContactCapacity(handle);
    /** @type {ContactData[]} */
    const found = capacity > 0 ? b2.b2Body_GetContactData(handle, capacity) : [];
    for (const data of found) {
      visit(this.#ownerOf(data.shapeIdA), this.#ownerOf(data.shapeIdB), data);
      data.delete();
    }
  }

  /**
   * A static body belongs to no island.
   * @param {Member} member
   */
  #wake(member) {
    if (member.type !== "static") return b2.b2Body_SetAwake(member.handle, true);
    this.#forEachContact(member, (a, b) => b2.b2Body_SetAwake((a === member ? b : a).handle, true));
    for (const joint of b2.b2Body_GetJoints(member.handle) ?? []) b2.b2Joint_WakeBodies(joint);
  }

  #recordContacts() {
    this.contacts.length = 0;
    for (const member of this.#members.values()) {
      for (const sensor of member.sensors) this.#recordSensor(member, sensor);
      if (member.type !== "dynamic" || !b2.b2Body_IsAwake(member.handle)) continue;
      this.#forEachContact(member, (a, b, data) => {
        if (a === member || a.type !== "dynamic") this.#record(a, b, data);
      });
    }
  }

  /**
   * @param {Member} member
   * @param {ShapeId} sensor
   */
  #recordSensor(member, sensor) {
    for (const visitor of b2.b2Shape_GetSensorData(sensor, b2.b2Shape_GetSensorCapacity(sensor))) {
      const other = this.#ownerOf(visitor);
      if (member.type !== "dynamic" && other.type !== "dynamic") continue;
      this.contacts.push(member.body.id, other.body.id, 0, 0, 0, 0, NaN, 1);
    }
  }

  /**
   * A manifold exists before the shapes meet. It counts once it pushes or they touch.
   * @param {Member} a
   * @param {Member} b
   * @param {ContactData} data
   */
  #record(a, b, data) {
    const { manifold } = data;
    const { pointCount, normal } = manifold;
    let [x, y, impulse, gap] = [0, 0, 0, Infinity];
    for (let i = 0; i < pointCount; ++i) {
      using(manifold.GetPoint(i), (touch) => {
        const { point, separation } = touch;
        x += point.x / pointCount;
        y += point.y / pointCount;
        impulse += this.#impulseOf(data, touch);
        gap = Math.min(gap, separation);
      });
    }
    if (impulse > 0 || gap <= 0)
      this.contacts.push(a.body.id, b.body.id, x, y, normal.x, normal.y, impulse, 0);
  }

  /**
   * Box2D's total counts each substep's impulse twice and the bounce once: (2 + e)·J for a true
   * (1 + e)·J. A hit in the last substep is all in `normalImpulse`.
   * @param {ContactData} data
   * @param {ReturnType<Manifold["GetPoint"]>} touch
   */
  #impulseOf(data, { normalImpulse, totalNormalImpulse, normalVelocity }) {
    const restitutionOf = b2.b2Shape_GetRestitution;
    const e =
      normalVelocity < -this.bounceThreshold
        ? MIX[this.world.restitution_mixing](
            restitutionOf(data.shapeIdA),
            restitutionOf(data.shapeIdB),
          )
        : 0;
    return Math.max(normalImpulse, (totalNormalImpulse * (1 + e)) / (2 + e));
  }
}

/**
 * @param {Member} member
 * @param {Vec} velocity
 * @param {number} spin
 */
function setVelocity({ handle, body, type }, velocity, spin) {
  b2.b2Body_SetLinearVelocity(handle, vector(velocity));
  b2.b2Body_SetAngularVelocity(handle, allowedSpin(body, type, spin));
}
