// From physbench's bodies, shapes and joints to those of Box2D 3. A struct's member structs are
// references into it, and are not freed.
/** @import { Body, Differences, Joint, Shape, Vec, World } from "../types.js" */
import {
  INEXACT_SPRING,
  Unsupported,
  chainEdges,
  isLoop,
  point,
  softness,
  withEndsTurnedBack,
} from "../survey.js";
import { b2, using } from "./library.js";

/** @typedef {ReturnType<typeof b2.b2CreateWorld>} WorldId */
/** @typedef {ReturnType<typeof b2.b2CreateBody>} BodyId */
/** @typedef {ReturnType<typeof b2.b2CreateCircleShape>} ShapeId */

export const BODY_TYPES = {
  static: b2.b2BodyType.b2_staticBody,
  kinematic: b2.b2BodyType.b2_kinematicBody,
  dynamic: b2.b2BodyType.b2_dynamicBody,
};

const SLOP = 0.005;
const WIDEST_HINGE = 0.99 * Math.PI;

/** @type {(target: { x: number, y: number }, value: Vec) => void} */
export function assign(target, [x, y]) {
  target.x = x;
  target.y = y;
}

/**
 * Not b2MakeRot, whose sine is off by up to 0.002.
 * @type {(target: { c: number, s: number }, angle: number) => void}
 */
export function assignAngle(target, angle) {
  target.c = Math.cos(angle);
  target.s = Math.sin(angle);
}

/**
 * @param {WorldId} worldId
 * @param {World} world
 * @param {Body} body
 */
export const createBody = (worldId, world, body) =>
  using(b2.b2DefaultBodyDef(), (def) => {
    def.type = BODY_TYPES[body.type];
    assign(def.position, body.position);
    assignAngle(def.rotation, body.angle);
    def.linearDamping = body.linear_damping;
    def.angularDamping = body.angular_damping;
    def.gravityScale = body.gravity_scale;
    def.isBullet = body.bullet;
    def.isAwake = body.awake || !world.sleep;
    return b2.b2CreateBody(worldId, def);
  });

/**
 * A lock would stop a kinematic body's turning too.
 * @param {BodyId} bodyId
 * @param {Body} body
 * @param {boolean} dynamic
 */
export function setMass(bodyId, body, dynamic) {
  if (body.fixed_rotation) {
    using(b2.b2Body_GetMotionLocks(bodyId), (locks) => {
      locks.angularZ = dynamic;
      b2.b2Body_SetMotionLocks(bodyId, locks);
    });
  }
  if (!dynamic) return;
  b2.b2Body_ApplyMassFromShapes(bodyId); // For the extents, which continuous collision and sleep use.
  using(new b2.b2MassData(), (data) => {
    data.mass = body.mass;
    data.rotationalInertia = body.fixed_rotation ? 0 : body.inertia;
    assign(data.center, body.center_of_mass);
    b2.b2Body_SetMassData(bodyId, data);
  });
}

/**
 * @param {{ categoryBits: number, maskBits: number, groupIndex: number }} target
 * @param {Shape} shape
 */
function assignFilter(target, { filter }) {
  target.categoryBits = filter.category;
  target.maskBits = filter.mask;
  target.groupIndex = filter.group;
}

/**
 * A chain needs 4 points, so a triangle gets a midpoint. An open one gets a ghost at each end.
 * @param {Vec[]} points
 * @param {boolean} loop
 * @returns {Vec[]}
 */
function padded(points, loop) {
  if (!loop) return withEndsTurnedBack(points, 1);
  const [first, , last] = points;
  return points.length < 4
    ? [...points, [(first[0] + last[0]) / 2, (first[1] + last[1]) / 2]]
    : points;
}

/**
 * Two chains back to back stay smooth at the joins, where two-sided segments would snag.
 * @param {BodyId} bodyId
 * @param {Shape} shape
 * @param {boolean} sensed
 */
function createChain(bodyId, shape, sensed) {
  const [points, loop] = [shape.vertices, isLoop(shape)];
  for (const side of shape.one_sided ? [points] : [points, [...points].reverse()]) {
    using(b2.b2DefaultChainDef(), (def) => {
      assignFilter(def.filter, shape);
      // A plain object: a b2SurfaceMaterial would be read as all zeros.
      def.SetMaterials([{ friction: shape.friction, restitution: shape.restitution }]);
      def.SetPoints(padded(side, loop).map(point));
      def.isLoop = loop;
      def.enableSensorEvents = sensed;
      b2.b2CreateChain(bodyId, def);
    });
  }
}

/**
 * Filled in as b2MakeBox does. b2ComputeHull would weld corners 2 cm apart.
 * @param {Vec[]} corners
 */
