// A saved scene, run on the game's own engine, must end where the game does.
/** @import * as Rapier from "@dimforge/rapier2d-compat" */
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { runInNewContext } from "node:vm";
import { captureMatter, captureRapier } from "../capture.mjs";
import { Matter, RAPIER, endOf, run, saved } from "./support.js";

const STEPS = 60;
const { Bodies, Body, Composite, Constraint } = Matter;
const { ColliderDesc, JointData, RigidBodyDesc } = RAPIER;

/**
 * @param {string} text
 * @param {string} engine
 * @param {number[][]} ends Each body's x, y and angle, in meters with y up.
 * @param {number} tolerance
 */
function expectToEndAt(text, engine, ends, tolerance) {
  const { body: bodies, laws } = JSON.parse(text);
  assert.equal(laws, true);
  for (const profile of ["default", "matched"]) {
    const rows = endOf(saved("game.json", text), engine, "--profile", profile).filter(
      (_, i) => !/^(world|collider_)/.test(bodies[i].name),
    );
    assert.equal(rows.length, ends.length);
    ends.forEach(([x, y, angle], i) => {
      const miss = Math.hypot(rows[i].x - x, rows[i].y - y, Math.sin(rows[i].angle - angle));
      assert.ok(miss < tolerance, `body ${i} is off by ${miss} in the profile ${profile}`);
    });
  }
}

function matterGame() {
  const engine = Matter.Engine.create({ positionIterations: 9, constraintIterations: 3 });
  engine.gravity.y = 1.3;
  const ramp = Bodies.rectangle(400, 500, 1600, 40, {
    isStatic: true,
    angle: 0.05,
    label: 'a "ramp" {x}',
  });
  const hammer = Body.create({
    parts: [
      Bodies.rectangle(100, 300, 120, 20),
      Bodies.circle(170, 300, 28),
      Bodies.circle(30, 300, 30, { isSensor: true }),
    ],
    restitution: 0.4,
  });
  Body.setAngle(hammer, 0.4);
  const ghost = Bodies.circle(300, 300, 14, {
    collisionFilter: { category: 1 << 20, mask: 1 << 21 },
    frictionAir: 0.05,
  });
  const net = Bodies.rectangle(300, 400, 60, 30, {
    isStatic: true,
    collisionFilter: { category: 1 << 21 },
  });
  const pebble = Bodies.rectangle(420, 330, 70, 40, { chamfer: { radius: 12 }, angle: 0.3 });
  const [arm, hand] = [600, 680].map((x) =>
    Bodies.rectangle(x, 100, 100, 16, { collisionFilter: { group: -70000 } }),
  );
  const bob = Bodies.polygon(900, 150, 5, 20, { inertia: Infinity });
  const swing = Bodies.circle(1150, 120, 20);
  Body.setVelocity(pebble, { x: 1, y: -1 });
  Body.setAngularVelocity(pebble, 0.02);
  Composite.add(engine.world, [
    ...[ramp, hammer, ghost, net, pebble, bob, swing],
    Constraint.create({ pointA: { x: 880, y: 50 }, bodyB: bob, stiffness: 0.002, damping: 0.01 }),
    Constraint.create({ bodyA: ramp, pointA: { x: 700, y: -450 }, bodyB: swing }),
    Composite.create({
      bodies: [arm, hand],
      constraints: [
        Constraint.create({
          pointA: { x: 560, y: 100 },
          bodyB: arm,
          pointB: { x: -40, y: 0 },
          stiffness: 0.9,
        }),
        Constraint.create({
          bodyA: arm,
          pointA: { x: 40, y: 0 },
          bodyB: hand,
          pointB: { x: -40, y: 0 },
          stiffness: 0.9,
        }),
      ],
    }),
  ]);
  return engine;
}

