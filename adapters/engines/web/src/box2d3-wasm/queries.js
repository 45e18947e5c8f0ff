/** @import { Answer } from "../queries.js" */
/** @import { Query, Vec } from "../types.js" */
/** @import { Part, ShapeId, WorldId } from "./translation.js" */
import { plus } from "../geometry.js";
import { sees, wayOf } from "../queries.js";
import { assign, b2, vector } from "./library.js";

const filter = b2.b2DefaultQueryFilter();
const proxy = new b2.b2ShapeProxy();
const bounds = new b2.b2AABB();

/** @type {(points: Vec[], radius: number) => typeof proxy} Good until the next call. */
function proxyOf(points, radius) {
  points.forEach((corner, i) => proxy.setPoint(i, vector(corner)));
  return Object.assign(proxy, { count: points.length, radius });
}

/**
 * @param {WorldId} worldId
 * @param {Part[]} parts By Box2D's index of the shape.
 * @param {Query} query
 * @param {Answer} answer
 */
export function answerQuery(worldId, parts, query, answer) {
  const { kind, from, to } = query;
  filter.categoryBits = query.category;
  filter.maskBits = query.mask;
  /** @param {InstanceType<typeof b2.b2RayCallbackResult>} hit */
  const reportCast = (hit) => {
    const [part, fraction] = [parts[hit.shapeId.index1], hit.fraction];
    // A shape that a cast starts in is reported at a fraction of 0.
    const reach =
      fraction > 0 && sees(query, part) ? answer.offer(part, fraction, hit.point, hit.normal) : -1;
    hit.delete();
    return reach;
  };
  /** @param {{ shapeId: ShapeId }} found */
  const reportOverlap = ({ shapeId }) => {
    const part = parts[shapeId.index1];
    const overlaps = kind === "box_overlap" || b2.b2Shape_TestPoint(shapeId, vector(from));
    if (overlaps && sees(query, part)) answer.offer(part);
    return true;
  };
  switch (kind) {
    case "ray":
    case "ray_all":
      return b2.b2World_CastRay(worldId, vector(from), vector(wayOf(query), 1), filter, reportCast);
    case "shape_cast": {
      const shape = proxyOf(
        query.points.map((own) => plus(from, own)),
        query.radius,
      );
      return b2.b2World_CastShape(worldId, shape, vector(wayOf(query)), filter, reportCast);
    }
    case "point_overlap":
      assign(bounds.lowerBound, from);
      assign(bounds.upperBound, from);
      return b2.b2World_OverlapAABB(worldId, bounds, filter, reportOverlap);
    case "box_overlap": {
      const box = proxyOf([from, [to[0], from[1]], to, [from[0], to[1]]], 0);
      return b2.b2World_OverlapShape(worldId, box, filter, reportOverlap);
    }
  }
}
