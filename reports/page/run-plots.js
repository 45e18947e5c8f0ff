// The plots over the run. They travel packed, follow the replay's cursor, and move it.

import { find, findAll, numbersIn } from "./dom.js";
import { unpack } from "./recording.js";

export class RunPlots {
  /** @param {HTMLElement} root */
  static async load(root) {
    const packed = root.querySelector(".run-plots > script");
    if (packed instanceof HTMLScriptElement) {
      // This is markup that physbench wrote and escaped, like the rest of the page.
      const markup = new TextDecoder().decode(await unpack(packed.text));
      if (packed.parentElement) packed.parentElement.innerHTML = markup;
    }
    return new RunPlots(findAll(root, "svg[data-steps]", SVGSVGElement));
  }

  /** @param {SVGSVGElement[]} pictures */
  constructor(pictures) {
    this.plots = pictures.map((svg) => {
      const [left, right, steps] = numbersIn(svg.dataset.steps);
      return {
        svg,
        left,
        perStep: (right - left) / steps,
        cursor: find(svg, ".cursor", SVGElement),
      };
    });
  }

  /** @param {number} step */
  show(step) {
    for (const { cursor, left, perStep } of this.plots) {
      cursor.style.transform = `translateX(${left + step * perStep}px)`;
    }
  }

  /**
   * @param {(step: number) => void} seek
   * @param {AbortSignal} signal
   */
  onScrub(seek, signal) {
    for (const { svg, left, perStep } of this.plots) {
      /** @param {PointerEvent} event */
      const scrub = (event) => {
        if (!(event.buttons & 1)) return;
        const toPlot = svg.getScreenCTM()?.inverse();
        const { x } = new DOMPoint(event.clientX, event.clientY).matrixTransform(toPlot);
        seek(Math.round((x - left) / perStep));
      };
      svg.addEventListener("pointerdown", scrub, { signal });
      svg.addEventListener("pointermove", scrub, { signal });
    }
  }
}
