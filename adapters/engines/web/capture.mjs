// Saves a running Matter.js or Rapier 2D world as a physbench scene. It imports nothing, so it
// works in a browser and in Node. Call it between steps; it changes nothing in the game.
//
//   const { text, notes } = captureMatter(engine);  // or captureRapier(world)
//
// Save `text` as level.json, and then: physbench run level.json --engine all
/** @import * as Matter from "matter-js" */
/** @import * as Rapier from "@dimforge/rapier2d-compat" */

/**
 * @typedef {object} Options
 * @property {number} [pixelsPerMeter] The world's units of length in one meter.
 * @property {boolean} [yDown] Whether the game draws y downward.
 * @property {number} [dt] Seconds a step.
 * @property {number} [seconds] The length of the scene.
 */
/** @typedef {{ text: string, notes: string[] }} Capture The notes say what was left out or changed. */
/** @typedef {{ x: number, y: number }} Point */
/** @typedef {[number, number]} Pair */
/** @typedef {Record<string, any>} Table One of a scene's. */

const ORIGIN = { x: 0, y: 0 };

/** @type {(point: Point, factor?: number) => Pair} */
const pair = ({ x, y }, factor = 1) => [x * factor, y * factor];

/** @type {(point: Point, angle: number, offset?: Point) => Point} Turns, and then moves. */
const placed = ({ x, y }, angle, offset = ORIGIN) => ({
  x: offset.x + x * Math.cos(angle) - y * Math.sin(angle),
  y: offset.y + x * Math.sin(angle) + y * Math.cos(angle),
});

/** @type {(a: Point, b: Point) => number} */
const distance = (a, b) => Math.hypot(a.x - b.x, a.y - b.y);

/** @type {<T>(usual: T, value: T) => T | undefined} A key with no value is not written. */
const unless = (usual, value) => (value === usual ? undefined : value);

class SceneWriter {
  /** @type {Table[]} */
  bodies = [];
  /** @type {Table[]} */
  joints = [];
  /** @type {Map<string, number>} */
  #losses = new Map();

  /** @param {Required<Options>} options */
  constructor(options) {
    for (const key of /** @type {const} */ (["pixelsPerMeter", "dt", "seconds"])) {
      if (!(options[key] > 0)) throw new RangeError(`${key} must be a positive number`);
    }
    this.options = options;
    /** A scene takes no shorter edge. */
    this.shortest = 0.0051 * options.pixelsPerMeter;
  }

  /** @type {(loss: string) => []} Gives an empty list, for the convenience of callers. */
  note(loss) {
    this.#losses.set(loss, (this.#losses.get(loss) ?? 0) + 1);
    return [];
  }

  /** @type {(what: string, values: number[]) => number | undefined} For what a scene has one of. */
  commonest(what, values) {
    /** @type {Map<number, number>} */
    const counts = new Map();
    for (const value of values) counts.set(value, (counts.get(value) ?? 0) + 1);
    const best = [...counts].sort((a, b) => b[1] - a[1])[0]?.[0];
    for (const value of values)
      if (value !== best) this.note(`changed: ${what}, made the commonest`);
    return best;
  }

  /** The name of a static body at the origin, for joints to the world. */
  ground() {
    if (!this.hasGround) this.bodies.push({ name: "world", type: "static" });
    this.hasGround = true;
    return "world";
  }

  /** @type {(center: Point, radius: number) => Table[]} */
  circle(center, radius) {
    if (radius < 1e-4 * this.options.pixelsPerMeter)
      return this.note("left out: circle with no size");
    return [{ circle: radius, offset: pair(center) }];
  }

  /** @type {(corners: Point[], radius?: number) => Table[]} */
  polygon(corners, radius) {
    const points = this.#welded(corners, true);
    // The least distance between two parallel lines around it.
    const widths = points.map((a, i) => {
      const b = points[(i + 1) % points.length];
      const depths = points.map((p) =>
        Math.abs((b.x - a.x) * (p.y - a.y) - (b.y - a.y) * (p.x - a.x)),
      );
      return Math.max(...depths) / distance(a, b);
    });
    if (points.length < 3 || Math.min(...widths) < 0.0011 * this.options.pixelsPerMeter) {
      return this.note("left out: tiny or thin polygon");
    }
    return [{ polygon: points.map((point) => pair(point)), corner_radius: radius || undefined }];
  }

