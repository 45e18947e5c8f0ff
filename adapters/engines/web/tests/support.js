// Loads the engines from the checkout's packages, and runs the program under test.
import { execFileSync, spawnSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

process.argv[2] = fileURLToPath(new URL("../node_modules", import.meta.url));
export const { Matter } = await import("../src/matter/library.js");
export const { RAPIER } = await import("../src/rapier/library.js");
export const { planck } = await import("../src/planck/library.js");
export const { b2 } = await import("../src/box2d3-wasm/library.js");

const program = process.env.PHYSBENCH ?? "physbench";
const scratch = mkdtempSync(join(tmpdir(), "physbench-web-"));
process.on("exit", () => rmSync(scratch, { recursive: true }));

/** @type {(name: string, text: string) => string} */
export function saved(name, text) {
  writeFileSync(join(scratch, name), text);
  return join(scratch, name);
}

/**
 * @param {string} scene
 * @param {string} engine
 * @param {string[]} options
 * @returns {Record<string, any>[]} The rows of the results.
 */
export function run(scene, engine, ...options) {
  const out = mkdtempSync(join(scratch, "out-"));
  const words = ["run", scene, "--engine", engine, "--no-timing", "--jobs", "1", "--out", out];
  const { status, stderr } = spawnSync(program, [...words, ...options], { encoding: "utf8" });
  if (status !== 0) throw new Error(stderr);
  return JSON.parse(readFileSync(join(out, "results.json"), "utf8")).results;
}

/**
 * @param {string} scene
 * @param {string} engine
 * @param {string[]} options
 * @returns {Record<string, number>[]} Each moving body's state at the end, in order.
 */
export function endOf(scene, engine, ...options) {
  const words = ["trace", scene, "--engine", engine, ...options];
  const text = execFileSync(program, words, { encoding: "utf8", stdio: "pipe", maxBuffer: 1e9 });
  const [keys, ...lines] = text
    .trim()
    .split(/\r?\n/)
    .map((line) => line.split(","));
  const rows = lines.map((line) => Object.fromEntries(keys.map((key, i) => [key, +line[i]])));
  return rows.filter((row) => row.step === rows[rows.length - 1].step);
}