for (const [before, tolerance] of [
  [0, 1e-6],
  [8, 0.02],
]) {
  // Matter.js starts each step from the last one's corrections, which a scene does not hold.
  test(`a Matter.js game that has run for ${before} steps`, () => {
    const engine = matterGame();
    for (let i = 0; i < before; ++i) Matter.Engine.update(engine, 1000 / 120);
    const { text, notes } = captureMatter(engine, {
      pixelsPerMeter: 50,
      seconds: STEPS / (before ? 120 : 60),
    });
    assert.deepEqual(notes, []);
    for (let i = 0; i < STEPS; ++i) Matter.Engine.update(engine, 1000 / (before ? 120 : 60));
    const ends = Composite.allBodies(engine.world).map(({ position, angle }) => [
      position.x / 50,
      -position.y / 50,
      -angle,
    ]);
    expectToEndAt(text, "matter", ends, tolerance);
  });
}

test("what a scene cannot hold of a Matter.js game is noted, and the scene runs on Box2D", () => {
  const engine = matterGame();
  const [, hammer] = engine.world.bodies;
  const strut = Constraint.create({ pointA: { x: 0, y: 0 }, bodyB: hammer });
  Composite.add(engine.world, [
    Object.assign(strut, { angularStiffness: 1 }),
    Constraint.create({ bodyA: Bodies.circle(0, 0, 5), bodyB: hammer }),
    Bodies.rectangle(0, -500, 0.2, 0.2),
  ]);
  const { text, notes } = captureMatter(engine, { seconds: 0.2 });
  assert.match(notes.join(), /angularStiffness.*does not join.*tiny or thin/);
  const [row] = run(saved("noted.json", text), "box2d");
  assert.equal(row.status, "ok");
  assert.deepEqual(JSON.parse(text).notes, notes);
});

/** @type {(unit: number, up: number) => Rapier.World} `up` is the sign of y. */
function rapierGame(unit, up) {
  /** @type {(x: number, y: number) => Rapier.Vector} */
  const at = (x, y) => ({ x: x * unit, y: y * unit * up });
  const world = new RAPIER.World(at(0, -9));
  world.lengthUnit = unit;
  world.numSolverIterations = 6;
  /** @type {(x: number, y: number, ...colliders: Rapier.ColliderDesc[]) => Rapier.RigidBody} */
  const add = (x, y, ...colliders) => {
    const body = world.createRigidBody(
      RigidBodyDesc.dynamic().setTranslation(at(x, y).x, at(x, y).y),
    );
    for (const collider of colliders) world.createCollider(collider.setDensity(unit ** -2), body);
    return body;
  };
  const ball = () => ColliderDesc.ball(0.3 * unit);
  const bar = () => ColliderDesc.cuboid(0.6 * unit, 0.1 * unit);
  const frame = world.createRigidBody(RigidBodyDesc.fixed());
  /** @type {(data: Rapier.JointData, body: Rapier.RigidBody) => Rapier.UnitImpulseJoint} */
  const hang = (data, body) =>
    /** @type {any} */ (world.createImpulseJoint(data, frame, body, true));

  world.createCollider(
    ColliderDesc.cuboid(9 * unit, unit)
      .setTranslation(0, -unit * up)
      .setRestitution(0.6),
  );
  add(-6, 1.5, bar(), ball().setTranslation(0.7 * unit, 0)).setRotation(0.3 * up, true);
  add(-3, 1.5, ColliderDesc.capsule(0.4 * unit, 0.2 * unit).setRotation(up)).setLinearDamping(0.5);
  add(0, 1.2, ColliderDesc.roundCuboid(0.3 * unit, 0.2 * unit, 0.1 * unit)).lockRotations(
    true,
    true,
  );
  add(2, 1, ball().setCollisionGroups(0x00020000)).setGravityScale(0.5, true);
  const grown = add(4, 2, ball());
  grown.collider(0).setRadius(0.5 * unit);
  grown.setLinvel(at(1, 0), true);

  const driven = hang(JointData.revolute(at(-6, 6), at(0, 0)), add(-6, 6, bar()));
  driven.configureMotorVelocity(2 * up, 1e6);
  driven.setMotorMaxForce(0.03 * unit ** 2);
  hang(JointData.revolute(at(-4, 6), at(-0.5, 0)), add(-3.5, 6, bar())).setLimits(-0.4, 0.4);
  hang(JointData.revolute(at(-2, 6), at(-0.5, 0)), add(-1.5, 6, bar())).configureMotorPosition(
    0.5 * up,
    300,
    10,
  );
  hang(
    JointData.prismatic(at(0, 6), at(0, 0), { x: 0.6, y: 0.8 * up }),
    add(0, 6, ball()),
  ).setLimits(-unit, 0);
  hang(
    JointData.prismatic(at(1, 9), at(0, 0), { x: 0, y: up }),
    add(1, 9, ball()),
  ).configureMotorPosition(unit, 40, 3);
  hang(JointData.spring(unit, 6, 0.2, at(3, 7), at(0, 0)), add(3, 5.5, ball()));
  hang(JointData.rope(unit, at(5, 7), at(0, 0)), add(5.5, 7, ball()));
  const welded = add(8, 6, bar());
  welded.setRotation(0.5 * up, true);
  hang(JointData.fixed(at(8, 6), 0.7 * up, at(0, 0), 0.2 * up), welded);
  return world;
}

