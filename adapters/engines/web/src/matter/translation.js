// From physbench's bodies and joints to those of Matter.js, in pixels and frames. It does not care
// which way y points.
/** @import * as MatterJs from "matter-js" */
/** @import { Body, Differences, Joint, Settings, Shape, Vec, World } from "../types.js" */
import { Unsupported, armOf, chainEdges, rotated } from "../survey.js";
import { FRAMES_PER_SECOND, Matter } from "./library.js";

const CHAIN_THICKNESS = 0.02;
/** The share of a joint's last correction that Matter.js applies again. */
const CONSTRAINT_WARMING = 0.4;

/** @type {(vec: Vec, factor: number) => MatterJs.Vector} */
export const scaled = ([x, y], factor) => ({ x: x * factor, y: y * factor });

/**
 * A chain becomes one box for each edge, behind it if it is one-sided.
 * @param {Shape} shape
 * @returns {Shape[]}
 */
function withoutChains(shape) {
  if (shape.kind !== "chain") return [shape];
  const right = shape.one_sided ? 0 : -CHAIN_THICKNESS / 2;
  return chainEdges(shape).map(([from, to]) => {
    const direction = Math.atan2(to[1] - from[1], to[0] - from[0]);
    /** @type {(end: Vec, leftward: number) => Vec} */
    const beside = ([x, y], leftward) => [
      x - leftward * Math.sin(direction),
      y + leftward * Math.cos(direction),
    ];
    const left = right + CHAIN_THICKNESS;
    const vertices = [beside(from, right), beside(to, right), beside(to, left), beside(from, left)];
    return { ...shape, kind: "polygon", vertices, loop: false, one_sided: false };
  });
}

/**
 * @param {Shape} shape
 * @param {number} scale
 */
function partOf(shape, scale) {
  const options = { isSensor: shape.sensor };
  const { x, y } = scaled(shape.center, scale);
  const vertices = shape.vertices.map((vertex) => scaled(vertex, scale));
  const part =
    shape.kind === "circle"
      ? Matter.Bodies.circle(x, y, shape.radius * scale, options)
      : Matter.Body.create({ ...options, vertices, position: Matter.Vertices.centre(vertices) });
  if (!(part.area > 0)) throw new Unsupported("a shape is too small: raise pixels_per_meter");
  part.plugin.shape = shape;
  return part;
}

/**
 * What the judges should take a body's parts for: a polygon's circle is the one inside it.
 * @param {MatterJs.Body} handle
 * @returns {Shape[]}
 */
export function standInsOf({ parts }) {
  return parts
    .slice(parts.length > 1 ? 1 : 0)
    .map(({ plugin: { shape }, vertices }) =>
      shape.kind === "circle"
        ? { ...shape, radius: shape.radius * Math.cos(Math.PI / vertices.length) }
        : shape,
    );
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

/**
 * A dynamic body at the origin, whose `position` is its center of mass.
 * @param {World} world
 * @param {Body} body
 * @param {Settings} settings
 */
export function createBody(world, body, settings) {
  const scale = settings.pixels_per_meter;
  const shapes = body.shapes.length > 0 ? body.shapes.flatMap(withoutChains) : [NOTHING];
  const parts = shapes.map((shape) => partOf(shape, scale));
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
  handle.frictionAir = drag + settings.friction_air;
  handle.frictionStatic = settings.friction_static;
  handle.slop = settings.slop * scale;
  handle.sleepThreshold = settings.sleep_time * FRAMES_PER_SECOND;
  handle.friction = shapes[0].friction;
  handle.restitution = shapes[0].restitution;
  handle.collisionFilter = { ...shapes[0].filter };
  handle.plugin.id = body.id;
  return handle;
}

/**
 * Making a body static resets its materials.
 * @param {MatterJs.Body} handle
 * @param {boolean} isStatic
 */
export function setStatic(handle, isStatic) {
  const { friction, restitution } = handle;
  Matter.Body.setStatic(handle, isStatic);
  Object.assign(handle, { friction, restitution });
}

/**
 * @param {MatterJs.Body} handle
 * @param {Body} body
 * @param {Vec} origin
 * @param {number} angle
 * @param {number} scale
 */
export function setPose(handle, body, origin, angle, scale) {
  const [x, y] = rotated(body.center_of_mass, angle);
  Matter.Body.setAngle(handle, angle);
  Matter.Body.setPosition(handle, scaled([origin[0] + x, origin[1] + y], scale));
}

/**
 * Each of a frame's 2n passes removes the share `stiffness` of a spring's stretch and the share
 * `damping` of its speed, and warming multiplies the first by 1 / (1 − 0.4).
 * @param {Joint} joint
 * @param {Body[]} ends
 * @param {Settings} settings
 */
function springShares(joint, ends, settings) {
  const inverseMass = ends.reduce(
    (sum, body) => sum + (body.type === "dynamic" ? 1 / body.mass : 0),
    0,
  );
  const perPass = inverseMass / (2 * settings.constraint_iterations * FRAMES_PER_SECOND);
  const stiffness = (joint.stiffness * perPass * (1 - CONSTRAINT_WARMING)) / FRAMES_PER_SECOND;
  // A stiffness of 0 would mean rigid.
  return {
    stiffness: Math.min(Math.max(stiffness, 1e-30), 1),
    damping: Math.min(joint.damping * perPass, 1),
  };
}

/**
 * A pass closes a joint's gap by moving the bodies, and turns them as well, so an anchor at the end
 * of an arm r overshoots by m·r²/I. Matter.js's own fourfold inertia hides that; the true one would
 * make the joint blow up.
 * @param {MatterJs.Constraint} constraint
 * @param {MatterJs.Body} a
 * @param {MatterJs.Body} b
 */
function stableStiffness({ pointA, pointB }, a, b) {
  const { magnitudeSquared } = Matter.Vector;
  const turning =
    magnitudeSquared(pointA) * a.inverseInertia + magnitudeSquared(pointB) * b.inverseInertia;
  return turning > 0 ? 1 / (1 + turning / (a.inverseMass + b.inverseMass)) : 1;
}

/**
 * @param {World} world
 * @param {Joint} joint
 * @param {MatterJs.Body[]} handles
 * @param {Settings} settings
 * @param {Differences} differences
 */
export function createConstraint(world, joint, [bodyA, bodyB], settings, differences) {
  const { kind } = joint;
  if (kind === "prismatic" || kind === "weld") throw new Unsupported(`has no ${kind} joint`);
  if (joint.limit) throw new Unsupported("has no joint limits or ropes");
  if (joint.motor) throw new Unsupported("has no joint motors");
  const scale = settings.pixels_per_meter;
  const ends = [world.bodies[joint.a], world.bodies[joint.b]];
  const [pointA, pointB] = [joint.anchor_a, joint.anchor_b].map((anchor, i) =>
    scaled(armOf(ends[i], anchor), scale),
  );
  const length = kind === "revolute" ? 0 : joint.length * scale;
  const constraint = Matter.Constraint.create({ bodyA, bodyB, pointA, pointB, length });
  if (kind === "spring") {
    differences.approximations.add("spring joint: a share of the stretch in each pass");
    return Object.assign(constraint, springShares(joint, ends, settings));
  }
  const stable = stableStiffness(constraint, bodyA, bodyB);
  if (stable < 0.999 * constraint.stiffness) {
    differences.approximations.add(`${kind} joint: softened, to stay stable with the true inertia`);
    constraint.stiffness = stable;
  }
  return constraint;
}
