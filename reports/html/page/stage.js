// Lays the panels out, side by side or overlaid, and paints them.

import { Camera } from "./camera.js";
import { find, numbersIn } from "./dom.js";
import { Painter } from "./painter.js";

/** @import { Panel } from "./panel.js" */

const GAP = 12; // px, as in the style sheet.
const CAPTION = 66; // px of text around each canvas.
const NARROWEST = 150; // px.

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
    const shown = Math.min(each / aspect, room / rows - CAPTION - GAP);
    // Too many rows to fit all score alike, and then the most columns win.
    const score = Math.max(shown, 0) * (count % columns === 0 ? 1.1 : 1);
    if (score > best.score || best.score === 0) {
      best = {
        columns,
        height: Math.round(Math.max(shown, Math.min(each / Math.min(aspect, 2), 170))),
        score,
      };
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
    this.camera = new Camera(numbersIn(root.dataset.view));
    this.together = Number(root.dataset.together ?? 1);
    this.overlaid = false;
    this.following = false;
    /** @type {number | undefined} */
    this.selected = undefined;
    this.theme = { ink: "", muted: "", surface: "", ground: "", alarm: "", grid: "" };
    /** @type {Map<Panel, string>} */
    this.colors = new Map();
    /** @type {Map<HTMLCanvasElement, {width: number, height: number}>} */
    this.sizes = new Map();
  }

  shown() {
    return this.panels.filter((panel) => !panel.figure.hidden);
  }

  /** Reads sizes and colors from the page, so that painting never has to. */
  layOut() {
    const { element, camera } = this;
    const shown = this.shown();
    const room = Math.max(window.innerHeight - 290, 340);
    const count = this.overlaid ? 1 : shown.length;
    const grid = bestGrid(
      count,
      this.together,
      camera.width / camera.height,
      element.clientWidth,
      room,
    );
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
    const followed = this.following && this.panelsOn(canvas)[0]?.poseOf(this.selected, step);
    return this.camera.project(width, height, followed || undefined);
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
          selected: this.selected,
        });
        panel.describe(step, this.selected);
      });
      painter.scaleBar();
    }
  }
}