for (const [unit, up, before] of [
  [1, 1, 0],
  [50, -1, 5],
]) {
  test(`a Rapier game at ${unit} units a meter that has run for ${before} steps`, () => {
    const [world, untouched] = [rapierGame(unit, up), rapierGame(unit, up)];
    for (let i = 0; i < before; ++i) for (const each of [world, untouched]) each.step();
    const { text, notes } = captureRapier(world, { seconds: STEPS / 60 });
    assert.deepEqual(notes, []);
    assert.deepEqual(world.takeSnapshot(), untouched.takeSnapshot());
    for (let i = 0; i < STEPS; ++i) world.step();
    const ends = world.bodies
      .getAll()
      .map((body) => [
        body.translation().x / unit,
        (up * body.translation().y) / unit,
        up * body.rotation(),
      ]);
    expectToEndAt(text, "rapier", ends, 0.005);
  });
}

test("every kind of Rapier's scenery holds a ball at the same height", () => {
  const floats = (/** @type {number[]} */ ...values) => new Float32Array(values);
  const grounds = [
    ColliderDesc.segment({ x: -1, y: 1 }, { x: 1, y: 1 }),
    ColliderDesc.polyline(
      floats(1, 1, -1, 1, -1, 0, 1, 0, 1, 1),
      null,
      RAPIER.PolylineFlags.ORIENTED,
    ),
    ColliderDesc.heightfield(floats(0, 0.5, 0.5, 0), { x: 3, y: 2 }),
    ColliderDesc.trimesh(floats(-1, 1, 0, 0, 1, 1), new Uint32Array([0, 1, 2])),
    ColliderDesc.voxels(new Int32Array([-1, 1, 0, 1]), { x: 1, y: 0.5 }),
    ColliderDesc.compound([new RAPIER.Cuboid(0.5, 1)], [{ x: 0, y: 0.5 }], [Math.PI / 2]),
    ColliderDesc.halfspace({ x: 0, y: 1 }).setTranslation(0, 1),
  ];
  const texts = grounds.map((ground) => {
    const world = new RAPIER.World({ x: 0, y: -10 });
    world.createCollider(ground);
    world.createCollider(
      ColliderDesc.ball(0.25),
      world.createRigidBody(RigidBodyDesc.dynamic().setTranslation(0.2, 2)),
    );
    return captureRapier(world, { seconds: 1 }).text;
  });
  for (const text of texts)
    assert.ok(Math.abs(endOf(saved("ground.json", text), "box2d")[0].y - 1.25) < 0.02, text);
});

test("a wrong argument or a broken world is refused", () => {
  const engine = matterGame();
  assert.throws(() => captureMatter(/** @type {any} */ (engine.world)), /takes a Matter.Engine/);
  assert.throws(() => captureRapier(/** @type {any} */ (engine)), /takes a World/);
  assert.throws(() => captureMatter(engine, { pixelsPerMeter: 0 }), /pixelsPerMeter/);
  engine.world.bodies[1].position.x = NaN;
  assert.throws(() => captureMatter(engine), /not finite/);
});

test("the module needs nothing of Node or of a browser", () => {
  const source = readFileSync(new URL("../capture.mjs", import.meta.url), "utf8");
  const engine = matterGame();
  const bare = runInNewContext(
    `${source.replaceAll(/^export /gm, "")}; captureMatter(engine).text`,
    { engine },
  );
  assert.equal(bare, captureMatter(engine).text);
});
