/** @import { Engine, Joint, Settings, World } from "../types.js" */
import { versionOf } from "../packages.js";
import {
  MOST_ITERATIONS,
  MOST_STEP_CALLS,
  MOST_SUBSTEPS,
  effortSetting,
  flagSetting,
  numberSetting,
} from "../settings.js";
import {
  allBodies,
  allJoints,
  allShapes,
  hasJoint,
  hasLever,
  requireNoLeastLength,
  requireSinglePrecision,
  stepCode,
  thoseThatApply,
} from "../survey.js";
import { RapierDriver } from "./driver.js";
import { WIDEST_HINGE } from "./joints.js";
import { SHIPPED_MAX_SPEED, geometryOf, mustNameParts, touchingPolygons } from "./translation.js";

const settings = [
  effortSetting(
    {
      key: "solver_iterations",
      description: "Substeps of the solver in each step",
      code: "world.numSolverIterations = {};",
    },
    4,
    MOST_SUBSTEPS,
  ),
  effortSetting(
    {
      key: "pgs_iterations",
      description: "Passes over the constraints in each substep",
      code: "world.numInternalPgsIterations = {};",
    },
    1,
    MOST_ITERATIONS,
  ),
  effortSetting(
    {
      key: "step_calls",
      description: "Calls of world.step for each step of the scene",
      code: "const stepCalls = {};  // calls of world.step, each for dt / stepCalls",
    },
    1,
    MOST_STEP_CALLS,
  ),
  numberSetting(
    {
      key: "ccd_substeps",
      description: "Most substeps for continuous collision; 0 turns it off",
      code: "world.maxCcdSubsteps = {};",
    },
    1,
    { whole: true, max: 1000, candidates: [0, 1, 4] },
  ),
  numberSetting(
    {
      key: "contact_hertz",
      description: "Stiffness of contacts between moving bodies, Hz",
      code: "world.integrationParameters.contact_natural_frequency = {};",
    },
    30,
    { min: 0.01, candidates: [30, 60, 120, 240] },
  ),
  numberSetting(
    {
      key: "slop",
      description: "Overlap that is left alone, m",
      code: "world.integrationParameters.normalizedAllowedLinearError = {} / world.lengthUnit;",
    },
    0.005,
    { candidates: [0.001, 0.005] },
  ),
  numberSetting(
    {
      key: "prediction_distance",
      description: "The gap at which contacts are made, m",
      code: "world.integrationParameters.normalizedPredictionDistance = {} / world.lengthUnit;",
    },
    0.02,
    { candidates: [0.002, 0.02, 0.1] },
  ),
  numberSetting(
    {
      key: "max_speed",
      description: "The cap on speed, m/s. The speeds of sleep and of pushing apart scale with it",
      code:
        "{ const p = world.integrationParameters, f = {} / 400 / p.lengthUnit; p.lengthUnit *= f; " +
        "p.normalizedAllowedLinearError /= f; p.normalizedPredictionDistance /= f; }",
    },
    SHIPPED_MAX_SPEED,
    { min: 1e-3, candidates: [400, 1000, 4000, 20000] },
  ),
  numberSetting(
    {
      key: "soft_ccd",
      description: "How far ahead a fast body makes contacts, m",
      code: "rigidBodyDesc.setSoftCcdPrediction({});",
    },
    0,
    { candidates: [0, 1] },
  ),
  flagSetting(
    {
      key: "smooth_joins",
      description: "Hide inner edges, with oriented polylines and compound shapes",
      code: "const smoothJoins = {};  // PolylineFlags.ORIENTED and CompoundFlags.FIX_INTERNAL_EDGES",
    },
    true,
  ),
  flagSetting(
    {
      key: "rods_as_ropes",
      description: "Make a rod a rope, which cannot push, and not a stiff spring",
      code: "const rod = {} ? JointData.rope(length, a, b) : JointData.spring(length, 1e15, 1e15 / 60, a, b);",
    },
    false,
  ),
];

/** @param {World} world */
const hasTouchingPolygons = (world) =>
  allBodies(world).some((body) => touchingPolygons(body.shapes).length > 0);

