// The rule of a one-way shape, for an engine's contact callback. The native adapters have the same.
/** @import { Piece, Point } from "./types.js" */

/** A surface that is steeper than 60° is a side. */
const LEAST_UPWARD = 0.5;
/** m. A body that slides on from a level floor grazes the side, and must not fall through. */
const ENTRY_DEPTH = 0.02;

export class OneWayGate {
  /** @type {Map<string, number>} Who is passing through which shape, and the visitor's id. */
  #passing = new Map();
  /** @type {Map<string, number>} Those that were seen to overlap in this step. */
  #renewed = new Map();

  /**
   * Whether a contact is solid.
   * @param {Piece} platform
   * @param {number} angle Of the platform's body.
   * @param {number} visitor A body's id.
   * @param {Point} normal Out of the platform, in the world.
   * @param {number} depth The overlap, m.
   */
  blocks(platform, angle, visitor, normal, depth) {
    const passage = `${platform.id} ${platform.index} ${visitor}`;
    const upward = normal.y * Math.cos(angle) - normal.x * Math.sin(angle);
    const passing = this.#passing.has(passage);
    if (!passing && upward >= LEAST_UPWARD) return true;
    if (depth > (passing ? 0 : ENTRY_DEPTH)) this.#renewed.set(passage, visitor);
    return false;
  }

  /** @param {(id: number) => boolean} isAsleep An engine makes no callbacks for such a visitor. */
  endStep(isAsleep) {
    if (this.#passing.size + this.#renewed.size === 0) return;
    for (const [passage, visitor] of this.#passing) {
      if (isAsleep(visitor)) this.#renewed.set(passage, visitor);
    }
    this.#passing = this.#renewed;
    this.#renewed = new Map();
  }

  /** Between steps. A finished step's map never changes, so the copy shares it. */
  copy() {
    const copy = new OneWayGate();
    copy.#passing = this.#passing;
    return copy;
  }
}
