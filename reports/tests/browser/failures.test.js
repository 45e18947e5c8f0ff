// Opens every failing cell of the page of `run all`, as a user would, and looks at what is drawn.
// PHYSBENCH_RESULTS may name stored results to use instead, and PHYSBENCH_SHOTS a folder that gets a
// screenshot of each.

import assert from "node:assert/strict";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { after, before, test } from "node:test";

import { launch, physbench, urlOf } from "./browsers.js";
import { spyOnCanvases } from "./canvas-spy.js";

const folder = mkdtempSync(path.join(tmpdir(), "physbench-failures-"));
const file = path.join(folder, "report.html");
const stored = process.env.PHYSBENCH_RESULTS;
let browser, rows;

before(async () => {
  if (stored) writeFileSync(file, physbench(["report", stored, "--format", "html"]));
  else physbench(["run", "all", "--no-timing", "--out", folder]);
  rows = JSON.parse(readFileSync(stored ?? path.join(folder, "results.json"), "utf8")).results;
  browser = await launch();
});

after(async () => {
  await browser?.close();
  rmSync(folder, { recursive: true });
});

/** The row that a link's fragment names, and the others of its variant. */
function rowsAt(fragment) {
  const query = new URLSearchParams(fragment.slice(1));
  const pairs = (query.get("variant")?.split(",") ?? []).map((pair) => pair.split("="));
  const variant = rows.filter(
    ({ scenario, parameters }) =>
      scenario === query.get("scene") &&
      pairs.every(([key, text]) => String(parameters[key]) === text || parameters[key] === +text),
  );
  return { row: variant.find(({ engine }) => engine === query.get("engine")), variant };
}

/** Runs in the page: follows a link, and describes the screen once the replay is ready. */
async function follow(fragment) {
  document.querySelector(`a.bad[href="${fragment}"]`).click();
  while (document.querySelector("[aria-busy=true]")) await new Promise((go) => setTimeout(go));
  const view = document.querySelector(".view.shown");
  const onScreen = (element) => {
    const box = element?.getBoundingClientRect();
    return box?.height > 0 && box.top >= 0 && box.bottom <= innerHeight && box.right <= innerWidth;
  };
  const caption = view.querySelector(".variant.shown .failure:not([hidden])");
  const panels = [...view.querySelectorAll(".variant.shown .panel:not([hidden])")];
  const [controls] = view.querySelector(".variant.shown .controls")?.getClientRects() ?? [];
  return {
    inView: [view.querySelector("h1"), view.querySelector(".purpose"), caption].every(onScreen),
    caption: caption?.textContent,
    step: Number(view.querySelector(".variant.shown .scrubber")?.value),
    panels: panels.map((panel) => {
      const canvas = panel.querySelector("canvas");
      return {
        engine: panel.dataset.engine,
        chosen: panel.matches(".chosen"),
        inView: onScreen(canvas) && canvas.getBoundingClientRect().bottom <= controls.top,
        size: { x: canvas.clientWidth, y: canvas.clientHeight },
        texts: canvas.drawn.texts,
        marked: canvas.drawn.marked,
      };
    }),
  };
}

function assertShowsFailure(screen, { row, variant }, cellText) {
  assert.ok(screen.inView, "the scene's name, its purpose and the caption are in view");
  assert.ok(screen.caption.includes(cellText), `the caption lacks "${cellText}"`);
  const own = screen.panels.find(({ chosen }) => chosen);
  assert.equal(own.engine, row.engine);
  for (const { inView, size } of screen.panels) {
    assert.ok(inView && Math.min(size.x, size.y) >= 100, "a panel is small or out of view");
  }
  const passing = variant.filter(({ verdict }) => verdict === "pass").map(({ engine }) => engine);
  if (passing.length > 0) assert.ok(screen.panels.some(({ engine }) => passing.includes(engine)));

  const check = row.checks?.find(({ passed }) => !passed);
  if (check?.step !== undefined) {
    // A long run's recording keeps only every so many frames.
    const stride = row.bodies * row.steps > 400_000 || row.steps > 12_500 ? row.steps / 16 : 0;
    const late = screen.step - check.step;
    assert.ok(late >= 0 && late <= stride, `it shows step ${screen.step}, not ${check.step}`);
  }
  if (!check?.body) return;
  assert.ok(screen.caption.includes(check.body));
  assert.ok(
    own.texts.some((text) => text.split(",")[0] === check.body),
    "the body has no label",
  );
  assert.equal(own.marked.length, 1, "the body is not marked");
  for (const axis of ["x", "y"]) {
    const places = own.marked[0].map((point) => point[axis]);
    const inside = Math.min(...places) >= 0 && Math.max(...places) <= own.size[axis];
    assert.ok(inside, "the body is not inside the picture");
  }
}

for (const [name, viewport] of Object.entries({
  desktop: { width: 1280, height: 800 },
  phone: { width: 390, height: 750 },
})) {
  test(`every failing cell shows its failure on a ${name}`, async () => {
    const page = await browser.newPage({ viewport });
    const faults = [];
    page.on("pageerror", (error) => faults.push(error.stack));
    await page.addInitScript(spyOnCanvases);
    await page.goto(urlOf(file));
    const cells = await page.$$eval(".results a.bad", (links) =>
      links.map((link) => [link.getAttribute("href"), link.firstChild.textContent.trim()]),
    );
    assert.equal(cells.length, rows.filter(({ verdict }) => verdict === "fail").length);
    assert.ok(cells.length > 0);
    for (const [index, [fragment, text]] of cells.entries()) {
      const screen = await page.evaluate(follow, fragment);
      try {
        assertShowsFailure(screen, rowsAt(fragment), text);
      } catch (error) {
        faults.push(`${fragment}: ${error.message}`);
      }
      if (!process.env.PHYSBENCH_SHOTS) continue;
      const number = String(index).padStart(3, "0");
      await page.screenshot({ path: `${process.env.PHYSBENCH_SHOTS}/${name}-${number}.png` });
    }
    await page.close();
    assert.deepEqual(faults, []);
  });
}
