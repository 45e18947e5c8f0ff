// Failures in the scorecard that Rapier also has when driven directly, with no adapter.
import assert from "node:assert/strict";
import { test } from "node:test";
import { RAPIER } from "./support.js";

const { ColliderDesc, JointData, RigidBodyDesc } = RAPIER;

/** @typedef {import("@dimforge/rapier2d-compat").ColliderDesc} Collider */
/** @type {(collider: Collider, restitution: number) => Collider} */
const smooth = (collider, restitution) => collider.setFriction(0).setRestitution(restitution);

test("rapier stops a box at the seam between two tiles", () => {
  const world = new RAPIER.World({ x: 0, y: -10 });
  for (let i = 0; i < 40; ++i)
    world.createCollider(smooth(ColliderDesc.cuboid(0.5, 0.5), 0).setTranslation(0.5 + i, -0.5));
  const box = world.createRigidBody(
    RigidBodyDesc.dynamic().setTranslation(1.5, 0.4).setLinvel(5, 0).lockRotations(),
  );
  world.createCollider(smooth(ColliderDesc.cuboid(0.4, 0.4), 0), box);
  for (let i = 0; i < 60; ++i) world.step();
  assert.ok(Math.abs(box.translation().x - 1.6) < 0.01);
});

test("rapier gives no bounce to a ball that already rests on a flipper", () => {
  const world = new RAPIER.World({ x: 0, y: -3 });
  const flipper = world.createRigidBody(RigidBodyDesc.kinematicVelocityBased());
  world.createCollider(smooth(ColliderDesc.cuboid(1.2, 0.1), 0.5), flipper);
  const ball = world.createRigidBody(RigidBodyDesc.dynamic().setTranslation(0.8, 0.25));
  world.createCollider(smooth(ColliderDesc.ball(0.15), 0.5), ball);
  for (let i = 0; i < 20; ++i) world.step();
  flipper.setAngvel(8, true);
  world.step();
  // With the bounce it would be 1.5 times the flipper's 8 · 0.8 m/s.
  assert.ok(Math.abs(ball.linvel().y - 6.4) < 0.05);
});

test("rapier speeds up an elastic ball that meets two corners at once", () => {
  const world = new RAPIER.World({ x: 0, y: 0 });
  for (const x of [3.5, 4.5])
    world.createCollider(smooth(ColliderDesc.cuboid(0.45, 0.2), 1).setTranslation(x, 6));
  const [vx, vy] = [-0.951, 6.935];
  const ball = world.createRigidBody(
    RigidBodyDesc.dynamic()
      .setTranslation(3.9936 - vx / 6, 5.5781 - vy / 6)
      .setLinvel(vx, vy),
  );
  world.createCollider(smooth(ColliderDesc.ball(0.15), 1), ball);
  for (let i = 0; i < 20; ++i) world.step();
  assert.ok(Math.hypot(ball.linvel().x, ball.linvel().y) > 1.05 * Math.hypot(vx, vy));
});

test("rapier's motor runs a tenth slow under a load that is well within its force", () => {
  const world = new RAPIER.World({ x: 0, y: -10 });
  const frame = world.createRigidBody(RigidBodyDesc.fixed());
  const arm = world.createRigidBody(RigidBodyDesc.dynamic().setTranslation(1, 0));
  world.createCollider(ColliderDesc.cuboid(1, 0.1), arm);
  const hinge = /** @type {import("@dimforge/rapier2d-compat").UnitImpulseJoint} */ (
    world.createImpulseJoint(JointData.revolute({ x: 0, y: 0 }, { x: -1, y: 0 }), frame, arm, true)
  );
  hinge.configureMotorVelocity(0.5, 1e9);
  for (let i = 0; i < 15; ++i) world.step();
  assert.ok(Math.abs(arm.angvel() - 0.45) < 0.02);
});

const ORIGIN = { x: 0, y: 0 };