function polygonOf(corners) {
  const polygon = b2.b2MakeSquare(1);
  polygon.count = corners.length;
  using(new b2.b2Vec2(), (vector) => {
    corners.forEach(([x, y], i) => {
      const next = corners[(i + 1) % corners.length];
      const length = Math.hypot(next[0] - x, next[1] - y);
      assign(vector, [x, y]);
      polygon.SetVertex(i, vector);
      assign(vector, [(next[1] - y) / length, (x - next[0]) / length]);
      polygon.SetNormal(i, vector);
    });
  });
  using(b2.b2ComputePolygonMass(polygon, 1), ({ center }) =>
    assign(polygon.centroid, [center.x, center.y]),
  );
  return polygon;
}

/**
 * @param {BodyId} bodyId
 * @param {Shape} shape
 * @param {boolean} sensed Whether sensors must see it.
 * @returns {ShapeId[]} Empty for a solid chain.
 */
export function createShapes(bodyId, shape, sensed) {
  if (shape.kind === "chain" && !shape.sensor) {
    createChain(bodyId, shape, sensed);
    return [];
  }
  return using(b2.b2DefaultShapeDef(), (def) => {
    assignFilter(def.filter, shape);
    def.material.friction = shape.friction;
    def.material.restitution = shape.restitution;
    def.isSensor = shape.sensor;
    def.enableSensorEvents = sensed;
    def.updateBodyMass = false;
    if (shape.kind === "polygon") {
      return [
        using(polygonOf(shape.vertices), (polygon) =>
          b2.b2CreatePolygonShape(bodyId, def, polygon),
        ),
      ];
    }
    if (shape.kind === "circle") {
      return using(new b2.b2Circle(), (circle) => {
        assign(circle.center, shape.center);
        circle.radius = shape.radius;
        return [b2.b2CreateCircleShape(bodyId, def, circle)];
      });
    }
    return using(new b2.b2Segment(), (segment) =>
      chainEdges(shape).map(([from, to]) => {
        assign(segment.point1, from);
        assign(segment.point2, to);
        return b2.b2CreateSegmentShape(bodyId, def, segment);
      }),
    );
  });
}

/**
 * @param {WorldId} worldId
 * @param {World} world
 * @param {Joint} joint
 * @param {[BodyId, BodyId]} bodies
 * @param {Differences} differences
 */
export function createJoint(worldId, world, joint, bodies, differences) {
  const { kind, limit, motor } = joint;
  const axisAngle = kind === "prismatic" ? Math.atan2(joint.axis[1], joint.axis[0]) : 0;
  /** @param {ReturnType<typeof b2.b2DefaultWeldJointDef>["base"]} base */
  const connect = (base) => {
    [base.bodyIdA, base.bodyIdB] = bodies;
    base.collideConnected = joint.collide;
    assign(base.localFrameA.p, joint.anchor_a);
    assign(base.localFrameB.p, joint.anchor_b);
    assignAngle(base.localFrameA.q, axisAngle);
    assignAngle(base.localFrameB.q, axisAngle - joint.reference_angle);
  };
  const drive = { enableLimit: !!limit, enableMotor: !!motor, motorSpeed: motor?.speed ?? 0 };
  const [lower, upper, force] = [limit?.lower ?? 0, limit?.upper ?? 0, motor?.max_force ?? 0];

  if (kind === "weld") {
    using(b2.b2DefaultWeldJointDef(), (def) => {
      connect(def.base);
      b2.b2CreateWeldJoint(worldId, def);
    });
  } else if (kind === "revolute") {
    if (Math.max(-lower, upper) > WIDEST_HINGE)
      throw new Unsupported("a hinge's limit is beyond 178°");
    using(b2.b2DefaultRevoluteJointDef(), (def) => {
      connect(def.base);
      Object.assign(def, drive, { lowerAngle: lower, upperAngle: upper, maxMotorTorque: force });
      b2.b2CreateRevoluteJoint(worldId, def);
    });
  } else if (kind === "prismatic") {
    using(b2.b2DefaultPrismaticJointDef(), (def) => {
      connect(def.base);
      Object.assign(def, drive, {
        lowerTranslation: lower,
        upperTranslation: upper,
        maxMotorForce: force,
      });
      b2.b2CreatePrismaticJoint(worldId, def);
    });
  } else {
    using(b2.b2DefaultDistanceJointDef(), (def) => {
      connect(def.base);
      def.length = Math.max(joint.length, SLOP);
      if ((kind === "distance" && limit ? upper : joint.length) < SLOP) {
        differences.approximations.add(`${kind} joint: at least 5 mm long`);
      }
      // A rope is a spring of 0 Hz with a limit.
      if (limit)
        Object.assign(def, {
          enableSpring: true,
          enableLimit: true,
          minLength: lower,
          maxLength: upper,
        });
      if (kind === "spring") {
        const { hertz, ratio, exact } = softness(world, joint);
        if (!exact) differences.approximations.add(INEXACT_SPRING);
        Object.assign(def, { enableSpring: true, hertz, dampingRatio: ratio });
      }
      b2.b2CreateDistanceJoint(worldId, def);
    });
  }
}
