// From physbench's bodies, shapes and joints to Rapier's.
/** @import * as Rapier from "@dimforge/rapier2d-compat" */
/** @import { Body, BodyType, Differences, Joint, Mixing, Shape, Vec, World } from "../types.js" */
import { Unsupported, allowedSpin, isLoop, point, withEndsTurnedBack } from "../survey.js";
import { RAPIER } from "./library.js";

const { ActiveHooks, CoefficientCombineRule, ColliderDesc, JointData, RigidBodyType } = RAPIER;

export const BODY_TYPES = {
  static: RigidBodyType.Fixed,
  kinematic: RigidBodyType.KinematicVelocityBased,
  dynamic: RigidBodyType.Dynamic,
};

/** The geometric mean is the product of the square roots. */
const COMBINE_RULES = {
  geometric_mean: CoefficientCombineRule.Multiply,
  min: CoefficientCombineRule.Min,
  max: CoefficientCombineRule.Max,
  multiply: CoefficientCombineRule.Multiply,
  average: CoefficientCombineRule.Average,
};

/** N/m or N·s/m. Motors are solved implicitly, so this is rigid and still stable. */
const RIGID = 1e15;
/** How slowly a rod regains its length. Without this damping, a chain of rods gains energy. */
const ROD_RECOVERY_SECONDS = 1 / 60;

/** @type {(mixing: Mixing, value: number) => number} */
const coefficient = (mixing, value) => (mixing === "geometric_mean" ? Math.sqrt(value) : value);

/** @type {(body: Body, type: BodyType) => Rapier.Vector} A kinematic body turns about its origin. */
export const pivotOf = (body, type) => point(type === "kinematic" ? [0, 0] : body.center_of_mass);

/**
 * @param {World} world
 * @param {Body} body
 */
export function bodyDescOf(world, body) {
  const desc = new RAPIER.RigidBodyDesc(BODY_TYPES[body.type])
    .setTranslation(...body.position)
    .setRotation(body.angle)
    .setAngvel(allowedSpin(body, body.type, body.angular_velocity))
    .setAdditionalMassProperties(body.mass, pivotOf(body, body.type), body.inertia)
    .setLinearDamping(body.linear_damping)
    .setAngularDamping(body.angular_damping)
    .setGravityScale(body.gravity_scale)
    .setCcdEnabled(body.bullet)
    .setCanSleep(world.sleep)
    .setSleeping(world.sleep && !body.awake);
  if (body.type !== "static") desc.setLinvel(...body.velocity);
  return body.fixed_rotation ? desc.lockRotations() : desc;
}

/**
 * A rectangle becomes a cuboid, as in a game, since Rapier collides those faster.
 * @param {Vec[]} corners
 */
function polygonOf(corners) {
  const [a, b, c, d] = corners;
  if (!d) return ColliderDesc.triangle(point(a), point(b), point(c));
  const [along, across] = [
    [b[0] - a[0], b[1] - a[1]],
    [c[0] - b[0], c[1] - b[1]],
  ];
  const [width, height] = [Math.hypot(...along), Math.hypot(...across)];
  const isRectangle =
    corners.length === 4 &&
    Math.abs(along[0] * across[0] + along[1] * across[1]) < 1e-9 * width * height &&
    Math.hypot(a[0] + across[0] - d[0], a[1] + across[1] - d[1]) < 1e-9 * width;
  if (isRectangle) {
    return ColliderDesc.cuboid(width / 2, height / 2)
      .setTranslation((a[0] + c[0]) / 2, (a[1] + c[1]) / 2)
      .setRotation(Math.atan2(along[1], along[0]));
  }
  const desc = ColliderDesc.convexPolyline(new Float32Array(corners.flat()));
  const trial = desc?.shape.intoRaw();
  if (!desc || !trial) throw new Unsupported("a polygon is too thin");
  trial.free();
  return desc;
}

/**
 * A solid two-sided chain becomes two one-sided ones back to back. Those stay smooth at the joins,
 * where Rapier's two-sided polyline catches a rolling ball.
 * @param {Shape} shape
 * @returns {Shape[]}
 */
export function sidesOf(shape) {
  if (shape.kind !== "chain" || shape.one_sided || shape.sensor) return [shape];
  const front = { ...shape, one_sided: true };
  return [front, { ...front, vertices: [...shape.vertices].reverse() }];
}

