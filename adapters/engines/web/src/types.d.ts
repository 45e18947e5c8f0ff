// The protocol's types, as docs/protocol.md gives them, and what serve.js needs of an engine.

export type Vec = [number, number];
export type BodyType = "static" | "kinematic" | "dynamic";
export type Mixing = "geometric_mean" | "min" | "max" | "multiply" | "average";
export type CommandKind =
  "add" | "remove" | "force" | "impulse" | "set_velocity" | "set_pose" | "set_type";

export interface Filter {
  category: number;
  mask: number;
  group: number;
}

export interface Shape {
  kind: "circle" | "polygon" | "chain";
  center: Vec;
  radius: number;
  vertices: Vec[];
  loop: boolean;
  one_sided: boolean;
  friction: number;
  restitution: number;
  sensor: boolean;
  filter: Filter;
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

export interface Joint {
  kind: "revolute" | "distance" | "spring" | "prismatic" | "weld";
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
  motor: { speed: number; max_force: number } | null;
  collide: boolean;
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
}

export interface Command {
  kind: CommandKind;
  body: number;
  linear: Vec;
  angular: number;
  type: BodyType;
  added: Body | null;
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
  approximations: Set<string>;
  standIns: { body: number; shapes: Shape[] }[];
}

export interface Simulation {
  step(dt: number): void;
  add(body: Body): void;
  /** Any command but "add". */
  apply(command: Command): void;
  /** Appends 8 numbers for each living body, in order of id. */
  read(rows: number[]): void;
  /** 8 numbers for each contact of the last step. */
  contacts: number[];
  /** Returns the snapshot's size in bytes. */
  save?(slot: number): number;
  restore?(slot: number): void;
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
    settings: Setting[];
  };
  /** What a game ships of it, relative to node_modules. */
  files: string[];
  /** Throws Unsupported, or adds to `differences` all that it changes. */
  build(world: World, settings: Settings, differences: Differences): Simulation;
}
