// Lays the panels out, side by side or overlaid, and paints them.

import { markBody, markFailure } from "./blame.js";
import { Box, Camera } from "./camera.js";
import { find, numbersIn } from "./dom.js";
import { Painter } from "./painter.js";

/** @import { Projection } from "./camera.js" */
/** @import { Point } from "./recording.js" */
/** @import { Failure } from "./failure.js" */
/** @import { Panel } from "./panel.js" */

const GAP = 12; // px, as in the style sheet.
const CAPTION = 66; // px of text around each canvas.
const CAST = 44; // px for the engines' buttons, which a phone leaves below the first screen.
const PHONE = 600; // px.
const NARROWEST = 150; // px.
const KEPT_WITHIN = 0.45; // Of a canvas, from its middle.

/**
 * The columns and canvas height that show the scene largest within the room.
 * @param {number} count
 * @param {number} together How many panels belong side by side: 2 for old and new.
 * @param {number} aspect The scene's width over its height.
 * @param {number} width
 * @param {number} room The height for all rows.
 */
function bestGrid(count, together, aspect, width, room) {
  let best = { columns: 1, height: 0, score: -1 };
  const least = Math.min(together, count);
  for (let columns = least; columns <= count; columns += together) {
    const each = (width - GAP * (columns - 1)) / columns;
    if (columns > least && each < NARROWEST) break;
    const rows = Math.ceil(count / columns);
    const fits = room / rows - CAPTION - GAP;
    const shown = Math.min(each / aspect, fits);
    // Too many rows to fit all score alike, and then the most columns win.
    const score = Math.max(shown, 0) * (count % columns === 0 ? 1.1 : 1);
    if (score > best.score || best.score === 0) {
      const lowest =
        count <= 2 ? Math.min(fits, 0.6 * each + 100) : Math.min(each / Math.min(aspect, 2), 170);
      best = { columns, height: Math.round(Math.max(shown, lowest)), score };
    }
  }
  return best;
}

export class Stage {
  /**
   * @param {HTMLElement} root
   * @param {Panel[]} panels
   */
  constructor(root, panels) {
    this.element = find(root, ".stage", HTMLElement);
    this.overlay = find(root, "canvas.overlay", HTMLCanvasElement);
    this.panels = panels;
    this.camera = new Camera(new Box(...numbersIn(root.dataset.view)));
    this.together = Number(root.dataset.together ?? 1);
    this.overlaid = false;
    /** Whether the picked body is kept in the middle. */
    this.following = false;
    /** Whether it is at least kept in the picture. */
    this.keeping = false;
    /** @type {string | undefined} The picked body's name. */
    this.selected = undefined;
    /** @type {Failure | undefined} */
    this.failure = undefined;
    /** The witness's camera is this far from the others', if its body is elsewhere. */
    this.witnessOffset = { x: 0, y: 0 };
    this.theme = { ink: "", muted: "", surface: "", ground: "", alarm: "", good: "", grid: "" };
    /** @type {Map<Panel, string>} */
    this.colors = new Map();
    /** @type {Map<HTMLCanvasElement, {width: number, height: number}>} */
    this.sizes = new Map();
  }

  shown() {
    return this.panels.filter((panel) => !panel.figure.hidden);
  }

  /**
   * Points the camera at a failure.
   * @param {Failure} failure
   */
  frame(failure) {
    const { panel, witness, body, step } = failure;
    const box = failure.view(this.camera.home);
    this.release();
    this.camera.show(box);
    this.keeping = true;
    const [own, twin] = [panel, witness].map((each) => each?.poseOf(body, step));
    if (own && twin && !box.holds(twin)) {
      this.witnessOffset = { x: twin.x - own.x, y: twin.y - own.y };
    }
  }

  /** Leaves the camera to the user. */
  release() {
    this.following = this.keeping = false;
    this.witnessOffset = { x: 0, y: 0 };
  }

  /**
   * Shows the whole scene, and the picked body even if it has strayed some way from it.
   * @param {number} step
   */
  fit(step) {
    const { home } = this.camera;
    const pose = this.leader().poseOf(this.selected, step);
    const wider = pose && !home.holds(pose) ? home.with(pose, home.size / 10) : home;
    this.release();
    this.camera.show(wider.size < 10 * home.size ? wider : home);
  }

  /** The panel whose bodies the camera goes by. */
  leader() {
    const shown = this.shown();
    return shown.find((panel) => panel === this.failure?.panel) ?? shown[0];
  }

  /**
   * Keeps the picked body where it is on the screen, or else the moving body nearest the middle.
   * @param {number} factor
   * @param {number} step
   */
  zoomBy(factor, step) {
    const { camera } = this;
    const panel = this.leader();
    this.settle(this.overlaid ? this.overlay : panel.canvas, step);
    const subject = this.selected ?? panel.bodyNear(camera.center, step, camera.box.size);
    camera.zoomBy(factor, panel.poseOf(subject, step));
  }

