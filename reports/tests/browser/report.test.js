// The report in a real browser, opened from disk.

import assert from "node:assert/strict";
import { cpSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { after, before, test } from "node:test";
import { fileURLToPath } from "node:url";

import { inFirefox, launch, physbench, urlOf } from "./browsers.js";
import { drawnShapes, spyOnCanvases } from "./canvas-spy.js";

const HOSTILE = "</script><img src=x onerror=alert(1)>";
const ENGINES = ["minimal", "box2d"];
const CHOICE = ENGINES.flatMap((engine) => ["--engine", engine]);
const SCENE = fileURLToPath(new URL("yard.toml", import.meta.url));
const QUANTUM = 0.25 / 256;
const folder = mkdtempSync(path.join(tmpdir(), "physbench-page-"));
const inFolder = (...names) => path.join(folder, ...names);
const report = inFolder("out", "report.html");
let browser;

before(async () => {
  const hostile = inFolder("hostile.toml");
  const text = readFileSync(SCENE, "utf8").replace('"yard"', `"${HOSTILE}"`);
  writeFileSync(
    hostile,
    `${text}\n[sweep]\nunused = [1, 2]\n`.replace("steps = 120", 'steps = "100 * unused"'),
  );
  physbench(["run", SCENE, hostile, ...CHOICE, "--no-timing", "--out", inFolder("out")]);
  browser = await launch();
});

after(async () => {
  await browser?.close();
  rmSync(folder, { recursive: true });
});

/** Opens the page, and fails the test on any console message, error, dialog or request. */
async function open(t, fragment = "", { file = report, ...options } = {}) {
  const context = await browser.newContext({ viewport: { width: 1280, height: 900 }, ...options });
  const page = await context.newPage();
  const faults = [];
  page.on("console", (message) => faults.push(message.text()));
  page.on("pageerror", (error) => faults.push(error.stack));
  page.on("dialog", (dialog) => faults.push("a dialog") && dialog.dismiss());
  page.on(
    "request",
    (request) => request.url().startsWith(urlOf(file)) || faults.push(request.url()),
  );
  t.after(async () => {
    await context.close();
    assert.deepEqual(faults, []);
  });
  await page.addInitScript(spyOnCanvases);
  await page.goto(urlOf(file, fragment));
  return page;
}

const shown = (page, selector) => page.locator(`.view.shown .variant.shown ${selector}`);
const reaches = (page, step) => shown(page, ".clock").getByText(`step ${step} of`).waitFor();
const stepOf = async (page) => Number(await shown(page, ".scrubber").inputValue());

function traceOf(engine) {
  const [head, ...lines] = physbench(["trace", SCENE, "--engine", engine]).trim().split("\n");
  const rows = lines.map((line) =>
    Object.fromEntries(line.split(",").map((value, i) => [head.split(",")[i], value])),
  );
  return (body, step) => {
    const { x, y, angle } = rows.find((row) => row.body === body && Number(row.step) === step);
    return { x: Number(x), y: Number(y), angle: Number(angle) };
  };
}

function assertDrawn(points, { x, y }, tolerance, what) {
  const miss = Math.min(
    ...points.map((point) => Math.max(Math.abs(point.x - x), Math.abs(point.y - y))),
  );
  assert.ok(miss <= tolerance + 1e-9, `${what} is drawn ${miss} m from where the trace has it`);
}

function assertMatchesTrace({ circles, corners }, trace, step) {
  const balls = circles.filter(({ radius }) => Math.abs(radius - 0.25) < 1e-6);
  assertDrawn(balls, trace("ball", step), QUANTUM / 2, `the ball at step ${step}`);
  const { x, y, angle } = trace("crate", step);
  const [cos, sin] = [Math.cos(angle), Math.sin(angle)];
  for (const [u, v] of [
    [1, 0.5],
    [-1, 0.5],
    [-1, -0.5],
    [1, -0.5],
  ]) {
    const corner = { x: x + cos * u - sin * v, y: y + sin * u + cos * v };
    assertDrawn(corners, corner, 1.5 * QUANTUM, `the crate at step ${step}`);
  }
}

test("scrubbing draws what trace prints, side by side, zoomed and overlaid", async (t) => {
  const page = await open(t, "scene=yard");
  const traces = ENGINES.map(traceOf);
  for (const step of [0, 1, 37, 90, 120]) {
    await shown(page, ".scrubber").fill(String(step));
    if (step === 90) await shown(page, "[data-action=zoom-out]").click();
    for (const [i, engine] of ENGINES.entries()) {
      assertMatchesTrace(
        await drawnShapes(shown(page, `[data-engine=${engine}] canvas`)),
        traces[i],
        step,
      );
    }
  }
  await shown(page, "[data-action=overlay]").click();
  for (const trace of traces)
    assertMatchesTrace(await drawnShapes(shown(page, ".overlay")), trace, 120);
});

test("only the minimal engine draws a stand-in circle, and sleep changes a body's color", async (t) => {
  const page = await open(t, "scene=yard&step=0");
  await reaches(page, 0);
  const drawn = (engine) => drawnShapes(shown(page, `[data-engine=${engine}] canvas`));
  const ofRadius = ({ circles }, size) =>
    circles.filter(({ radius }) => Math.abs(radius - size) < 1e-6);
  assert.equal(ofRadius(await drawn("minimal"), 0.5).length, 1);
  assert.equal(ofRadius(await drawn("box2d"), 0.5).length, 0);

  const [awake] = ofRadius(await drawn("box2d"), 0.375);
  await shown(page, ".scrubber").fill("120");
  assert.notEqual(ofRadius(await drawn("box2d"), 0.375)[0].fill, awake.fill);
  assert.equal(ofRadius(await drawn("box2d"), 0.25)[0].fill, awake.fill);
  assert.match(await shown(page, "[data-engine=box2d] .readout").textContent(), /asleep/);
});

test("it plays at the chosen speed, pauses, and stops at the end", async (t) => {
  const page = await open(t);
  await page.clock.install();
  await page.locator(".contents").getByText("yard").click();
  await shown(page, ".scrubber").fill("0");
  await page.clock.pauseAt(Date.now() + 60_000);
  await shown(page, ".speed").selectOption("0.5");
  const play = shown(page, "[data-action=play]");
  await play.click();
  await page.clock.runFor(1000);
  await play.click();
  await page.clock.runFor(1000);
  const step = await stepOf(page);
  assert.ok(Math.abs(step - 30) <= 1, `half speed reached step ${step} in a second`);
  assertMatchesTrace(
    await drawnShapes(shown(page, "[data-engine=box2d] canvas")),
    traceOf("box2d"),
    step,
  );

  await play.click();
  await page.clock.runFor(4000);
  assert.equal(await stepOf(page), 120);
  assert.equal(await play.getAttribute("aria-pressed"), "false");
});

test("the keyboard steps and zooms, and the fragment keeps the place", async (t) => {
  const page = await open(t, "scene=yard&step=50");
  await reaches(page, 50);
  for (const [key, step] of [
    ["ArrowRight", 51],
    ["End", 120],
    ["Home", 0],
    ["Shift+ArrowRight", 10],
    ["ArrowLeft", 9],
  ]) {
    await page.keyboard.press(key);
    assert.equal(await stepOf(page), step, key);
  }
  const canvas = shown(page, "[data-engine=box2d] canvas");
  const { scale } = await drawnShapes(canvas);
  await page.keyboard.press("-");
  assert.ok(Math.abs(scale / (await drawnShapes(canvas)).scale - 1.5) < 1e-9);

  await page.waitForFunction(() => location.hash === "#scene=yard&step=9");
  await page.reload();
  await reaches(page, 9);
});

test("the pointer picks a body, pans and zooms, and Follow keeps the body centered", async (t) => {
  const page = await open(t, "scene=yard&step=20");
  await reaches(page, 20);
  const canvas = shown(page, "[data-engine=box2d] canvas");
  const box = await canvas.boundingBox();
  const ball = traceOf("box2d")("ball", 20);
  const ballOnCanvas = async () => {
    const { origin, scale } = await drawnShapes(canvas);
    return { x: origin.x + ball.x * scale, y: origin.y - ball.y * scale, scale };
  };
  const assertNear = (point, x, y) => assert.ok(Math.hypot(point.x - x, point.y - y) < 2);

  const first = await ballOnCanvas();
  await page.mouse.click(box.x + first.x, box.y + first.y);
  assert.match(await shown(page, "[data-engine=box2d] .readout").textContent(), /ball at/);
  await page.mouse.down();
  await page.mouse.move(box.x + first.x + 30, box.y + first.y + 20);
  await page.mouse.up();
  assertNear(await ballOnCanvas(), first.x + 30, first.y + 20);

  const [clientX, clientY] = [box.x + first.x + 30, box.y + first.y + 20];
  // Under Firefox's driver, two clicks do not zoom.
  if (inFirefox) await canvas.dispatchEvent("dblclick", { clientX, clientY });
  else await page.mouse.dblclick(clientX, clientY);
  assert.equal((await ballOnCanvas()).scale, 2 * first.scale);
  assertNear(await ballOnCanvas(), first.x + 30, first.y + 20);
  await page.keyboard.press("0");
  await page.keyboard.press("t");
  assertNear(await ballOnCanvas(), box.width / 2, box.height / 2);
});

test("a failing cell of the scorecard leads to the moment of failure", async (t) => {
  const { results } = JSON.parse(readFileSync(inFolder("out", "results.json"), "utf8"));
  const row = results.find(({ scenario, verdict }) => scenario === "yard" && verdict === "fail");
  const { step } = row.checks.find(({ passed }) => !passed);
  assert.equal(step, 75);
  const page = await open(t);
  await page.locator("#overview .matrix a.bad").first().click();
  await reaches(page, step);
  assert.match(await shown(page, ".failure:visible").innerText(), /crate angle 0 rad, at least 1/);
  const canvas = shown(page, `[data-engine=${row.engine}] canvas`);
  const framed = await drawnShapes(canvas);

  await page.keyboard.press("Home");
  await page.keyboard.press("0");
  assert.notDeepEqual((await drawnShapes(canvas)).origin, framed.origin);
  await page.keyboard.press("f");
  assert.equal(await stepOf(page), step);
  assert.deepEqual((await drawnShapes(canvas)).origin, framed.origin);
});

test("zoom keeps the blamed body where it is", async (t) => {
  const page = await open(t, "scene=yard&engine=minimal");
  await reaches(page, 75);
  await page.keyboard.press("0");
  const middle = () =>
    shown(page, "[data-engine=minimal] canvas").evaluate(({ drawn: { marked } }) =>
      ["x", "y"].map((axis) => Math.round(marked[0][0][axis] + marked[0][2][axis])),
    );
  const first = await middle();
  for (let i = 0; i < 4; i++) await shown(page, "[data-action=zoom-in]").click();
  assert.deepEqual(await middle(), first);
});

test("keys work after a click in a plot or a choice of speed, and the URL follows play", async (t) => {
  const page = await open(t, "scene=yard&step=0");
  await shown(page, ".run-plots svg").first().click();
  await page.keyboard.press("End");
  assert.equal(await stepOf(page), 120);
  await shown(page, ".speed").focus();
  await shown(page, ".speed").selectOption("0.02");
  await page.keyboard.press("Home");
  assert.equal(await stepOf(page), 0);
  await page.keyboard.press("k");
  await page.waitForFunction(() => /step=[1-9]/.test(location.hash));
  assert.equal(await shown(page, "[data-action=play]").getAttribute("aria-pressed"), "true");
});

test("Back restores the scroll position, and column heads stay in view on a phone", async (t) => {
  const page = await open(t, "", { viewport: { width: 390, height: 300 } });
  const top = await page.locator("#overview .matrix").evaluate((table) => {
    scrollBy(0, table.getBoundingClientRect().top - 30);
    return scrollY;
  });
  await page.waitForFunction(() => {
    const [bar, head] = [".contents", "#overview .matrix th"].map((selector) =>
      document.querySelector(selector).getBoundingClientRect(),
    );
    return Math.abs(head.top - bar.bottom) < 1;
  });
  await page.locator("#overview .matrix a.bad").first().dispatchEvent("click");
  await reaches(page, 75);
  assert.equal(await page.evaluate(() => scrollY), 0);
  await page.evaluate(() => history.back());
  await page.waitForFunction((wanted) => scrollY === wanted, top);
});

test("an unknown scene or engine in the URL is reported", async (t) => {
  const page = await open(t, "scene=<b>moon");
  assert.match(await page.locator(".lost").innerText(), /no scene “<b>moon”/);
  await page.evaluate(() => (location.hash = "scene=yard&engine=havok"));
  await page.locator(".lost").getByText("no engine “havok”").waitFor();
});

test("a command can be copied", async (t) => {
  const page = await open(t, "method");
  await page.evaluate(() => (navigator.clipboard.writeText = (text) => (window.copied = text)));
  await page.locator("#method .copy").first().click();
  assert.match(await page.evaluate(() => window.copied), /physbench run .*--no-timing --out \S+$/);
});

test("a capsule, a rounded box and a right place are drawn where they are", async (t) => {
  const scene = inFolder("round.toml");
  writeFileSync(
    scene,
    `format = 1
     world = { steps = 10, gravity = [0, 0] }
     body = [
       { name = "post", type = "static", circle = 1 },
       { name = "pill", position = [3, 0], capsule = { from = [0, -1], to = [0, 1], radius = 0.5 } },
       { name = "soap", position = [-3, 0], box = [2, 1], corner_radius = 0.25 },
     ]
     measure = [{ kind = "formula", body = "pill", x = "x0 + 60 * t" }]
     expect = [{ metric = "x_error", max = 1.5 }]`,
  );
  physbench(["run", scene, "--engine", "box2d", "--no-timing", "--out", inFolder("round")]);
  const page = await open(t, "scene=round", { file: inFolder("round", "report.html") });
  await reaches(page, 2);
  const { circles } = await drawnShapes(shown(page, ".panel canvas"));
  const ofRadius = (size) => circles.filter(({ radius }) => Math.abs(radius - size) < 1e-6);
  for (const y of [-1, 1]) {
    assertDrawn(ofRadius(0.5), { x: 3, y }, 0.01, "the capsule");
    assertDrawn(ofRadius(0.5), { x: 5, y }, 0.01, "its right place");
  }
  assert.equal(ofRadius(0.25).length, 4);
});

test("the plots move the replay, follow it, and lose a hidden engine", async (t) => {
  const page = await open(t, "scene=yard&step=0");
  const plot = shown(page, ".run-plots svg").first();
  const middleOf = async (locator) => {
    const { x, width } = await locator.boundingBox();
    return x + width / 2;
  };
  await plot.scrollIntoViewIfNeeded();
  const tick = await middleOf(plot.locator("[text-anchor=middle] text", { hasText: /^100$/ }));
  await page.mouse.click(tick, (await plot.boundingBox()).y + 40);
  assert.ok(Math.abs((await stepOf(page)) - 100) <= 1);
  assert.ok(Math.abs((await middleOf(plot.locator(".cursor"))) - tick) < 4);

  await shown(page, ".cast [data-engine=box2d]").click();
  assert.equal(await shown(page, ".panel:visible").count(), 1);
  assert.equal(
    await plot.locator("[data-engine=box2d]").evaluate((line) => getComputedStyle(line).display),
    "none",
  );
});

test("a scene named like an attack shows as text, and its variants open", async (t) => {
  const page = await open(t);
  await page.locator(".contents a", { hasText: HOSTILE }).click();
  await shown(page, ".clock").getByText("of 100").waitFor();
  assert.equal(await page.locator("h1:visible").textContent(), HOSTILE);
  const picker = page.locator(".view.shown .variant-picker");
  await picker.focus();
  await picker.selectOption({ index: 1 });
  await shown(page, ".clock").getByText("of 200").waitFor();
  assert.ok(await picker.evaluate((element) => element === document.activeElement));
  assert.equal(await page.locator("img").count(), 0);
});

// Firefox's driver can neither turn JavaScript off nor choose the dark.
if (!inFirefox) {
  test("the page follows the dark setting", async (t) => {
    const page = await open(t, "", { colorScheme: "dark" });
    assert.equal(
      await page.evaluate(() => getComputedStyle(document.body).backgroundColor),
      "rgb(16, 19, 24)",
    );
  });

  test("the tables read without JavaScript", async (t) => {
    const page = await open(t, "", { javaScriptEnabled: false });
    assert.equal(await page.locator(".results:visible").count(), 3);
    await page.locator("#overview .matrix a.bad").first().click();
    assert.match(await page.locator("tr:target").innerText(), /minimal ours\s+crate angle/);
  });
}

test("no view is wider than a phone", async (t) => {
  const page = await open(t, "", { viewport: { width: 360, height: 700 } });
  for (const name of ["Method", "yard", HOSTILE, "Overview"]) {
    await page.locator(".menu").click();
    await page.locator(".contents a", { hasText: name }).click();
    await page
      .locator(".contents a[aria-current]", { hasText: name })
      .waitFor({ state: "attached" });
    await page.locator("[aria-busy=true]").waitFor({ state: "detached" });
    const excess = await page.$eval("html", (root) => root.scrollWidth - root.clientWidth);
    assert.equal(excess, 0, name);
  }
});

test("report rebuilds the page, and without recordings says so and shows the rest", async (t) => {
  cpSync(inFolder("out"), inFolder("copy"), { recursive: true });
  const rebuild = () => physbench(["report", inFolder("copy", "results.json"), "--format", "html"]);
  assert.ok(rebuild() === readFileSync(report, "utf8"));
  rmSync(inFolder("copy", "recordings"), { recursive: true });
  const file = inFolder("bare.html");
  writeFileSync(file, rebuild());
  const page = await open(t, "scene=yard", { file });
  assert.match(await shown(page, ".notice").textContent(), /the recording is missing/);
  assert.equal(await shown(page, ".results tbody tr:visible").count(), 2);
});

test("compare replays old beside new", async (t) => {
  for (const [side, engine] of [
    ["old", "box2d"],
    ["new", "minimal"],
  ]) {
    physbench(["run", SCENE, "--engine", `game=${engine}`, "--no-timing", "--out", inFolder(side)]);
  }
  const sides = ["old", "new"].map((side) => inFolder(side, "results.json"));
  physbench(["compare", ...sides, "--out", inFolder("compared")], 1);
  const page = await open(t, "", { file: inFolder("compared", "report.html") });
  await page.locator("#overview .finding:has(.bad) a").first().click();
  await reaches(page, 75);
  for (const [side, engine] of [
    ["old", "box2d"],
    ["new", "minimal"],
  ]) {
    assertMatchesTrace(
      await drawnShapes(shown(page, `[data-engine="game (${side})"] canvas`)),
      traceOf(engine),
      75,
    );
  }
});
