// Draws one recorded frame on a canvas.

import { JointKind, Mark, ShapeKind, poseOf } from "./recording.js";
import { lengthText } from "./text.js";

/** @import { Projection } from "./camera.js" */
/** @import { Joint, Outline, Point, Pose, Recording, Shape, Track } from "./recording.js" */

/**
 * @typedef {{ink: string, muted: string, surface: string, ground: string,
 *   alarm: string, grid: string}} Theme
 * @typedef {{color: string, dashed: boolean, overlaid: boolean, scenery: boolean,
 *   selected?: number}} Style
 */

const TURN = 2 * Math.PI;
const SMALLEST_RADIUS = 1.25; // px, so that no body vanishes.
const DETAIL_RADIUS = 9; // px, above which a circle has a spoke.
const OUTLINE_RADIUS = 3.5; // px, below which a body is only filled.
const SPECK_RADIUS = 1.5; // px, below which a body in a crowd is a square.
const CROWD = 500;
const MOST_TRAILS = 6;
const TRAIL_FRAMES = 1200;
const MOST_POINTERS = 40;

export class Painter {
  /**
   * @param {CanvasRenderingContext2D} context
   * @param {Projection} view
   * @param {Theme} theme
   */
  constructor(context, view, theme) {
    this.context = context;
    this.view = view;
    this.theme = theme;
    // Setting a context's color parses it, so it is set only when it changes.
    this.fillColor = "";
    this.strokeColor = "";
  }

  /** A grid fixed in the world, and a bar that gives its spacing. */
  backdrop() {
    const { context, view } = this;
    context.clearRect(0, 0, view.width, view.height);
    context.lineJoin = "round";
    const spacing = this.gridSpacing();
    const corner = view.toWorld(0, 0);
    const pitch = spacing * view.scale;
    this.useFill(this.theme.grid, 1);
    const left = view.x(Math.floor(corner.x / spacing) * spacing);
    const top = view.y(Math.ceil(corner.y / spacing) * spacing);
    for (let i = 0; i <= Math.max(view.width, view.height) / pitch + 1; i++) {
      context.fillRect(Math.round(left + i * pitch), 0, 1, view.height);
      context.fillRect(0, Math.round(top + i * pitch), view.width, 1);
    }
  }

  scaleBar() {
    const { context } = this;
    const spacing = this.gridSpacing();
    const length = Math.round(spacing * this.view.scale);
    const label = lengthText(spacing);
    context.font = "11px Inter, system-ui, sans-serif";
    this.useFill(this.theme.surface, 0.85);
    context.fillRect(0, 0, length + 17 + context.measureText(label).width, 18);
    this.useFill(this.theme.muted, 1);
    context.fillRect(7, 8, length, 2);
    context.fillText(label, length + 12, 13);
  }

  /** 1, 2 or 5 times a power of ten meters, and at least 32 px. */
  gridSpacing() {
    const least = 32 / this.view.scale;
    const decade = 10 ** Math.floor(Math.log10(least));
    return decade * ([1, 2, 5].find((factor) => factor * decade >= least) ?? 10);
  }

  /**
   * @param {Recording} recording
   * @param {number} frame
   * @param {Style} style
   */
  frame(recording, frame, style) {
    /** @type {[Track, Pose][]} */
    const moving = [];

    for (const track of recording.tracks.values()) {
      const pose = poseOf(track, frame);
      if (!pose) continue;
      if (!(pose.marks & Mark.static)) moving.push([track, pose]);
      else if (style.scenery) this.body(track, pose, style);
    }
    if (recording.tracks.size < 1000 && moving.length <= MOST_TRAILS) {
      for (const [track] of moving) this.trail(track, frame, style);
    }
    let pointers = 0;
    for (const [track, pose] of moving) {
      if (this.body(track, pose, style, moving.length > CROWD)) continue;
      // Once the user has zoomed in on a pile, most of it is rightly out of sight.
      const matters = pose.marks & Mark.escaped || moving.length <= MOST_TRAILS;
      if (matters && pointers++ < MOST_POINTERS) this.pointer(pose, style);
    }
    for (const joint of recording.joints) this.joint(joint, recording, frame, style);
    const selected = recording.tracks.get(style.selected ?? -1);
    const pose = poseOf(selected, frame);
    if (selected && pose) {
      this.trace(selected.outline, pose);
      this.stroke(this.theme.ink, 2.5);
    }
  }

