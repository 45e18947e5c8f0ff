// One variant's replay: ties the controls and the keyboard to the player, the stage and the plots.

import { find, findAll } from "./dom.js";
import { Failure } from "./failure.js";
import { attachGestures } from "./gestures.js";
import { Panel } from "./panel.js";
import { Player } from "./player.js";
import { RunPlots } from "./run-plots.js";
import { Stage } from "./stage.js";

/** @type {Record<string, string>} */
const ACTION_OF_KEY = {
  " ": "play",
  k: "play",
  ArrowLeft: "back",
  ArrowRight: "forward",
  Home: "start",
  End: "end",
  "+": "zoom-in",
  "=": "zoom-in",
  "-": "zoom-out",
  0: "fit",
  "[": "slower",
  "]": "faster",
  o: "overlay",
  f: "failure",
  t: "follow",
  w: "up",
  a: "left",
  s: "down",
  d: "right",
};

export class Replay {
  /** @param {HTMLElement} root */
  static async load(root) {
    const figures = findAll(root, ".panel", HTMLElement);
    const [plots, panels] = await Promise.all([
      RunPlots.load(root),
      Promise.all(figures.map(Panel.load)),
    ]);
    return { plots, panels };
  }

  /**
   * @param {HTMLElement} root
   * @param {{plots: RunPlots, panels: Panel[]}} parts
   * @param {() => void} moved Called whenever the step or the chosen engine changes.
   */
  constructor(root, { plots, panels }, moved) {
    if (!root.querySelector(".controls")) {
      const template = find(document, "#controls", HTMLTemplateElement);
      find(root, ".stage", HTMLElement).after(template.content.cloneNode(true));
      find(root, ".cast", HTMLElement).after(find(root, ".key", HTMLElement));
    }
    this.root = root;
    this.plots = plots;
    this.stage = new Stage(root, panels);
    this.player = new Player(
      panels.map((panel) => panel.recording.frames),
      () => {
        this.repaint();
        moved();
      },
    );
    this.scrubber = find(root, ".scrubber", HTMLInputElement);
    this.scrubber.max = String(this.player.last.step);
    this.speed = find(root, ".speed", HTMLSelectElement);
    this.player.speed = Number(this.speed.value);
    this.clock = find(root, ".clock", HTMLElement);
    this.failures = findAll(root, ".failure", HTMLElement).map((each) => new Failure(each, panels));
    /** @type {Panel | undefined} The one that was asked for. */
    this.chosen = undefined;
    this.button("failure").hidden = this.failures.length === 0;

    this.closing = new AbortController();
    this.closed = this.closing.signal;
    this.listen();
  }

  close() {
    cancelAnimationFrame(this.player.request);
    this.closing.abort();
    for (const canvas of findAll(this.root, "canvas", HTMLCanvasElement)) canvas.width = 0;
  }

  /** @param {string} action */
  button(action) {
    return find(this.root, `.controls [data-action="${action}"]`, HTMLButtonElement);
  }

  listen() {
    const { root, player } = this;
    const options = { signal: this.closed };
    const layOut = () => {
      this.stage.layOut();
      this.repaint();
    };
    window.addEventListener("resize", layOut, options);
    matchMedia("(prefers-color-scheme: dark)").addEventListener("change", layOut, options);
    root.addEventListener("click", (event) => this.click(event), options);
    root.addEventListener("keydown", (event) => this.press(event), options);
    this.scrubber.addEventListener(
      "input",
      () => player.seek(this.scrubber.valueAsNumber),
      options,
    );
    this.speed.addEventListener("change", () => (player.speed = Number(this.speed.value)), options);
    this.plots.onScrub((step) => player.seek(step), this.closed);
    for (const canvas of findAll(root, "canvas", HTMLCanvasElement)) attachGestures(canvas, this);
  }

  /** @param {MouseEvent} event */
  click({ target }) {
    const button = target instanceof Element && target.closest("button");
    if (!button) return;
    const { action = "", engine } = button.dataset;
    const panel = this.stage.panels.find((each) => each.engine === engine);
    if (panel && action === "show") this.toggle(panel);
    else if (panel) this.open(panel.engine);
    else this.act(action, 1);
  }

  /** @param {KeyboardEvent} event */
  press(event) {
    const { key, target } = event;
    const action = ACTION_OF_KEY[key.length === 1 ? key.toLowerCase() : key];
    if (!action || event.ctrlKey || event.metaKey || event.altKey) return;
    if (key === " " && target instanceof Element && target.matches("button, summary")) return;
    event.preventDefault();
    this.act(action, event.shiftKey ? 10 : 1);
  }

