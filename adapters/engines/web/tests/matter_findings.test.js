// Failures in the scorecard that Matter.js also has when driven directly, with no adapter. Lengths
// are in pixels, at 100 a meter, with y down. Air drag is off, so that it is not the cause.
/** @import * as MatterJs from "matter-js" */
import assert from "node:assert/strict";
import { test } from "node:test";
import { Matter } from "./support.js";

const { Bodies, Body, Constraint } = Matter;
const SMOOTH = { frictionAir: 0, friction: 0 };
const ROUGH = { frictionAir: 0, friction: 0.6 };
const floor = () => Bodies.rectangle(0, 100, 8000, 200, { isStatic: true });

/** @type {(body: MatterJs.Body, x: number, y?: number) => MatterJs.Body} In m/s. */
function thrown(body, x, y = 0) {
  Body.setVelocity(body, { x: x / 0.6, y: y / 0.6 });
  return body;
}

/**
 * @param {(MatterJs.Body | MatterJs.Constraint)[]} things
 * @param {number} steps
 * @param {{ gravity?: number, watch?: (step: number) => void }} more
 */
function run(things, steps, { gravity = 1, watch = () => {} } = {}) {
  const engine = Matter.Engine.create({ gravity: { x: 0, y: gravity, scale: 0.001 } });
  Matter.Composite.add(engine.world, things);
  for (let step = 1; step <= steps; ++step) {
    Matter.Engine.update(engine, 1000 / 60);
    watch(step);
  }
}

test("a fast ball passes a thin wall, and a slow one does not", () => {
  const [slow, fast] = [5, 70].map((speed) => {
    const ball = thrown(Bodies.circle(-150, 0, 10, SMOOTH), speed);
    run([ball, Bodies.rectangle(0, 0, 10, 400, { isStatic: true })], 30, { gravity: 0 });
    return ball.position.x;
  });
  assert.ok(slow < 0 && fast > 0);
});

test("friction stops a box in the same distance under four times the gravity", () => {
  const [light, heavy] = [0.5, 2].map((gravity) => {
    const box = thrown(Bodies.rectangle(0, -25, 200, 50, { frictionAir: 0 }), 5);
    run([floor(), box], 120, { gravity });
    return box.position.x;
  });
  // Coulomb's law gives 25 m and 6.25 m.
  assert.ok(heavy < 200 && light < 1.5 * heavy, `${light} ${heavy}`);
});

test("a circle's facets turn a ball aside", () => {
  const ball = Bodies.circle(0, -300, 25, { ...SMOOTH, restitution: 0.8, angle: 0.1 });
  run([floor(), ball], 60);
  assert.ok(Math.abs(ball.angularVelocity) * 60 > 0.5, `${ball.angularVelocity}`);
});

test("an elastic hit of two flat sides loses energy", () => {
  const [a, b] = [-80, 0].map((x) => Bodies.circle(x, 0, 25, { ...SMOOTH, restitution: 1 }));
  for (const ball of [a, b]) Body.setInertia(ball, ball.inertia / 4);
  run([thrown(a, 4), b], 30, { gravity: 0 });
  const energy = (a.speed ** 2 + b.speed ** 2) * 0.6 ** 2;
  assert.ok(energy < 0.98 * 4 ** 2, `${energy}`);
});

test("nothing bounces below 2 pixels a frame", () => {
  const [slow, fast] = [1, 2].map((speed) => {
    const box = thrown(
      Bodies.rectangle(0, -30, 50, 50, { ...SMOOTH, restitution: 1, inertia: Infinity }),
      0,
      speed,
    );
    run([floor(), box], 30, { gravity: 0 });
    return (-box.velocity.y * 0.6) / speed;
  });
  assert.ok(slow < 0.1 && fast > 0.9, `${slow} ${fast}`);
});

test("an overlap is undone by moving a heavy body as far as a light one", () => {
  const light = Bodies.rectangle(-45, 0, 50, 50, SMOOTH);
  const heavy = Bodies.rectangle(0, 0, 50, 50, { ...SMOOTH, density: 1 });
  run([light, heavy], 10, { gravity: 0 });
  assert.ok(heavy.position.x > 2 && Math.abs(heavy.position.x + light.position.x + 45) < 0.01);
});

test("a heavy box squeezes out a light one that it lands on a pixel off center", () => {
  const [alike, heavier] = [0.001, 0.1].map((density) => {
    const boxes = [
      Bodies.rectangle(0, -50, 100, 100, ROUGH),
      Bodies.rectangle(1, -170, 100, 100, { ...ROUGH, density }),
    ];
    run([floor(), ...boxes], 300);
    return -boxes[1].position.y;
  });
  assert.ok(alike > 145 && heavier < 100, `${alike} ${heavier}`);
});

test("a column of boxes sinks into itself, and falls if they are a pixel out of line", () => {
  const [inLine, staggered] = [0, 1].map((shift) => {
    const boxes = Array.from({ length: 14 }, (_, i) =>
      Bodies.rectangle(shift * (i % 2), -50 - 100 * i, 100, 100, ROUGH),
    );
    run([floor(), ...boxes], 600);
    return -boxes[13].position.y;
  });
  assert.ok(inLine > 1300 && inLine < 1340 && staggered < 1000, `${inLine} ${staggered}`);
});

test("a box stops at the seam between two tiles, and slides along one slab", () => {
  const tiles = Array.from({ length: 10 }, (_, i) =>
    Bodies.rectangle(50 + 100 * i, 50, 100, 100, { isStatic: true }),
  );
  const [tiled, whole] = [tiles, [floor()]].map((ground) => {
    const box = thrown(Bodies.rectangle(150, -40, 80, 80, { ...SMOOTH, inertia: Infinity }), 2);
    run([...ground, box], 180);
    return box.position.x;
  });
  assert.ok(tiled < 700 && whole > 749, `${tiled} ${whole}`);
});

test("a pendulum on a rigid constraint loses its swing", () => {
  const bob = Bodies.circle(50, 86.6, 10, SMOOTH);
  let swing = 0;
  run([bob, Constraint.create({ pointA: { x: 0, y: 0 }, bodyB: bob })], 3600, {
    watch: (step) => (swing = step > 3400 ? Math.max(swing, bob.position.x) : 0),
  });
  assert.ok(swing < 25, `${swing}`);
});

test("a light chain stretches under a heavy weight", () => {
  const links = Array.from({ length: 21 }, (_, i) =>
    Bodies.circle(0, 50 * (i + 1), 10, { ...SMOOTH, mass: i < 20 ? 0.1 : 10 }),
  );
  const rods = links.map((bodyB, i) =>
    Constraint.create({ bodyA: links[i - 1], pointA: { x: 0, y: 0 }, bodyB }),
  );
  let stretch = 0;
  run([...links, ...rods], 120, {
    watch: () => (stretch = Math.max(stretch, links[20].position.y - 1050)),
  });
  assert.ok(stretch > 50, `${stretch}`);
});
