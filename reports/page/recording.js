// Reads what reports/recording/file.cpp writes.

export const Mark = {
  asleep: 1,
  overlapping: 2,
  escaped: 4,
  static: 8,
  kinematic: 16,
  unknown: 32,
};
export const ShapeKind = { circle: 0, polygon: 1, chain: 2, capsule: 3 };
export const JointKind = {
  revolute: 0,
  distance: 1,
  spring: 2,
  prismatic: 3,
  weld: 4,
  wheel: 5,
  gear: 6,
  pulley: 7,
  target: 8,
};

/**
 * Lengths are in meters, times in seconds and angles in radians.
 * @typedef {{x: number, y: number}} Point
 * @typedef {{kind: number, loop: boolean, sensor: boolean, oneWay: boolean, runs: number,
 *   center: Point, radius: number, vertices: Point[]}} Shape `runs` is 1 for a surface that runs
 *   clockwise, and -1 for the other way.
 * @typedef {{shapes: Shape[], reach: number}} Outline
 * @typedef {{kind: number, a: number, b: number, anchorA: Point, anchorB: Point,
 *   firstStep: number, lastStep: number, groundA: Point, groundB: Point, target?: Track}} Joint
 * @typedef {{step: number, time: number, overlap: number}} Frame
 * @typedef {{x: number, y: number, angle: number, marks: number, outline: Outline}} Pose
 * @typedef {{id: number, name: string, wall: boolean, outline: Outline, standIn?: Outline,
 *   outlines: Outline[], firstFrame: number, frames: number, angleUnit: number,
 *   channels: Float64Array[], rightPlace?: Track}} Track
 * @typedef {{joints: Joint[], frames: Frame[], tracks: Map<number, Track>, quantum: number}} Recording
 */

const SIGNATURE_BYTES = 6;
const FINE_PER_QUANTUM = 16;
const OUTLINE_SHIFT = 8;
const FIRST_TARGET = 2 ** 30;
const FIRST_RIGHT_PLACE = 2 ** 31;

class VarintReader {
  /** @param {Uint8Array} bytes */
  constructor(bytes) {
    this.bytes = bytes;
    this.offset = 0;
    this.decoder = new TextDecoder();
  }

  // Multiplies instead of shifting, because values reach 2^51.
  count() {
    let value = 0;
    for (let weight = 1; this.offset < this.bytes.length; weight *= 128) {
      const byte = this.bytes[this.offset++];
      value += (byte & 127) * weight;
      if (byte < 128) return value;
    }
    throw new Error("the recording ends early");
  }

  integer() {
    const value = this.count();
    return value & 1 ? -(value + 1) / 2 : value / 2;
  }

  text() {
    const size = this.count();
    this.offset += size;
    return this.decoder.decode(this.bytes.subarray(this.offset - size, this.offset));
  }

  /**
   * @template T
   * @param {() => T} readItem
   */
  list(readItem) {
    return Array.from({ length: this.count() }, readItem);
  }

  /**
   * @param {number} frames
   * @param {number} unit
   */
  channel(frames, unit) {
    const order = this.count();
    const values = new Float64Array(order === 0 ? 1 : frames);
    let value = 0;
    let change = 0;
    for (let i = 0; i < values.length; i++) {
      change = (order === 2 && i > 1 ? change : 0) + this.integer();
      value += change;
      values[i] = value * unit;
    }
    return values;
  }
}

/**
 * @param {Float64Array} channel
 * @param {number} index
 */
function valueAt(channel, index) {
  return channel[channel.length === 1 ? 0 : index];
}

/** @param {Shape[]} shapes */
function outlineOf(shapes) {
  let reach = 0;
  for (const { center, radius, vertices } of shapes) {
    reach = Math.max(reach, Math.hypot(center.x, center.y) + radius);
    for (const { x, y } of vertices) reach = Math.max(reach, Math.hypot(x, y) + radius);
  }
  return { shapes, reach };
}

/**
 * @param {VarintReader} reader
 * @param {Outline[]} outlines
 * @param {number} quantum
 */
function readTracks(reader, outlines, quantum) {
  let id = 0;
  /** @type {Track[]} */
  const tracks = reader.list(() => ({
    id: (id += reader.count()),
    name: "",
    wall: reader.count() === 1,
    outline: outlines[reader.count()],
    standIn: outlines[reader.count() - 1],
    outlines,
    firstFrame: reader.count(),
    frames: reader.count(),
    angleUnit: (2 * Math.PI) / 2 ** reader.count(),
    channels: [],
  }));
  for (const track of tracks) track.name = reader.text();
  for (let channel = 0; channel < 4; channel++) {
    for (const track of tracks) {
      const unit = [quantum, quantum, track.angleUnit, 1][channel];
      track.channels.push(reader.channel(track.frames, unit));
    }
  }
  return new Map(tracks.map((track) => [track.id, track]));
}

