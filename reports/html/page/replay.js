// One variant's replay: ties the controls and the keyboard to the player, the stage and the plots.

import { find, findAll } from "./dom.js";
import { attachGestures } from "./gestures.js";
import { Panel } from "./panel.js";
import { Player } from "./player.js";
import { Mark } from "./recording.js";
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
   * @param {(step: number) => void} rested Called when the replay stands still at a step.
   */
  constructor(root, { plots, panels }, rested) {
    if (!root.querySelector(".controls")) {
      const template = find(document, "#controls", HTMLTemplateElement);
      find(root, ".stage", HTMLElement).after(template.content.cloneNode(true));
    }
    this.root = root;
    this.plots = plots;
    this.stage = new Stage(root, panels);
    this.player = new Player(
      panels.map((panel) => panel.recording.frames),
      () => {
        this.repaint();
        if (!this.player.playing) rested(this.player.now.step);
      },
    );
    this.scrubber = find(root, ".scrubber", HTMLInputElement);
    this.scrubber.max = String(this.player.last.step);
    this.speed = find(root, ".speed", HTMLSelectElement);
    this.player.speed = Number(this.speed.value);
    this.clock = find(root, ".clock", HTMLElement);
    this.failures = panels.filter((panel) => panel.failure);
    this.nextFailure = 0;
    this.button("failure").hidden = this.failures.length === 0;

    this.closing = new AbortController();
    this.closed = this.closing.signal;
    this.listen();
    this.stage.layOut();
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
    if (panel && action === "show") this.show(panel, panel.figure.hidden);
    else if (panel) this.showFailure(panel);
    else this.act(action, 1);
  }

  /** @param {KeyboardEvent} event */
  press(event) {
    const { key, target } = event;
    const action = ACTION_OF_KEY[key.length === 1 ? key.toLowerCase() : key];
    if (!action || event.ctrlKey || event.metaKey || event.altKey) return;
    if (target instanceof HTMLSelectElement) return;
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
    const stride = Math.min(camera.width, camera.height) / camera.zoom / 8;
    /** @type {Record<string, () => void>} */
    const actions = {
      play: () => player.toggle(),
      back: () => player.advance(-frames),
      forward: () => player.advance(frames),
      start: () => player.seek(0),
      end: () => player.seek(Infinity),
      slower: () => this.changeSpeed(-1),
      faster: () => this.changeSpeed(1),
      "zoom-in": () => camera.zoomBy(1.5),
      "zoom-out": () => camera.zoomBy(1 / 1.5),
      fit: () => {
        camera.reset();
        stage.following = false;
      },
      up: () => camera.panBy(0, stride),
      down: () => camera.panBy(0, -stride),
      left: () => camera.panBy(-stride, 0),
      right: () => camera.panBy(stride, 0),
      follow: () => this.toggleFollowing(),
      overlay: () => {
        stage.overlaid = !stage.overlaid;
        stage.layOut();
      },
      failure: () => this.showFailure(this.failures[this.nextFailure]),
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
    const [panel] = stage.shown();
    stage.following = !stage.following;
    stage.selected ??= [...panel.recording.tracks.keys()].findLast(
      (body) => !((panel.poseOf(body, player.now.step)?.marks ?? Mark.static) & Mark.static),
    );
  }

  /**
   * Shows or hides an engine, in the stage and in the plots. The last one stays.
   * @param {Panel} panel
   * @param {boolean} shown
   */
  show(panel, shown) {
    if (!shown && this.stage.shown().length === 1) return;
    panel.figure.hidden = !shown;
    for (const element of this.root.querySelectorAll("[data-action=show], svg [data-engine]")) {
      if (element.getAttribute("data-engine") !== panel.engine) continue;
      if (element instanceof SVGElement) element.style.display = shown ? "" : "none";
      else element.setAttribute("aria-pressed", String(shown));
    }
    this.stage.layOut();
    this.repaint();
  }

  /** @param {Panel | undefined} panel */
  showFailure(panel) {
    if (!panel?.failure) return;
    this.nextFailure = (this.failures.indexOf(panel) + 1) % this.failures.length;
    this.stage.selected = panel.failure.body;
    if (panel.figure.hidden) this.show(panel, true);
    this.player.seek(panel.failure.step);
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
