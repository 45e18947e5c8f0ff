// From physbench's bodies to those of Matter.js, in pixels and frames. It does not care which way y
// points.
/** @import * as MatterJs from "matter-js" */
/** @import { Body, Motion, Piece, Settings, Shape, Vec, World } from "../types.js" */
import {
  areaOf,
  chainEdges,
  dot,
  plus,
  point,
  rightNormal,
  rotated,
  roundedOutline,
  roundingOf,
} from "../geometry.js";
import { Unsupported, surfaceOf } from "../survey.js";
import { FRAMES_PER_SECOND, Matter, scaled } from "./library.js";

const CHAIN_THICKNESS = 0.02;
/** A scene splits a polygon with more. */
const MOST_CORNERS = 8;

/** @type {(meters: number, scale: number) => number} A last bit too many would add two sides. */
const pixelRadius = (meters, scale) => Number((meters * scale).toPrecision(12));

/** @param {number} pixels The angle of each side that Bodies.circle gives a circle of this radius. */
const facetAngle = (pixels) => Math.PI / Math.ceil(Math.min(Math.max(pixels, 10), 25) / 2);

/** @type {(chain: Shape) => [Vec, Vec][]} Edges in line are one, and so have no seam. */
function straightRuns(chain) {
  /** @type {[Vec, Vec][]} */
  const runs = [];
  for (const edge of chainEdges(chain)) {
    const last = runs.at(-1);
    if (last && dot(rightNormal(...last), rightNormal(...edge)) > 1 - 1e-14) last[1] = edge[1];
    else runs.push(edge);
  }
  return runs;
}

/** @type {(shape: Shape) => Shape[]} A box for each run, behind it if the chain is one-sided. */
function withoutChains(shape) {
  if (shape.kind !== "chain") return [shape];
  const right = shape.one_sided ? 0 : CHAIN_THICKNESS / 2;
  const left = right - CHAIN_THICKNESS;
  return straightRuns(shape).map(([from, to]) => {
    const normal = rightNormal(from, to);
    const vertices = [
      plus(from, normal, right),
      plus(to, normal, right),
      plus(to, normal, left),
      plus(from, normal, left),
    ];
    return { ...shape, kind: "polygon", vertices, loop: false, one_sided: false };
  });
}

/**
 * Puts together again a convex polygon that was split for its many corners, as Matter.js takes any.
 * @type {(shapes: Shape[]) => Shape[]}
 */
function rejoined(shapes) {
  /** @param {Shape} shape */
  const isPart = (shape) =>
    shape.kind === "polygon" && !shape.corner_radius && surfaceOf(shape) === surfaceOf(shapes[0]);
  if (shapes.length < 2 || !shapes.every(isPart)) return shapes;
  const corners = shapes.flatMap((shape) => shape.vertices.map(point));
  /** @type {Vec[]} */
  const hull = Matter.Vertices.hull(/** @type {MatterJs.Vertex[]} */ (corners)).map(({ x, y }) => [
    x,
    y,
  ]);
  if (areaOf(hull) < 0) hull.reverse();
  const area = shapes.reduce((sum, shape) => sum + areaOf(shape.vertices), 0);
  const whole = hull.length > MOST_CORNERS && Math.abs(areaOf(hull) - area) < 1e-9 * area;
  return whole ? [{ ...shapes[0], vertices: hull }] : shapes;
}

/** @type {(shape: Shape, scale: number) => MatterJs.Body} */
function partOf(shape, scale) {
  const options = { isSensor: shape.sensor };
  if (shape.kind === "circle") {
    const { x, y } = scaled(shape.center, scale);
    return Matter.Bodies.circle(x, y, pixelRadius(shape.radius, scale), options);
  }
  // Its own `chamfer` option makes such facets too, but misplaces them on other than right angles.
  const radius = roundingOf(shape);
  const outline = radius
    ? roundedOutline(shape.vertices, radius, facetAngle(pixelRadius(radius, scale)))
    : shape.vertices;
  const vertices = outline.map((vertex) => scaled(vertex, scale));
  return Matter.Body.create({ ...options, vertices, position: Matter.Vertices.centre(vertices) });
}

