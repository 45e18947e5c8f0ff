// Mouse and touch on the replay's canvases: drag to pan, pinch to zoom, click to pick a body.

/** @import { Replay } from "./replay.js" */

const CLICK_SLACK = 4; // px.

/**
 * @param {HTMLCanvasElement} canvas
 * @param {Replay} replay
 */
export function attachGestures(canvas, replay) {
  const { stage, player } = replay;
  const options = { signal: replay.closed };
  /** @type {Map<number, {x: number, y: number}>} */
  const pointers = new Map();
  let travel = 0;
  const view = () => stage.projection(canvas, player.now.step);
  /** @param {MouseEvent} event */
  const under = (event) => view().toWorld(event.offsetX, event.offsetY);

  /** @param {PointerEvent} event */
  const press = (event) => {
    canvas.setPointerCapture(event.pointerId);
    pointers.set(event.pointerId, { x: event.offsetX, y: event.offsetY });
    travel = 0;
  };

  /** @param {PointerEvent} event */
  const move = (event) => {
    const from = pointers.get(event.pointerId);
    if (!from) return;
    const to = { x: event.offsetX, y: event.offsetY };
    pointers.set(event.pointerId, to);
    travel += Math.hypot(to.x - from.x, to.y - from.y);
    const other = [...pointers.values()].find((point) => point !== to);
    if (other) {
      const [was, is] = [from, to].map(({ x, y }) => Math.hypot(x - other.x, y - other.y) + 1);
      stage.zoomAt(is / was, view().toWorld(other.x, other.y), view());
    } else if (travel > CLICK_SLACK) {
      const { scale } = view();
      stage.settle(canvas, player.now.step);
      stage.release();
      stage.camera.panBy((from.x - to.x) / scale, (to.y - from.y) / scale);
    }
    replay.repaint();
  };

  /** @param {PointerEvent} event */
  const release = (event) => {
    if (!pointers.delete(event.pointerId)) return;
    if (event.type === "pointercancel" || travel > CLICK_SLACK) return;
    const picked = stage
      .panelsOn(canvas)
      .map((panel) => panel.bodyNear(under(event), player.now.step, CLICK_SLACK / view().scale))
      .find((body) => body !== undefined);
    if (picked === undefined && stage.following) {
      stage.settle(canvas, player.now.step);
      stage.release();
    }
    // A tap that only wakes the keys must not lose the marks of a failure.
    stage.selected = picked ?? stage.failure?.body;
    replay.repaint();
  };

  /**
   * @param {MouseEvent} event
   * @param {number} factor
   */
  const zoom = (event, factor) => {
    event.preventDefault();
    stage.zoomAt(factor, under(event), view());
    replay.repaint();
  };

  canvas.addEventListener("pointerdown", press, options);
  canvas.addEventListener("pointermove", move, options);
  canvas.addEventListener("pointerup", release, options);
  canvas.addEventListener("pointercancel", release, options);
  canvas.addEventListener("dblclick", (event) => zoom(event, 2), options);
  // A plain wheel scrolls the page. A touchpad's pinch arrives as a wheel with Ctrl.
  canvas.addEventListener(
    "wheel",
    (event) => {
      const notches = Math.min(Math.max(-event.deltaY / 50, -0.5), 0.5);
      if (event.ctrlKey || event.metaKey) zoom(event, 2 ** notches);
    },
    { ...options, passive: false },
  );
}