/** @param {number} gravity */
function worldOf(gravity) {
  const world = new RAPIER.World({ x: 0, y: -gravity });
  return Object.assign(world, {
    /** @type {(collider: Collider, x: number, y: number) => import("@dimforge/rapier2d-compat").RigidBody} */
    add(collider, x, y) {
      const body = world.createRigidBody(
        RigidBodyDesc.dynamic().setTranslation(x, y).setCanSleep(false),
      );
      world.createCollider(collider, body);
      return body;
    },
    addFloor: () => world.createCollider(ColliderDesc.cuboid(20, 0.5).setTranslation(0, -0.5)),
    addPin: () => world.createRigidBody(RigidBodyDesc.fixed()),
    /** @param {number} steps */
    run(steps) {
      for (let i = 0; i < steps; ++i) world.step();
    },
  });
}

test("rapier moves a row of touching balls as one, and passes a blow along a row with gaps", () => {
  const [touching, apart] = [0, 0.05].map((gap) => {
    const world = worldOf(0);
    const ball = (/** @type {number} */ x) =>
      world.add(smooth(ColliderDesc.ball(0.25), 0.99), x, 0);
    ball(-1.01).setLinvel({ x: 2, y: 0 }, true);
    const row = [0, 1, 2, 3].map((i) => ball(i * (0.5 + gap)));
    world.run(90);
    return row[3].linvel().x;
  });
  assert.ok(touching < 1 && apart > 1.9, `${touching} ${apart}`);
});

test("rapier damps a spring that has no damping", () => {
  const world = worldOf(0);
  const load = world.add(ColliderDesc.ball(0.1).setMass(1), 2.5, 0);
  world.createImpulseJoint(
    JointData.spring(2, (2 * Math.PI) ** 2, 0, ORIGIN, ORIGIN),
    world.addPin(),
    load,
    true,
  );
  world.run(600);
  // Implicit Euler keeps (1 + ω²h²)^(−1/2) of the swing in each of 2,400 substeps.
  const kept = (1 + ((2 * Math.PI) / 240) ** 2) ** -1200;
  assert.ok(Math.abs(load.translation().x - 2 - 0.5 * kept) < 0.01);
});

test("rapier lets a box 1,000 times as heavy sink into a light one", () => {
  const [light, heavy] = [10, 1000].map((density) => {
    const world = worldOf(9.8);
    world.addFloor();
    world.add(ColliderDesc.cuboid(0.5, 0.5), 0, 0.5);
    const top = world.add(ColliderDesc.cuboid(0.5, 0.5).setDensity(density), 0, 1.7);
    world.run(300);
    return top.translation().y;
  });
  assert.ok(light > 1.45 && heavy < 1, `${light} ${heavy}`);
});

test("rapier stretches a light chain under a heavy weight, less so with more substeps", () => {
  const [shipped, cured] = [4, 16].map((substeps) => {
    const world = worldOf(10);
    world.numSolverIterations = substeps;
    let last = world.addPin();
    for (let i = 0; i <= 20; ++i) {
      const link = world.add(
        ColliderDesc.cuboid(0.05, 0.25)
          .setMass(i < 20 ? 0.1 : 10)
          .setSensor(true),
        0,
        -0.25 - 0.5 * i,
      );
      world.createImpulseJoint(
        JointData.revolute({ x: 0, y: i ? -0.25 : 0 }, { x: 0, y: 0.25 }),
        last,
        link,
        true,
      );
      last = link;
    }
    world.run(120);
    return -10.25 - last.translation().y;
  });
  assert.ok(shipped > 0.3 && cured < 0.2, `${shipped} ${cured}`);
});

test("rapier caps speed at 400 units of length a second, and turning at 45° a step", () => {
  for (const unit of [1, 2]) {
    const world = worldOf(0);
    world.lengthUnit = unit;
    const shot = world.add(ColliderDesc.ball(0.3), 0, 0);
    shot.setLinvel({ x: 1000, y: 0 }, true);
    shot.setAngvel(120, true);
    world.step();
    assert.ok(Math.abs(shot.linvel().x - 400 * unit) < 0.01);
    assert.ok(Math.abs(shot.angvel() - 15 * Math.PI) < 0.01);
  }
});

test("rapier rounds each substep's motion 10 km from the origin", () => {
  const world = worldOf(0);
  const ball = world.add(ColliderDesc.ball(0.3), 10000, 0);
  ball.setLinvel({ x: 5, y: 0 }, true);
  world.run(600);
  // Floats are 2⁻¹⁰ m apart there, so 21⅓ of those become 21.
  assert.equal(ball.translation().x, 10000 + (2400 * 21) / 1024);
});

