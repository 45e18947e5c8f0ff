// Shows the part of the page that the URL's fragment names, and keeps the fragment current.
// Fragments read #scene=NAME&variant=PARAMETERS&engine=LABEL&step=N, or name any element's id.

import { find, findAll } from "./dom.js";
import { Replay } from "./replay.js";

const FRAGMENT_DELAY = 350; // ms. Browsers limit how often a page may rewrite its URL.

/** @typedef {{top: number, tables: number[][]}} Scroll Of the page, and of its view's tables. */

const shownTables = () => findAll(document, ".view.shown .table", HTMLElement);

export class Router {
  constructor() {
    this.views = findAll(document, ".view", HTMLElement);
    this.notice = find(document, ".lost", HTMLElement);
    this.title = document.title;
    /** @type {Replay | undefined} */
    this.replay = undefined;
    this.visit = 0;
    this.timer = 0;
    // The browser would restore it before the view that it belongs to is back.
    history.scrollRestoration = "manual";
  }

  /** @param {string} fragment */
  go(fragment) {
    /** @type {Scroll} */
    const scroll = {
      top: window.scrollY,
      tables: shownTables().map((table) => [table.scrollLeft, table.scrollTop]),
    };
    history.replaceState(scroll, "");
    history.pushState(null, "", `#${fragment}`);
    return this.route();
  }

  async route() {
    const visit = ++this.visit;
    clearTimeout(this.timer);
    this.timer = 0;
    this.replay?.close();
    this.replay = undefined;
    this.notice.textContent = "";

    const fragment = location.hash.slice(1);
    const query = new URLSearchParams(fragment);
    const scene = this.views.find((view) => view.dataset.scene === query.get("scene"));
    /** @type {Element | null | undefined} */
    let target = scene ?? document.getElementById(fragment);
    this.showView(target?.closest(".view") ?? this.views[0]);
    if (scene) target = await this.showScene(scene, query, visit);
    else this.reportUnknown(query, "scene");
    if (visit !== this.visit) return;

    /** @type {Scroll | null} */
    const scroll = history.state;
    if (!scroll && target && !target.matches(".view")) target.scrollIntoView({ block: "center" });
    else window.scrollTo(0, scroll?.top ?? 0);
    shownTables().forEach((table, i) => {
      const [left, top] = scroll?.tables[i] ?? [0, 0];
      if (scroll) table.scrollTo(left, top);
    });
  }

  /**
   * @param {URLSearchParams} query
   * @param {string} key
   */
  reportUnknown(query, key) {
    if (query.has(key))
      this.notice.textContent += `This report has no ${key} “${query.get(key)}”. `;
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
   * Gives the line of the engine that was asked for, if no replay shows that engine.
   * @param {HTMLElement} scene
   * @param {URLSearchParams} query
   * @param {number} visit
   */
  async showScene(scene, query, visit) {
    const variant = this.showVariant(scene, query);
    const rows = findAll(variant, "tr[data-engine]", HTMLElement);
    const row = rows.find((each) => each.dataset.engine === query.get("engine"));
    for (const each of rows) each.classList.toggle("chosen", each === row);
    if (!row) this.reportUnknown(query, "engine");
    scene.classList.toggle("picked", query.has("variant") || query.has("engine"));

    const root = variant.querySelector(".replay");
    if (root instanceof HTMLElement) await this.openReplay(root, variant, query, visit);
    return this.replay?.chosen ? undefined : row;
  }

  /**
   * @param {HTMLElement} scene
   * @param {URLSearchParams} query
   */
  showVariant(scene, query) {
    const variants = findAll(scene, ".variant", HTMLElement);
    const named = variants.find((each) => each.dataset.variant === query.get("variant"));
    if (!named) this.reportUnknown(query, "variant");
    const shown =
      named ?? variants.find((each) => each.classList.contains("foremost")) ?? variants[0];
    for (const variant of variants) variant.classList.toggle("shown", variant === shown);
    for (const row of findAll(scene, "tr[data-variant]", HTMLElement)) {
      row.classList.toggle("chosen", row.dataset.variant === shown.dataset.variant);
    }
    const picker = scene.querySelector(".variant-picker");
    if (picker instanceof HTMLSelectElement) picker.value = shown.id;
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
    const rewrite = () => {
      this.timer = 0;
      const engine = replay.chosen ? `&engine=${encodeURIComponent(replay.chosen.engine)}` : "";
      const fragment = `#${variant.dataset.link}${engine}&step=${replay.player.now.step}`;
      history.replaceState(history.state, "", fragment);
    };
    const replay = new Replay(root, parts, () => {
      if (this.replay) this.timer ||= window.setTimeout(rewrite, FRAGMENT_DELAY);
    });
    const step = query.has("step") ? Number(query.get("step")) || 0 : undefined;
    replay.open(query.get("engine") ?? undefined, step);
    this.replay = replay;
    root.ariaBusy = "false";
    if (!document.activeElement?.matches(".variant-picker") && query.size > 1) {
      root.focus({ preventScroll: true });
    }
  }
}