  /** @type {(path: Point[], oneSided: boolean) => Table[]} A loop ends where it starts. */
  chain(path, oneSided) {
    const loop = path.length > 3 && distance(path[0], path[path.length - 1]) === 0;
    const points = this.#welded(loop ? path.slice(1) : path, loop);
    if (points.length < (loop ? 3 : 2)) return this.note("left out: chain under 5 mm");
    // A scene's chain is solid to its right as drawn, and y_down mirrors the drawing.
    if (oneSided && this.options.yDown) points.reverse();
    return [{ chain: points.map((point) => pair(point)), loop, one_sided: oneSided }];
  }

  /** @type {(game: string, world: Table, settings: Table) => Capture} */
  finish(game, world, settings) {
    const { pixelsPerMeter, yDown, dt, seconds } = this.options;
    const notes = [...this.#losses].map(([loss, count]) => `${loss} (${count})`).sort();
    /** @param {unknown} value */
    const json = (value) =>
      JSON.stringify(value, (key, each) => {
        if (typeof each !== "number" || Number.isFinite(each)) return each;
        throw new RangeError("the world holds a number that is not finite");
      });
    const scene = {
      format: 1,
      purpose: `A world saved from a running ${game} game.`,
      notes,
      laws: true,
      units: { pixels_per_meter: pixelsPerMeter, y_down: yDown },
      world: { dt, duration: seconds, ...world },
      ensemble: { size: 5 },
      settings,
      body: this.bodies,
      joint: this.joints,
    };
    const entries = Object.entries(scene).map(([key, value]) => {
      const isList = Array.isArray(value) && value.length > 0;
      return `  "${key}": ${isList ? `[\n    ${value.map(json).join(",\n    ")}\n  ]` : json(value)}`;
    });
    return { text: `{\n${entries.join(",\n")}\n}\n`, notes };
  }

  /** @type {(points: Point[], closed: boolean) => Point[]} */
  #welded(points, closed) {
    /** @type {(a: Point, b: Point) => boolean} */
    const near = (a, b) => distance(a, b) <= this.shortest + 1e-6 * distance(a, ORIGIN);
    const kept = points.slice(0, 1);
    for (const point of points) if (!near(kept[kept.length - 1], point)) kept.push(point);
    while (closed && kept.length > 1 && near(kept[0], kept[kept.length - 1])) kept.pop();
    if (kept.length < points.length)
      this.note("changed: outline whose points within 5 mm were joined");
    return kept;
  }
}

// Matter.js gives velocities, drag and stiffness for a frame of 1/60 s, and gravity per ms².

/** @type {(composite: Matter.Composite, key: "bodies" | "constraints") => any[]} In its order. */
const allOf = (composite, key) => [
  ...composite[key],
  ...composite.composites.flatMap((inner) => allOf(inner, key)),
];

/** @param {Matter.Body} body */
const nameOf = ({ label, id }) =>
  `${String(label)
    .replace(/ Body$/, "")
    .toLowerCase()
    .replace(/\W+/g, "_")
    .slice(0, 40)}_${id}`;

/**
 * Matter.js has 32 categories and any number of groups, and a scene 16 and 32,767.
 * @type {(out: SceneWriter, bodies: Matter.Body[]) => (body: Matter.Body) => Table}
 */
