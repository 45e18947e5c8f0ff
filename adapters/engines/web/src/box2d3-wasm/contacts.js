// Reads a step's contacts out of Box2D 3.
/** @import { Settings, World } from "../types.js" */
/** @import { Box2dLedger } from "./driver.js" */
/** @import { BodyId, Part, ShapeId } from "./translation.js" */
import { MIX } from "../survey.js";
import { b2, using } from "./library.js";

/** @typedef {InstanceType<typeof b2.b2Manifold>} Manifold */
/** @typedef {{ shapeIdA: ShapeId, shapeIdB: ShapeId, manifold: Manifold, delete(): void }} ContactData */

/** @type {(bodyId: BodyId, visit: (data: ContactData) => void) => void} */
export function forEachContact(bodyId, visit) {
  const capacity = b2.b2Body_GetContactCapacity(bodyId);
  for (const data of capacity > 0 ? b2.b2Body_GetContactData(bodyId, capacity) : [])
    using(data, visit);
}

export class ContactReader {
  /**
   * @param {World} world
   * @param {Settings} settings
   * @param {Box2dLedger} ledger
   * @param {Part[]} parts By Box2D's index of the shape.
   */
  constructor(world, settings, ledger, parts) {
    this.world = world;
    this.settings = settings;
    this.ledger = ledger;
    this.parts = parts;
  }

  record() {
    for (const { handle, body } of this.ledger.members.values()) {
      for (const sensor of handle.sensors) this.#recordSensor(sensor);
      if (body.type !== "dynamic" || !b2.b2Body_IsAwake(handle.bodyId)) continue;
      forEachContact(handle.bodyId, (data) => {
        const a = this.parts[data.shapeIdA.index1];
        if (a.id === body.id || !this.#isDynamic(a))
          this.#record(a, this.parts[data.shapeIdB.index1], data.manifold);
      });
    }
  }

  /** @param {Part} part */
  #isDynamic({ id }) {
    return this.ledger.members.at(id).body.type === "dynamic";
  }

  /** @param {Part} sensor */
  #recordSensor(sensor) {
    const capacity = b2.b2Shape_GetSensorCapacity(sensor.handle);
    for (const visitor of b2.b2Shape_GetSensorData(sensor.handle, capacity)) {
      const other = this.parts[visitor.index1];
      if (this.#isDynamic(sensor) || this.#isDynamic(other))
        this.ledger.contacts.addOverlap(sensor, other);
    }
  }

  /**
   * A manifold exists before the shapes meet. It counts once it pushes or they touch.
   * @type {(a: Part, b: Part, manifold: Manifold) => void}
   */
  #record(a, b, manifold) {
    const { pointCount, normal } = manifold;
    const restitution = MIX[this.world.restitution_mixing](
      a.shape.restitution,
      b.shape.restitution,
    );
    let [x, y, impulse, gap] = [0, 0, 0, Infinity];
    for (let i = 0; i < pointCount; ++i) {
      using(manifold.GetPoint(i), (touch) => {
        const { point, separation } = touch;
        x += point.x / pointCount;
        y += point.y / pointCount;
        impulse += this.#impulseOf(touch, restitution);
        gap = Math.min(gap, separation);
      });
    }
    if (impulse > 0 || gap <= 0)
      this.ledger.contacts.addTouch(a, b, x, y, normal.x, normal.y, impulse);
  }

  /**
   * Box2D's total counts each substep's impulse twice and the bounce once: (2 + e)·J for a true
   * (1 + e)·J. A hit in the last substep is all in `normalImpulse`.
   * @param {ReturnType<Manifold["GetPoint"]>} touch
   * @param {number} restitution
   */
  #impulseOf({ normalImpulse, totalNormalImpulse, normalVelocity }, restitution) {
    if (this.settings.substeps === 1) return normalImpulse;
    const e = normalVelocity < -this.settings.bounce_threshold ? restitution : 0;
    return Math.max(normalImpulse, (totalNormalImpulse * (1 + e)) / (2 + e));
  }
}
