/** @import { Engine } from "../types.js" */
import { versionOf } from "../packages.js";
import { countSetting, numberSetting } from "../settings.js";
import { requireSinglePrecision } from "../survey.js";
import { RapierSimulation } from "./simulation.js";

const settings = [
  countSetting(
    {
      key: "solver_iterations",
      description: "Substeps of the solver in each step",
      code: "world.numSolverIterations = {};",
    },
    4,
    [1, 2, 4, 8, 16],
  ),
  countSetting(
    {
      key: "pgs_iterations",
      description: "Passes over the constraints in each substep",
      code: "world.numInternalPgsIterations = {};",
    },
    1,
    [1, 2, 4],
  ),
  numberSetting(
    {
      key: "ccd_substeps",
      description: "Most substeps for continuous collision; 0 turns it off",
      code: "world.maxCcdSubsteps = {};",
    },
    1,
    { whole: true, max: 1000, candidates: [0, 1] },
  ),
  numberSetting(
    {
      key: "contact_hertz",
      description: "Stiffness of contacts, Hz",
      code: "world.integrationParameters.contact_natural_frequency = {};",
    },
    30,
    { min: 0.01, candidates: [30, 60, 120] },
  ),
  numberSetting(
    {
      key: "slop",
      description: "Overlap that is left alone, m",
      code: "world.integrationParameters.normalizedAllowedLinearError = {};",
    },
    0.005,
  ),
  numberSetting(
    {
      key: "prediction_distance",
      description: "The gap at which contacts are made, m",
      code: "world.integrationParameters.normalizedPredictionDistance = {};",
    },
    0.02,
  ),
];

/** @type {Engine} */
export const engine = {
  info: {
    version: versionOf("@dimforge/rapier2d-compat"),
    wasm: true,
    float_bits: 32,
    instruction_set: "Wasm",
    features: { joints: true, commands: true, contacts: true, snapshots: true, bullets: true },
    settings,
  },
  files: ["@dimforge/rapier2d-compat/dist/rapier.mjs"],

  build(world, values, differences) {
    requireSinglePrecision(world);
    return new RapierSimulation(world, values, differences);
  },
};
