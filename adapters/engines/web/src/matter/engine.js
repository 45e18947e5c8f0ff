/** @import { Differences, Engine, World } from "../types.js" */
import { versionOf } from "../packages.js";
import { countSetting, numberSetting } from "../settings.js";
import { MIX, allBodies, allShapes } from "../survey.js";
import { MatterSimulation } from "./simulation.js";

const settings = [
  countSetting(
    {
      key: "position_iterations",
      description: "Passes of the position solver in each update",
      code: "engine.positionIterations = {};",
    },
    6,
    [3, 6, 12, 24],
  ),
  countSetting(
    {
      key: "velocity_iterations",
      description: "Passes of the velocity solver in each update",
      code: "engine.velocityIterations = {};",
    },
    4,
    [2, 4, 8, 16],
  ),
  countSetting(
    {
      key: "constraint_iterations",
      description: "Passes over the joints, twice in each update",
      code: "engine.constraintIterations = {};",
    },
    2,
    [2, 8],
  ),
  countSetting(
    {
      key: "substeps",
      description: "Calls of Engine.update for each step of the scene",
      code: "for (let i = 0, n = {}; i < n; ++i) Engine.update(engine, delta / n);",
    },
    1,
    [1, 2, 4, 8],
  ),
  numberSetting(
    {
      key: "pixels_per_meter",
      description: "The scale of the scene; Matter.js's tolerances are in pixels",
      code: "const pixelsPerMeter = {};",
    },
    100,
    { min: 1e-3, max: 1e6 },
  ),
  numberSetting(
    {
      key: "slop",
      description: "Overlap that is left alone, m; as shipped, 0.05 pixels",
      code: "body.slop = {} * pixelsPerMeter;",
    },
    0.0005,
    { matched: 0.005 },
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
  ),
  numberSetting(
    {
      key: "friction_air",
      description:
        "Share of speed lost each 1/60 s beyond the scene's damping; Matter.js's own is 0.01",
      code: "body.frictionAir = {};",
    },
    0,
    { max: 1 },
  ),
  numberSetting(
    {
      key: "inertia_scale",
      description: "Factor on the true inertia; Matter.js's own is 4",
      code: "Body.setInertia(body, body.inertia * {} / 4);",
    },
    1,
    { min: 1e-3 },
  ),
];

/**
 * @param {World} world
 * @param {Differences} differences
 */
function declare(world, { approximations }) {
  const bodies = allBodies(world);
  const shapes = allShapes(world);
  /** @param {typeof bodies} some */
  const grip = (some) =>
    some.flatMap((body) => body.shapes).reduce((most, shape) => Math.max(most, shape.friction), 0);
  const movers = world.commands.includes("set_type")
    ? bodies
    : bodies.filter((body) => body.type === "dynamic");

  if (shapes.some((shape) => shape.kind === "circle"))
    approximations.add("shape: circles are polygons");
  if (shapes.some((shape) => shape.kind === "chain"))
    approximations.add("chain: thin two-sided boxes");
  if (MIX[world.friction_mixing](grip(movers), grip(bodies)) > 0) {
    approximations.add("friction: does not grow with the load");
  }
  if (world.contacts) approximations.add("contacts: no impulses");
  if (bodies.some((body) => body.bullet)) approximations.add("bullet: no continuous collision");
  if (world.sleep && bodies.some((body) => body.type === "kinematic")) {
    approximations.add("kinematic: wakes nothing that it meets");
  }
}

/** @type {Engine} */
export const engine = {
  info: {
    version: versionOf("matter-js"),
    wasm: false,
    float_bits: 64,
    features: { joints: true, commands: true, contacts: true },
    settings,
  },
  files: ["matter-js/build/matter.min.js"],

  build(world, values, differences) {
    declare(world, differences);
    return new MatterSimulation(world, values, differences);
  },
};
