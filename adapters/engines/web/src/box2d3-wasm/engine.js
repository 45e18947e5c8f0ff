/** @import { Engine } from "../types.js" */
import { versionOf } from "../packages.js";
import { countSetting, flagSetting, numberSetting } from "../settings.js";
import { requireSinglePrecision } from "../survey.js";
import { Box2dSimulation } from "./simulation.js";

const settings = [
  countSetting(
    {
      key: "substeps",
      description: "Substeps of the solver in each step",
      code: "b2World_Step(worldId, dt, {});",
    },
    4,
    [1, 2, 4, 8, 16],
  ),
  flagSetting(
    {
      key: "continuous",
      description: "Continuous collision",
      code: "worldDef.enableContinuous = {};",
    },
    [false, true],
  ),
  numberSetting(
    {
      key: "contact_hertz",
      description: "Stiffness of contacts, Hz; limited to an eighth of the substep rate",
      code: "worldDef.contactHertz = {};",
    },
    30,
    { candidates: [30, 60, 120] },
  ),
  numberSetting(
    {
      key: "contact_damping_ratio",
      description: "Damping of contacts; 1 is critical",
      code: "worldDef.contactDampingRatio = {};",
    },
    10,
  ),
  numberSetting(
    {
      key: "bounce_threshold",
      description: "Nothing bounces below this speed, m/s",
      code: "worldDef.restitutionThreshold = {};",
    },
    1,
    { candidates: [0.1, 1] },
  ),
  numberSetting(
    {
      key: "max_speed",
      description: "Faster bodies are slowed to this many m/s",
      code: "worldDef.maximumLinearSpeed = {};",
    },
    400,
    { min: 1e-3 },
  ),
];

/** @type {Engine} */
export const engine = {
  info: {
    version: versionOf("box2d3-wasm"),
    wasm: true,
    float_bits: 32,
    instruction_set: "Wasm SIMD",
    features: { joints: true, commands: true, contacts: true, bullets: true },
    settings,
  },
  files: [
    "box2d3-wasm/build/dist/es/deluxe/Box2D.deluxe.mjs",
    "box2d3-wasm/build/dist/es/deluxe/Box2D.deluxe.wasm",
  ],

  build(world, values, differences) {
    requireSinglePrecision(world);
    if (world.contacts)
      differences.approximations.add("contacts: impulses are estimated from solver totals");
    return new Box2dSimulation(world, values, differences);
  },
};
