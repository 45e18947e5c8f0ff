// The worker's end of the protocol, for every npm engine.
/** @import { Engine, Query, Segment, Settings, World } from "./types.js" */
import { readSync, writeSync } from "node:fs";
import { downloadBytes } from "./packages.js";
import { Simulation } from "./simulation.js";
import { Unsupported } from "./survey.js";

const ROW = 8;
const NEWLINE = 10;

/** Yields each line of standard input. */
function* lines() {
  const buffer = Buffer.alloc(1 << 16);
  /** @type {Buffer[]} */
  let pieces = [];
  for (let count; (count = readSync(0, buffer)) > 0;) {
    let chunk = buffer.subarray(0, count);
    for (let end; (end = chunk.indexOf(NEWLINE)) >= 0; chunk = chunk.subarray(end + 1)) {
      const line = Buffer.concat([...pieces, chunk.subarray(0, end)]).toString();
      pieces = [];
      yield line;
    }
    if (chunk.length > 0) pieces.push(Buffer.from(chunk));
  }
}

/**
 * @param {object} message
 * @param {number[]} rows Sent in binary after the line.
 */
function send(message, rows = []) {
  const line = Buffer.from(JSON.stringify(message) + "\n");
  const bytes = Buffer.concat([line, Buffer.from(new Float64Array(rows).buffer)]);
  for (let sent = 0; sent < bytes.length;) sent += writeSync(1, bytes, sent);
}

/**
 * Node 20 has no clock for one thread, but under --single-threaded the process's is the same.
 * @param {() => void} work
 */
function cpuSecondsOf(work) {
  const before = process.cpuUsage();
  work();
  const { user, system } = process.cpuUsage(before);
  return (user + system) / 1e6;
}

/**
 * All that is timed.
 * @param {Simulation} simulation
 * @param {Segment[]} script
 */
function play(simulation, script) {
  for (const { commands, dt, count } of script) {
    for (const command of commands) simulation.apply(command);
    for (let i = 0; i < count; ++i) simulation.step(dt);
  }
}

/**
 * @param {Simulation} simulation
 * @param {number} seconds
 * @param {{ rows: number[], count: number }} contacts
 */
function sendFrame(simulation, seconds, contacts) {
  const bodies = simulation.read();
  const counts = { bodies: bodies.length / ROW, contacts: contacts.count };
  send(
    { seconds, ...counts, broken_joints: simulation.ledger.broken },
    bodies.concat(contacts.rows),
  );
}

/**
 * @param {Simulation} simulation
 * @param {Segment[]} script
 */
function playWithFrames(simulation, script) {
  let total = 0;
  for (const { commands, dt, count } of script) {
    if (count === 0) total += cpuSecondsOf(() => play(simulation, [{ commands, dt, count }]));
    for (let i = 0; i < count; ++i) {
      const one = [{ commands: i === 0 ? commands : [], dt, count: 1 }];
      const seconds = cpuSecondsOf(() => play(simulation, one));
      sendFrame(simulation, seconds, simulation.ledger.contacts);
      total += seconds;
    }
  }
  return total;
}

class Session {
  /** @type {Simulation | undefined} */
  #simulation;

  /**
   * @param {string} name
   * @param {Engine} engine
   */
  constructor(name, engine) {
    this.name = name;
    this.engine = engine;
  }

  get simulation() {
    if (!this.#simulation) throw new Error("no world has been built");
    return this.#simulation;
  }

  hello() {
    const { wasm, ...info } = this.engine.info;
    const runtime = `${wasm ? "Wasm on " : ""}Node ${process.versions.node}`;
    const flags = process.execArgv.join(" ");
    const common = { jit: true, build_type: "release", weighable: true };
    send({ protocol: 1, name: this.name, runtime, flags, ...common, ...info });
  }

  /** @param {{ world: World, settings: Record<string, number | boolean> }} request */
  build({ world, settings }) {
    this.#simulation?.free();
    this.#simulation = undefined;
    /** @type {Settings} */
    const numbers = {};
    for (const { key, shipped } of this.engine.info.settings) {
      numbers[key] = Number(settings[key] ?? shipped);
    }
    try {
      const differences = this.engine.declare(world, numbers);
      const seconds = cpuSecondsOf(() => {
        this.#simulation = new Simulation(this.engine, world, numbers);
      });
      send({ seconds, ...differences });
    } catch (error) {
      if (!(error instanceof Unsupported)) throw error;
      send({ unsupported: error.message });
    }
  }

  /** @param {{ mode: string, script: Segment[] }} request */
  step({ mode, script }) {
    const { simulation } = this;
    if (mode === "frames") return send({ seconds: playWithFrames(simulation, script) });
    // No collection is forced first: that discards optimized code, and planck then runs cold.
    send({ seconds: cpuSecondsOf(() => play(simulation, script)) });
  }

  read() {
    sendFrame(this.simulation, 0, { rows: [], count: 0 });
  }

  /** @param {{ queries: Query[] }} request */
  query({ queries }) {
    /** @type {number[]} */
    let rows = [];
    const seconds = cpuSecondsOf(() => (rows = this.simulation.answer(queries)));
    send({ seconds, hits: rows.length / ROW }, rows);
  }

  weigh() {
    const basis = this.engine.info.wasm ? "minified + Wasm, gzipped" : "minified, gzipped";
    send({ bytes: downloadBytes(this.engine.files), basis });
  }

  /** @param {{ slot: number }} request */
  save({ slot }) {
    let bytes;
    const seconds = cpuSecondsOf(() => (bytes = this.simulation.save(slot)));
    send({ seconds, bytes });
  }

  /** @param {{ slot: number }} request */
  restore({ slot }) {
    send({ seconds: cpuSecondsOf(() => this.simulation.restore(slot)) });
  }
}

/**
 * Answers requests until standard input ends.
 * @param {string} name
 * @param {Engine} engine
 */
export function serve(name, engine) {
  const session = new Session(name, engine);
  try {
    for (const line of lines()) {
      const request = JSON.parse(line);
      /** @type {"hello" | "build" | "step" | "read" | "query" | "save" | "restore" | "weigh"} */
      const op = request.op;
      session[op](request);
    }
  } catch (error) {
    send({ error: String(error) });
    process.exitCode = 1;
  }
}