function matterFilters(out, bodies) {
  const used = bodies.reduce((bits, body) => bits | (body.collisionFilter.category ?? 1), 0);
  const all = Array.from({ length: 32 }, (_, bit) => bit);
  const bits = used >>> 16 ? all.filter((bit) => (used >>> bit) & 1) : all.slice(0, 16);
  if (bits.length > 16) out.note("changed: categories beyond the 16th, made one with it");
  /** @param {number} wide */
  const narrow = (wide) =>
    bits.reduce((sum, bit, i) => sum | (((wide >>> bit) & 1) << Math.min(i, 15)), 0);
  const groups = new Map([[0, 0]]);
  return ({ collisionFilter: { category = 1, mask = -1, group = 0 } }) => {
    if (!groups.has(group)) groups.set(group, Math.sign(group) * groups.size);
    return {
      category: unless(1, narrow(category)),
      mask: unless(0xffff, narrow(mask)),
      group: unless(0, groups.get(group)),
    };
  };
}

/** @type {(out: SceneWriter, body: Matter.Body & Table) => Table} */
function matterBody(out, body) {
  const { position, angle, parts } = body;
  /** @param {Point} point */
  const local = ({ x, y }) => placed({ x: x - position.x, y: y - position.y }, -angle);
  const shape = parts
    .slice(parts.length > 1 ? 1 : 0)
    .flatMap(({ circleRadius, vertices, isSensor }) => {
      const corners = vertices.map(local);
      const center = corners.reduce(
        (sum, { x, y }) => ({ x: sum.x + x / corners.length, y: sum.y + y / corners.length }),
        ORIGIN,
      );
      const isCircle =
        circleRadius &&
        corners.every((each) => Math.abs(distance(each, center) - circleRadius) < 0.01);
      const tables = isCircle ? out.circle(center, circleRadius) : out.polygon(corners);
      return tables.map((table) => ({ ...table, sensor: unless(false, isSensor) }));
    });
  const { friction, restitution } = body;
  const common = {
    name: nameOf(body),
    position: pair(position),
    angle,
    friction,
    restitution,
    shape,
  };
  if (body.isStatic) return { ...common, type: "static" };

  const perSecond = 1000 / (body.deltaTime || 1000 / 60);
  const { x, y } = body.positionPrev;
  const moving = {
    ...common,
    velocity: pair({ x: position.x - x, y: position.y - y }, perSecond),
    angular_velocity: (angle - body.anglePrev) * perSecond,
  };
  if (body.timeScale !== 1) out.note("left out: a body's own time scale");
  const fixed = body.inertia === Infinity;
  if (fixed && moving.angular_velocity !== 0)
    out.note("left out: spin of a body with fixed rotation");
  const { dt } = out.options;
  const damping = -Math.log1p(-Math.min(Math.max(body.frictionAir * dt * 60, 0), 0.999999)) / dt;
  return {
    ...moving,
    mass: body.mass,
    // As the game has it, which is 4 times the true value, so that every engine turns it alike.
    inertia: fixed ? body.mass * body.area : body.inertia,
    center_of_mass: [0, 0],
    ...(fixed && { fixed_rotation: true, angular_velocity: 0 }),
    linear_damping: damping,
    angular_damping: damping,
    awake: unless(true, !body.isSleeping),
  };
}

/**
 * @param {SceneWriter} out
 * @param {Matter.Constraint & Table} constraint
 * @param {number} passes The engine's constraintIterations.
 * @returns {Table}
 */
function matterJoint(out, constraint, passes) {
  const { bodyA, bodyB, pointA, pointB, length, stiffness, damping } = constraint;
  /** @type {(body: Matter.Body | null, point: Point, angle: number) => Pair} */
  const anchor = (body, point, angle) =>
    pair(placed(point, !body ? 0 : body.isStatic ? -body.angle : -angle));
  const ends = {
    a: bodyA ? nameOf(bodyA) : out.ground(),
    b: bodyB ? nameOf(bodyB) : out.ground(),
    local_anchor_a: anchor(bodyA, pointA, constraint.angleA),
    local_anchor_b: anchor(bodyB, pointB, constraint.angleB),
    collide: true,
  };
  if (constraint.angularStiffness) out.note("left out: a constraint's angularStiffness");
  const isPin = length < out.shortest;
  if (stiffness >= (isPin ? 0.5 : 1)) {
    if (damping) out.note("left out: damping of a rigid constraint");
    if (!isPin && stiffness > 1) out.note("changed: stiffness over 1, made 1");
    return isPin ? { kind: "revolute", ...ends } : { kind: "distance", ...ends, length };
  }
  // Each of a frame's 2n passes removes a share of the stretch and of its speed, and the next frame
  // applies 0.4 of the correction again.
  const mass = 1 / ((bodyA?.inverseMass ?? 0) + (bodyB?.inverseMass ?? 0));
  const rate = 2 * passes * 60 * mass;
  return {
    kind: "spring",
    ...ends,
    length,
    stiffness: (stiffness * rate * 60) / (1 - 0.4),
    damping: damping * rate,
  };
}