test("rapier's sensor misses a shot that crosses it within a step", () => {
  const [slow, fast] = [9, 90].map((speed) => {
    const world = worldOf(0);
    const gate = world.createCollider(
      ColliderDesc.cuboid(0.1, 1).setTranslation(5, 0).setSensor(true),
    );
    const shot = world.add(ColliderDesc.ball(0.05), 0, 0);
    shot.enableCcd(true);
    shot.setLinvel({ x: speed, y: 0 }, true);
    return Array.from(
      { length: 40 },
      () => (world.step(), world.intersectionPair(gate, shot.collider(0))),
    ).includes(true);
  });
  assert.deepEqual([slow, fast], [true, false]);
});

test("rapier lets a fast ball through a thin flipper that swings at it", () => {
  const heights = Array.from({ length: 9 }, (_, timing) => {
    const world = worldOf(10);
    const flipper = world.add(
      ColliderDesc.cuboid(0.75, 0.075).setMass(2),
      0.75 * Math.cos(0.5),
      -0.75 * Math.sin(0.5),
    );
    flipper.setRotation(-0.5, true);
    const hinge = /** @type {import("@dimforge/rapier2d-compat").UnitImpulseJoint} */ (
      world.createImpulseJoint(
        JointData.revolute(ORIGIN, { x: -0.75, y: 0 }),
        world.addPin(),
        flipper,
        true,
      )
    );
    hinge.setLimits(-0.5, 0.5);
    hinge.configureMotorVelocity(25, 1e9);
    const ball = world.add(
      ColliderDesc.ball(0.12).setMass(0.1).setRestitution(1),
      1,
      0.2 + 0.15 * timing,
    );
    ball.enableCcd(true);
    ball.setLinvel({ x: 0, y: -25 }, true);
    world.run(8);
    return ball.translation().y;
  });
  assert.ok(heights.some((y) => y < -0.8) && heights.some((y) => y > 0), `${heights}`);
});

test("rapier rocks a ball with a low center of mass ever harder", () => {
  const world = worldOf(10);
  world.addFloor();
  const ball = world.add(
    ColliderDesc.ball(0.5).setMassProperties(2, { x: 0, y: -0.2 }, 0.15),
    0,
    0.5,
  );
  ball.setRotation(0.2, true);
  world.run(980);
  const swing = Math.max(...Array.from({ length: 110 }, () => (world.step(), ball.rotation())));
  assert.ok(swing > 0.3, `${swing}`);
});

test("rapier's soft contacts let a large ball press small ones in, less so when stiffer", () => {
  const [shipped, cured] = [4, 16].map((substeps) => {
    const world = worldOf(10);
    world.numSolverIterations = substeps;
    world.integrationParameters.contact_natural_frequency = 7.5 * substeps;
    world.addFloor();
    const small = world.add(ColliderDesc.ball(0.1), 0, 0.1);
    const large = world.add(ColliderDesc.ball(1), 0, 1.2);
    world.run(120);
    return 1.1 - (large.translation().y - small.translation().y);
  });
  assert.ok(shipped > 0.02 && cured < 0.01, `${shipped} ${cured}`);
});

test("rapier's ray can slip through the very vertex of a polyline", () => {
  const diamond = new RAPIER.Polyline(new Float32Array([-1, 0, 0, -1, 1, 0, 0, 1, -1, 0]));
  /** @param {number} aside From above, at the top vertex or beside it. */
  const leaks = (aside) =>
    Array.from({ length: 29 }, (_, i) => (Math.PI * (16 + i)) / 60).filter((angle) => {
      const [x, y] = [Math.cos(angle), Math.sin(angle)];
      const ray = new RAPIER.Ray(
        { x: aside + 2.5 * x, y: 1 + 2.5 * y },
        { x: -3.5 * x, y: -3.5 * y },
      );
      return !diamond.intersectsRay(ray, ORIGIN, 0, 0.8);
    }).length;
  assert.ok(leaks(0) > 0 && leaks(0.003) === 0, `${leaks(0)} ${leaks(0.003)}`);
});
