/** @import * as Planck from "planck" */
/** @import { Answer } from "../queries.js" */
/** @import { Query, Vec } from "../types.js" */
import { plus, point } from "../geometry.js";
import { sees, wayOf } from "../queries.js";
import { planck } from "./library.js";
import { pieceOf } from "./translation.js";

const IDENTITY = planck.Transform.identity();

/**
 * Visits each convex child of the fixtures that a query sees near some points.
 * @param {Planck.World} native
 * @param {Query} query
 * @param {Vec[]} points
 * @param {(fixture: Planck.Fixture, child: number) => void} visit
 */
function forEachNear(native, query, points, visit) {
  const [xs, ys] = [0, 1].map((axis) => points.map((each) => each[axis]));
  const margin = query.kind === "shape_cast" ? query.radius : 0;
  const bounds = {
    lowerBound: { x: Math.min(...xs) - margin, y: Math.min(...ys) - margin },
    upperBound: { x: Math.max(...xs) + margin, y: Math.max(...ys) + margin },
  };
  /** @type {Set<Planck.Fixture>} planck names a chain once for each edge, and not the edge. */
  const fixtures = new Set();
  native.queryAABB(bounds, (fixture) => {
    if (sees(query, pieceOf(fixture))) fixtures.add(fixture);
    return true;
  });
  for (const fixture of fixtures) {
    for (let child = fixture.getShape().getChildCount() - 1; child >= 0; --child) {
      if (planck.AABB.testOverlap(bounds, fixture.getAABB(child))) visit(fixture, child);
    }
  }
}

/** @type {(native: Planck.World, query: Query, answer: Answer) => void} */
function castRay(native, query, answer) {
  const from = point(query.from);
  native.rayCast(from, point(query.to), (fixture, at, normal, fraction) => {
    const piece = pieceOf(fixture);
    const { fixtures } = piece;
    const inside = fixtures.length > 1 && fixtures.some((part) => part.testPoint(from));
    return inside || !sees(query, piece) ? -1 : answer.offer(piece, fraction, at, normal);
  });
}

/** @type {(native: Planck.World, query: Query, answer: Answer) => void} */
function castShape(native, query, answer) {
  const [start, end] = [query.from, query.to].map((at) => query.points.map((own) => plus(at, own)));
  const [cast, output] = [new planck.ShapeCastInput(), new planck.ShapeCastOutput()];
  const gap = new planck.DistanceInput();
  for (const { proxyB } of [cast, gap])
    proxyB.setVertices(start.map(point), start.length, query.radius);
  cast.translationB.setVec2(point(wayOf(query)));
  gap.useRadii = true;
  /** @type {(input: typeof cast | typeof gap, fixture: Planck.Fixture, child: number) => void} */
  const aim = (input, fixture, child) => {
    input.proxyA.set(fixture.getShape(), child);
    input.transformA.setTransform(fixture.getBody().getTransform());
  };
  /** @param {Planck.Fixture} fixture */
  const startsIn = (fixture) => {
    const distance = new planck.DistanceOutput();
    aim(gap, fixture, 0);
    planck.Distance(distance, new planck.SimplexCache(), gap);
    return distance.distance <= 0;
  };
  forEachNear(native, query, start.concat(end), (fixture, child) => {
    aim(cast, fixture, child);
    if (!planck.ShapeCast(output, cast) || output.lambda === 0) return;
    const piece = pieceOf(fixture);
    if (piece.fixtures.length > 1 && piece.fixtures.some(startsIn)) return;
    answer.offer(piece, output.lambda, output.point, output.normal);
  });
}

/** @type {(native: Planck.World, query: Query, answer: Answer) => void} */
export function answerQuery(native, query, answer) {
  const { kind, from, to } = query;
  switch (kind) {
    case "ray":
    case "ray_all":
      return castRay(native, query, answer);
    case "shape_cast":
      return castShape(native, query, answer);
    case "point_overlap":
      return forEachNear(native, query, [from], (fixture) => {
        if (fixture.testPoint(point(from))) answer.offer(pieceOf(fixture));
      });
    case "box_overlap": {
      const [width, height] = wayOf(query);
      const box = new planck.Box(width / 2, height / 2, point(plus(from, [width, height], 0.5)));
      box.m_radius = 0;
      return forEachNear(native, query, [from, to], (fixture, child) => {
        const pose = fixture.getBody().getTransform();
        if (planck.testOverlap(fixture.getShape(), child, box, 0, pose, IDENTITY)) {
          answer.offer(pieceOf(fixture));
        }
      });
    }
  }
}
