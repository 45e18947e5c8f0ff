/** @import { Vec } from "../types.js" */
import { importFile } from "../packages.js";

/** @type {{ default: typeof import("box2d3-wasm") }} */
const { default: load } = await importFile("box2d3-wasm/build/dist/es/entry.mjs");

/** Under Node this is the SIMD build. */
export const b2 = await load({ pthreadCount: 0 });

/**
 * Uses a struct that Box2D returned, and frees it.
 * @template {{ delete(): void }} Struct
 * @template Result
 * @param {Struct} struct
 * @param {(struct: Struct) => Result} use
 */
export function using(struct, use) {
  try {
    return use(struct);
  } finally {
    struct.delete();
  }
}

// A struct's member structs are references into it, and are not freed.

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

const scratch = [new b2.b2Vec2(), new b2.b2Vec2()];

/** @param {Vec} value Good until the next call with the same slot, 0 or 1. */
export function vector(value, slot = 0) {
  assign(scratch[slot], value);
  return scratch[slot];
}

/** @type {(struct: (typeof scratch)[0]) => Vec} Frees it. */
export const take = (struct) => using(struct, ({ x, y }) => [x, y]);