/** @type {(world: World, values: Settings) => string[]} */
function approximationsOf(world, { rods_as_ropes, smooth_joins }) {
  /** @type {(kind: Joint["kind"], test: (joint: Joint) => unknown) => boolean} */
  const some = (kind, test) => allJoints(world).some((joint) => joint.kind === kind && test(joint));
  return thoseThatApply({
    [`distance joint: ${rods_as_ropes ? "a rope" : "a very stiff spring"}`]: some(
      "distance",
      ({ limit }) => !limit,
    ),
    "revolute joint: a limit spans under one turn": some(
      "revolute",
      ({ limit }) => limit && limit.upper - limit.lower > WIDEST_HINGE,
    ),
    "wheel joint: a slider and a hinge, with half of the wheel's mass in a hub between them":
      hasJoint(world, "wheel"),
    "center of mass: a wheel's moves halfway to its axle": some("wheel", ({ b, anchor_b }) =>
      hasLever(world, b, anchor_b),
    ),
    "target joint: limits its force along each axis apart": hasJoint(world, "target"),
    "shape: polygons keep their inner edges, so that queries and sensors can name them":
      smooth_joins && mustNameParts(world) && hasTouchingPolygons(world),
  });
}

/** @type {(world: World, values: Settings) => string[]} */
function setupOf(world, { step_calls, smooth_joins }) {
  const shapes = allShapes(world);
  const hooks = shapes.some((shape) => shape.one_way || shape.filter.group !== 0);
  /** @type {(key: "Friction" | "Restitution", mixing: World["friction_mixing"]) => object} */
  const combine = (key, mixing) => {
    const root = mixing === "geometric_mean";
    const rule = root ? "Multiply" : mixing[0].toUpperCase() + mixing.slice(1);
    const value = root ? `.set${key}(Math.sqrt(${key.toLowerCase()}))` : "";
    return {
      [`colliderDesc${value}.set${key}CombineRule(CoefficientCombineRule.${rule});`]:
        mixing !== "average",
    };
  };
  return thoseThatApply({
    "rigidBodyDesc.setCanSleep(false);": !world.sleep,
    ...combine("Friction", world.friction_mixing),
    ...(shapes.some((shape) => shape.restitution > 0) &&
      combine("Restitution", world.restitution_mixing)),
    "rigidBodyDesc.setCcdEnabled(true);  // on the scene's bullets": allBodies(world).some(
      (body) => body.bullet,
    ),
    "ColliderDesc.compound(parts, positions, rotations, CompoundFlags.FIX_INTERNAL_EDGES);  // for polygons that share an edge":
      smooth_joins && !mustNameParts(world) && hasTouchingPolygons(world),
    "ColliderDesc.polyline(points, edges, PolylineFlags.ORIENTED);  // for each solid side of a chain":
      shapes.some(({ kind, one_sided }) => kind === "chain" && (smooth_joins || one_sided)),
    "colliderDesc.setActiveHooks(ActiveHooks.FILTER_CONTACT_PAIRS);  // on groups and one-way shapes":
      hooks,
    "rigidBody.applyImpulse({ x: pull.x * dt, y: pull.y * dt }, false);  // before each world.step":
      world.central_force,
    [stepCode(
      step_calls,
      (dt) => `{ world.timestep = ${dt}; world.step(${hooks ? "eventQueue, hooks" : ""}); }`,
    )]: true,
  });
}

/** @type {Engine} */
export const engine = {
  info: {
    // Rapier also has SIMD builds, so every table says which one this is.
    version: `${versionOf("@dimforge/rapier2d-compat")}+no-simd`,
    wasm: true,
    float_bits: 32,
    instruction_set: "Wasm",
    features: { joints: true, commands: true, contacts: true, snapshots: true, bullets: true },
    understands: [
      ...["capsule", "corner_radius", "one_way", "contact_shapes"],
      ...["wheel", "target", "angular_spring"],
      ...["set_motor", "add_joint", "remove_joint", "set_shapes", "set_filter"],
      ...["ray", "ray_all", "shape_cast", "point_overlap", "box_overlap"],
    ],
    settings,
  },
  files: ["@dimforge/rapier2d-compat/dist/rapier.mjs"],

  declare(world, values) {
    requireSinglePrecision(world);
    requireNoLeastLength(world);
    // What is to come must be declined now.
    for (const shape of world.arrivals.flatMap((body) => body.shapes)) geometryOf(shape);
    return { approximations: approximationsOf(world, values), setup: setupOf(world, values) };
  },

  drive: (world, values, ledger) => new RapierDriver(world, values, ledger),
};
