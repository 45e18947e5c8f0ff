// The one clock that all panels and plots of a replay follow.

import { frameAt } from "./recording.js";

/** @import { Frame } from "./recording.js" */

export class Player {
  /**
   * @param {Frame[][]} recordings The frames of each engine.
   * @param {() => void} changed Called whenever the step changes, or play starts or stops.
   */
  constructor(recordings, changed) {
    const byStep = new Map(recordings.flat().map((frame) => [frame.step, frame]));
    /** Every step that some engine recorded. */
    this.timeline = [...byStep.values()].sort((a, b) => a.step - b.step);
    this.changed = changed;
    this.index = 0;
    this.speed = 1;
    this.request = 0;
  }

  get now() {
    return this.timeline[this.index];
  }

  get last() {
    return this.timeline[this.timeline.length - 1];
  }

  get playing() {
    return this.request !== 0;
  }

  /** @param {number} step */
  seek(step) {
    this.index = frameAt(this.timeline, "step", step);
    this.pause();
  }

  /** @param {number} frames */
  advance(frames) {
    this.index = Math.min(Math.max(this.index + frames, 0), this.timeline.length - 1);
    this.pause();
  }

  pause() {
    cancelAnimationFrame(this.request);
    this.request = 0;
    this.changed();
  }

  toggle() {
    if (this.playing) return this.pause();
    if (this.now === this.last) this.index = 0;
    let time = this.now.time;
    /** @type {number | undefined} */
    let before;
    /** @param {number} clock */
    const tick = (clock) => {
      // A tab in the background gets no ticks, and should go on from where it was.
      time += Math.min((clock - (before ?? clock)) / 1000, 0.25) * this.speed;
      before = clock;
      const index = Math.max(frameAt(this.timeline, "time", time + 1e-3 * this.speed), this.index);
      const moved = index !== this.index;
      this.index = index;
      if (this.now === this.last) return this.pause();
      this.request = requestAnimationFrame(tick);
      if (moved) this.changed();
    };
    this.request = requestAnimationFrame(tick);
    this.changed();
  }
}