  /**
   * @param {Track} track
   * @param {Pose} pose
   * @param {Style} style
   * @param {boolean} crowded Whether speed matters more than the shape of a speck.
   * @returns {boolean} Whether any of it is in sight.
   */
  body(track, pose, style, crowded = false) {
    const { view, theme } = this;
    const x = view.x(pose.x);
    const y = view.y(pose.y);
    const reach = track.outline.reach * view.scale;
    if (x < -reach || y < -reach || x > view.width + reach || y > view.height + reach) return false;

    const fixed = pose.marks & (Mark.static | Mark.kinematic);
    let color = style.color;
    let opacity = reach < OUTLINE_RADIUS ? 0.75 : 0.35;
    if (style.overlaid && !(pose.marks & Mark.static)) {
      opacity = reach < OUTLINE_RADIUS ? 0.5 : 0.12;
    } else if (pose.marks & (Mark.overlapping | Mark.escaped)) {
      [color, opacity] = [theme.alarm, 0.7];
    } else if (fixed) {
      [color, opacity] = [theme.muted, pose.marks & Mark.static ? 0.3 : 0.55];
    } else if (pose.marks & Mark.asleep) {
      [color, opacity] = [theme.muted, reach < OUTLINE_RADIUS ? 0.5 : 0.1];
    }

    if (reach < SPECK_RADIUS && track.outline.shapes.length > 0 && crowded) {
      this.useFill(color, opacity);
      this.context.fillRect(x - 0.85 * reach, y - 0.85 * reach, 1.7 * reach, 1.7 * reach);
      return true;
    }

    // What the engine simulates is solid, and the true shape it stands in for is dashed.
    const solid = track.standIn ?? track.outline;
    for (const shape of solid.shapes) {
      this.context.beginPath();
      this.traceShape(shape, pose);
      const filled = shape.kind !== ShapeKind.chain && !shape.sensor;
      if (track.wall) this.fill(theme.ground, 1);
      else if (filled) this.fill(color, opacity);
      if (track.wall || (filled && reach < OUTLINE_RADIUS)) continue;
      const dashed = shape.sensor || (style.dashed && style.overlaid);
      this.stroke(color, shape.kind === ShapeKind.chain ? 2 : 1, dashed);
    }
    if (track.standIn) {
      this.trace(track.outline, pose);
      this.stroke(color, 1, true);
    }
    if (pose.marks & Mark.escaped) {
      this.context.beginPath();
      this.context.arc(x, y, reach + 4, 0, TURN);
      this.stroke(theme.alarm, 2);
    }
    return true;
  }

  /**
   * Makes the outline the context's path.
   * @param {Outline} outline
   * @param {Pose} pose
   */
  trace({ shapes }, pose) {
    this.context.beginPath();
    for (const shape of shapes) this.traceShape(shape, pose, true);
  }

  /**
   * @param {Shape} shape
   * @param {Pose} pose
   * @param {boolean} shared Whether the path holds other shapes too.
   */
  traceShape(shape, pose, shared = false) {
    const { context } = this;
    if (shape.kind !== ShapeKind.circle) {
      for (const vertex of shape.vertices) {
        const { x, y } = this.place(vertex, pose);
        if (vertex === shape.vertices[0]) context.moveTo(x, y);
        else context.lineTo(x, y);
      }
      if (shape.kind === ShapeKind.polygon || shape.loop) context.closePath();
      return;
    }
    const { x, y } = this.place(shape.center, pose);
    const radius = Math.max(shape.radius * this.view.scale, SMALLEST_RADIUS);
    const spoke = radius > DETAIL_RADIUS && !shape.sensor && !(pose.marks & Mark.static);
    const start = spoke ? -pose.angle % TURN : 0;
    // A path of one arc and nothing else is drawn much faster.
    if (spoke || shared) context.moveTo(spoke ? x : x + radius, y);
    context.arc(x, y, radius, start, start + TURN);
  }

  /**
   * A point of a body's frame, on the canvas.
   * @param {Point} local
   * @param {Pose} pose
   */
  place(local, pose) {
    const cos = Math.cos(pose.angle);
    const sin = Math.sin(pose.angle);
    return {
      x: this.view.x(pose.x + cos * local.x - sin * local.y),
      y: this.view.y(pose.y + sin * local.x + cos * local.y),
    };
  }

