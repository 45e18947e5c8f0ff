// From physbench's bodies, shapes and joints to planck's.
/** @import * as Planck from "planck" */
/** @import { Body, Joint, Member, Piece, Shape, World } from "../types.js" */
import { isLoop, plus, point, roundedOutline, roundingOf, toWorld } from "../geometry.js";
import { angularSoftness, linearSoftness } from "../springs.js";
import { planck } from "./library.js";

/** @typedef {Piece & { fixtures: Planck.Fixture[], forQueries?: Planck.Fixture }} Fixtures Of one shape. */

/** Room for a rounded octagon. */
planck.Settings.maxPolygonVertices = 16;

/** @type {(world: World, body: Body) => Planck.BodyDef} */
export const bodyDefOf = (world, body) => ({
  type: body.type,
  position: point(body.position),
  angle: body.angle,
  linearDamping: body.linear_damping,
  angularDamping: body.angular_damping,
  gravityScale: body.gravity_scale,
  fixedRotation: body.fixed_rotation,
  bullet: body.bullet,
  awake: body.awake || !world.sleep,
});

/** @type {(handle: Planck.Body, body: Body) => void} It changes the velocity. */
export function setMass(handle, body) {
  const center = point(body.center_of_mass);
  const aboutOrigin = body.inertia + body.mass * (center.x ** 2 + center.y ** 2);
  handle.setMassData({ mass: body.mass, center, I: aboutOrigin });
}

/**
 * A capsule or a rounded polygon is a polygon out to its flat sides, and a circle at each corner.
 * @param {Shape} shape
 * @returns {Planck.Shape[]}
 */
function geometryOf(shape) {
  const { kind, vertices } = shape;
  if (kind === "circle") return [new planck.Circle(point(shape.center), shape.radius)];
  if (kind === "chain") return [new planck.Chain(vertices.map(point), isLoop(shape))];
  const radius = roundingOf(shape);
  if (radius === 0) return [new planck.Polygon(vertices.map(point))];
  const circles = vertices.map((corner) => new planck.Circle(point(corner), radius));
  // The polygon's skin reaches to the circles. Within half a slop, planck would weld its corners.
  const { polygonRadius, linearSlop } = planck.Settings;
  const reach = Math.max(radius - polygonRadius, linearSlop);
  return [new planck.Polygon(roundedOutline(vertices, reach, Math.PI).map(point)), ...circles];
}

/** @type {(world: World, handle: Planck.Body, body: Body) => void} */
export function addShapes(world, handle, { id, shapes }) {
  shapes.forEach((shape, index) => {
    /** @type {Fixtures} */
    const userData = { id, index, shape, fixtures: [] };
    userData.fixtures = geometryOf(shape).map((geometry) =>
      handle.createFixture(geometry, {
        friction: shape.friction,
        restitution: shape.restitution,
        isSensor: shape.sensor,
        filterCategoryBits: shape.filter.category,
        filterMaskBits: shape.filter.mask,
        filterGroupIndex: shape.filter.group,
        userData,
      }),
    );
    if (world.queries?.length && roundingOf(shape) > planck.Settings.linearSlop) {
      // A ray sees no skin, so it gets the flat sides in full, as a fixture that meets nothing.
      const outline = roundedOutline(shape.vertices, roundingOf(shape), Math.PI).map(point);
      const def = { filterCategoryBits: 0, filterMaskBits: 0, userData };
      userData.forQueries = handle.createFixture(new planck.Polygon(outline), def);
      userData.fixtures.push(userData.forQueries);
    }
  });
}

/** @param {Planck.Fixture} fixture */
export const pieceOf = (fixture) => /** @type {Fixtures} */ (fixture.getUserData());

/** @param {{ hertz: number, ratio: number }} softness */
const soft = ({ hertz, ratio }) => ({ frequencyHz: hertz, dampingRatio: ratio });

