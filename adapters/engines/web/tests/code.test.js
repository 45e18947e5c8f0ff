// The lines that `recommend` prints for a setting, run against the bare engine.
/** @import { Engine } from "../src/types.js" */
import assert from "node:assert/strict";
import { test } from "node:test";
import { runInNewContext } from "node:vm";
import { Matter, RAPIER, b2, planck } from "./support.js";

const box = Matter.Bodies.rectangle(0, 0, 10, 10);
const origin = { x: 0, y: 0 };

/** What a game has at hand. */
const SCOPES = {
  matter: {
    engine: Matter.Engine.create(),
    body: box,
    constraint: Matter.Constraint.create({ pointA: origin, bodyB: box }),
    Body: Matter.Body,
    pixelsPerMeter: 100,
    arm: 5,
  },
  planck: { world: new planck.World(), Settings: planck.Settings },
  rapier: {
    world: new RAPIER.World(origin),
    rigidBodyDesc: RAPIER.RigidBodyDesc.dynamic(),
    JointData: RAPIER.JointData,
    length: 1,
    a: origin,
    b: origin,
  },
  "box2d3-wasm": {
    worldDef: b2.b2DefaultWorldDef(),
    bodyDef: b2.b2DefaultBodyDef(),
    worldId: b2.b2CreateWorld(b2.b2DefaultWorldDef()),
    b2World_SetContactTuning: b2.b2World_SetContactTuning,
  },
};

/** @param {any[]} objects A line that names a property wrongly would add one. */
const keysOf = (objects) =>
  objects.map((each) => Object.keys(each).concat(Object.keys(each.integrationParameters ?? {})));

for (const [name, scope] of Object.entries(SCOPES)) {
  test(`each setting's line calls what ${name} has`, async () => {
    /** @type {Engine} */
    const engine = (await import(`../src/${name}/engine.js`)).engine;
    for (const { code, shipped } of engine.info.settings) {
      const before = keysOf(Object.values(scope));
      runInNewContext(code.replaceAll("{}", String(shipped)), { ...scope });
      assert.deepEqual(keysOf(Object.values(scope)), before, code);
    }
  });
}

test("Rapier's line for the cap on speed leaves its tolerances in meters alone", async () => {
  const { engine } = await import("../src/rapier/engine.js");
  const world = new RAPIER.World(origin);
  const code = engine.info.settings.find(({ key }) => key === "max_speed")?.code ?? "";
  runInNewContext(code.replace("{}", "1600"), { world });
  const { lengthUnit, normalizedAllowedLinearError, normalizedPredictionDistance } =
    world.integrationParameters;
  assert.deepEqual(
    [lengthUnit, 4 * normalizedAllowedLinearError, 4 * normalizedPredictionDistance],
    [4, Math.fround(0.005), Math.fround(0.02)],
  );
});
