// Scenes that an adapter once got wrong, and cases of the extensions that conformance leaves out.
import assert from "node:assert/strict";
import { test } from "node:test";
import { endOf, run, saved } from "./support.js";

const ENGINES = ["matter", "planck", "rapier", "box2d3-wasm"];

/** @type {(scene: string, engine: string, ...options: string[]) => void} */
function expectToPass(scene, engine, ...options) {
  const rows = run(scene, engine, ...options);
  assert.deepEqual(
    rows.map((row) => row.verdict),
    rows.map(() => "pass"),
    JSON.stringify(rows[0].checks),
  );
}

/** @type {(scene: object) => string} */
const sceneOf = (scene) => saved("scene.json", JSON.stringify({ format: 1, expect: [], ...scene }));

/** @type {(got: number, right: number, tolerance: number) => void} */
const expectNear = (got, right, tolerance) =>
  assert.ok(Math.abs(got - right) <= tolerance, `${got} is not ${right}`);

test("Matter.js keeps its air drag as shipped, and says so", () => {
  const scene = sceneOf({ world: { steps: 120 }, body: [{ circle: 0.25, velocity: [10, 0] }] });
  // Each step keeps 99% of the speed.
  expectNear(
    endOf(scene, "matter", "--profile", "default")[0].x,
    (10 / 60) * 99 * (1 - 0.99 ** 120),
    1e-9,
  );
  expectNear(endOf(scene, "matter", "--profile", "matched")[0].x, 20, 1e-9);
  const [shipped] = run(scene, "matter", "--profile", "default");
  assert.match(shipped.approximations.join(), /inertia: 4 times.*air takes 1%/);
  assert.equal(run(scene, "matter")[0].settings.slop, shipped.settings.slop);
});

for (const engine of ["rapier", "box2d3-wasm"]) {
  test(`an orbit holds over substeps in ${engine}`, () => {
    const world = {
      gravity: [0, 0],
      duration: 10,
      central_force: { center: [0, 0], strength: "8 * pi^2" },
    };
    const [moon] = endOf(
      sceneOf({ world, body: [{ position: [2, 0], velocity: [0, "2 * pi"], circle: 0.1 }] }),
      engine,
    );
    expectNear(Math.hypot(moon.x, moon.y), 2, 0.06);
  });

  test(`a hinge stops beyond half a turn in ${engine}`, () => {
    const scene = sceneOf({
      world: { gravity: [0, 0], duration: 6 },
      body: [
        { name: "frame", type: "static" },
        { name: "arm", position: [1, 0], box: [2, 0.2] },
      ],
      joint: [
        {
          kind: "revolute",
          a: "frame",
          b: "arm",
          anchor: [0, 0],
          limit: [0, 4.5],
          motor: { speed: 1, max_force: 20 },
        },
      ],
      expect: [{ body: "arm", position: ["cos(4.5)", "sin(4.5)"], tolerance: 0.02 }],
    });
    expectToPass(scene, engine);
  });

  test(`${engine} takes a sled over a crest, and its speed cap can be lifted`, () => {
    expectToPass("ski_crest", engine);
    expectToPass("speed_cap", engine, "--set", `${engine}.max_speed=20000`);
  });

  test(`a two-sided chain that bends stops a fast box in ${engine}`, () => {
    const hill = {
      type: "static",
      chain: [
        [-5, -1],
        [-1, 0],
        [1, 0],
        [5, -1],
      ],
    };
    const boxes = [1, -1].map((side) => ({
      position: [0.4 * side, 3.3 * side],
      velocity: [0, -90 * side],
      box: [0.2, 0.2],
    }));
    const [, above, below] = endOf(
      sceneOf({ world: { gravity: [0, 0], steps: 6 }, body: [hill, ...boxes] }),
      engine,
    );
    assert.ok(above.y > 0 && below.y < 0);
  });
}

test("Rapier's compound hides the inner edges of a bowl", () => {
  expectToPass("bowl", "rapier", "--param", "outline=polygon");
  assert.equal(
    run("bowl", "rapier", "--param", "outline=polygon", "--set", "rapier.smooth_joins=false")[0]
      .verdict,
    "fail",
  );
});

test("a wheel in Rapier has all its mass again once its joint is gone", () => {
  const scene = sceneOf({
    world: { gravity: [0, 0], steps: 20 },
    body: [
      { name: "frame", type: "static" },
      { name: "wheel", circle: 0.3, mass: 4 },
    ],
    joint: [{ name: "axle", kind: "wheel", a: "frame", b: "wheel", axis: [0, 1], stiffness: 1e-6 }],
    action: [
      { kind: "impulse", body: "wheel", step: 2, impulse: [0, 4] },
      { kind: "remove_joint", joint: "axle", step: 8 },
      { kind: "impulse", body: "wheel", step: 12, impulse: [8, 0] },
    ],
  });
  const [, wheel] = endOf(scene, "rapier");
  expectNear(wheel.vy, 1, 1e-3);
  expectNear(wheel.vx, 2, 1e-3);
});

for (const engine of ENGINES) {
  test(`a box slides from a floor onto a level one-way platform in ${engine}`, () => {
    const scene = sceneOf({
      world: { steps: 60 },
      defaults: { friction: 0 },
      body: [
        { type: "static", position: [-2, -0.5], box: [4, 1] },
        { type: "static", position: [4, -0.1], box: [8, 0.2], one_way: true },
        { position: [-1, 0.5], velocity: [3, 0], box: [1, 1], fixed_rotation: true },
      ],
    });
    const [, , box] = endOf(scene, engine);
    expectNear(box.x, 2, 0.05);
    expectNear(box.y, 0.5, 0.02);
  });

  test(`a kinematic body ignores damping and fixed rotation in ${engine}`, () => {
    const motion = { velocity: [1, 0], angular_velocity: 1, linear_damping: 2, angular_damping: 2 };
    const body = [{ type: "kinematic", box: [1, 1], fixed_rotation: true, ...motion }];
    const [platform] = endOf(sceneOf({ world: { steps: 60 }, body }), engine);
    expectNear(platform.x, 1, 1e-3);
    expectNear(platform.angle, 1, 1e-3);
  });
}

test("a Rapier compound stops a shot, bears a weight in full, and names the part that does", () => {
  const tiles = [0, 1, 2, 3].map((i) => ({ name: `tile_${i}`, box: [1, 0.1], offset: [i, -0.05] }));
  const scene = sceneOf({
    world: { gravity: [0, -10], steps: 90 },
    body: [
      { name: "floor", type: "static", shape: tiles },
      { name: "shot", position: [0.5, 3.3], velocity: [0, -90], circle: 0.1 },
      { name: "crate", position: [2, 0.25], box: [0.5, 0.5], mass: 3, friction: 0 },
      { name: "marker", type: "static" },
    ],
    action: [
      { kind: "set_pose", body: "marker", position: [7, 0], between: ["crate", "floor.tile_2"] },
    ],
    measure: [{ kind: "impulse", body: "crate" }],
    expect: [
      { body: "shot", quantity: "y", value: 0.1, tolerance: 0.01 },
      { body: "marker", quantity: "x", value: 7, tolerance: 0 },
      { metric: "impulse_error", max: 0.02 },
    ],
  });
  expectToPass(scene, "rapier");
});