/**
 * @param {string} base64 Of a zlib stream.
 * @param {number} skip Bytes before the stream.
 */
export async function unpack(base64, skip = 0) {
  const text = atob(base64);
  const packed = new Uint8Array(text.length - skip);
  for (let i = 0; i < packed.length; i++) packed[i] = text.charCodeAt(skip + i);
  const unpacker = new DecompressionStream("deflate");
  const unpacked = new Response(unpacker.readable).arrayBuffer();
  const writer = unpacker.writable.getWriter();
  const [bytes] = await Promise.all([unpacked, writer.write(packed), writer.close()]);
  return new Uint8Array(bytes);
}

/**
 * @param {string} base64
 * @returns {Promise<Recording>}
 */
export async function readRecording(base64) {
  const reader = new VarintReader(await unpack(base64, SIGNATURE_BYTES));
  // The page's own text already tells the start, the planned steps and the stride.
  for (let i = 0; i < 3; i++) reader.count();
  const quantum = 2 ** reader.integer();
  const fine = quantum / FINE_PER_QUANTUM;
  const point = () => ({ x: reader.integer() * fine, y: reader.integer() * fine });
  for (let corners = 2 * reader.count(); corners > 0; corners--) point();

  const shape = () => {
    const kind = reader.count();
    const flags = reader.count();
    return {
      kind,
      loop: (flags & 1) !== 0,
      sensor: (flags & 2) !== 0,
      oneWay: (flags & 4) !== 0,
      runs: flags & 8 ? 1 : flags & 16 ? -1 : 0,
      center: point(),
      radius: reader.integer() * fine,
      vertices: reader.list(point),
    };
  };
  const outlines = reader.list(() => outlineOf(reader.list(shape)));
  /** @type {Joint[]} */
  const joints = reader.list(() => ({
    kind: reader.count(),
    a: reader.count(),
    b: reader.count(),
    anchorA: point(),
    anchorB: point(),
    firstStep: reader.count(),
    lastStep: reader.count(),
    groundA: point(),
    groundB: point(),
  }));
  const count = reader.count();
  const [steps, times, overlaps] = [1, 1e-6, fine].map((unit) => reader.channel(count, unit));
  const frames = Array.from({ length: count }, (_, i) => ({
    step: valueAt(steps, i),
    time: valueAt(times, i),
    overlap: valueAt(overlaps, i),
  }));
  const tracks = readTracks(reader, outlines, quantum);
  joints.forEach((joint, id) => (joint.target = tracks.get(FIRST_TARGET + id)));
  for (const [id, track] of tracks) {
    if (id < FIRST_TARGET) track.rightPlace = tracks.get(FIRST_RIGHT_PLACE + id);
    else tracks.delete(id);
  }
  return { joints, frames, tracks, quantum };
}

/**
 * Nothing if the body does not exist in that frame.
 * @param {Track | undefined} track
 * @param {number} frame
 * @returns {Pose | undefined}
 */
export function poseOf(track, frame) {
  if (!track) return undefined;
  const index = frame - track.firstFrame;
  if (index < 0 || index >= track.frames) return undefined;
  const { channels } = track;
  const marks = valueAt(channels[3], index);
  if (marks & Mark.unknown) return undefined;
  const changed = marks >> OUTLINE_SHIFT;
  return {
    x: valueAt(channels[0], index),
    y: valueAt(channels[1], index),
    angle: valueAt(channels[2], index),
    marks,
    outline: changed ? track.outlines[changed - 1] : track.outline,
  };
}

/**
 * The index of the last frame whose step, or time, is at most `value`.
 * @param {Frame[]} frames
 * @param {"step" | "time"} key
 * @param {number} value
 */
export function frameAt(frames, key, value) {
  let low = 0;
  let high = frames.length - 1;
  while (low < high) {
    const middle = (low + high + 1) >> 1;
    if (frames[middle][key] <= value) low = middle;
    else high = middle - 1;
  }
  return low;
}

/**
 * A point of a body's frame, in the world.
 * @param {Point} local
 * @param {Pose} pose
 */
export function inWorld({ x, y }, pose) {
  const cos = Math.cos(pose.angle);
  const sin = Math.sin(pose.angle);
  return { x: pose.x + cos * x - sin * y, y: pose.y + sin * x + cos * y };
}
