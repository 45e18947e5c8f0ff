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
