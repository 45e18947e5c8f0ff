// Keeps the scene and simulates nothing. `physbench footprint` subtracts its memory from the others'.
/** @import { Engine } from "../types.js" */

/** @type {Engine} */
export const engine = {
  info: { version: "", wasm: false, float_bits: 64, features: {}, settings: [] },
  files: [],

  build: (world) => ({
    contacts: [],
    step() {},
    add() {},
    apply() {},
    read(rows) {
      for (const { id, position, angle } of world.bodies)
        rows.push(id, ...position, angle, 0, 0, 0, 0);
    },
  }),
};
