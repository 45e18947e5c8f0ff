// Each adapter against its engine driven directly, as the engine's manual shows: a ball bounces
// and a tilted box lands, and both must end in the same place.
/** @import { Body, Engine, Shape, Vec, World } from "../src/types.js" */
import assert from "node:assert/strict";
import { test } from "node:test";
import { Simulation } from "../src/simulation.js";
import { Matter, RAPIER, b2, planck } from "./support.js";

const NAMES = ["matter", "planck", "rapier", "box2d3-wasm"];
const DT = 1 / 60;
const STEPS = 60;
const G = 9.8;
const FRICTION = 0.25;
const BOUNCE = 0.5;
const TILT = 0.3;
const RADIUS = 0.5;
const BALL = { x: -2, y: 1.2 };
const BOX = { x: 2, y: 1.5 };

/**
 * @param {number} id
 * @param {Partial<Body>} body
 * @param {Partial<Shape>} shape
 * @returns {Body}
 */
function bodyOf(id, body, shape) {
  /** @type {Vec} */
  const zero = [0, 0];
  const surface = {
    friction: FRICTION,
    restitution: 0,
    sensor: false,
    filter: { category: 1, mask: 0xffff, group: 0 },
  };
  const geometry = { center: zero, radius: 0, vertices: [], loop: false, one_sided: false };
  const motion = {
    position: zero,
    angle: 0,
    velocity: zero,
    angular_velocity: 0,
    linear_damping: 0,
    angular_damping: 0,
  };
  const mass = { mass: 1, inertia: 1, center_of_mass: zero, gravity_scale: 1 };
  const flags = { fixed_rotation: false, bullet: false, awake: true, wall: false };
  const shapes = [{ kind: /** @type {const} */ ("polygon"), ...surface, ...geometry, ...shape }];
  return { id, type: "dynamic", ...motion, ...mass, ...flags, ...body, shapes };
}

/** @type {(x: number, y: number) => Vec[]} */
const corners = (x, y) => [
  [-x, -y],
  [x, -y],
  [x, y],
  [-x, y],
];

const ballMass = Math.PI * RADIUS ** 2;
const ballInertia = (ballMass * RADIUS ** 2) / 2;

/** @type {World} */
const world = {
  gravity: [0, -G],
  dt: DT,
  sleep: false,
  friction_mixing: "geometric_mean",
  restitution_mixing: "max",
  central_force: null,
  joints: [],
  contacts: false,
  commands: [],
  arrivals: [],
  bodies: [
    bodyOf(0, { type: "static", position: [0, -1] }, { vertices: corners(10, 1) }),
    bodyOf(
      1,
      { position: [BALL.x, BALL.y], mass: ballMass, inertia: ballInertia },
      { kind: "circle", radius: RADIUS, restitution: BOUNCE },
    ),
    bodyOf(
      2,
      { position: [BOX.x, BOX.y], angle: TILT, inertia: 1 / 6 },
      { vertices: corners(0.5, 0.5) },
    ),
  ],
};

/**
 * @param {string} name
 * @param {World} scene
 * @param {number} steps
 */
async function rowsAfter(name, scene, steps) {
  /** @type {Engine} */
  const engine = (await import(`../src/${name}/engine.js`)).engine;
  const settings = Object.fromEntries(
    engine.info.settings.map(({ key, shipped }) => [key, +shipped]),
  );
  const simulation = new Simulation(engine, scene, settings);
  for (let i = 0; i < steps; ++i) simulation.step(DT);
  return simulation.read();
}

/**
 * @param {string} name
 * @param {number[]} direct The ball's height, and the box's x, height and angle.
 * @param {number} tolerance
 * @param {number} steps
 */
async function expectTheSame(name, direct, tolerance, steps = STEPS) {
  const rows = await rowsAfter(name, world, steps);
  const adapted = [rows[8 + 2], ...rows.slice(16 + 1, 16 + 4)];
  assert.ok(
    adapted.every((value, i) => Math.abs(value - direct[i]) < tolerance),
    `${adapted} is not ${direct}`,
  );
}

test("planck", async () => {
  const native = new planck.World({ gravity: { x: 0, y: -G }, allowSleep: false });
  const material = { density: 1, friction: FRICTION };
  native.createBody({ position: { x: 0, y: -1 } }).createFixture(new planck.Box(10, 1), material);
  const ball = native.createDynamicBody({ position: BALL });
  ball.createFixture(new planck.Circle(RADIUS), { ...material, restitution: BOUNCE });
  const box = native.createDynamicBody({ position: BOX, angle: TILT });
  box.createFixture(new planck.Box(0.5, 0.5), material);
  for (let i = 0; i < STEPS; ++i) native.step(DT, 8, 3);
  const { x, y } = box.getPosition();
  await expectTheSame("planck", [ball.getPosition().y, x, y, box.getAngle()], 1e-6);
});

test("rapier", async () => {
  const { ColliderDesc, RigidBodyDesc, CoefficientCombineRule } = RAPIER;
  const native = new RAPIER.World({ x: 0, y: -G });
  native.createCollider(ColliderDesc.cuboid(10, 1).setTranslation(0, -1).setFriction(FRICTION));
  const ball = native.createRigidBody(RigidBodyDesc.dynamic().setTranslation(BALL.x, BALL.y));
  const bouncy = ColliderDesc.ball(RADIUS).setFriction(FRICTION).setRestitution(BOUNCE);
  native.createCollider(bouncy.setRestitutionCombineRule(CoefficientCombineRule.Max), ball);
  const box = native.createRigidBody(
    RigidBodyDesc.dynamic().setTranslation(BOX.x, BOX.y).setRotation(TILT),
  );
  native.createCollider(ColliderDesc.cuboid(0.5, 0.5).setFriction(FRICTION), box);
  for (let i = 0; i < STEPS; ++i) native.step();
  const { x, y } = box.translation();
  await expectTheSame("rapier", [ball.translation().y, x, y, box.rotation()], 1e-4);
});