/**
 * What the judges should take a body's parts for. A radius is that of the arc inside the facets.
 * @type {(body: Body, settings: Settings) => Shape[]}
 */
export function standInsOf({ shapes }, { pixels_per_meter }) {
  /** @param {number} radius */
  const inner = (radius) =>
    radius * Math.cos(facetAngle(pixelRadius(radius, pixels_per_meter)) / 2);
  return shapes.flatMap(withoutChains).map((shape) => ({
    ...shape,
    radius: inner(shape.radius),
    corner_radius: inner(shape.corner_radius ?? 0),
  }));
}

/** Matter.js has no body without a shape, so such a body gets one that meets nothing. */
const NOTHING = /** @type {Shape} */ ({
  kind: "circle",
  center: [0, 0],
  radius: 0.1,
  vertices: /** @type {Vec[]} */ ([]),
  friction: 0,
  restitution: 0,
  sensor: true,
  filter: { category: 0, mask: 0, group: 0 },
});

/** @param {Body} body The part of its damping that frictionAir, which slows both motions, can give. */
export const sharedDamping = (body) => Math.min(body.linear_damping, body.angular_damping);

/** @param {MatterJs.Body} handle Those that collide. A compound's first part is its hull. */
export const partsOf = ({ parts }) => parts.slice(parts.length > 1 ? 1 : 0);

/**
 * A dynamic body at the origin, whose `position` is its center of mass.
 * @type {(world: World, body: Body, settings: Settings) => MatterJs.Body}
 */
export function createBody(world, body, settings) {
  const scale = settings.pixels_per_meter;
  const named = world.contact_shapes || world.queries?.length;
  const shapes = body.shapes.length === 0 ? [NOTHING] : named ? body.shapes : rejoined(body.shapes);
  const parts = shapes.flatMap((shape, index) =>
    withoutChains(shape).map((convex) => {
      const part = partOf(convex, scale);
      if (!(part.area > 0)) throw new Unsupported("a shape is too small: raise pixels_per_meter");
      part.plugin.piece = /** @satisfies {Piece} */ ({ id: body.id, index, shape });
      return part;
    }),
  );
  const center = scaled(body.center_of_mass, scale);
  // A collision's direction comes from the parts' positions, which must stay inside them.
  const centered = Matter.Vector.magnitude(Matter.Vector.sub(center, parts[0].position)) < 1e-6;
  const handle = parts.length === 1 && centered ? parts[0] : Matter.Body.create({ parts });
  Matter.Body.setCentre(handle, center);
  Matter.Body.setMass(handle, body.mass);
  Matter.Body.setInertia(
    handle,
    body.fixed_rotation ? Infinity : body.inertia * scale ** 2 * settings.inertia_scale,
  );

  const dt = world.dt / settings.substeps;
  const drag = -Math.expm1(-sharedDamping(body) * dt) / (dt * FRAMES_PER_SECOND);
  handle.frictionAir = drag + (body.linear_damping > 0 ? 0 : settings.friction_air);
  handle.frictionStatic = settings.friction_static;
  handle.slop = settings.slop * scale;
  handle.sleepThreshold = settings.sleep_time * FRAMES_PER_SECOND;
  handle.friction = shapes[0].friction;
  handle.restitution = shapes[0].restitution;
  handle.collisionFilter = { ...shapes[0].filter };
  return handle;
}

/** @type {(handle: MatterJs.Body, isStatic: boolean) => void} Body.setStatic resets the materials. */
export function setStatic(handle, isStatic) {
  const { friction, restitution } = handle;
  Matter.Body.setStatic(handle, isStatic);
  Object.assign(handle, { friction, restitution });
}

/** @type {(handle: MatterJs.Body, body: Body, pose: Motion, scale: number) => void} */
export function setPose(handle, body, { linear, angular }, scale) {
  Matter.Body.setAngle(handle, angular);
  Matter.Body.setPosition(
    handle,
    scaled(plus(linear, rotated(body.center_of_mass, angular)), scale),
  );
}
