/** @import { Body, Engine, Settings, World } from "../types.js" */
import { roundingOf } from "../geometry.js";
import { versionOf } from "../packages.js";
import {
  MOST_ITERATIONS,
  MOST_SUBSTEPS,
  effortSetting,
  flagSetting,
  numberSetting,
} from "../settings.js";
import {
  MIX,
  MIX_CODE,
  Unsupported,
  allBodies,
  allJoints,
  allShapes,
  hasJoint,
  stepCode,
  thoseThatApply,
} from "../survey.js";
import { isSoftened } from "./constraints.js";
import { MatterDriver } from "./driver.js";
import { mixesAsShipped } from "./pairs.js";
import { createBody, standInsOf } from "./translation.js";

const settings = [
  effortSetting(
    {
      key: "position_iterations",
      description: "Passes of the position solver in each update",
      code: "engine.positionIterations = {};",
    },
    6,
    MOST_ITERATIONS,
  ),
  effortSetting(
    {
      key: "velocity_iterations",
      description: "Passes of the velocity solver in each update",
      code: "engine.velocityIterations = {};",
    },
    4,
    MOST_ITERATIONS,
  ),
  effortSetting(
    {
      key: "constraint_iterations",
      description: "Passes over the joints, twice in each update",
      code: "engine.constraintIterations = {};",
    },
    2,
    MOST_ITERATIONS,
  ),
  effortSetting(
    {
      key: "substeps",
      description: "Calls of Engine.update for each step of the scene",
      code: "const substeps = {};  // calls of Engine.update, each for dt / substeps",
    },
    1,
    MOST_SUBSTEPS,
  ),
  numberSetting(
    {
      key: "pixels_per_meter",
      description: "The scale of the scene; Matter.js's tolerances are in pixels",
      code: "const pixelsPerMeter = {};",
    },
    100,
    { min: 1e-3, max: 1e6, candidates: [30, 100, 300, 1000] },
  ),
  numberSetting(
    {
      key: "slop",
      description: "Overlap that is left alone, m; as shipped, 0.05 pixels",
      code: "body.slop = {} * pixelsPerMeter;",
    },
    0.0005,
  ),
  numberSetting(
    {
      key: "sleep_time",
      description: "Seconds at rest before sleep",
      code: "body.sleepThreshold = {} * 60;",
    },
    1,
    { matched: 0.5, min: 1e-3 },
  ),
  numberSetting(
    {
      key: "friction_static",
      description: "How hard a resting body is to start, as a factor of its friction",
      code: "body.frictionStatic = {};",
    },
    0.5,
    { candidates: [0.5, 10] },
  ),
  numberSetting(
    {
      key: "friction_air",
      description: "Share of speed lost each 1/60 s by a body that the scene does not damp",
      code: "body.frictionAir = {};",
    },
    0.01,
    { max: 1, matched: 0, candidates: [0, 0.01] },
  ),
  numberSetting(
    {
      key: "inertia_scale",
      description: "Factor on the true inertia",
      code: "Body.setInertia(body, body.inertia * {} / 4);  // for a body of one part",
    },
    4,
    { min: 1e-3, matched: 1, candidates: [1, 4] },
  ),
  numberSetting(
    {
      key: "pin_stiffness",
      description: "Share of a hinge's gap that each pass closes",
      code: "constraint.stiffness = {};  // where its length is 0",
    },
    0.7,
    { min: 1e-6, max: 2, candidates: [0.7, 1] },
  ),
  flagSetting(
    {
      key: "soften_joints",
      description: "Soften a joint on a long arm, which overshoots with the true inertia",
      code: "if ({}) constraint.stiffness = Math.min(constraint.stiffness, 1 / (1 + body.mass * arm ** 2 / body.inertia));",
    },
    false,
    { matched: true },
  ),
];

/** @param {World} world */
function requireSimpleJoints(world) {
  for (const { kind, limit, motor } of allJoints(world)) {
    if (kind === "prismatic" || kind === "weld") throw new Unsupported(`has no ${kind} joint`);
    if (limit) throw new Unsupported("has no joint limits or ropes");
    if (motor) throw new Unsupported("has no joint motors");
  }
}