/**
 * @param {Matter.Engine} engine
 * @param {Options} options By default 100 pixels a meter, y down, and the last update's length.
 * @returns {Capture}
 */
export function captureMatter(engine, options = {}) {
  if (!engine?.world?.composites) throw new TypeError("captureMatter takes a Matter.Engine");
  const dt = engine.timing.lastDelta / 1000 || engine.timing.timeScale / 60 || 1 / 60;
  const out = new SceneWriter({ pixelsPerMeter: 100, yDown: true, dt, seconds: 10, ...options });
  const { pixelsPerMeter } = out.options;
  /** @type {Set<Matter.Body>} */
  const present = new Set(allOf(engine.world, "bodies"));
  const bodies = [...present];
  const filterOf = matterFilters(out, bodies);
  for (const body of bodies) out.bodies.push({ ...matterBody(out, body), ...filterOf(body) });

  const pins = [];
  for (const constraint of allOf(engine.world, "constraints")) {
    const ends = [constraint.bodyA, constraint.bodyB].filter(Boolean);
    if (ends.every((body) => body.isStatic)) continue; // Such as an idle mouse's.
    if (ends[0] === ends[1] || !ends.every((body) => present.has(body))) {
      out.note("left out: constraint that does not join two bodies of the world");
      continue;
    }
    const joint = matterJoint(out, constraint, engine.constraintIterations);
    if (joint.kind === "revolute") pins.push(Math.min(constraint.stiffness, 2));
    out.joints.push(joint);
  }

  const movers = bodies.filter((body) => !body.isStatic);
  /** @param {"slop" | "frictionStatic" | "sleepThreshold"} key */
  const usual = (key) =>
    out.commonest(
      key,
      movers.map((body) => Math.min(body[key], 1e9)),
    );
  const matter = {
    pixels_per_meter: pixelsPerMeter,
    position_iterations: engine.positionIterations,
    velocity_iterations: engine.velocityIterations,
    constraint_iterations: engine.constraintIterations,
    slop: (usual("slop") ?? 0.05) / pixelsPerMeter,
    friction_static: usual("frictionStatic"),
    // A threshold of 0 or less means never.
    sleep_time: Math.min(Math.max(usual("sleepThreshold") ?? 60, 0) / 60 || Infinity, 1e9),
    pin_stiffness: out.commonest("stiffness of a pin", pins),
    // The bodies have these two already.
    inertia_scale: 1,
    friction_air: 0,
    soften_joints: false,
  };
  const world = {
    gravity: pair(engine.gravity, 1e6 * (engine.gravity.scale ?? 0.001)),
    sleep: engine.enableSleeping,
    friction_mixing: "min",
    restitution_mixing: "max",
  };
  return out.finish("Matter.js", world, { matter });
}

// Rapier.

/** By the values of its ShapeType. */
const RAPIER_SHAPES = (
  "ball cuboid capsule segment polyline triangle trimesh heightfield compound polygon " +
  "cuboid triangle polygon halfspace voxels"
).split(" ");
/** By the values of its CoefficientCombineRule. Of two, the later wins. */
const RAPIER_RULES = ["average", "min", "multiply", "max"];

/** @type {<T>(values: ArrayLike<T>, size: number) => T[][]} */
const chunks = (values, size) =>
  Array.from({ length: values.length / size }, (_, i) =>
    Array.from({ length: size }, (__, k) => values[size * i + k]),
  );

