// One engine's failure: its caption, and the part of the world that shows it.

import { Box } from "./camera.js";
import { numbersIn } from "./dom.js";
import { jointAt } from "./joints.js";
import { MOST_TRAILS } from "./painter.js";
import { Mark, inWorld, poseOf } from "./recording.js";

/** @import { Panel } from "./panel.js" */
/** @import { Track } from "./recording.js" */

const LEAD_IN = 4; // Steps before the failure in which the body stays in the picture.

/**
 * @param {Box} box
 * @param {Track | undefined} track
 * @param {number} first
 * @param {number} last
 */
function withPath(box, track, first, last) {
  for (let frame = first; frame <= last; frame++) {
    const pose = poseOf(track, frame);
    if (pose) box = box.with(pose, pose.outline.reach);
  }
  return box;
}

export class Failure {
  /**
   * @param {HTMLElement} caption
   * @param {Panel[]} panels
   */
  constructor(caption, panels) {
    const { engine, witness, step, body, other, joint, place, speed, leeway } = caption.dataset;
    this.caption = caption;
    this.panel = panels.find((panel) => panel.engine === engine) ?? panels[0];
    /** The engine that stands beside it. */
    this.witness = panels.find((panel) => panel.engine === witness);
    const { frames } = this.panel.recording;
    // A long run's recording may lack the very step.
    this.step = frames.find((frame) => frame.step >= Number(step))?.step ?? Number(step);
    const movers = this.panel.moversAt(this.step);
    /** The body's name; if the check blames none, that of the only one that moves. */
    this.body = body || (movers.length === 1 ? movers[0].name : undefined);
    this.other = other;
    this.atJoint = joint !== undefined;
    this.ofSpeed = speed !== undefined;
    /** How far from right the check lets it be, m; NaN if it is not about a length. */
    this.leeway = Number(leeway);
    const [x, y] = numbersIn(place);
    this.place = place ? { x, y } : undefined;
    /** Such as a swing that has died down, which only the whole path shows. */
    this.overWholeRun =
      this.step === frames.at(-1)?.step && !this.leeway && movers.length <= MOST_TRAILS;
  }

  /**
   * The joints to blame, as they stand in a panel.
   * @param {Panel} panel
   * @param {number} frame
   */
  joints({ recording, named }, frame) {
    if (!this.atJoint) return [];
    const ends = [this.body, this.other || this.body].map((name) => named.get(name ?? "")?.id);
    return recording.joints
      .filter(({ a, b }) => (a === ends[0] && b === ends[1]) || (a === ends[1] && b === ends[0]))
      .flatMap((joint) => jointAt(joint, recording, frame) ?? []);
  }

  /**
   * Where the body should be, in its pose as it is.
   * @param {number} frame Of this failure's own panel.
   */
  rightPose(frame) {
    const track = this.panel.named.get(this.body ?? "");
    const pose = poseOf(track, frame);
    const now = this.panel.recording.frames[frame].step === this.step;
    return pose && this.place && now
      ? { ...pose, ...this.place }
      : poseOf(track?.rightPlace, frame);
  }

  /**
   * What to show: the culprit, how it got there, where it should be, and enough around it.
   * @param {Box} home The whole scene, which serves if no body is to blame.
   */
  view(home) {
    const { panel, step, witness } = this;
    const track = panel.named.get(this.body ?? "");
    // A body that has just been removed is shown where it last was.
    const frame = Math.min(panel.frameAt(step), track ? track.firstFrame + track.frames - 1 : 0);
    const pose = poseOf(track, frame);
    if (!pose) return home;
    const reach = pose.outline.reach || home.size / 50;

    const since = this.overWholeRun ? 0 : Math.max(panel.frameAt(step - LEAD_IN), frame - LEAD_IN);
    const recent = this.overWholeRun || step - panel.recording.frames[since].step <= 2 * LEAD_IN;
    let box = withPath(new Box().with(pose, reach), track, recent ? since : frame, frame);
    const other = panel.poseOf(this.other, step);
    if (other && !(other.marks & Mark.static) && other.outline.reach < 4 * reach) {
      box = box.with(other, other.outline.reach);
    }
    for (const { a, b } of this.joints(panel, frame)) box = box.with(a).with(b);
    const right = this.rightPose(frame);
    if (right) box = box.with(right, reach);
    if (this.overWholeRun) {
      for (const joint of panel.recording.joints) {
        const anchor = poseOf(panel.recording.tracks.get(joint.a), frame);
        if (anchor) box = box.with(inWorld(joint.anchorA, anchor));
      }
    }

    // The same body on the engine that does it right, unless that would shrink the failure away.
    if (witness) {
      const last = witness.frameAt(step);
      const twin = witness.named.get(this.body ?? "");
      const both = withPath(box, twin, this.overWholeRun ? 0 : last, last);
      const sharp = this.leeway < reach / 2 || this.other;
      if (both.size <= Math.max(2 * box.size, sharp ? 0 : 60 * reach)) box = both;
    }

    // A miss by the leeway should be some pixels wide.
    const around = this.leeway ? Math.min(8 * reach, 50 * this.leeway) : 10 * reach;
    return box.grown(box.size / 7).with(box.center, Math.min(around, home.size) / 2);
  }
}
