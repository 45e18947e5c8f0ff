/** @import * as Rapier from "@dimforge/rapier2d-compat" */
/** @import { Answer } from "../queries.js" */
/** @import { Query, Shape } from "../types.js" */
/** @import { RapierDriver } from "./driver.js" */
import { plus, point } from "../geometry.js";
import { sees, wayOf } from "../queries.js";
import { RAPIER } from "./library.js";
import { geometryOf } from "./translation.js";

/** @param {Query} query */
function castShapeOf({ points, radius }) {
  const kind = ["circle", "capsule"][points.length - 1] ?? "polygon";
  return geometryOf(
    /** @type {Shape} */ ({
      kind,
      center: points[0],
      vertices: points,
      radius,
      corner_radius: radius,
    }),
  );
}

/** @type {(driver: RapierDriver, query: Query, answer: Answer) => void} */
export function answerQuery({ native, pieces, ledger, pairFilter }, query, answer) {
  const { kind, from, category, mask, ignore } = query;
  const way = wayOf(query);
  /** @param {Rapier.Collider} collider */
  const pieceOf = ({ handle }) => pieces.at(handle)[0];
  /** @type {Rapier.Collider[]} Those that a cast starts in. */
  const passed = [];
  /** @param {Rapier.Collider} collider */
  const isSeen = (collider) => sees(query, pieceOf(collider)) && !passed.includes(collider);
  const ignored = ignore === null ? undefined : ledger.members.get(ignore);
  /** The masks of a shape in a group are known only to us. */
  const filter = () =>
    /** @type {const} */ ([
      RAPIER.QueryFilterFlags.EXCLUDE_SENSORS,
      ((category << 16) | mask) >>> 0,
      undefined,
      ignored && native.getRigidBody(ignored.handle.rigid),
      pairFilter || passed.length > 0 ? isSeen : undefined,
    ]);
  const ray = new RAPIER.Ray(point(from), point(way));
  /** @param {Rapier.RayColliderIntersection} hit */
  const offerRay = ({ collider, timeOfImpact, normal }) => {
    if (timeOfImpact > 0)
      answer.offer(pieceOf(collider), timeOfImpact, ray.pointAt(timeOfImpact), normal);
    return true;
  };
  /** @param {Rapier.Collider} collider */
  const offerOverlap = (collider) => {
    const piece = pieceOf(collider);
    if (kind === "box_overlap" || piece.shape.kind !== "chain") answer.offer(piece);
    return true;
  };

  switch (kind) {
    case "ray":
      for (
        let hit;
        (hit = native.castRayAndGetNormal(ray, 1, true, ...filter()));
        passed.push(hit.collider)
      ) {
        if (hit.timeOfImpact > 0) return void offerRay(hit);
      }
      return;
    case "ray_all":
      return native.intersectionsWithRay(ray, 1, true, offerRay, ...filter());
    case "shape_cast": {
      const { shape, translation, rotation } = castShapeOf(query);
      const start = point(plus(from, [translation.x, translation.y]));
      for (
        let hit;
        (hit = native.castShape(start, rotation, ray.dir, shape, 0, 1, true, ...filter()));
        passed.push(hit.collider)
      ) {
        const { collider, time_of_impact, witness1, normal1 } = hit;
        if (time_of_impact > 0)
          return void answer.offer(pieceOf(collider), time_of_impact, witness1, normal1);
      }
      return;
    }
    case "point_overlap":
      return native.intersectionsWithPoint(ray.origin, offerOverlap, ...filter());
    case "box_overlap": {
      const box = new RAPIER.Cuboid(way[0] / 2, way[1] / 2);
      return native.intersectionsWithShape(ray.pointAt(0.5), 0, box, offerOverlap, ...filter());
    }
  }
}