/**
 * @param {SceneWriter} out
 * @param {Table} shape
 * @param {Point} offset In the body's frame.
 * @param {number} angle
 * @returns {Table[]}
 */
function rapierShapes(out, shape, offset, angle) {
  /** @type {(x: number, y: number) => Point} */
  const at = (x, y) => placed({ x, y }, angle, offset);
  /** @type {(left: number, bottom: number, right: number, top: number) => Table[]} */
  const box = (left, bottom, right, top) =>
    out.polygon(
      [at(left, bottom), at(right, bottom), at(right, top), at(left, top)],
      shape.borderRadius,
    );
  const points = shape.vertices
    ? chunks(shape.vertices, 2).map(([x, y]) => at(x, y))
    : [shape.a, shape.b, shape.c].filter(Boolean).map(({ x, y }) => at(x, y));

  switch (RAPIER_SHAPES[shape.type]) {
    case "ball":
      return out.circle(offset, shape.radius);
    case "cuboid": {
      const { x, y } = shape.halfExtents;
      return box(-x, -y, x, y);
    }
    case "capsule": {
      const { halfHeight, radius } = shape;
      if (2 * halfHeight < out.shortest) return out.circle(offset, radius);
      return [{ capsule: { from: pair(at(0, -halfHeight)), to: pair(at(0, halfHeight)), radius } }];
    }
    case "triangle":
    case "polygon":
      return out.polygon(points, shape.borderRadius);
    case "trimesh":
      return chunks(shape.indices, 3).flatMap((corners) =>
        out.polygon(corners.map((i) => points[i])),
      );
    case "segment":
      return out.chain(points, false);
    case "polyline": {
      /** @type {number[][]} */
      const paths = [];
      for (const [from, to] of chunks(shape.indices, 2)) {
        if (paths.at(-1)?.at(-1) === from) paths[paths.length - 1].push(to);
        else paths.push([from, to]);
      }
      return paths.flatMap((path) =>
        out.chain(
          path.map((i) => points[i]),
          (shape.flags & 1) !== 0,
        ),
      );
    }
    case "heightfield": {
      const { heights, scale } = shape;
      const path = Array.from(heights, (y, i) =>
        at(scale.x * (i / (heights.length - 1) - 0.5), scale.y * y),
      );
      return out.chain(path, false);
    }
    case "compound":
      return shape.shapes.flatMap((/** @type {Table} */ part, /** @type {number} */ i) =>
        rapierShapes(
          out,
          part,
          placed(shape.positions[i], angle, offset),
          angle + shape.rotations[i],
        ),
      );
    case "halfspace": {
      out.note("changed: half space, made a box 2 km wide");
      const size = 1000 * out.options.pixelsPerMeter;
      angle += Math.atan2(-shape.normal.x, shape.normal.y);
      return box(-size, -size / 10, size, 0);
    }
    case "voxels": {
      const { x, y } = shape.voxelSize;
      return chunks(shape.data, 2).flatMap(([i, k]) => box(i * x, k * y, (i + 1) * x, (k + 1) * y));
    }
    default:
      return out.note("left out: shape of an unknown kind");
  }
}

/** @type {(out: SceneWriter, collider: Rapier.Collider, shape: Table, dynamic: boolean) => Table[]} */
function rapierCollider(out, collider, shape, dynamic) {
  if (!collider.isEnabled()) return out.note("left out: disabled collider");
  if (collider.activeHooks()) out.note("left out: a collider's hooks");
  if (collider.contactSkin()) out.note("left out: contact skin");
  const groups = collider.collisionGroups() & collider.solverGroups();
  if (collider.solverGroups() !== 0xffffffff)
    out.note("changed: solver groups, made collision groups");
  const offset = collider.translationWrtParent() ?? collider.translation();
  const tables = rapierShapes(
    out,
    shape,
    offset,
    collider.rotationWrtParent() ?? collider.rotation(),
  );
  const surface = {
    friction: collider.friction(),
    restitution: collider.restitution(),
    sensor: unless(false, collider.isSensor()),
    category: groups >>> 16,
    mask: unless(0xffff, groups & 0xffff),
  };
  return tables.flatMap((table) =>
    dynamic && table.chain
      ? out.note("left out: chain on a dynamic body")
      : [{ ...table, ...surface }],
  );
}