/**
 * Some joints take several of planck's. The first has the motor.
 * @param {Joint} joint
 * @param {Member<Planck.Body>[]} ends
 * @param {{ ground(): Planck.Body, jointAt(id: number): Planck.Joint }} others
 * @returns {Planck.Joint[]}
 */
export function jointsOf(joint, ends, others) {
  const { kind, limit, motor, length, angular_spring } = joint;
  const bodies = ends.map((end) => end.body);
  const common = {
    bodyA: ends[0].handle,
    bodyB: ends[1].handle,
    localAnchorA: point(joint.anchor_a),
    localAnchorB: point(joint.anchor_b),
    collideConnected: joint.collide,
    referenceAngle: joint.reference_angle,
  };
  const driven = {
    ...common,
    enableLimit: !!limit,
    enableMotor: !!motor,
    motorSpeed: motor?.speed ?? 0,
  };
  const [lower, upper, force] = [limit?.lower ?? 0, limit?.upper ?? 0, motor?.max_force ?? 0];
  const weld = () =>
    new planck.WeldJoint({
      ...common,
      ...(angular_spring && soft(angularSoftness(angular_spring, bodies))),
    });
  const rope = () => new planck.RopeJoint({ ...common, maxLength: upper });

  switch (kind) {
    case "weld":
      return [weld()];
    case "revolute": {
      const turning = { lowerAngle: lower, upperAngle: upper, maxMotorTorque: force };
      // A hinge has no spring, and a soft weld is one.
      return [
        new planck.RevoluteJoint({ ...driven, ...turning }),
        ...(angular_spring ? [weld()] : []),
      ];
    }
    case "prismatic": {
      const sliding = { lowerTranslation: lower, upperTranslation: upper, maxMotorForce: force };
      return [new planck.PrismaticJoint({ ...driven, ...sliding, localAxisA: point(joint.axis) })];
    }
    case "distance":
      return [limit ? rope() : new planck.DistanceJoint({ ...common, length })];
    case "spring": {
      const spring = new planck.DistanceJoint({
        ...common,
        length,
        ...soft(linearSoftness(joint, bodies)),
      });
      return limit ? [rope(), spring] : [spring];
    }
    case "wheel": {
      const spring = { localAxisA: point(joint.axis), ...soft(linearSoftness(joint, bodies)) };
      // It has no limit. A rope from 1 m beyond one end of the travel stops the wheel at the other.
      const stops = (limit ? [lower - 1, upper + 1] : []).map((travel) => {
        const localAnchorA = point(plus(joint.anchor_a, joint.axis, travel));
        return new planck.RopeJoint({ ...common, localAnchorA, maxLength: upper - lower + 1 });
      });
      return [new planck.WheelJoint({ ...driven, ...spring, maxMotorTorque: force }), ...stops];
    }
    case "gear": {
      const [joint1, joint2] = [joint.joint_a, joint.joint_b].map(
        (id) => /** @type {Planck.RevoluteJoint} */ (others.jointAt(id)),
      );
      return [new planck.GearJoint({ ...common, joint1, joint2, ratio: joint.ratio })];
    }
    case "pulley": {
      const grounds = {
        groundAnchorA: point(joint.ground_a),
        groundAnchorB: point(joint.ground_b),
      };
      // Only lengthA + ratio · lengthB counts.
      return [
        new planck.PulleyJoint({
          ...common,
          ...grounds,
          lengthA: length,
          lengthB: 0,
          ratio: joint.ratio,
        }),
      ];
    }
    case "target": {
      // It takes hold of the body where its first target is.
      const mouse = new planck.MouseJoint({
        bodyA: others.ground(),
        bodyB: common.bodyB,
        target: point(toWorld(bodies[1], joint.anchor_b)),
        maxForce: joint.max_force,
        ...soft(linearSoftness(joint, bodies)),
      });
      mouse.setTarget(point(joint.target));
      return [mouse];
    }
  }
}
