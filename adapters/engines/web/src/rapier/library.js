import { importFile } from "../packages.js";

/** @type {typeof import("@dimforge/rapier2d-compat")} */
export const RAPIER = await importFile("@dimforge/rapier2d-compat/dist/rapier.mjs");
await RAPIER.init();
