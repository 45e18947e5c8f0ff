/** @import { Engine } from "../types.js" */
import { versionOf } from "../packages.js";
import { countSetting, flagSetting, numberSetting } from "../settings.js";
import { allShapes } from "../survey.js";
import { PlanckSimulation } from "./simulation.js";

const settings = [
  countSetting(
    {
      key: "velocity_iterations",
      description: "Passes of the velocity solver in each step",
      code: "const velocityIterations = {};  // for world.step",
    },
    8,
    [1, 2, 4, 8, 16, 32],
  ),
  countSetting(
    {
      key: "position_iterations",
      description: "Most passes of the position solver in each step",
      code: "const positionIterations = {};  // for world.step",
    },
    3,
    [1, 2, 3, 6, 12],
  ),
  countSetting(
    {
      key: "substeps",
      description: "Calls of world.step for each step of the scene",
      code: "for (let i = 0, n = {}; i < n; ++i) world.step(dt / n, velocityIterations, positionIterations);",
    },
    1,
    [1, 2, 4],
  ),
  flagSetting(
    {
      key: "continuous",
      description: "Continuous collision",
      code: "world.setContinuousPhysics({});",
    },
    [false, true],
  ),
  flagSetting({
    key: "warm_starting",
    description: "Start the solver from the last step's impulses",
    code: "world.setWarmStarting({});",
  }),
  numberSetting(
    {
      key: "bounce_threshold",
      description: "Nothing bounces below this speed, m/s",
      code: "Settings.velocityThreshold = {};",
    },
    1,
    { candidates: [0.1, 1] },
  ),
  numberSetting(
    {
      key: "slop",
      description: "Overlap that is left alone, m; a polygon's skin is twice this",
      code: "Settings.linearSlop = {};",
    },
    0.005,
    { min: 1e-6 },
  ),
  numberSetting(
    {
      key: "max_translation",
      description: "The farthest that a body moves in one step, m",
      code: "Settings.maxTranslation = {};",
    },
    2,
  ),
  numberSetting(
    {
      key: "sleep_time",
      description: "Seconds at rest before sleep",
      code: "Settings.timeToSleep = {};",
    },
    0.5,
  ),
];

/** @type {Engine} */
export const engine = {
  info: {
    version: versionOf("planck"),
    wasm: false,
    float_bits: 64,
    features: { joints: true, commands: true, contacts: true, bullets: true },
    settings,
  },
  files: ["planck/dist/planck.min.js"],

  build(world, values, differences) {
    if (allShapes(world).some((shape) => shape.one_sided)) {
      differences.approximations.add("chain: two-sided");
    }
    return new PlanckSimulation(world, values, differences);
  },
};
