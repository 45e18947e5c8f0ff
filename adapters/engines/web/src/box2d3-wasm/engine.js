/** @import { Engine, Joint, Settings, World } from "../types.js" */
import { versionOf } from "../packages.js";
import {
  MOST_STEP_CALLS,
  MOST_SUBSTEPS,
  effortSetting,
  flagSetting,
  numberSetting,
} from "../settings.js";
import { detunedSprings } from "../springs.js";
import {
  MIX_CODE,
  allBodies,
  allJoints,
  allShapes,
  hasLever,
  requireSinglePrecision,
  stepCode,
  thoseThatApply,
} from "../survey.js";
import { Box2dDriver } from "./driver.js";
import { SLOP, WIDEST_HINGE } from "./joints.js";
import { isBentAndTwoSided } from "./translation.js";

const settings = [
  effortSetting(
    {
      key: "substeps",
      description: "Substeps of the solver in each step",
      code: "const subStepCount = {};  // for b2World_Step",
    },
    4,
    MOST_SUBSTEPS,
  ),
  effortSetting(
    {
      key: "step_calls",
      description: "Calls of b2World_Step for each step of the scene",
      code: "const stepCalls = {};  // calls of b2World_Step, each for dt / stepCalls",
    },
    1,
    MOST_STEP_CALLS,
  ),
  flagSetting(
    {
      key: "continuous",
      description: "Continuous collision",
      code: "worldDef.enableContinuous = {};",
    },
    true,
  ),
  numberSetting(
    {
      key: "contact_hertz",
      description: "Stiffness of contacts, Hz; limited to an eighth of the substep rate",
      code: "worldDef.contactHertz = {};",
    },
    30,
    { candidates: [30, 60, 120, 240] },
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
      key: "push_speed",
      description: "The fastest that contacts undo an overlap, m/s",
      code: "b2World_SetContactTuning(worldId, worldDef.contactHertz, worldDef.contactDampingRatio, {});",
    },
    3,
    { candidates: [3, 10] },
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
    { min: 1e-3, candidates: [400, 1000, 4000, 20000] },
  ),
  flagSetting(
    {
      key: "fast_rotation",
      description: "Lift the cap on turning of 45° a step",
      code: "bodyDef.allowFastRotation = {};",
    },
    false,
  ),
];

/** @type {(world: World, values: Settings) => string[]} */
function approximationsOf(world, { substeps }) {
  /** @type {(kind: Joint["kind"], test: (joint: Joint) => unknown) => boolean} */
  const some = (kind, test) => allJoints(world).some((joint) => joint.kind === kind && test(joint));
  return thoseThatApply({
    "contacts: impulses are estimated from solver totals (within 25%)":
      world.contacts && substeps > 1,
    "break force: read in the last substep alone":
      substeps > 1 && allJoints(world).some((joint) => typeof joint.break_force === "number"),
    ...detunedSprings(world),
    "target joint: softer across the arm from its anchor to the center of mass": some(
      "target",
      ({ b, anchor_b }) => hasLever(world, b, anchor_b),
    ),
    "revolute joint: a limit spans under one turn": some(
      "revolute",
      ({ limit }) => limit && limit.upper - limit.lower > 2 * WIDEST_HINGE,
    ),
    "distance joint: at least 5 mm long": some(
      "distance",
      ({ limit, length }) => (limit?.upper ?? length) < SLOP,
    ),
    "spring joint: at least 5 mm long": some("spring", ({ length }) => length < SLOP),
  });
}

/** @type {(world: World, values: Settings) => string[]} */
function setupOf(world, { substeps, step_calls }) {
  const shapes = allShapes(world);
  /** @type {(key: string, code: string) => string} */
  const remix = (key, code) => `b2World_Set${key}Callback(worldId, (a, _, b) => ${code});`;
  return thoseThatApply({
    "worldDef.enableSleep = false;": !world.sleep,
    [remix("Friction", MIX_CODE[world.friction_mixing])]:
      world.friction_mixing !== "geometric_mean",
    [remix("Restitution", MIX_CODE[world.restitution_mixing])]: world.restitution_mixing !== "max",
    "bodyDef.isBullet = true;  // on the scene's bullets": allBodies(world).some(
      (body) => body.bullet,
    ),
    "shapeDef.enableSensorEvents = true;  // on sensors, and on all that they should see":
      world.contacts && shapes.some((shape) => shape.sensor),
    "b2World_SetPreSolveCallback(worldId, isSolid);  // false for what passes a one-way shape, or is across a two-sided chain":
      shapes.some((shape) => shape.one_way || isBentAndTwoSided(shape)),
    "b2Body_ApplyLinearImpulseToCenter(bodyId, b2MulSV(dt, pull), false);  // before each b2World_Step":
      world.central_force,
    [stepCode(step_calls, (dt) => `b2World_Step(worldId, ${dt}, ${substeps});`)]: true,
  });
}

/** @type {Engine} */
export const engine = {
  info: {
    version: versionOf("box2d3-wasm"),
    wasm: true,
    float_bits: 32,
    instruction_set: "Wasm SIMD",
    features: { joints: true, commands: true, contacts: true, bullets: true },
    understands: [
      ...["capsule", "corner_radius", "one_way", "surface_speed", "rolling_resistance"],
      ...["wheel", "target", "angular_spring", "break_force", "contact_shapes"],
      ...["set_motor", "add_joint", "remove_joint", "set_shapes", "set_filter"],
      ...["ray", "ray_all", "shape_cast", "point_overlap", "box_overlap"],
    ],
    settings,
  },
  files: [
    "box2d3-wasm/build/dist/es/deluxe/Box2D.deluxe.mjs",
    "box2d3-wasm/build/dist/es/deluxe/Box2D.deluxe.wasm",
  ],

  declare(world, values) {
    requireSinglePrecision(world);
    return { approximations: approximationsOf(world, values), setup: setupOf(world, values) };
  },

  drive: (world, values, ledger) => new Box2dDriver(world, values, ledger),
};
