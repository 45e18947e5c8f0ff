// Marks the picked body in a picture, and for a failure what is to blame and what would be right.

import { TURN } from "./painter.js";
import { frameAt, poseOf } from "./recording.js";
import { lengthText } from "./text.js";

/** @import { Failure } from "./failure.js" */
/** @import { Painter } from "./painter.js" */
/** @import { Panel } from "./panel.js" */
/** @import { Point, Pose } from "./recording.js" */

const SMALL_REACH = 7; // px, below which a body gets a ring.
const LABEL_HEIGHT = 17; // px.
const LONGEST_ARROW = 64; // px.

/**
 * @param {Painter} painter
 * @param {Point} center On the canvas.
 * @param {string} color
 */
function ring(painter, { x, y }, color) {
  painter.context.beginPath();
  painter.context.arc(x, y, SMALL_REACH + 5, 0, TURN);
  painter.stroke(color, 1.5);
}

/**
 * @param {Painter} painter
 * @param {Pose} pose
 */
function inSight({ view }, pose) {
  const { x, y } = view.point(pose);
  const reach = pose.outline.reach * view.scale;
  return x > -reach && y > -reach && x < view.width + reach && y < view.height + reach;
}

/**
 * Words above or below a body, kept inside the picture.
 * @param {Painter} painter
 * @param {string} text
 * @param {Pose} pose
 * @param {string} color
 * @param {1 | -1} side 1 for below.
 */
function label(painter, text, pose, color, side) {
  const { context, view } = painter;
  if (!inSight(painter, pose)) return;
  let extent = SMALL_REACH + 5;
  const center = view.point(pose);
  for (const shape of pose.outline.shapes) {
    for (const point of shape.vertices.length > 0 ? shape.vertices : [shape.center]) {
      const beyond = side * (painter.place(point, pose).y - center.y);
      extent = Math.max(extent, beyond + shape.radius * view.scale);
    }
  }
  context.font = "600 11.5px Inter, system-ui, sans-serif";
  const width = context.measureText(text).width + 8;
  const left = Math.max(Math.min(center.x - width / 2, view.width - width - 2), 2);
  const middle = center.y + side * (extent + 4 + LABEL_HEIGHT / 2);
  const top = Math.max(Math.min(middle - LABEL_HEIGHT / 2, view.height - LABEL_HEIGHT - 2), 19);
  painter.useFill(color, 0.92);
  context.fillRect(left, top, width, LABEL_HEIGHT);
  painter.useFill(painter.theme.surface, 1);
  context.fillText(text, left + 4, top + 12.5);
}

/**
 * @param {Painter} painter
 * @param {Point} from On the canvas.
 * @param {number} heading As the canvas counts angles.
 * @param {number} length
 */
function arrow(painter, from, heading, length) {
  /** @type {(point: Point, angle: number, distance: number) => Point} */
  const step = ({ x, y }, angle, distance) => ({
    x: x + distance * Math.cos(angle),
    y: y + distance * Math.sin(angle),
  });
  const tip = step(from, heading, length);
  painter.context.beginPath();
  painter.line([from, tip]);
  painter.line([step(tip, heading - 0.5, -7), tip, step(tip, heading + 0.5, -7)]);
  painter.stroke(painter.theme.ink, 1.5);
}

/**
 * @param {Painter} painter
 * @param {Pose} pose
 * @param {string} color
 */
export function markBody(painter, pose, color) {
  if (!inSight(painter, pose)) return;
  painter.trace(pose.outline, pose);
  // A pale rim sets it off from red bodies around it.
  painter.stroke(painter.theme.surface, 5);
  painter.stroke(color, 2.5);
  if (pose.outline.reach * painter.view.scale < SMALL_REACH) {
    ring(painter, painter.view.point(pose), color);
  }
}

/**
 * The body's way: boldly of late, and faintly before that if the whole run matters.
 * @param {Painter} painter
 * @param {Failure} failure
 * @param {Panel} panel
 * @param {number} frame
 */
function markPath(painter, failure, panel, frame) {
  const track = panel.named.get(failure.body ?? "");
  if (!track) return;
  const { frames } = panel.recording;
  const { theme } = painter;
  if (track.rightPlace && panel === failure.panel) {
    painter.trail(track.rightPlace, 0, frames.length - 1);
    painter.stroke(theme.good, 1, true);
  }
  if (failure.overWholeRun) {
    painter.trail(track, 0, frame);
    painter.stroke(theme.muted, 1, false, 0.3);
  }
  const seconds = failure.overWholeRun ? Math.max(2, frames[frame].time / 50) : 0.5;
  painter.trail(track, frameAt(frames, "time", frames[frame].time - seconds), frame);
  painter.stroke(theme.ink, failure.overWholeRun ? 2 : 1.25, false, 0.8);
}

/**
 * In the failure's own panel the marks are an alarm. In the others they find the same body.
 * @param {Painter} painter
 * @param {Failure} failure
 * @param {Panel} panel
 * @param {number} step
 */
export function markFailure(painter, failure, panel, step) {
  const { theme, view } = painter;
  const own = panel === failure.panel;
  const color = own ? theme.alarm : theme.ink;
  const frame = panel.frameAt(step);
  const track = panel.named.get(failure.body ?? "");
  if (!track) return;
  markPath(painter, failure, panel, frame);
  const pose = poseOf(track, Math.min(frame, track.firstFrame + track.frames - 1));
  if (!pose) return;

  const other = own && panel.poseOf(failure.other, step);
  if (other) {
    painter.trace(other.outline, other);
    painter.stroke(theme.ink, 2);
  }
  const right = own ? failure.rightPose(frame) : undefined;
  if (right) {
    painter.trace(right.outline, right);
    painter.stroke(theme.good, 2, true);
    if (right.outline.reach * view.scale < SMALL_REACH)
      ring(painter, view.point(right), theme.good);
  }
  markBody(painter, pose, color);
  for (const { a, b } of failure.joints(panel, frame)) {
    painter.context.beginPath();
    painter.line([view.point(a), view.point(b)]);
    painter.stroke(color, 3.5);
    ring(painter, view.point({ x: (a.x + b.x) / 2, y: (a.y + b.y) / 2 }), color);
  }

  let text = poseOf(track, frame) ? track.name : `${track.name}, now gone`;
  const velocity = failure.ofSpeed ? panel.velocityOf(track.name, step) : undefined;
  const fastest = Math.max(
    ...[panel, failure.panel, failure.witness].map(
      (each) => each?.velocityOf(track.name, step)?.speed ?? 0,
    ),
  );
  if (velocity && fastest > 0) {
    const { speed } = velocity;
    text += speed > 0 ? `, ${lengthText(Number(speed.toPrecision(2)))}/s` : ", nearly still";
    const heading = Math.atan2(-velocity.y, velocity.x);
    if (speed > 0) arrow(painter, view.point(pose), heading, (LONGEST_ARROW * speed) / fastest);
  }
  const side = right && right.y > pose.y ? 1 : -1;
  if (right && Math.hypot(right.x - pose.x, right.y - pose.y) * view.scale > 2)
    label(painter, "should be here", right, theme.good, side > 0 ? -1 : 1);
  label(painter, text, pose, color, side);
}
