// Chromium and the built program, for the browser tests and the benchmark.

import { spawnSync } from "node:child_process";
import { existsSync } from "node:fs";
import path from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";

import { chromium } from "playwright-core";

const program =
  process.env.PHYSBENCH ??
  fileURLToPath(new URL("../../../../build/release/bin/physbench", import.meta.url));

/**
 * Its standard output. Any exit code but the expected one is an error.
 * @param {string[]} words
 */
export function physbench(words, exitCode = 0) {
  const { status, stdout, stderr, error } = spawnSync(program, words, {
    encoding: "utf8",
    maxBuffer: 1 << 28,
  });
  if (status !== exitCode) throw error ?? new Error(`physbench exited with ${status}: ${stderr}`);
  return stdout;
}

/** The browser that CHROMIUM names, or else the first on the PATH. */
export function launch() {
  const onPath = (process.env.PATH ?? "")
    .split(path.delimiter)
    .flatMap((folder) => ["chromium", "chromium-browser"].map((name) => path.join(folder, name)));
  const executablePath = process.env.CHROMIUM ?? onPath.find((file) => existsSync(file));
  if (!executablePath) throw new Error("install Chromium, or name it in CHROMIUM");
  return chromium.launch({ executablePath, args: ["--disable-gpu", "--disable-quic"] });
}

/**
 * @param {string} file
 * @param {string} fragment
 */
export function urlOf(file, fragment = "") {
  return pathToFileURL(file).href + (fragment && `#${fragment}`);
}