/** @type {(out: SceneWriter, body: Rapier.RigidBody, name: string) => Table} */
function rapierBody(out, body, name) {
  const pose = { name, position: pair(body.translation()), angle: body.rotation() };
  if (body.isFixed()) return { ...pose, type: "static" };
  // One that the game moves by its position stands still without the game.
  const byPosition = body.bodyType() === 2;
  const moving = byPosition
    ? pose
    : { ...pose, velocity: pair(body.linvel()), angular_velocity: body.angvel() };
  const center = body.localCom();
  if (!body.isDynamic() || body.mass() === 0) {
    if (body.isDynamic()) out.note("changed: dynamic body with no mass, made kinematic");
    if (body.angvel() && distance(center, ORIGIN))
      out.note("changed: kinematic body, turned about its origin");
    if (body.linearDamping() || body.angularDamping())
      out.note("left out: damping of a kinematic body");
    return { ...moving, type: "kinematic" };
  }
  if (body.dominanceGroup()) out.note("left out: dominance");
  if (body.additionalSolverIterations()) out.note("left out: a body's additional iterations");
  if (body.userTorque() || distance(body.userForce(), ORIGIN)) out.note("left out: lasting force");
  const fixed = body.effectiveWorldInvInertia() === 0;
  if (fixed && body.angvel()) out.note("left out: spin of a body with fixed rotation");
  const { x, y } = body.effectiveInvMass();
  if (x === 0 || y === 0) {
    const anchors = { a: out.ground(), b: name, anchor: pair(body.worldCom()) };
    if (x === y) out.joints.push({ kind: "revolute", ...anchors });
    else if (fixed)
      out.joints.push({ kind: "prismatic", ...anchors, axis: [Math.sign(x), Math.sign(y)] });
    out.note(
      x === y || fixed ? "changed: locked translation, made a joint" : "left out: lock on one axis",
    );
  }
  return {
    ...moving,
    mass: body.mass(),
    inertia: body.principalInertia() || body.mass() * (1 + center.x ** 2 + center.y ** 2),
    center_of_mass: pair(center),
    ...(fixed && { fixed_rotation: true, angular_velocity: 0 }),
    linear_damping: unless(0, body.linearDamping()),
    angular_damping: unless(0, body.angularDamping()),
    gravity_scale: unless(1, body.gravityScale()),
    bullet: unless(false, body.isCcdEnabled()),
    awake: unless(true, !body.isSleeping()),
  };
}

/**
 * Rapier has no getters for a joint's frames, spring or motor, but a snapshot has them. Each joint
 * of a copy of the world gets a marker for its first anchor, which shows where its record is.
 * @param {Rapier.World} copy
 * @param {number[]} handles
 * @returns {(DataView | undefined)[]} Each joint's GenericJoint, if it was found.
 */
function rapierRecords(copy, handles) {
  const MARKER = Math.fround(-1.2345678e33);
  handles.forEach((handle, y) => copy.getImpulseJoint(handle).setAnchor1({ x: MARKER, y }));
  const { buffer, byteOffset, length } =
    handles.length > 0 ? copy.takeSnapshot() : new Uint8Array();
  const bytes = new DataView(buffer, byteOffset, length);
  const records = [];
  for (let at = 8; at + 148 <= length; ++at) {
    if (bytes.getFloat32(at, true) !== MARKER) continue;
    records[bytes.getFloat32(at + 4, true)] = new DataView(buffer, byteOffset + at - 8, 156);
  }
  return records;
}

/**
 * A record has two frames (cosine, sine, x, y); bytes for the locked, limited, driven and coupled
 * axes; and for each of x, y and the angle a limit of 3 numbers, and then likewise a motor of 7.
 * @param {SceneWriter} out
 * @param {Rapier.ImpulseJoint} joint
 * @param {DataView | undefined} record
 * @param {Rapier.RigidBody[]} bodies
 * @returns {Table[]}
 */