/** @type {(world: World, values: Settings) => string[]} */
function approximationsOf(world, values) {
  const [bodies, shapes] = [allBodies(world), allShapes(world)];
  /** @param {Body[]} some */
  const grip = (some) =>
    some.flatMap((body) => body.shapes).reduce((most, shape) => Math.max(most, shape.friction), 0);
  const movers = world.commands.includes("set_type")
    ? bodies
    : bodies.filter((body) => body.type === "dynamic");
  const softened = allJoints(world).filter((joint) => isSoftened(world, joint, values));
  const drag = Number((100 * values.friction_air).toPrecision(3));
  const scale = Math.max(values.inertia_scale, 1 / values.inertia_scale);
  const inertiaBound = Math.ceil(100 * scale - 90);
  return thoseThatApply({
    "shape: circles are polygons (within 100%)": shapes.some((shape) => shape.kind === "circle"),
    "shape: rounded ends and corners have facets": shapes.some((shape) => roundingOf(shape) > 0),
    "chain: thin two-sided boxes (within 100%)": shapes.some((shape) => shape.kind === "chain"),
    "friction: does not grow with the load (within 750%)":
      MIX[world.friction_mixing](grip(movers), grip(bodies)) > 0,
    [`inertia: ${values.inertia_scale} times the true value (within ${inertiaBound}%)`]:
      values.inertia_scale !== 1 && movers.some((body) => !body.fixed_rotation),
    [`drag: air takes ${drag}% of the speed and spin every 1/60 s (within 100%)`]:
      drag > 0 && movers.some((body) => body.linear_damping === 0),
    "contacts: no impulses (within 100%)": world.contacts,
    "bullet: no continuous collision": bodies.some((body) => body.bullet),
    "kinematic: wakes nothing that it meets":
      world.sleep && bodies.some((body) => body.type === "kinematic"),
    "spring joint: a share of the stretch in each pass (within 25%)": hasJoint(world, "spring"),
    "target joint: a share of the gap in each pass, with no limit on its force (within 200%)":
      hasJoint(world, "target"),
    ...Object.fromEntries(
      softened.map(({ kind }) => [
        `${kind} joint: softened, to stay stable with the true inertia`,
        true,
      ]),
    ),
  });
}

/** @type {(world: World, values: Settings) => string[]} */
function setupOf(world, { substeps, pixels_per_meter }) {
  /** @type {(key: "friction" | "restitution") => object} */
  const remix = (key) => ({
    [`Common.chainPathAfter(Matter, "Pair.update", (pair) => { const a = pair.bodyA.${key}, ` +
    `b = pair.bodyB.${key}; pair.${key} = ${MIX_CODE[world[`${key}_mixing`]]}; });`]:
      !mixesAsShipped(world, key),
  });
  const [x, y] = world.gravity.map((part) => Number((part * pixels_per_meter).toPrecision(12)));
  return thoseThatApply({
    [`engine.gravity = { x: ${x}, y: ${-y}, scale: 1e-6 };  // at ${pixels_per_meter} pixels a meter, y down`]: true,
    "engine.enableSleeping = true;": world.sleep,
    "Object.assign(body, { friction, restitution });  // after it is made static, which resets them":
      allBodies(world).some((body) => body.type !== "dynamic"),
    ...remix("friction"),
    ...remix("restitution"),
    "pair.isActive = false;  // after Pair.update, for jointed bodies and what passes a one-way shape":
      allJoints(world).some(({ a, b, collide }) => a !== b && !collide) ||
      allShapes(world).some((shape) => shape.one_way),
    [stepCode(substeps, (dt) => `Engine.update(engine, 1000 * ${dt});`)]: true,
  });
}

/** @type {Engine} */
export const engine = {
  info: {
    version: versionOf("matter-js"),
    wasm: false,
    float_bits: 64,
    features: { joints: true, commands: true, contacts: true },
    // Query.ray says which bodies a ray meets, and not where.
    understands: [
      ...["capsule", "corner_radius", "one_way", "contact_shapes", "target"],
      ...["add_joint", "remove_joint", "set_shapes", "set_filter", "point_overlap", "box_overlap"],
    ],
    settings,
  },
  files: ["matter-js/build/matter.min.js"],

  declare(world, values) {
    requireSimpleJoints(world);
    // What is to come must be declined now.
    for (const body of world.arrivals) createBody(world, body, values);
    const stand_ins = world.bodies
      .filter(({ shapes }) =>
        shapes.some((shape) => shape.kind !== "polygon" || shape.corner_radius),
      )
      .map((body) => ({ body: body.id, shapes: standInsOf(body, values) }));
    return {
      approximations: approximationsOf(world, values),
      stand_ins,
      setup: setupOf(world, values),
    };
  },

  drive: (world, values, ledger) => new MatterDriver(world, values, ledger),
};