  /**
   * Keeps a point where it is on one canvas, whose view may be offset from the camera's.
   * @param {number} factor
   * @param {Point} fixed
   * @param {Projection} view
   */
  zoomAt(factor, fixed, view) {
    const { x, y } = this.camera.center;
    this.camera.zoomBy(factor, { x: fixed.x - view.center.x + x, y: fixed.y - view.center.y + y });
  }

  /**
   * Moves the camera to where following or keeping has taken a canvas.
   * @param {HTMLCanvasElement} canvas
   * @param {number} step
   */
  settle(canvas, step) {
    this.camera.center = this.projection(canvas, step).center;
  }

  /** The height that the panels may take, px: all that is left of the first screen, if enough. */
  room() {
    const top = this.element.getBoundingClientRect().top + window.scrollY;
    const controls = this.element.nextElementSibling?.clientHeight ?? 0;
    const left = window.innerHeight - top - controls - (window.innerWidth > PHONE ? CAST : 0);
    return left > 200 && this.shown().length <= 2 ? left : Math.max(window.innerHeight - 290, 340);
  }

  /** Reads sizes and colors from the page, so that painting never has to. */
  layOut() {
    const { element, camera } = this;
    const shown = this.shown();
    const count = this.overlaid ? 1 : shown.length;
    const aspect = Math.min(camera.box.width / camera.box.height, 4);
    const grid = bestGrid(count, this.together, aspect, element.clientWidth, this.room());
    element.classList.toggle("overlaid", this.overlaid);
    element.style.setProperty("--columns", String(grid.columns));
    element.style.setProperty("--height", `${grid.height}px`);

    const style = getComputedStyle(element);
    for (const name of /** @type {const} */ ([
      "ink",
      "muted",
      "surface",
      "ground",
      "alarm",
      "good",
      "grid",
    ])) {
      this.theme[name] = style.getPropertyValue(`--${name}`);
    }
    this.colors = new Map(shown.map((panel) => [panel, getComputedStyle(panel.figure).color]));
    const canvases = this.overlaid ? [this.overlay] : shown.map((panel) => panel.canvas);
    this.sizes = new Map(
      canvases.map((canvas) => [canvas, { width: canvas.clientWidth, height: grid.height }]),
    );
    for (const [canvas, { width, height }] of this.sizes) {
      canvas.width = Math.round(width * devicePixelRatio);
      canvas.height = Math.round(height * devicePixelRatio);
    }
  }

  /** @param {HTMLCanvasElement} canvas */
  panelsOn(canvas) {
    return this.shown().filter((panel) => canvas === this.overlay || canvas === panel.canvas);
  }

  /**
   * @param {HTMLCanvasElement} canvas
   * @param {number} step
   */
  projection(canvas, step) {
    const { width, height } = this.sizes.get(canvas) ?? { width: 1, height: 1 };
    const view = this.camera.project(width, height);
    const panel = canvas === this.overlay ? this.leader() : this.panelsOn(canvas)[0];
    const offset = panel === this.failure?.witness ? this.witnessOffset : { x: 0, y: 0 };
    view.center = { x: view.center.x + offset.x, y: view.center.y + offset.y };
    const pose = (this.following || this.keeping) && panel?.poseOf(this.selected, step);
    if (!pose) return view;
    const slack = this.following ? 0 : KEPT_WITHIN / view.scale;
    /** @type {(center: number, body: number, pixels: number) => number} */
    const near = (center, body, pixels) =>
      Math.min(Math.max(center, body - slack * pixels), body + slack * pixels);
    view.center = { x: near(view.center.x, pose.x, width), y: near(view.center.y, pose.y, height) };
    return view;
  }

  /** @param {number} step */
  paint(step) {
    for (const [canvas, { width }] of this.sizes) {
      const context = canvas.getContext("2d");
      if (!context || width === 0) continue;
      context.setTransform(devicePixelRatio, 0, 0, devicePixelRatio, 0, 0);
      const painter = new Painter(context, this.projection(canvas, step), this.theme);
      painter.backdrop();
      this.panelsOn(canvas).forEach((panel, index) => {
        painter.frame(panel.recording, panel.frameAt(step), {
          color: this.colors.get(panel) ?? "",
          dashed: panel.figure.classList.contains("dashed"),
          overlaid: this.overlaid,
          scenery: index === 0,
        });
        const { failure, selected } = this;
        const picked = panel.poseOf(selected, step);
        if (failure && selected === failure.body && (!this.overlaid || panel === failure.panel)) {
          markFailure(painter, failure, panel, step);
        } else if (picked) {
          markBody(painter, picked, this.theme.ink);
        }
        panel.describe(step, this.selected);
      });
      painter.scaleBar();
    }
  }
}