test("box2d3-wasm", async () => {
  const worldDef = b2.b2DefaultWorldDef();
  worldDef.gravity.y = -G;
  worldDef.enableSleep = false;
  const native = b2.b2CreateWorld(worldDef);
  const [def, material, circle] = [
    b2.b2DefaultBodyDef(),
    b2.b2DefaultShapeDef(),
    new b2.b2Circle(),
  ];
  material.material.friction = FRICTION;
  def.position.Set(0, -1);
  b2.b2CreatePolygonShape(b2.b2CreateBody(native, def), material, b2.b2MakeBox(10, 1));
  def.type = b2.b2BodyType.b2_dynamicBody;
  def.position.Set(BALL.x, BALL.y);
  const ball = b2.b2CreateBody(native, def);
  def.position.Set(BOX.x, BOX.y);
  Object.assign(def.rotation, { c: Math.cos(TILT), s: Math.sin(TILT) });
  const box = b2.b2CreateBody(native, def);
  b2.b2CreatePolygonShape(box, material, b2.b2MakeSquare(0.5));
  circle.radius = RADIUS;
  material.material.restitution = BOUNCE;
  b2.b2CreateCircleShape(ball, material, circle);
  for (let i = 0; i < STEPS; ++i) b2.b2World_Step(native, DT, 4);
  const { p, q } = b2.b2Body_GetTransform(box);
  await expectTheSame(
    "box2d3-wasm",
    [b2.b2Body_GetPosition(ball).y, p.x, p.y, Math.atan2(q.s, q.c)],
    1e-4,
  );
});

test("matter, with its own drag and inertia", async () => {
  const { Bodies } = Matter;
  const px = 100;
  const native = Matter.Engine.create({ gravity: { x: 0, y: -G * px, scale: 1e-6 } });
  // Its friction depends on the mass itself, so the density is the scene's 1 kg/m².
  const material = { friction: FRICTION, density: 1 / px ** 2 };
  const floor = Bodies.rectangle(0, -px, 20 * px, 2 * px, { isStatic: true });
  const ball = Bodies.circle(BALL.x * px, BALL.y * px, RADIUS * px, {
    ...material,
    restitution: BOUNCE,
  });
  const box = Bodies.rectangle(BOX.x * px, BOX.y * px, px, px, { ...material, angle: TILT });
  Matter.Composite.add(native.world, [floor, ball, box]);
  const steps = 40;
  for (let i = 0; i < steps; ++i) Matter.Engine.update(native, 1000 * DT);
  const { x, y } = box.position;
  assert.ok(Math.abs(box.angle - TILT) > 0.01);
  // Its own inertia for the ball is that of a polygon, which is 1% less.
  await expectTheSame("matter", [ball.position.y / px, x / px, y / px, box.angle], 1e-3, steps);
});

test("box2d3-wasm stops a box at the seam between two tiles", () => {
  const native = b2.b2CreateWorld(b2.b2DefaultWorldDef());
  const [def, shape] = [b2.b2DefaultBodyDef(), b2.b2DefaultShapeDef()];
  shape.material.friction = 0;
  for (let i = 0; i < 40; ++i) {
    def.position.Set(0.5 + i, -0.5);
    b2.b2CreatePolygonShape(b2.b2CreateBody(native, def), shape, b2.b2MakeSquare(0.5));
  }
  def.type = b2.b2BodyType.b2_dynamicBody;
  def.position.Set(1.5, 0.4);
  def.linearVelocity.Set(5, 0);
  const box = b2.b2CreateBody(native, def);
  b2.b2CreatePolygonShape(box, shape, b2.b2MakeSquare(0.4));
  const locks = b2.b2Body_GetMotionLocks(box);
  locks.angularZ = true;
  b2.b2Body_SetMotionLocks(box, locks);
  for (let i = 0; i < 60; ++i) b2.b2World_Step(native, 1 / 60, 4);
  assert.ok(Math.abs(b2.b2Body_GetPosition(box).x - 1.6) < 0.05);
});

for (const name of NAMES) {
  test(`a chain has friction in ${name}`, async () => {
    const floor = bodyOf(
      0,
      { type: "static" },
      {
        kind: "chain",
        vertices: [
          [10, 0],
          [-10, 0],
        ],
      },
    );
    const slider = bodyOf(
      1,
      { position: [0, 0.52], velocity: [2, 0] },
      { vertices: corners(0.5, 0.5) },
    );
    const rows = await rowsAfter(name, { ...world, bodies: [floor, slider] }, STEPS);
    // It stops after 2 / (0.25 · 9.8) = 0.82 s.
    assert.ok(Math.abs(rows[8 + 4]) < 0.1 && rows[8 + 2] > 0.45, `${rows.slice(8)}`);
  });
}

for (const name of NAMES) {
  test(`a sliver with extreme damping stays finite in ${name}`, async () => {
    const sliver = bodyOf(
      0,
      { linear_damping: 1e6, angular_velocity: 1 },
      {
        vertices: [
          [0, 0],
          [3, 0],
          [1.5, 0.001],
        ],
      },
    );
    const rows = await rowsAfter(name, { ...world, bodies: [sliver] }, 3);
    assert.ok(rows.every(Number.isFinite) && Math.abs(rows[6] - 1) < 1e-3, `${rows}`);
  });
}
