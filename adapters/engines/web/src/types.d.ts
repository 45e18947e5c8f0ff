// The protocol's types, as docs/protocol.md gives them, and what serve.js needs of an engine.
import type { Ledger } from "./ledger.js";
import type { Answer } from "./queries.js";

export type Vec = [number, number];
export type BodyType = "static" | "kinematic" | "dynamic";
export type Mixing = "geometric_mean" | "min" | "max" | "multiply" | "average";
export type CommandKind =
  | "add"
  | "remove"
  | "force"
  | "impulse"
  | "set_velocity"
  | "set_pose"
  | "set_type"
  | "set_motor"
  | "set_target"
  | "add_joint"
  | "remove_joint"
  | "set_shapes"
  | "set_filter";
export type QueryKind = "ray" | "ray_all" | "shape_cast" | "point_overlap" | "box_overlap";
export type Point = { x: number; y: number };

export interface Filter {
  category: number;
  mask: number;
  group: number;
}

export interface Shape {
  kind: "circle" | "polygon" | "chain" | "capsule";
  center: Vec;
  radius: number;
  vertices: Vec[];
  loop: boolean;
  one_sided: boolean;
  friction: number;
  restitution: number;
  sensor: boolean;
  filter: Filter;
  corner_radius?: number;
  one_way?: boolean;
  surface_speed?: number;
  rolling_resistance?: number;
}

export interface Body {
  id: number;
  type: BodyType;
  position: Vec;
  angle: number;
  velocity: Vec;
  angular_velocity: number;
  mass: number;
  inertia: number;
  center_of_mass: Vec;
  linear_damping: number;
  angular_damping: number;
  gravity_scale: number;
  fixed_rotation: boolean;
  bullet: boolean;
  awake: boolean;
  wall: boolean;
  shapes: Shape[];
}

export interface Motor {
  speed: number;
  max_force: number;
}

export interface Spring {
  stiffness: number;
  damping: number;
}

export interface Joint {
  kind:
    | "revolute"
    | "distance"
    | "spring"
    | "prismatic"
    | "weld"
    | "wheel"
    | "gear"
    | "pulley"
    | "target";
  a: number;
  b: number;
  anchor_a: Vec;
  anchor_b: Vec;
  axis: Vec;
  reference_angle: number;
  length: number;
  stiffness: number;
  damping: number;
  limit: { lower: number; upper: number } | null;
  motor: Motor | null;
  collide: boolean;
  angular_spring?: Spring | null;
  break_force?: number | null;
  // These come only with their kinds.
  joint_a: number;
  joint_b: number;
  ratio: number;
  ground_a: Vec;
  ground_b: Vec;
  target: Vec;
  max_force: number;
}

export interface CentralForce {
  center: Vec;
  strength: number;
}

export interface World {
  gravity: Vec;
  dt: number;
  sleep: boolean;
  friction_mixing: Mixing;
  restitution_mixing: Mixing;
  central_force: CentralForce | null;
  bodies: Body[];
  joints: Joint[];
  contacts: boolean;
  commands: CommandKind[];
  arrivals: Body[];
  joint_arrivals?: Joint[];
  contact_shapes?: boolean;
  queries?: QueryKind[];
}

/** A velocity, force, impulse or pose, with its angular part. */
export interface Motion {
  linear: Vec;
  angular: number;
}

export interface Command extends Motion {
  kind: CommandKind;
  body: number;
  type: BodyType;
  // These come only with their kinds.
  added: Body;
  joint: number;
  motor: Motor;
  added_joints: Joint[];
  shapes: Shape[];
  filter: Filter;
}

export interface Query {
  kind: QueryKind;
  from: Vec;
  to: Vec;
  points: Vec[];
  radius: number;
  category: number;
  mask: number;
  ignore: number | null;
}

export interface Segment {
  commands: Command[];
  dt: number;
  count: number;
}

export interface Setting {
  key: string;
  description: string;
  shipped: number | boolean;
  matched?: number | boolean;
  min?: number;
  max?: number;
  whole?: boolean;
  candidates?: (number | boolean)[];
  code: string;
}

/** Booleans arrive as 0 and 1. */
export type Settings = Record<string, number>;

export interface Differences {
  approximations: string[];
  stand_ins?: { body: number; shapes: Shape[] }[];
  /** Lines of the engine's API, beyond its settings', that a game needs to behave as measured. */
  setup: string[];
}

/** A living body, with its present type and shapes. A change replaces the whole record. */
export interface Member<Handle> {
  readonly body: Body;
  readonly handle: Handle;
}

/** A living joint, and what the engine made of it. */
export interface Link<Parts> {
  readonly joint: Joint;
  readonly parts: Parts;
}

/** What one of an engine's shapes stands for: all or part of shape `index` of body `id`. */
export interface Piece {
  id: number;
  index: number;
  shape: Shape;
}

/** x, y, angle, vx, vy, angular velocity. */
export type State = [number, number, number, number, number, number];

/** One live world of an engine. Simulation keeps the ledger, and calls these for the rest. */
export interface Driver<Handle, Parts> {
  /** How many calls of advance() make one step of the scene. */
  readonly stepCalls: number;
  /** Applies the central force, calls the engine's step once, and records the contacts. */
  advance(dt: number): void;
  stateOf(member: Member<Handle>): State;
  isAwake(member: Member<Handle>): boolean;
  /** Also whatever rests on it. */
  wake(member: Member<Handle>): void;

  addBody(body: Body): Handle;
  removeBody(member: Member<Handle>): void;
  /** For the next advance() only. */
  applyForce(member: Member<Handle>, force: Motion): void;
  applyImpulse(member: Member<Handle>, impulse: Motion): void;
  setVelocity(member: Member<Handle>, velocity: Motion): void;
  setPose(member: Member<Handle>, pose: Motion): void;
  // For these three, `member.body` already has the change. The velocity is set again afterward.
  setType(member: Member<Handle>): void;
  setShapes(member: Member<Handle>): Handle;
  setFilter(member: Member<Handle>, filter: Filter): void;

  /** The two bodies have their present poses. */
  addJoint(joint: Joint, ends: Member<Handle>[]): Parts;
  /** The ledger no longer has it. */
  removeJoint(link: Link<Parts>): void;
  setTarget(link: Link<Parts>, target: Vec): void;
  setMotor?(link: Link<Parts>, motor: Motor): void;
  /** On b, in the last advance(), N. */
  forceOf?(link: Link<Parts>, dt: number): Point;

  answer(query: Query, answer: Answer): void;
  /** A snapshot's size, and the way back to it. */
  save?(): { bytes: number; restore(): void };
  free?(): void;
}

export interface Engine {
  info: {
    version: string;
    wasm: boolean;
    float_bits: number;
    instruction_set?: string;
    features: Partial<
      Record<"joints" | "commands" | "contacts" | "snapshots" | "bullets", boolean>
    >;
    understands: string[];
    settings: Setting[];
  };
  /** What a game ships of it, relative to node_modules. */
  files: string[];
  /** Throws Unsupported, or says all that it will change. It is off the clock. */
  declare(world: World, settings: Settings): Differences;
  /** An empty world, which Simulation then fills. */
  drive(world: World, settings: Settings, ledger: Ledger<any, any>): Driver<any, any>;
}