function rapierJoint(out, joint, record, bodies) {
  /** @param {number} offset */
  const number = (offset) => record?.getFloat32(offset, true) ?? NaN;
  const [locked, limited, driven, coupled] = [32, 33, 34, 35].map(
    (at) => record?.getUint8(at) ?? 0,
  );
  /** @type {Record<number, string>} */
  const kinds =
    coupled === 3
      ? { 0: driven & 1 ? "spring" : "distance" }
      : { 3: "revolute", 6: "prismatic", 7: "weld" };
  const kind = kinds[locked];
  if (!kind || number(24) !== joint.anchor2().x || number(28) !== joint.anchor2().y) {
    return out.note("left out: joint that cannot be read from this version of Rapier");
  }
  const axis = kind === "revolute" ? 2 : 0;
  const [lower, upper] = [0, 4].map((field) => number(36 + 12 * axis + field));
  const [speed, rest, stiffness, damping, maxForce] = [0, 4, 8, 12, 16].map((field) =>
    number(72 + 28 * axis + field),
  );
  const [hasLimit, hasMotor] = [limited, driven].map(
    (axes) => kind !== "weld" && (axes >> axis) & 1,
  );
  const ends = {
    local_anchor_a: pair(joint.anchor1()),
    local_anchor_b: pair(joint.anchor2()),
    collide: joint.contactsEnabled(),
  };
  if (kind === "distance") return [{ kind, ...ends, limit: [0, upper] }];
  if (kind === "spring") return [{ kind, ...ends, length: rest, stiffness, damping }];

  const [turnA, turnB] = [0, 16].map((frame) => Math.atan2(number(frame + 4), number(frame)));
  const isSpring = hasMotor && stiffness > 0;
  // A scene's hinge spring rests where the joint's angle is 0.
  const shift = isSpring && kind === "revolute" ? rest : 0;
  /** @type {Table} */
  const table = { kind, ...ends, reference_angle: turnA - turnB + shift };
  if (kind === "prismatic") table.local_axis = [number(0), number(4)];
  if (hasLimit)
    table.limit = [lower, upper].map((end) => Math.min(Math.max(end - shift, -1e6), 1e6));
  if (!hasMotor) return [table];
  if (!isSpring) {
    if (damping > 0 && damping < 1e4)
      out.note("changed: soft motor, made to reach its speed at once");
    return [{ ...table, motor: { speed, max_force: Math.min(maxForce, 1e18) } }];
  }
  if (speed || maxForce < 1e18) out.note("left out: speed or limit of force of a position motor");
  const [a, b] = bodies.map((body) =>
    !body.isDynamic() ? 0 : axis ? body.effectiveWorldInvInertia() : body.invMass(),
  );
  const byAcceleration = record?.getUint32(72 + 28 * axis + 24, true) === 0;
  const mass = byAcceleration ? 1 / (a + b || 1) : 1;
  const spring = { stiffness: stiffness * mass, damping: damping * mass };
  if (kind === "revolute") return [{ ...table, ...spring }];
  // Along a slider, a spring from far back on its axis is the same.
  const back = 100 * out.options.pixelsPerMeter;
  const local_anchor_a = pair(placed({ x: rest - back, y: 0 }, turnA, joint.anchor1()));
  return [table, { kind: "spring", ...ends, local_anchor_a, length: back, ...spring }];
}

