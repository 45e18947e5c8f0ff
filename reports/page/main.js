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

/** @param {HTMLElement} button */
async function copyBlock(button) {
  await navigator.clipboard.writeText(button.nextElementSibling?.textContent ?? "");
  button.textContent = "Copied";
  setTimeout(() => (button.textContent = "Copy"), 1500);
}

/** A table scrolls sideways by itself, so its head cannot stick to the page. This holds it down. */
function keepHeadsInView() {
  const contents = find(document, ".contents", HTMLElement).getBoundingClientRect();
  const edge = contents.width > window.innerWidth / 2 ? contents.bottom : 0;
  for (const table of findAll(document, ".view.shown .matrix", HTMLElement)) {
    const covered = Math.max(edge - table.getBoundingClientRect().top - table.clientTop, 0);
    table.style.setProperty("--covered", `${covered}px`);
  }
}

const router = new Router();
window.addEventListener("popstate", () => router.route());
window.addEventListener("scroll", keepHeadsInView, { passive: true });

document.addEventListener("click", (event) => {
  const { target } = event;
  if (!(target instanceof HTMLElement)) return;
  const menu = target.closest(".menu");
  if (menu) {
    const contents = find(document, ".contents", HTMLElement);
    menu.ariaExpanded = String(contents.classList.toggle("open"));
  }
  if (target.matches(".copy")) copyBlock(target);
  const address = target.closest("a")?.getAttribute("href");
  if (address?.startsWith("#") && !event.ctrlKey && !event.metaKey && !event.shiftKey) {
    event.preventDefault();
    router.go(address.slice(1));
  }
});

document.addEventListener("input", ({ target }) => {
  if (target instanceof HTMLInputElement && target.matches(".filter")) filterScenes(target.value);
  if (target instanceof HTMLSelectElement && target.matches(".variant-picker")) {
    router.go(target.value);
  }
});

// A page that is served without HTTPS has no clipboard.
document.documentElement.classList.toggle("copying", "clipboard" in navigator);
router.route();
