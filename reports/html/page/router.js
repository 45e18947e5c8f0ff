// Shows the part of the page that the URL's fragment names, and keeps the fragment current.
// Fragments read #scene=NAME&variant=PARAMETERS&engine=LABEL&step=N, or name any element's id.

import { find, findAll } from "./dom.js";
import { Replay } from "./replay.js";

const FRAGMENT_DELAY = 150; // ms. Browsers limit how often a page may rewrite its URL.

export class Router {
  constructor() {
    this.views = findAll(document, ".view", HTMLElement);
    this.title = document.title;
    /** @type {Replay | undefined} */
    this.replay = undefined;
    this.visit = 0;
    this.timer = 0;
  }

  async route() {
    const visit = ++this.visit;
    clearTimeout(this.timer);
    this.replay?.close();
    this.replay = undefined;

    const fragment = location.hash.slice(1);
    const query = new URLSearchParams(fragment);
    const scene = this.views.find((view) => view.dataset.scene === query.get("scene"));
    const target = scene ?? document.getElementById(fragment);
    this.showView(target?.closest(".view") ?? this.views[0]);
    if (!scene) {
      if (target && !target.matches(".view")) target.scrollIntoView();
      else window.scrollTo(0, 0);
      return;
    }

    const variant = this.showVariant(scene, query);
    const root = variant.querySelector(".replay");
    const row = findAll(variant, "tr[data-engine]", HTMLElement).find((each) =>
      each.classList.toggle("chosen", each.dataset.engine === query.get("engine")),
    );
    if (root instanceof HTMLElement) await this.openReplay(root, variant, query, visit);
    if (visit !== this.visit) return;
    const replayed = findAll(variant, ".panel", HTMLElement).map((each) => each.dataset.engine);
    if (row && !replayed.includes(row.dataset.engine)) row.scrollIntoView({ block: "center" });
    else if (query.has("variant")) variant.scrollIntoView();
    else window.scrollTo(0, 0);
  }

  /** @param {Element} shown */
  showView(shown) {
    for (const view of this.views) view.classList.toggle("shown", view === shown);
    for (const link of findAll(document, ".contents a", HTMLAnchorElement)) {
      link.ariaCurrent = link.getAttribute("href") === `#${shown.id}` ? "page" : null;
      if (link.ariaCurrent) link.scrollIntoView({ block: "nearest" });
    }
    find(document, ".contents", HTMLElement).classList.remove("open");
    find(document, ".menu", HTMLButtonElement).ariaExpanded = "false";
    const heading = shown === this.views[0] ? "" : `${shown.querySelector("h1")?.textContent} · `;
    document.title = heading + this.title;
  }

  /**
   * @param {HTMLElement} scene
   * @param {URLSearchParams} query
   */
  showVariant(scene, query) {
    const variants = findAll(scene, ".variant", HTMLElement);
    const shown =
      variants.find((each) => each.dataset.variant === query.get("variant")) ??
      variants.find((each) => each.classList.contains("foremost")) ??
      variants[0];
    for (const variant of variants) variant.classList.toggle("shown", variant === shown);
    for (const row of findAll(scene, "tr[data-variant]", HTMLElement)) {
      row.classList.toggle("chosen", row.dataset.variant === shown.dataset.variant);
    }
    for (const row of findAll(shown, "tr.chosen", HTMLElement)) row.classList.remove("chosen");
    const picker = scene.querySelector(".variant-picker");
    if (picker instanceof HTMLSelectElement) {
      const focused = document.activeElement === picker;
      find(shown, ".variant-head", HTMLElement).append(picker);
      picker.value = shown.id;
      if (focused) picker.focus({ preventScroll: true });
    }
    return shown;
  }

  /**
   * @param {HTMLElement} root
   * @param {HTMLElement} variant
   * @param {URLSearchParams} query
   * @param {number} visit
   */
  async openReplay(root, variant, query, visit) {
    root.ariaBusy = "true";
    const parts = await Replay.load(root).catch((error) => {
      const notice = document.createElement("p");
      notice.className = "notice";
      notice.textContent = `This browser could not unpack the replay: ${error.message}`;
      root.replaceWith(notice);
    });
    if (!parts || visit !== this.visit) return;
    let opened = false;
    const replay = new Replay(root, parts, (step) => {
      clearTimeout(this.timer);
      const rewrite = () => history.replaceState(null, "", `#${variant.dataset.link}&step=${step}`);
      if (opened) this.timer = window.setTimeout(rewrite, FRAGMENT_DELAY);
    });
    this.replay = replay;

    const engine = query.get("engine");
    const failed = replay.failures.find((panel) => engine === null || panel.engine === engine);
    if (failed && !query.has("step")) replay.showFailure(failed);
    else replay.player.seek(Number(query.get("step")) || 0);
    opened = true;
    root.ariaBusy = "false";
    if (!(document.activeElement instanceof HTMLSelectElement) && query.size > 1) {
      replay.stage.element.focus({ preventScroll: true, ...{ focusVisible: false } });
    }
  }
}
