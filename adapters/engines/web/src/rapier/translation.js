// From physbench's settings, bodies and shapes to Rapier's.
/** @import * as Rapier from "@dimforge/rapier2d-compat" */
/** @import { Body, Mixing, Piece, Settings, Shape, Vec, World } from "../types.js" */
import {
  angleOf,
  dot,
  edgesOf,
  isLoop,
  middleOf,
  minus,
  plus,
  point,
  withEndsTurnedBack,
} from "../geometry.js";
import { Unsupported, allShapes, allowedSpin, dampingOf, surfaceOf } from "../survey.js";
import { RAPIER } from "./library.js";

const { ActiveHooks, CoefficientCombineRule, ColliderDesc, RigidBodyType } = RAPIER;

/** m/s, at a lengthUnit of 1. */
export const SHIPPED_MAX_SPEED = 400;

export const BODY_TYPES = {
  static: RigidBodyType.Fixed,
  kinematic: RigidBodyType.KinematicVelocityBased,
  dynamic: RigidBodyType.Dynamic,
};

/** The geometric mean is the product of the square roots. */
const COMBINE_RULES = {
  geometric_mean: CoefficientCombineRule.Multiply,
  min: CoefficientCombineRule.Min,
  max: CoefficientCombineRule.Max,
  multiply: CoefficientCombineRule.Multiply,
  average: CoefficientCombineRule.Average,
};

/** @type {(mixing: Mixing, value: number) => number} */
const coefficient = (mixing, value) => (mixing === "geometric_mean" ? Math.sqrt(value) : value);

/** @type {(world: World, settings: Settings) => Rapier.World} */
export function createWorld(world, settings) {
  const native = new RAPIER.World(point(world.gravity));
  const parameters = native.integrationParameters;
  // Only the unit of length moves the cap on speed.
  const unit = settings.max_speed / SHIPPED_MAX_SPEED;
  parameters.lengthUnit = unit;
  parameters.normalizedAllowedLinearError = settings.slop / unit;
  parameters.normalizedPredictionDistance = settings.prediction_distance / unit;
  parameters.numSolverIterations = settings.solver_iterations;
  parameters.numInternalPgsIterations = settings.pgs_iterations;
  parameters.maxCcdSubsteps = settings.ccd_substeps;
  parameters.contact_natural_frequency = settings.contact_hertz;
  return native;
}

/** @param {Body} body A kinematic body turns about its origin. */
export const pivotOf = (body) => point(body.type === "kinematic" ? [0, 0] : body.center_of_mass);

/** @type {(world: World, body: Body, settings: Settings) => Rapier.RigidBodyDesc} */
export function bodyDescOf(world, body, settings) {
  const desc = new RAPIER.RigidBodyDesc(BODY_TYPES[body.type])
    .setTranslation(...body.position)
    .setRotation(body.angle)
    .setAngvel(allowedSpin(body, body.angular_velocity))
    .setAdditionalMassProperties(body.mass, pivotOf(body), body.inertia)
    .setLinearDamping(dampingOf(body)[0])
    .setAngularDamping(dampingOf(body)[1])
    .setGravityScale(body.gravity_scale)
    .setCcdEnabled(body.bullet)
    .setSoftCcdPrediction(settings.soft_ccd)
    .setCanSleep(world.sleep)
    .setSleeping(world.sleep && !body.awake);
  if (body.type !== "static") desc.setLinvel(...body.velocity);
  return body.fixed_rotation ? desc.lockRotations() : desc;
}

/**
 * A rectangle becomes a cuboid, as in a game, since Rapier collides those faster.
 * @type {(corners: Vec[], radius: number) => Rapier.ColliderDesc}
 */
function polygonOf(corners, radius) {
  const [a, b, c, d] = corners;
  if (!d) {
    const [p, q, r] = corners.map(point);
    return radius ? ColliderDesc.roundTriangle(p, q, r, radius) : ColliderDesc.triangle(p, q, r);
  }
  const [along, across] = [minus(b, a), minus(c, b)];
  const [width, height] = [Math.hypot(...along), Math.hypot(...across)];
  const isRectangle =
    corners.length === 4 &&
    Math.abs(dot(along, across)) < 1e-9 * width * height &&
    Math.hypot(...minus(plus(a, across), d)) < 1e-9 * width;
  if (isRectangle) {
    const [x, y] = [width / 2, height / 2];
    return (radius ? ColliderDesc.roundCuboid(x, y, radius) : ColliderDesc.cuboid(x, y))
      .setTranslation((a[0] + c[0]) / 2, (a[1] + c[1]) / 2)
      .setRotation(angleOf(along));
  }
  const flat = new Float32Array(corners.flat());
  const desc = radius
    ? ColliderDesc.roundConvexPolyline(flat, radius)
    : ColliderDesc.convexPolyline(flat);
  const trial = desc?.shape.intoRaw();
  if (!desc || !trial) throw new Unsupported("a polygon is too thin");
  trial.free();
  return desc;
}

