// The browsers and the built program, for the browser tests and the benchmark.

import { spawnSync } from "node:child_process";
import { existsSync } from "node:fs";
import path from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";

import { chromium, firefox } from "playwright-core";

const program =
  process.env.PHYSBENCH ??
  fileURLToPath(new URL("../../../build/release/bin/physbench", import.meta.url));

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

/**
 * The program that an environment variable names, or else the first of these on the PATH.
 * @param {string} variable
 * @param {string[]} names
 */
function programFor(variable, names) {
  const onPath = (process.env.PATH ?? "")
    .split(path.delimiter)
    .flatMap((folder) => names.map((name) => path.join(folder, name)));
  const found = process.env[variable] ?? onPath.find((file) => existsSync(file));
  if (!found) throw new Error(`install ${names[0]}, or name it in ${variable}`);
  return found;
}

export const inFirefox = process.env.PHYSBENCH_BROWSER === "firefox";

export function launch() {
  if (inFirefox) {
    // This channel drives an unpatched Firefox, over WebDriver BiDi. Playwright 1.66 sends a command
    // that Firefox ESR 153 lacks, so package.json holds it at an earlier version.
    const executablePath = programFor("FIREFOX", ["firefox-esr", "firefox"]);
    return firefox.launch({ channel: "moz-firefox", executablePath });
  }
  const executablePath = programFor("CHROMIUM", ["chromium", "chromium-browser"]);
  return chromium.launch({ executablePath, args: ["--disable-gpu", "--disable-quic"] });
}

/**
 * @param {string} file
 * @param {string} fragment
 */
export function urlOf(file, fragment = "") {
  return pathToFileURL(file).href + (fragment && `#${fragment}`);
}
