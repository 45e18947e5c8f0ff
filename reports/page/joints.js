// Draws joints: a line between the two anchors and a dot on each, so that one that gives way shows.

import { JointKind, Mark, inWorld, poseOf } from "./recording.js";

/** @import { Painter } from "./painter.js" */
/** @import { Joint, Point, Recording } from "./recording.js" */

const COILS = 12;

/**
 * The joint's bodies and its two ends in the world; nothing while it does not exist.
 * @param {Joint} joint
 * @param {Recording} recording
 * @param {number} frame
 */
export function jointAt(joint, { tracks, frames }, frame) {
  const { step } = frames[frame];
  const poseA = poseOf(joint.target ?? tracks.get(joint.a), frame);
  const poseB = poseOf(tracks.get(joint.b), frame);
  if (!poseA || !poseB || step < joint.firstStep || step > joint.lastStep) return undefined;
  const a = joint.target ? poseA : inWorld(joint.anchorA, poseA);
  return { poseA, poseB, a, b: inWorld(joint.anchorB, poseB) };
}

/**
 * The corners of a zigzag between two points of the canvas, if there is room for one.
 * @param {Point} a
 * @param {Point} b
 */
function coilsBetween(a, b) {
  const span = Math.hypot(b.x - a.x, b.y - a.y);
  return Array.from({ length: span > 2 * COILS ? COILS : 0 }, (_, i) => {
    const along = 0.2 + (0.6 * i) / (COILS - 1);
    const aside = i === 0 || i === COILS - 1 ? 0 : (i % 2 ? 3.5 : -3.5) / span;
    return {
      x: a.x + along * (b.x - a.x) - aside * (b.y - a.y),
      y: a.y + along * (b.y - a.y) + aside * (b.x - a.x),
    };
  });
}

/**
 * @param {Painter} painter
 * @param {Joint} joint
 * @param {Recording} recording
 * @param {number} frame
 * @param {string} color
 */
export function paintJoint(painter, joint, recording, frame, color) {
  const at = jointAt(joint, recording, frame);
  if (!at) return;
  const { context, view } = painter;
  const { kind } = joint;
  const [a, b] = [view.point(at.a), view.point(at.b)];
  context.beginPath();
  if (kind === JointKind.revolute || kind === JointKind.weld || kind === JointKind.wheel) {
    // The arm by which each body holds the pin.
    if (!(at.poseA.marks & Mark.static)) painter.line([view.point(at.poseA), a]);
    if (!(at.poseB.marks & Mark.static)) painter.line([view.point(at.poseB), b]);
  }
  const grounds =
    kind === JointKind.pulley ? [view.point(joint.groundA), view.point(joint.groundB)] : [];
  const springy = kind === JointKind.spring || kind === JointKind.wheel;
  painter.line([a, ...(springy ? coilsBetween(a, b) : grounds), b]);
  if (kind === JointKind.target) {
    for (const side of [-4, 4]) {
      painter.line([
        { x: a.x - 4, y: a.y - side },
        { x: a.x + 4, y: a.y + side },
      ]);
    }
  }
  painter.stroke(color, 1, kind === JointKind.prismatic || kind === JointKind.gear, 0.6);
  painter.useFill(color, 0.8);
  for (const { x, y } of [a, b, ...grounds]) context.fillRect(x - 1.25, y - 1.25, 2.5, 2.5);
}
