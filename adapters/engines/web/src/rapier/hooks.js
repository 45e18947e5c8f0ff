// Groups and one-way shapes, which Rapier leaves to a hook that filters pairs.
/** @import * as Rapier from "@dimforge/rapier2d-compat" */
/** @import { Piece, Point, Shape, Vec } from "../types.js" */
/** @import { RapierDriver } from "./driver.js" */
import { plus, point, rotated } from "../geometry.js";
import { allShapes, mayCollide } from "../survey.js";
import { RAPIER } from "./library.js";
import { geometryOf } from "./translation.js";

export class PairFilter {
  /** Rapier calls hooks only when it is given one. */
  events = new RAPIER.EventQueue(true);
  /** @type {Map<number, { position: Vec, angle: number }>} A hook cannot enter the world. */
  #poses = new Map();
  /** @type {WeakMap<Shape, Rapier.ColliderDesc>} */
  #geometry = new WeakMap();

  /** @param {RapierDriver} driver */
  constructor(driver) {
    this.driver = driver;
    this.hasOneWay = allShapes(driver.world).some((shape) => shape.one_way);
    /** @type {(a: number, b: number) => boolean} */
    const meet = (a, b) =>
      mayCollide(driver.pieces.at(a)[0].shape.filter, driver.pieces.at(b)[0].shape.filter);
    /** @type {Rapier.PhysicsHooks} */
    this.hooks = {
      filterContactPair: (a, b) =>
        meet(a, b) && this.#blocks(a, b) && this.#blocks(b, a)
          ? RAPIER.SolverFlags.COMPUTE_IMPULSE
          : null,
      filterIntersectionPair: meet,
    };
  }

  beforeStep() {
    if (!this.hasOneWay) return;
    this.#poses.clear();
    for (const [id, member] of this.driver.ledger.members) {
      const { body, handle } = member;
      if (body.type !== "dynamic" && !body.shapes.some((shape) => shape.one_way)) continue;
      const rigid = this.driver.native.getRigidBody(handle.rigid);
      const { x, y } = rigid.translation();
      this.#poses.set(id, { position: [x, y], angle: rigid.rotation() });
    }
  }

  /** @type {(piece: Piece) => [Rapier.Shape, Point, number] | undefined} Before the step. */
  #placed({ id, shape }) {
    const pose = this.#poses.get(id);
    if (!pose) return undefined;
    const desc = this.#geometry.get(shape) ?? geometryOf(shape);
    this.#geometry.set(shape, desc);
    const offset = rotated([desc.translation.x, desc.translation.y], pose.angle);
    return [desc.shape, point(plus(pose.position, offset)), pose.angle + desc.rotation];
  }

  /**
   * The hook gets no normal, so the nearest points of the two shapes give it.
   * @type {(platformHandle: number, visitorHandle: number) => boolean}
   */
  #blocks(platformHandle, visitorHandle) {
    const { pieces, ledger } = this.driver;
    const [platform] = pieces.at(platformHandle);
    const own = platform.shape.one_way && this.#placed(platform);
    if (!own) return true;
    const visitors = pieces.at(visitorHandle);
    /** @type {Rapier.ShapeContact | undefined} */
    let nearest;
    for (const visitor of visitors) {
      const other = this.#placed(visitor);
      const contact = other && own[0].contactShape(own[1], own[2], ...other, 1e6);
      if (contact && contact.distance < (nearest?.distance ?? Infinity)) nearest = contact;
    }
    if (!nearest) return false;
    const angle = this.#poses.get(platform.id)?.angle ?? 0;
    return ledger.gate.blocks(platform, angle, visitors[0].id, nearest.normal1, -nearest.distance);
  }
}