  /**
   * @param {Track} track
   * @param {number} frame
   * @param {Style} style
   */
  trail(track, frame, style) {
    this.context.beginPath();
    for (let i = Math.max(frame - TRAIL_FRAMES, 0); i <= frame; i++) {
      const pose = poseOf(track, i);
      if (pose) this.context.lineTo(this.view.x(pose.x), this.view.y(pose.y));
    }
    this.stroke(style.color, 1, false, 0.45);
  }

  /**
   * An arrowhead on the edge, toward a body that is out of sight.
   * @param {Pose} pose
   * @param {Style} style
   */
  pointer(pose, style) {
    const { context, view } = this;
    const [x, y] = [view.x(pose.x), view.y(pose.y)];
    const tipX = Math.min(Math.max(x, 3), view.width - 3);
    const tipY = Math.min(Math.max(y, 3), view.height - 3);
    const heading = Math.atan2(y - tipY, x - tipX);
    context.beginPath();
    context.moveTo(tipX, tipY);
    for (const side of [-0.45, 0.45]) {
      context.lineTo(tipX - 12 * Math.cos(heading + side), tipY - 12 * Math.sin(heading + side));
    }
    this.fill(pose.marks & Mark.escaped && !style.overlaid ? this.theme.alarm : style.color, 1);
  }

  /**
   * A line between the two anchors and a dot on each, so that a joint that gives way shows it.
   * @param {Joint} joint
   * @param {Recording} recording
   * @param {number} frame
   * @param {Style} style
   */
  joint(joint, { tracks }, frame, style) {
    const poseA = poseOf(tracks.get(joint.a), frame);
    const poseB = poseOf(tracks.get(joint.b), frame);
    if (!poseA || !poseB) return;
    const { context } = this;
    const color = style.overlaid ? style.color : this.theme.ink;
    const [a, b] = [this.place(joint.anchorA, poseA), this.place(joint.anchorB, poseB)];
    const span = Math.hypot(b.x - a.x, b.y - a.y);
    context.beginPath();
    if (joint.kind === JointKind.revolute || joint.kind === JointKind.weld) {
      // The arm by which each body holds the pin.
      for (const [pose, pin] of /** @type {const} */ ([
        [poseA, a],
        [poseB, b],
      ])) {
        if (pose.marks & Mark.static) continue;
        context.moveTo(this.view.x(pose.x), this.view.y(pose.y));
        context.lineTo(pin.x, pin.y);
      }
    }
    context.moveTo(a.x, a.y);
    const coils = joint.kind === JointKind.spring && span > 24 ? 12 : 0;
    for (let i = 0; i < coils; i++) {
      const along = 0.2 + (0.6 * i) / (coils - 1);
      const aside = i === 0 || i === coils - 1 ? 0 : (i % 2 ? 3.5 : -3.5) / span;
      context.lineTo(
        a.x + along * (b.x - a.x) - aside * (b.y - a.y),
        a.y + along * (b.y - a.y) + aside * (b.x - a.x),
      );
    }
    context.lineTo(b.x, b.y);
    this.stroke(color, 1, joint.kind === JointKind.prismatic, 0.6);
    this.useFill(color, 0.8);
    for (const { x, y } of [a, b]) context.fillRect(x - 1.25, y - 1.25, 2.5, 2.5);
  }

  /**
   * @param {string} color
   * @param {number} opacity
   */
  fill(color, opacity) {
    this.useFill(color, opacity);
    this.context.fill();
  }

  /**
   * @param {string} color
   * @param {number} opacity
   */
  useFill(color, opacity) {
    if (color !== this.fillColor) this.context.fillStyle = this.fillColor = color;
    this.context.globalAlpha = opacity;
  }

  /**
   * @param {string} color
   * @param {number} width
   */
  stroke(color, width, dashed = false, opacity = 1) {
    const { context } = this;
    if (color !== this.strokeColor) context.strokeStyle = this.strokeColor = color;
    context.lineWidth = width;
    context.globalAlpha = opacity;
    if (dashed) context.setLineDash([3, 3]);
    context.stroke();
    if (dashed) context.setLineDash([]);
  }
}
