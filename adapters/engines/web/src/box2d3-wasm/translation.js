// From physbench's bodies and shapes to those of Box2D 3.
/** @import { Body, Filter, Piece, Settings, Shape, Vec, World } from "../types.js" */
import {
  chainEdges,
  cross,
  edgesOf,
  isLoop,
  minus,
  plus,
  point,
  rightNormal,
  withEndsTurnedBack,
} from "../geometry.js";
import { dampingOf } from "../survey.js";
import { assign, assignAngle, b2, using, vector } from "./library.js";

/** @typedef {ReturnType<typeof b2.b2CreateWorld>} WorldId */
/** @typedef {ReturnType<typeof b2.b2CreateBody>} BodyId */
/** @typedef {ReturnType<typeof b2.b2CreateCircleShape>} ShapeId */
/** @typedef {ReturnType<typeof b2.b2DefaultShapeDef>} ShapeDef */
/**
 * For an edge of a two-sided chain that bends, `side` is all the edges that face its way.
 * @typedef {Piece & { handle: ShapeId, side?: [Vec, Vec][], edge?: number }} Part
 */

export const BODY_TYPES = {
  static: b2.b2BodyType.b2_staticBody,
  kinematic: b2.b2BodyType.b2_kinematicBody,
  dynamic: b2.b2BodyType.b2_dynamicBody,
};

/** @type {(worldId: WorldId, world: World, body: Body, settings: Settings) => BodyId} */
export const createBody = (worldId, world, body, settings) =>
  using(b2.b2DefaultBodyDef(), (def) => {
    def.type = BODY_TYPES[body.type];
    assign(def.position, body.position);
    assignAngle(def.rotation, body.angle);
    [def.linearDamping, def.angularDamping] = dampingOf(body);
    def.gravityScale = body.gravity_scale;
    def.isBullet = body.bullet;
    def.isAwake = body.awake || !world.sleep;
    def.allowFastRotation = !!settings.fast_rotation;
    return b2.b2CreateBody(worldId, def);
  });

/** @type {(bodyId: BodyId, body: Body) => void} It changes the velocity. */
export function setMass(bodyId, body) {
  const dynamic = body.type === "dynamic";
  if (body.fixed_rotation) {
    using(b2.b2Body_GetMotionLocks(bodyId), (locks) => {
      locks.angularZ = dynamic; // A lock would stop a kinematic body's turning too.
      b2.b2Body_SetMotionLocks(bodyId, locks);
    });
  }
  b2.b2Body_ApplyMassFromShapes(bodyId); // For the extents, which continuous collision and sleep use.
  if (!dynamic) return;
  using(new b2.b2MassData(), (data) => {
    data.mass = body.mass;
    data.rotationalInertia = body.fixed_rotation ? 0 : body.inertia;
    assign(data.center, body.center_of_mass);
    b2.b2Body_SetMassData(bodyId, data);
  });
}

/** @type {(target: ShapeDef["filter"], filter: Filter) => void} */
export function assignFilter(target, { category, mask, group }) {
  target.categoryBits = category;
  target.maskBits = mask;
  target.groupIndex = group;
}

/** @param {Shape} shape A plain object: a chain would read a b2SurfaceMaterial as all zeros. */
const materialOf = (shape) => ({
  friction: shape.friction,
  restitution: shape.restitution,
  tangentSpeed: shape.surface_speed ?? 0,
  rollingResistance: shape.rolling_resistance ?? 0,
});

/** @param {Shape} shape */
export function isBentAndTwoSided({ kind, one_sided, sensor, vertices }) {
  if (kind !== "chain" || one_sided || sensor) return false;
  const along = minus(vertices[1], vertices[0]);
  return vertices.some((vertex) => Math.abs(cross(along, minus(vertex, vertices[0]))) > 1e-12);
}

/**
 * Two chains back to back stay smooth at the joins, where two-sided segments would snag.
 * @type {(bodyId: BodyId, piece: Piece, sensed: boolean) => Part[]}
 */