/** @param {Shape} shape */
function geometryOf(shape) {
  if (shape.kind === "circle")
    return ColliderDesc.ball(shape.radius).setTranslation(...shape.center);
  if (shape.kind === "polygon") return polygonOf(shape.vertices);
  const loop = isLoop(shape);
  const points =
    shape.one_sided && !loop ? withEndsTurnedBack(shape.vertices, 0.001) : shape.vertices;
  const edges = points.map((_, i) => [i, (i + 1) % points.length]).slice(0, loop ? undefined : -1);
  const flags = shape.one_sided ? RAPIER.PolylineFlags.ORIENTED : undefined;
  return ColliderDesc.polyline(
    new Float32Array(points.flat()),
    new Uint32Array(edges.flat()),
    flags,
  );
}

/**
 * Rapier has no groups that override the masks, so a hook decides for a shape in one.
 * @param {World} world
 * @param {Shape} shape
 */
export function colliderDescOf(world, shape) {
  const { category, mask, group } = shape.filter;
  const desc = geometryOf(shape)
    .setDensity(0)
    .setSensor(shape.sensor)
    .setFriction(coefficient(world.friction_mixing, shape.friction))
    .setFrictionCombineRule(COMBINE_RULES[world.friction_mixing])
    .setRestitution(coefficient(world.restitution_mixing, shape.restitution))
    .setRestitutionCombineRule(COMBINE_RULES[world.restitution_mixing]);
  return group === 0
    ? desc.setCollisionGroups(((category << 16) | mask) >>> 0)
    : desc.setActiveHooks(ActiveHooks.FILTER_CONTACT_PAIRS | ActiveHooks.FILTER_INTERSECTION_PAIRS);
}

/**
 * Only the raw interface can turn a joint's second frame.
 * @param {Rapier.World} native
 * @param {Rapier.ImpulseJoint} created
 * @param {number} angle
 */
function turnSecondFrame(native, created, angle) {
  const rotation = RAPIER.RotationOps.intoRaw(angle);
  native.impulseJoints.raw.jointSetFrameX2(created.handle, rotation);
  rotation.free();
}

/**
 * @param {Rapier.World} native
 * @param {Joint} joint
 * @param {[Rapier.RigidBody, Rapier.RigidBody]} bodies
 * @param {Differences} differences
 */
export function addJoint(native, joint, bodies, differences) {
  const { kind, limit, motor, length, reference_angle, axis } = joint;
  const [a, b] = [point(joint.anchor_a), point(joint.anchor_b)];
  const create = (/** @type {Rapier.JointData} */ data) => {
    const created = native.createImpulseJoint(data, ...bodies, false);
    created.setContactsEnabled(joint.collide);
    return created;
  };
  if (kind === "weld") {
    create(JointData.fixed(a, 0, b, -reference_angle));
  } else if (kind === "revolute" || kind === "prismatic") {
    const turns = kind === "revolute";
    const data = turns ? JointData.revolute(a, b) : JointData.prismatic(a, b, point(axis));
    const created = /** @type {Rapier.UnitImpulseJoint} */ (create(data));
    turnSecondFrame(native, created, (turns ? 0 : Math.atan2(axis[1], axis[0])) - reference_angle);
    if (limit) {
      if (turns && Math.max(-limit.lower, limit.upper) > Math.PI) {
        throw new Unsupported("a hinge's limit is beyond half a turn");
      }
      created.setLimits(limit.lower, limit.upper);
    }
    if (motor) {
      created.configureMotorModel(RAPIER.MotorModel.ForceBased);
      created.configureMotorVelocity(motor.speed, RIGID);
      created.setMotorMaxForce(motor.max_force);
    }
  } else {
    if (limit && limit.lower > 0)
      throw new Unsupported("a rope or spring cannot have a least length");
    if (limit) create(JointData.rope(limit.upper, a, b));
    if (kind === "spring") {
      create(JointData.spring(length, joint.stiffness, joint.damping, a, b));
    } else if (!limit) {
      differences.approximations.add("distance joint: a very stiff spring");
      create(JointData.spring(length, RIGID, RIGID * ROD_RECOVERY_SECONDS, a, b));
    }
  }
}
