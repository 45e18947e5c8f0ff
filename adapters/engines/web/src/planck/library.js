import { importFile } from "../packages.js";

/** @type {typeof import("planck")} */
export const planck = await importFile("planck/dist/planck.mjs");
