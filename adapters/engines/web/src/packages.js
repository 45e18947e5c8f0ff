// The npm packages are in a folder that physbench names, since an installation may be read-only.
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { gzipSync } from "node:zlib";

const folder = process.argv[2];

/** @param {string} file Such as "planck/dist/planck.mjs". */
export async function importFile(file) {
  const module = await import(pathToFileURL(join(folder, file)).href);
  // Only `physbench export` asks for this, so no timed run pays for it.
  if (!process.env.PHYSBENCH_TRANSCRIPT) return module;
  return (await import("./transcript/membrane.js")).transcribed(file, module);
}

/**
 * @param {string} name
 * @returns {string}
 */
export const versionOf = (name) =>
  JSON.parse(readFileSync(join(folder, name, "package.json"), "utf8")).version;

/**
 * What a browser downloads: each script minified, and each file gzipped by itself.
 * @param {string[]} files
 */
export function downloadBytes(files) {
  /** @type {typeof import("esbuild")} */
  const esbuild = createRequire(import.meta.url)(join(folder, "esbuild"));
  let total = 0;
  for (const file of files) {
    const bytes = readFileSync(join(folder, file));
    const shipped = file.endsWith(".wasm")
      ? bytes
      : esbuild.transformSync(bytes, { minify: true }).code;
    total += gzipSync(shipped, { level: 9 }).length;
  }
  return total;
}
