// From what an engine's query finds to the protocol's rows.
/** @import { Filter, Piece, Point, Query, Vec } from "./types.js" */

const ROW = 8;
const NOWHERE = { x: 0, y: 0 };

/** @type {(query: Query, piece: Piece, filter?: Pick<Filter, "category" | "mask">) => boolean} */
export const sees = (query, { id, shape }, filter = shape.filter) =>
  !shape.sensor &&
  query.ignore !== id &&
  (query.category & filter.mask) !== 0 &&
  (filter.category & query.mask) !== 0;

/** @type {(query: Query) => Vec} */
export const wayOf = ({ from, to }) => [to[0] - from[0], to[1] - from[1]];

/** Gathers the hits of one query after another. */
export class Answer {
  /** @type {number[]} */
  rows = [];
  #query = -1;
  #nearestOnly = false;
  /** @type {Map<number, number>} Where the row of each shape starts. An engine may split a shape. */
  #listed = new Map();

  /** @param {Query} query */
  begin({ kind }) {
    ++this.#query;
    this.#nearestOnly = kind === "ray" || kind === "shape_cast";
    if (this.#listed.size > 0) this.#listed.clear();
  }

  /**
   * @param {Piece} piece
   * @param {Point} at
   * @param {Point} normal
   * @returns {number} How far along its way a cast need still look, as Box2D's callbacks say.
   */
  offer({ id, index }, fraction = 0, at = NOWHERE, normal = NOWHERE) {
    const { rows } = this;
    const key = this.#nearestOnly ? 0 : id * 2 ** 20 + index;
    const start = this.#listed.get(key) ?? rows.length;
    if (start === rows.length || fraction < rows[start + 3]) {
      this.#listed.set(key, start);
      rows.splice(start, ROW, this.#query, id, index, fraction, at.x, at.y, normal.x, normal.y);
    }
    return this.#nearestOnly ? rows[start + 3] : 1;
  }
}