/** @type {(out: SceneWriter, world: Rapier.World, copy: Rapier.World) => Capture} */
function writeRapier(out, world, copy) {
  /** @type {Map<number, Table>} By handle. */
  const tables = new Map();
  for (const body of copy.bodies.getAll()) {
    if (!body.isEnabled()) {
      out.note("left out: disabled body");
      continue;
    }
    body.recomputeMassPropertiesFromColliders(); // Before its first step, a body lacks its own mass.
    tables.set(body.handle, { ...rapierBody(out, body, `body_${tables.size}`), shape: [] });
  }
  for (const table of tables.values()) out.bodies.push(table);

  const colliders = world.colliders.getAll();
  let smooth = false;
  colliders.forEach((collider, i) => {
    // The game's own `shape` is a cache, which setRadius and its like leave stale.
    /** @type {Table} */
    const shape = copy.getCollider(collider.handle).shape;
    smooth ||= RAPIER_SHAPES[shape.type] === "voxels" || (!!shape.shapes && shape.flags > 0);
    const parent = collider.parent();
    const owner = parent && tables.get(parent.handle);
    if (parent && !owner) return;
    const shapes = rapierCollider(out, collider, shape, !!owner?.mass);
    if (owner) owner.shape = owner.shape.concat(shapes);
    else out.bodies.push({ name: `collider_${i}`, type: "static", shape: shapes });
  });

  const joints = world.impulseJoints.getAll();
  const records = rapierRecords(
    copy,
    joints.map((joint) => joint.handle),
  );
  joints.forEach((joint, i) => {
    const ends = [joint.body1(), joint.body2()].map(({ handle }) => copy.getRigidBody(handle));
    const [a, b] = ends.map(({ handle }) => tables.get(handle));
    if (!a || !b || a === b || !(a.mass || b.mass))
      return void out.note("left out: joint that moves nothing");
    for (const table of rapierJoint(out, joint, records[i], ends))
      out.joints.push({ a: a.name, b: b.name, ...table });
  });
  world.multibodyJoints.forEach(() => out.note("left out: multibody joint"));
  world.softBodies?.forEach(() => out.note("left out: soft body"));

  /** @param {"frictionCombineRule" | "restitutionCombineRule"} key */
  const mixing = (key) => {
    const rules = new Set(colliders.map((collider) => collider[key]()));
    if (rules.size > 1) out.note(`changed: ${key}, made the one that wins for every pair`);
    return RAPIER_RULES[Math.max(0, ...rules)];
  };
  const parameters = world.integrationParameters;
  const unit = parameters.lengthUnit / out.options.pixelsPerMeter;
  const erp = parameters.contact_erp;
  const rapier = {
    solver_iterations: parameters.numSolverIterations,
    pgs_iterations: parameters.numInternalPgsIterations,
    ccd_substeps: parameters.maxCcdSubsteps,
    // erp = ω·dt / (ω·dt + 2ζ), and ζ is 10.
    contact_hertz: Number(((10 * erp) / (Math.PI * parameters.dt * (1 - erp))).toPrecision(5)),
    slop: parameters.normalizedAllowedLinearError * unit,
    prediction_distance: parameters.normalizedPredictionDistance * unit,
    max_speed: 400 * unit,
    soft_ccd:
      (out.commonest(
        "soft CCD",
        world.bodies
          .getAll()
          .flatMap((body) => (body.isDynamic() ? [body.softCcdPrediction()] : [])),
      ) ?? 0) / out.options.pixelsPerMeter,
    smooth_joins: smooth,
  };
  const rules = {
    friction_mixing: mixing("frictionCombineRule"),
    restitution_mixing: mixing("restitutionCombineRule"),
  };
  return out.finish("Rapier", { gravity: pair(world.gravity), sleep: true, ...rules }, { rapier });
}

/**
 * @param {Rapier.World} world
 * @param {Options} options By default its lengthUnit and timestep, and y down if gravity says so.
 * @returns {Capture}
 */
export function captureRapier(world, options = {}) {
  if (!world?.takeSnapshot || "z" in world.gravity)
    throw new TypeError("captureRapier takes a World of Rapier 2D");
  const shipped = {
    pixelsPerMeter: world.lengthUnit,
    yDown: world.gravity.y > 0,
    dt: world.timestep,
    seconds: 10,
  };
  const out = new SceneWriter({ ...shipped, ...options });
  const copy = /** @type {typeof Rapier.World} */ (world.constructor).restoreSnapshot(
    world.takeSnapshot(),
  );
  try {
    return writeRapier(out, world, copy);
  } finally {
    copy.free();
  }
}
