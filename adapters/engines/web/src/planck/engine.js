/** @import { Engine, Settings, World } from "../types.js" */
import { versionOf } from "../packages.js";
import {
  MOST_ITERATIONS,
  MOST_SUBSTEPS,
  effortSetting,
  flagSetting,
  numberSetting,
} from "../settings.js";
import { detunedSprings } from "../springs.js";
import {
  MIX_CODE,
  allBodies,
  allShapes,
  hasJoint,
  requireNoLeastLength,
  stepCode,
  thoseThatApply,
} from "../survey.js";
import { PlanckDriver } from "./driver.js";

const settings = [
  effortSetting(
    {
      key: "velocity_iterations",
      description: "Passes of the velocity solver in each step",
      code: "const velocityIterations = {};  // for world.step",
    },
    8,
    MOST_ITERATIONS,
  ),
  effortSetting(
    {
      key: "position_iterations",
      description: "Most passes of the position solver in each step",
      code: "const positionIterations = {};  // for world.step",
    },
    3,
    MOST_ITERATIONS,
  ),
  effortSetting(
    {
      key: "substeps",
      description: "Calls of world.step for each step of the scene",
      code: "const substeps = {};  // calls of world.step, each for dt / substeps",
    },
    1,
    MOST_SUBSTEPS,
  ),
  flagSetting(
    {
      key: "continuous",
      description: "Continuous collision",
      code: "world.setContinuousPhysics({});",
    },
    true,
  ),
  flagSetting(
    {
      key: "warm_starting",
      description: "Start the solver from the last step's impulses",
      code: "world.setWarmStarting({});",
    },
    true,
    { candidates: [] },
  ),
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
      code: "Settings.linearSlop = {};  // before any shape is made",
    },
    0.005,
    { min: 1e-6, candidates: [0.001, 0.005] },
  ),
  numberSetting(
    {
      key: "max_translation",
      description: "The farthest that a body moves in one step, m",
      code: "Settings.maxTranslation = {};",
    },
    2,
    { candidates: [2, 20, 200] },
  ),
  numberSetting(
    {
      key: "max_rotation",
      description: "The most that a body turns in one step, in half turns",
      code: "Settings.maxRotation = {} * Math.PI;",
    },
    0.5,
    { candidates: [0.5, 5] },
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

/** @type {(world: World, values: Settings) => string[]} */
function setupOf(world, { substeps, velocity_iterations, position_iterations }) {
  const shapes = allShapes(world);
  /** @type {(key: string, code: string) => string} */
  const remix = (key, code) =>
    `world.on("begin-contact", (c) => { const a = c.getFixtureA().get${key}(), ` +
    `b = c.getFixtureB().get${key}(); c.set${key}(${code}); });`;
  return thoseThatApply({
    "world.setAllowSleeping(false);": !world.sleep,
    [remix("Friction", MIX_CODE[world.friction_mixing])]:
      world.friction_mixing !== "geometric_mean",
    [remix("Restitution", MIX_CODE[world.restitution_mixing])]: world.restitution_mixing !== "max",
    "body.setBullet(true);  // on the scene's bullets": allBodies(world).some(
      (body) => body.bullet,
    ),
    'contact.setEnabled(false);  // in "pre-solve", for what passes a one-way shape or comes from behind a chain':
      shapes.some((shape) => shape.one_way || shape.one_sided),
    'contact.setTangentSpeed(speed);  // in "begin-contact", on a conveyor': shapes.some(
      (shape) => shape.surface_speed,
    ),
    "body.applyLinearImpulse(Vec2.mul(pull, dt), body.getWorldCenter(), false);  // before each world.step":
      world.central_force,
    [stepCode(
      substeps,
      (dt) => `world.step(${dt}, ${velocity_iterations}, ${position_iterations});`,
    )]: true,
  });
}

/** @type {Engine} */
export const engine = {
  info: {
    version: versionOf("planck"),
    wasm: false,
    float_bits: 64,
    features: { joints: true, commands: true, contacts: true, bullets: true },
    understands: [
      ...["capsule", "corner_radius", "one_way", "surface_speed", "contact_shapes"],
      ...["wheel", "gear", "pulley", "target", "angular_spring", "break_force"],
      ...["set_motor", "add_joint", "remove_joint", "set_shapes", "set_filter"],
      ...["ray", "ray_all", "shape_cast", "point_overlap", "box_overlap"],
    ],
    settings,
  },
  files: ["planck/dist/planck.min.js"],

  declare(world, values) {
    requireNoLeastLength(world);
    const approximations = thoseThatApply({
      ...detunedSprings(world),
      "pulley joint: its rope also pushes (within 100%)": hasJoint(world, "pulley"),
      "target joint: also slows its body's spin": hasJoint(world, "target"),
    });
    return { approximations, setup: setupOf(world, values) };
  },

  drive: (world, values, ledger) => new PlanckDriver(world, values, ledger),
};