/** @type {(shape: Shape) => Rapier.ColliderDesc} */
export function geometryOf(shape) {
  const { kind, vertices, radius, one_sided } = shape;
  switch (kind) {
    case "circle":
      return ColliderDesc.ball(radius).setTranslation(...shape.center);
    case "polygon":
      return polygonOf(vertices, shape.corner_radius ?? 0);
    case "capsule": {
      const along = minus(vertices[1], vertices[0]);
      return ColliderDesc.capsule(Math.hypot(...along) / 2, radius)
        .setTranslation(...middleOf(shape))
        .setRotation(angleOf(along) - Math.PI / 2);
    }
    case "chain": {
      const loop = isLoop(shape);
      const points = one_sided && !loop ? withEndsTurnedBack(vertices, 0.001) : vertices;
      const edges = edgesOf(points, loop).flatMap((_, i) => [i, (i + 1) % points.length]);
      const flags = one_sided ? RAPIER.PolylineFlags.ORIENTED : undefined;
      return ColliderDesc.polyline(new Float32Array(points.flat()), new Uint32Array(edges), flags);
    }
  }
}

/**
 * A solid two-sided chain becomes two one-sided ones back to back. Those stay smooth at the joins,
 * where Rapier's two-sided polyline catches a rolling ball.
 * @type {(shape: Shape) => Shape[]}
 */
function sidesOf(shape) {
  if (shape.kind !== "chain" || shape.one_sided || shape.sensor) return [shape];
  const front = { ...shape, one_sided: true };
  return [front, { ...front, vertices: [...shape.vertices].reverse() }];
}

/**
 * The sharp, solid polygons of one surface that share an edge with another: the parts of a concave
 * outline, or a floor of tiles.
 * @param {Shape[]} shapes
 * @returns {number[][]} Their indices, for each surface.
 */
export function touchingPolygons(shapes) {
  if (shapes.length < 2) return [];
  /** @type {Map<string, number>} */
  const owners = new Map();
  /** @type {Map<string, Set<number>>} */
  const groups = new Map();
  shapes.forEach((shape, index) => {
    if (shape.kind !== "polygon" || shape.sensor || shape.one_way || shape.corner_radius) return;
    const surface = surfaceOf(shape);
    for (const edge of edgesOf(shape.vertices, true)) {
      const [from, to] = edge.map((end) => end.map((value) => Math.round(value * 1e6)).join());
      owners.set(`${surface} ${from} ${to}`, index);
      const other = owners.get(`${surface} ${to} ${from}`);
      if (other !== undefined)
        groups.set(surface, (groups.get(surface) ?? new Set()).add(other).add(index));
    }
  });
  return [...groups.values()].map((group) => [...group]);
}

/** @param {World} world Rapier does not say which part of a compound a query or a sensor found. */
export const mustNameParts = (world) =>
  !!world.queries?.length ||
  (!!world.contact_shapes && allShapes(world).some((shape) => shape.sensor));

/** @param {Shape[]} polygons */
function compoundOf(polygons) {
  const parts = polygons.map(geometryOf);
  return ColliderDesc.compound(
    parts.map((part) => part.shape),
    parts.map((part) => part.translation),
    parts.map((part) => part.rotation),
    RAPIER.CompoundFlags.FIX_INTERNAL_EDGES,
  );
}

/**
 * Rapier has no groups that override the masks, so a hook decides for a shape in one.
 * @type {(collider: Rapier.ColliderDesc | Rapier.Collider, shape: Shape) => void}
 */
export function applyFilter(collider, { filter: { category, mask, group }, one_way }) {
  const hooks = ActiveHooks.FILTER_CONTACT_PAIRS | ActiveHooks.FILTER_INTERSECTION_PAIRS;
  collider.setCollisionGroups(group === 0 ? ((category << 16) | mask) >>> 0 : 0xffffffff);
  collider.setActiveHooks(group !== 0 || one_way ? hooks : ActiveHooks.NONE);
}

/**
 * @param {World} world
 * @param {Body} body
 * @param {Settings} settings
 * @param {boolean} apart Whether to make no compounds.
 * @returns {{ desc: Rapier.ColliderDesc, pieces: Piece[] }[]} A compound has a piece for each part.
 */
export function collidersOf(world, { id, shapes }, { smooth_joins }, apart) {
  const pieces = shapes.map((shape, index) => ({ id, index, shape }));
  const compounds = smooth_joins && !apart ? touchingPolygons(shapes) : [];
  const joined = new Set(compounds.flat());
  const colliders = [
    ...compounds.map((indices) => ({
      desc: compoundOf(indices.map((index) => shapes[index])),
      pieces: indices.map((index) => pieces[index]),
    })),
    ...pieces
      .filter(({ index }) => !joined.has(index))
      .flatMap((piece) =>
        (smooth_joins ? sidesOf(piece.shape) : [piece.shape]).map((side) => ({
          desc: geometryOf(side),
          pieces: [piece],
        })),
      ),
  ];
  for (const {
    desc,
    pieces: [{ shape }],
  } of colliders) {
    desc
      .setDensity(0)
      .setSensor(shape.sensor)
      .setFriction(coefficient(world.friction_mixing, shape.friction))
      .setFrictionCombineRule(COMBINE_RULES[world.friction_mixing])
      .setRestitution(coefficient(world.restitution_mixing, shape.restitution))
      .setRestitutionCombineRule(COMBINE_RULES[world.restitution_mixing]);
    applyFilter(desc, shape);
  }
  return colliders;
}
