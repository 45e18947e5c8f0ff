// Keeps the scene and simulates nothing. `physbench footprint` subtracts its memory from the others'.
/** @import { Engine } from "../types.js" */

const nothing = () => {};

/** @type {Engine} */
export const engine = {
  info: { version: "", wasm: false, float_bits: 64, features: {}, understands: [], settings: [] },
  files: [],
  declare: () => ({ approximations: [], setup: [] }),

  drive: () => ({
    stepCalls: 1,
    stateOf: ({ body }) => [...body.position, body.angle, 0, 0, 0],
    isAwake: () => false,
    advance: nothing,
    wake: nothing,
    addBody: nothing,
    removeBody: nothing,
    applyForce: nothing,
    applyImpulse: nothing,
    setVelocity: nothing,
    setPose: nothing,
    setType: nothing,
    setShapes: nothing,
    setFilter: nothing,
    addJoint: nothing,
    removeJoint: nothing,
    setTarget: nothing,
    answer: nothing,
  }),
};