  /**
   * @param {string} action
   * @param {number} frames How far a single step goes.
   */
  act(action, frames) {
    const { player, stage } = this;
    const { camera } = stage;
    const { step } = player.now;
    /** @type {(x: number, y: number) => void} */
    const pan = (x, y) => {
      const stride = Math.min(camera.box.width, camera.box.height) / camera.zoom / 8;
      stage.settle(stage.overlaid ? stage.overlay : stage.leader().canvas, step);
      stage.release();
      camera.panBy(x * stride, y * stride);
    };
    /** @type {Record<string, () => void>} */
    const actions = {
      play: () => player.toggle(),
      back: () => player.advance(-frames),
      forward: () => player.advance(frames),
      start: () => player.seek(0),
      end: () => player.seek(Infinity),
      slower: () => this.changeSpeed(-1),
      faster: () => this.changeSpeed(1),
      "zoom-in": () => stage.zoomBy(1.5, step),
      "zoom-out": () => stage.zoomBy(1 / 1.5, step),
      fit: () => stage.fit(step),
      up: () => pan(0, 1),
      down: () => pan(0, -1),
      left: () => pan(-1, 0),
      right: () => pan(1, 0),
      follow: () => this.toggleFollowing(),
      overlay: () => {
        stage.overlaid = !stage.overlaid;
        stage.layOut();
      },
      all: () => {
        stage.fit(step);
        this.show(stage.panels);
      },
      failure: () => {
        const now = this.failures.findIndex(({ panel }) => panel === this.chosen);
        const next = this.failures[(now + 1) % this.failures.length];
        if (next) this.open(next.panel.engine);
      },
    };
    actions[action]?.();
    this.repaint();
  }

  /** @param {number} notches */
  changeSpeed(notches) {
    const { speed } = this;
    speed.selectedIndex = Math.min(Math.max(speed.selectedIndex + notches, 0), speed.length - 1);
    this.player.speed = Number(speed.value);
  }

  toggleFollowing() {
    const { stage, player } = this;
    stage.following = !stage.following;
    stage.selected ??= stage.leader().moversAt(player.now.step).at(-1)?.name;
  }

  /**
   * Hides an engine or shows it again. The last one stays.
   * @param {Panel} panel
   */
  toggle(panel) {
    const shown = this.stage.panels.filter((each) => each.figure.hidden === (each === panel));
    if (shown.length > 0) this.show(shown);
    this.repaint();
  }

  /**
   * Shows these engines and no others, in the stage and in the plots.
   * @param {Panel[]} panels
   */
  show(panels) {
    const { root, stage } = this;
    for (const panel of stage.panels) panel.figure.hidden = !panels.includes(panel);
    for (const element of root.querySelectorAll("[data-action=show], svg [data-engine]")) {
      const shown = panels.some(({ engine }) => engine === element.getAttribute("data-engine"));
      if (element instanceof SVGElement) element.style.display = shown ? "" : "none";
      else element.setAttribute("aria-pressed", String(shown));
    }
    find(root, "[data-action=all]", HTMLElement).hidden = panels.length === stage.panels.length;
    const witness = stage.failure?.witness;
    root.classList.toggle("paired", panels.length <= 2 && (!witness || panels.includes(witness)));
    stage.layOut();
  }

  /**
   * With an engine that went wrong, shows that close up and beside one that did not. With none,
   * shows all engines and the whole scene at the first failure.
   * @param {string | undefined} engine
   * @param {number} [step] In place of the failure's.
   */
  open(engine, step) {
    const { stage } = this;
    this.chosen = stage.panels.find((panel) => panel.engine === engine);
    const failure = this.failures.find(({ panel }) =>
      this.chosen ? panel === this.chosen : step === undefined,
    );
    for (const each of this.failures) each.caption.hidden = each !== failure;
    for (const panel of stage.panels) {
      panel.figure.classList.toggle("chosen", panel === this.chosen);
    }
    stage.failure = failure;
    stage.selected = failure?.body;
    if (failure && this.chosen) {
      stage.overlaid = false;
      stage.frame(failure);
      this.show(failure.witness ? [failure.panel, failure.witness] : [failure.panel]);
    } else {
      stage.fit(0);
      this.show(stage.panels);
    }
    this.player.seek(step ?? failure?.step ?? 0);
  }

  repaint() {
    const { player, stage } = this;
    const { step, time } = player.now;
    stage.paint(step);
    this.plots.show(step);
    this.scrubber.value = String(step);
    this.clock.textContent = `step ${step} of ${player.last.step} · ${time.toFixed(2)} s`;
    this.root.classList.toggle("zoomed", stage.camera.zoom > 1);
    const pressed = { play: player.playing, overlay: stage.overlaid, follow: stage.following };
    for (const [action, value] of Object.entries(pressed)) {
      const button = this.button(action);
      if (button.ariaPressed !== String(value)) button.ariaPressed = String(value);
    }
  }
}
