// Starts the page. Everything that it shows is already in the document; this makes it move.

import { find, findAll } from "./dom.js";
import { Router } from "./router.js";

/** @param {string} words */
function filterScenes(words) {
  const wanted = words.trim().toLowerCase();
  for (const group of findAll(document, ".contents .suite", HTMLElement)) {
    const suite = group.querySelector("h2")?.textContent ?? "";
    const links = findAll(group, "a", HTMLElement);
    for (const link of links) {
      link.hidden = !`${suite} ${link.textContent} ${link.title}`.toLowerCase().includes(wanted);
    }
    group.hidden = links.every((link) => link.hidden);
  }
}

const router = new Router();
window.addEventListener("hashchange", () => router.route());

document.addEventListener("click", ({ target }) => {
  if (!(target instanceof Element)) return;
  const menu = target.closest(".menu");
  if (menu) {
    const contents = find(document, ".contents", HTMLElement);
    menu.ariaExpanded = String(contents.classList.toggle("open"));
  }
  // A link to where the page already is fires no hashchange.
  if (target.closest("a")?.getAttribute("href") === location.hash) router.route();
});

document.addEventListener("input", ({ target }) => {
  if (target instanceof HTMLInputElement && target.matches(".filter")) filterScenes(target.value);
  if (target instanceof HTMLSelectElement && target.matches(".variant-picker")) {
    location.hash = target.value;
  }
});

router.route();
