#!/usr/bin/env node
// Measures the HTML report against its targets, and exits 1 if it misses one.
//
//   node benchmarks/bench/page.js [CORE_RESULTS.json [ALL_RESULTS.json]]
//
// With no arguments it runs the core suite itself. A run of all suites takes long, so that is
// measured only from stored results.

import { mkdtempSync, rmSync, statSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";

import { launch, physbench, urlOf } from "../../reports/tests/browser/browsers.js";

const VIEWPORT = { width: 1440, height: 900 };
const TRIES = 5;

/** @param {() => Promise<number>} measure */
async function median(measure) {
  const values = [];
  for (let i = 0; i < TRIES; i++) values.push(await measure());
  return values.sort((a, b) => a - b)[TRIES >> 1];
}

/**
 * @param {import("playwright-core").Browser} browser
 * @param {string} url
 * @param {(page: import("playwright-core").Page) => Promise<number>} measure
 */
async function inFreshPage(browser, url, measure) {
  const page = await browser.newPage({ viewport: VIEWPORT });
  await page.addInitScript(() => {
    // Two frames after the script has put a view in place, that view is on the screen.
    window.usable = new Promise((resolve) => {
      const look = () => {
        const ready =
          document.querySelector("[aria-current]") && !document.querySelector("[aria-busy=true]");
        requestAnimationFrame(ready ? () => resolve(performance.now() / 1000) : look);
      };
      look();
    });
  });
  await page.goto(url);
  const value = await measure(page);
  await page.close();
  return value;
}

const secondsToUse = (page) => page.evaluate(() => window.usable);

/** Plays the first three engines at a speed that gives each tick a new frame to draw. */
async function framesPerSecond(page) {
  await secondsToUse(page);
  const replay = page.locator(".view.shown .replay");
  const engines = await replay.locator(".cast [data-action=show]").all();
  for (const button of engines.slice(3)) await button.click();
  await replay.locator(".speed").selectOption("2");
  await replay.locator("[data-action=play]").click();
  return replay.locator(".clock").evaluate(async (clock) => {
    let drawn = 0;
    new MutationObserver(() => drawn++).observe(clock, { childList: true });
    const start = performance.now();
    await new Promise((resolve) => setTimeout(resolve, 3000));
    return drawn / ((performance.now() - start) / 1000);
  });
}

function show(what, value, unit, { most = Infinity, least = 0 }) {
  const met = value >= least && value <= most;
  const target = least ? `at least ${least}` : most < Infinity ? `at most ${most}` : "none";
  const figure = `${value.toPrecision(3)} ${unit}`;
  console.log(`${what.padEnd(44)}${figure.padEnd(15)}target ${target}${met ? "" : ": MISSED"}`);
  if (!met) process.exitCode = 1;
}

const folder = mkdtempSync(path.join(tmpdir(), "physbench-page-"));
const browser = await launch();
try {
  /** @param {string} results */
  const pageOf = (results) => {
    const file = path.join(folder, "page.html");
    writeFileSync(file, physbench(["report", results, "--format", "html"]));
    return file;
  };
  const timed = (file, fragment, measure) =>
    median(() => inFreshPage(browser, urlOf(file, fragment), measure));
  const [coreResults, allResults] = process.argv.slice(2);
  if (!coreResults) physbench(["run", "core", "--out", folder]);

  const core = pageOf(coreResults ?? path.join(folder, "results.json"));
  const pile = "scene=stress_1000&step=0";
  show("core: size", statSync(core).size / 1e6, "MB", { most: 5 });
  show("core: until the overview is usable", await timed(core, "", secondsToUse), "s", { most: 1 });
  show("core: until the largest replay is usable", await timed(core, pile, secondsToUse), "s", {
    most: 1,
  });
  show(
    "three replays of 1,000 bodies, no GPU",
    await timed(core, pile, framesPerSecond),
    "frames/s",
    { least: 30 },
  );
  if (allResults) {
    const all = pageOf(allResults);
    show("all suites: size", statSync(all).size / 1e6, "MB", { most: 25 });
    show("all suites: until the overview is usable", await timed(all, "", secondsToUse), "s", {});
  }
} finally {
  await browser.close();
  rmSync(folder, { recursive: true });
}