function createChain(bodyId, piece, sensed) {
  const { shape } = piece;
  const [loop, bent] = [isLoop(shape), isBentAndTwoSided(shape)];
  const points = [...shape.vertices];
  // A chain needs 4 points, so a triangle gets a midpoint. An open one gets a ghost at each end.
  if (loop && points.length < 4) points.push(plus(points[0], minus(points[2], points[0]), 0.5));
  return (shape.one_sided ? [points] : [points, [...points].reverse()]).flatMap((path) =>
    using(b2.b2DefaultChainDef(), (def) => {
      assignFilter(def.filter, shape.filter);
      def.SetMaterials([materialOf(shape)]);
      def.SetPoints((loop ? path : withEndsTurnedBack(path, 1)).map(point));
      def.isLoop = loop;
      def.enableSensorEvents = sensed;
      const edges = edgesOf(path, loop);
      /** @type {ShapeId[]} */
      const segments = b2.b2Chain_GetSegments(b2.b2CreateChain(bodyId, def), edges.length);
      return segments.map((handle, edge) => {
        b2.b2Shape_EnablePreSolveEvents(handle, bent || !!shape.one_way);
        return { ...piece, handle, side: bent ? edges : undefined, edge };
      });
    }),
  );
}

/**
 * Filled in as b2MakeBox does. b2ComputeHull would weld corners 2 cm apart.
 * @param {Shape} shape
 */
function polygonOf({ vertices, corner_radius = 0 }) {
  const polygon = b2.b2MakeSquare(1);
  polygon.count = vertices.length;
  edgesOf(vertices, true).forEach(([from, to], i) => {
    polygon.SetVertex(i, vector(from));
    polygon.SetNormal(i, vector(rightNormal(from, to)));
  });
  using(b2.b2ComputePolygonMass(polygon, 1), ({ center }) =>
    assign(polygon.centroid, [center.x, center.y]),
  );
  polygon.radius = corner_radius;
  return polygon;
}

/** @type {(bodyId: BodyId, def: ShapeDef, shape: Shape) => ShapeId[]} */
function createConvex(bodyId, def, shape) {
  switch (shape.kind) {
    case "polygon":
      return using(polygonOf(shape), (polygon) => [b2.b2CreatePolygonShape(bodyId, def, polygon)]);
    case "circle":
      return using(new b2.b2Circle(), (circle) => {
        assign(circle.center, shape.center);
        circle.radius = shape.radius;
        return [b2.b2CreateCircleShape(bodyId, def, circle)];
      });
    case "capsule":
      return using(new b2.b2Capsule(), (capsule) => {
        assign(capsule.center1, shape.vertices[0]);
        assign(capsule.center2, shape.vertices[1]);
        capsule.radius = shape.radius;
        return [b2.b2CreateCapsuleShape(bodyId, def, capsule)];
      });
    case "chain": // A chain cannot be a sensor, but its segments can.
      return using(new b2.b2Segment(), (segment) =>
        chainEdges(shape).map(([from, to]) => {
          assign(segment.point1, from);
          assign(segment.point2, to);
          return b2.b2CreateSegmentShape(bodyId, def, segment);
        }),
      );
  }
}

/**
 * @param {BodyId} bodyId
 * @param {Body} body
 * @param {boolean} sensed Whether sensors must see it.
 * @returns {Part[]}
 */
export const createShapes = (bodyId, { id, shapes }, sensed) =>
  shapes.flatMap((shape, index) => {
    const piece = { id, index, shape };
    if (shape.kind === "chain" && !shape.sensor) return createChain(bodyId, piece, sensed);
    return using(b2.b2DefaultShapeDef(), (def) => {
      assignFilter(def.filter, shape.filter);
      Object.assign(def.material, materialOf(shape));
      def.isSensor = shape.sensor;
      def.enableSensorEvents = sensed;
      def.enablePreSolveEvents = !!shape.one_way;
      def.updateBodyMass = false;
      return createConvex(bodyId, def, shape).map((handle) => ({ ...piece, handle }));
    });
  });

/** @param {Part[]} parts */
export function destroyShapes(parts) {
  for (const { handle, shape } of parts) {
    if (!b2.b2Shape_IsValid(handle)) continue; // It went with its chain.
    if (shape.kind === "chain" && !shape.sensor)
      b2.b2DestroyChain(b2.b2Shape_GetParentChain(handle));
    else b2.b2DestroyShape(handle, false);
  }
}
