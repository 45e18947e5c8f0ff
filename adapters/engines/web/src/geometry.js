// The plane geometry that translations need.
/** @import { Body, Shape, Vec } from "./types.js" */

/** @param {Vec} vec */
export const point = ([x, y]) => ({ x, y });

/** @type {(a: Vec, b: Vec, factor?: number) => Vec} */
export const plus = (a, b, factor = 1) => [a[0] + factor * b[0], a[1] + factor * b[1]];

/** @type {(a: Vec, b: Vec) => Vec} */
export const minus = (a, b) => plus(a, b, -1);

/** @type {(a: Vec, b: Vec) => number} */
export const dot = (a, b) => a[0] * b[0] + a[1] * b[1];

/** @type {(a: Vec, b: Vec) => number} */
export const cross = (a, b) => a[0] * b[1] - a[1] * b[0];

/** @type {(vec: Vec) => number} */
export const angleOf = ([x, y]) => Math.atan2(y, x);

/** @type {(vec: Vec, angle: number) => Vec} */
export function rotated([x, y], angle) {
  const [cos, sin] = [Math.cos(angle), Math.sin(angle)];
  return [cos * x - sin * y, sin * x + cos * y];
}

/** @type {(body: Body, local: Vec) => Vec} */
export const toWorld = (body, local) => plus(body.position, rotated(local, body.angle));

/** @type {(body: Body, anchor: Vec) => Vec} From the center of mass, along the world's axes. */
export const armOf = (body, anchor) => rotated(minus(anchor, body.center_of_mass), body.angle);

/** @type {(from: Vec, to: Vec) => Vec} */
export function rightNormal(from, to) {
  const [x, y] = minus(to, from);
  const length = Math.hypot(x, y);
  return [y / length, -x / length];
}

/** @type {(points: Vec[], loop: boolean) => [Vec, Vec][]} */
export const edgesOf = (points, loop) =>
  (loop ? points : points.slice(0, -1)).map((from, i) => [from, points[(i + 1) % points.length]]);

/** @param {Shape} chain */
export const isLoop = (chain) => chain.loop && chain.vertices.length > 2;

/** @param {Shape} chain */
export const chainEdges = (chain) => edgesOf(chain.vertices, isLoop(chain));

/** @param {Vec[]} corners Counterclockwise. */
export const areaOf = (corners) =>
  edgesOf(corners, true).reduce((sum, [from, to]) => sum + cross(from, to), 0) / 2;

/** @type {(shape: Shape) => Vec} A point well inside a convex shape. */
export function middleOf({ kind, center, vertices }) {
  if (kind === "circle") return center;
  return vertices.reduce((sum, vertex) => plus(sum, vertex, 1 / vertices.length), [0, 0]);
}

/** @param {Shape} shape How far a capsule or a polygon reaches beyond its vertices. */
export const roundingOf = (shape) =>
  shape.kind === "capsule" ? shape.radius : (shape.corner_radius ?? 0);

/** @type {(shape: Shape, direction: Vec) => number} How far a convex shape goes along a unit vector. */
export function reachOf(shape, direction) {
  if (shape.kind === "circle") return dot(shape.center, direction) + shape.radius;
  return Math.max(...shape.vertices.map((vertex) => dot(vertex, direction))) + roundingOf(shape);
}

/**
 * The outline of all within `radius` of a segment or a convex polygon, with chords for its arcs.
 * @param {Vec[]} points Counterclockwise.
 * @param {number} radius
 * @param {number} widestChord In radians.
 * @returns {Vec[]}
 */
export function roundedOutline(points, radius, widestChord) {
  const normals = edgesOf(points, true).map(([from, to]) => rightNormal(from, to));
  return points.flatMap((corner, i) => {
    const first = normals[(i || points.length) - 1];
    const turn = Math.atan2(Math.abs(cross(first, normals[i])), dot(first, normals[i]));
    const chords = Math.max(Math.ceil(turn / widestChord - 1e-9), 1);
    return Array.from({ length: chords + 1 }, (_, k) =>
      plus(corner, rotated(first, (turn * k) / chords), radius),
    );
  });
}

/**
 * An open one-sided chain with a further point at each end, `depth` behind it. Turning away like
 * this makes the end a solid corner.
 * @param {Vec[]} points
 * @param {number} depth
 * @returns {Vec[]}
 */
export function withEndsTurnedBack(points, depth) {
  const [beforeLast, last] = points.slice(-2);
  return [
    plus(points[0], rightNormal(points[0], points[1]), -depth),
    ...points,
    plus(last, rightNormal(beforeLast, last), -depth),
  ];
}

/**
 * Whether a point is to the right of a chain, where the chain comes nearest to it in the stretch
 * around the edge `start`.
 * @param {[Vec, Vec][]} edges
 * @param {number} start
 * @param {Vec} at
 */
export function isRightOf(edges, start, at) {
  const count = edges.length;
  const loop = edges[0][0] === edges[count - 1][1];
  /** @param {number} i */
  const nearest = (i) => {
    const edge = edges[loop ? ((i % count) + count) % count : i];
    if (!edge) return undefined;
    const [along, toward] = [minus(edge[1], edge[0]), minus(at, edge[0])];
    const share = Math.min(Math.max(dot(toward, along) / dot(along, along), 0), 1);
    const offset = plus(toward, along, -share);
    return { i, share, offset, squared: dot(offset, offset), normal: rightNormal(...edge) };
  };
  let best = nearest(start);
  if (!best) return false;
  for (const step of [1, -1]) {
    for (let next; (next = nearest(best.i + step)) && next.squared < best.squared;) best = next;
  }
  // At a corner, both of its edges have a say.
  const other = best.share % 1 === 0 ? nearest(best.i + 2 * best.share - 1) : undefined;
  return dot(best.offset, other ? plus(best.normal, other.normal) : best.normal) >= 0;
}
