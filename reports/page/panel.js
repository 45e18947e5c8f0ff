// One engine's recording in a replay, with its caption.

import { find } from "./dom.js";
import { Mark, frameAt, poseOf, readRecording } from "./recording.js";
import { lengthText } from "./text.js";

/** @import { Point, Recording } from "./recording.js" */

export class Panel {
  /** @param {HTMLElement} figure */
  static async load(figure) {
    return new Panel(figure, await readRecording(find(figure, "script", HTMLScriptElement).text));
  }

  /**
   * @param {HTMLElement} figure
   * @param {Recording} recording
   */
  constructor(figure, recording) {
    this.figure = figure;
    this.recording = recording;
    this.engine = figure.dataset.engine ?? "";
    this.readout = find(figure, ".readout", HTMLElement);
    this.canvas = find(figure, "canvas", HTMLCanvasElement);
    /** Bodies go by name, since the starts of an ensemble may number them differently. */
    this.named = new Map([...recording.tracks.values()].map((track) => [track.name, track]));
  }

  /** @param {number} step */
  frameAt(step) {
    return frameAt(this.recording.frames, "step", step);
  }

  /**
   * @param {string | undefined} name
   * @param {number} step
   */
  poseOf(name, step) {
    return name ? poseOf(this.named.get(name), this.frameAt(step)) : undefined;
  }

  /** @param {number} step */
  moversAt(step) {
    const frame = this.frameAt(step);
    return [...this.recording.tracks.values()].filter(
      (track) => !((poseOf(track, frame)?.marks ?? Mark.static) & Mark.static),
    );
  }

  /**
   * The mean over the step that led to a frame; nothing if thinning hides it. The speed is 0 if
   * rounding hides it.
   * @param {string} name
   * @param {number} step
   */
  velocityOf(name, step) {
    const { frames, quantum } = this.recording;
    const [track, frame] = [this.named.get(name), this.frameAt(step)];
    const [from, to] = [poseOf(track, frame - 1), poseOf(track, frame)];
    if (!from || !to || frames[frame].step - frames[frame - 1].step > 1) return undefined;
    const [x, y] = [to.x - from.x, to.y - from.y];
    const distance = Math.hypot(x, y) < 8 * quantum ? 0 : Math.hypot(x, y);
    return { x, y, speed: distance / (frames[frame].time - frames[frame - 1].time) };
  }

  /**
   * The name of the moving body nearest to a point, if it lies within `slack` meters of its reach.
   * @param {Point} point
   * @param {number} step
   * @param {number} slack
   */
  bodyNear(point, step, slack) {
    const frame = this.frameAt(step);
    let nearest;
    let least = Infinity;
    for (const track of this.recording.tracks.values()) {
      const pose = poseOf(track, frame);
      if (!pose || pose.marks & Mark.static) continue;
      const distance = Math.hypot(pose.x - point.x, pose.y - point.y);
      if (distance < least && distance <= track.outline.reach + slack) {
        [nearest, least] = [track.name, distance];
      }
    }
    return nearest;
  }

  /**
   * Puts into words what the frame shows.
   * @param {number} step
   * @param {string | undefined} selected
   */
  describe(step, selected) {
    const { frames, tracks } = this.recording;
    const index = this.frameAt(step);
    const frame = frames[index];
    const parts = [];
    if (frame.step !== step) {
      parts.push(`${index === frames.length - 1 ? "stopped after" : "shows"} step ${frame.step}`);
    }

    if (frame.overlap > 0) parts.push(`overlap ${lengthText(frame.overlap)}`);
    let [asleep, escaped] = [0, 0];
    for (const each of tracks.values()) {
      const marks = poseOf(each, index)?.marks ?? 0;
      if (marks & Mark.asleep) asleep++;
      if (marks & Mark.escaped) escaped++;
    }
    if (escaped) parts.push(`${escaped} escaped`);
    if (asleep) parts.push(`${asleep} asleep`);
    const pose = this.poseOf(selected, step);
    const place = pose && `${selected} at (${pose.x.toFixed(3)}, ${pose.y.toFixed(3)}) m`;
    const text = [parts.join(" · "), place].filter(Boolean).join("\n");
    if (this.readout.textContent !== text) this.readout.textContent = this.readout.title = text;
  }
}
