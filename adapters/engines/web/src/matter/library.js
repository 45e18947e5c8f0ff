/** @import { Point, Vec } from "../types.js" */
import { importFile } from "../packages.js";

/** @type {typeof import("matter-js")} */
export const Matter = (await importFile("matter-js/build/matter.js")).default;

/** Matter.js gives velocities, drag and stiffness per frame of 1/60 s, whatever the step. */
export const FRAMES_PER_SECOND = 60;
/** Its accelerations are per ms². */
export const PER_SQUARE_MS = 1e-6;

/** @type {(vec: Vec, factor: number) => Point} */
export const scaled = ([x, y], factor) => ({ x: x * factor, y: y * factor });
