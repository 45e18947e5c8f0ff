// Failures in the scorecard that the Wasm engines also have when driven directly, with no adapter.
import assert from "node:assert/strict";
import { test } from "node:test";
import { RAPIER, b2 } from "./support.js";

const { ColliderDesc, RigidBodyDesc } = RAPIER;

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

test("box2d3-wasm stops a box at the seam between two tiles", () => {
  const world = b2.b2CreateWorld(b2.b2DefaultWorldDef());
  const [def, shape] = [b2.b2DefaultBodyDef(), b2.b2DefaultShapeDef()];
  shape.material.friction = 0;
  for (let i = 0; i < 40; ++i) {
    def.position.Set(0.5 + i, -0.5);
    b2.b2CreatePolygonShape(b2.b2CreateBody(world, def), shape, b2.b2MakeSquare(0.5));
  }
  def.type = b2.b2BodyType.b2_dynamicBody;
  def.position.Set(1.5, 0.4);
  def.linearVelocity.Set(5, 0);
  const box = b2.b2CreateBody(world, def);
  b2.b2CreatePolygonShape(box, shape, b2.b2MakeSquare(0.4));
  const locks = b2.b2Body_GetMotionLocks(box);
  locks.angularZ = true;
  b2.b2Body_SetMotionLocks(box, locks);
  for (let i = 0; i < 60; ++i) b2.b2World_Step(world, 1 / 60, 4);
  assert.ok(Math.abs(b2.b2Body_GetPosition(box).x - 1.6) < 0.05);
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
    world.createImpulseJoint(
      RAPIER.JointData.revolute({ x: 0, y: 0 }, { x: -1, y: 0 }),
      frame,
      arm,
      true,
    )
  );
  hinge.configureMotorVelocity(0.5, 1e9);
  for (let i = 0; i < 15; ++i) world.step();
  assert.ok(Math.abs(arm.angvel() - 0.45) < 0.02);
});
