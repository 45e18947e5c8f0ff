// Draws one recorded frame on a canvas.

import { paintJoint } from "./joints.js";
import { Mark, ShapeKind, inWorld, poseOf } from "./recording.js";
import { lengthText } from "./text.js";

/** @import { Projection } from "./camera.js" */
/** @import { Outline, Point, Pose, Recording, Shape, Track } from "./recording.js" */

/**
 * @typedef {{ink: string, muted: string, surface: string, ground: string,
 *   alarm: string, good: string, grid: string}} Theme
 * @typedef {{color: string, dashed: boolean, overlaid: boolean, scenery: boolean}} Style
 */

export const TURN = 2 * Math.PI;
const SMALLEST_RADIUS = 1.25; // px, so that no body vanishes.
const DETAIL_RADIUS = 9; // px, above which a circle has a spoke.
const OUTLINE_RADIUS = 3.5; // px, below which a body is only filled.
const SPECK_RADIUS = 1.5; // px, below which a body in a crowd is a square.
const CROWD = 500;
export const MOST_TRAILS = 6;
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
      for (const [track] of moving) {
        this.trail(track, frame - TRAIL_FRAMES, frame);
        this.stroke(style.color, 1, false, 0.45);
      }
    }
    let pointers = 0;
    for (const [track, pose] of moving) {
      if (this.body(track, pose, style, moving.length > CROWD)) continue;
      // Once the user has zoomed in on a pile, most of it is rightly out of sight.
      const matters = pose.marks & Mark.escaped || moving.length <= MOST_TRAILS;
      if (matters && pointers++ < MOST_POINTERS) this.pointer(pose, style);
    }
    const color = style.overlaid ? style.color : this.theme.ink;
    for (const joint of recording.joints) paintJoint(this, joint, recording, frame, color);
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
    const reach = pose.outline.reach * view.scale;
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
    const solid = track.standIn ?? pose.outline;
    for (const shape of solid.shapes) {
      this.context.beginPath();
      this.traceShape(shape, pose);
      const filled = shape.kind !== ShapeKind.chain && !shape.sensor;
      if (track.wall) this.fill(theme.ground, 1);
      else if (filled) this.fill(color, opacity);
      if (track.wall || (filled && reach < OUTLINE_RADIUS)) continue;
      const dashed = shape.sensor || shape.oneWay || (style.dashed && style.overlaid);
      this.stroke(color, shape.kind === ShapeKind.chain ? 2 : 1, dashed);
      if (shape.oneWay || shape.runs) this.surface(shape, pose, color);
    }
    if (track.standIn) {
      this.trace(pose.outline, pose);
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
   * A solid line along the top of a one-way shape, and arrowheads along that of a conveyor.
   * @param {Shape} shape
   * @param {Pose} pose
   * @param {string} color
   */
  surface({ center, vertices, radius, runs }, pose, color) {
    const points = vertices.length > 0 ? vertices : [center];
    const top = Math.max(...points.map(({ y }) => y));
    const along = points.filter(({ y }) => y === top).map(({ x }) => x);
    const [left, right] = [Math.min(...along), Math.max(...along)];
    /** @type {(x: number, pixelsUp?: number) => Point} */
    const at = (x, pixelsUp = 0) =>
      this.place({ x, y: top + radius + pixelsUp / this.view.scale }, pose);
    this.context.beginPath();
    this.line([at(left), at(right)]);
    const count = runs ? Math.min(Math.ceil(((right - left) * this.view.scale) / 30), 200) : 0;
    for (let i = 0; i < count; i++) {
      const x = left + ((i + 0.5) / count) * (right - left);
      const back = x - (5 * runs) / this.view.scale;
      this.line([at(back, 4), at(x), at(back, -4)]);
    }
    this.stroke(color, 2);
  }

  /**
   * Adds a line through points of the canvas to the context's path.
   * @param {Point[]} points
   */
  line([first, ...rest]) {
    this.context.moveTo(first.x, first.y);
    for (const { x, y } of rest) this.context.lineTo(x, y);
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
    if (shape.kind !== ShapeKind.circle && shape.radius > 0) return this.traceRounded(shape, pose);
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
   * A capsule or a rounded polygon: an arc about each vertex, from one edge's normal to the next.
   * @param {Shape} shape
   * @param {Pose} pose
   */
  traceRounded({ vertices, radius }, pose) {
    const corners = vertices.map((vertex) => this.place(vertex, pose));
    const size = radius * this.view.scale;
    const normals = corners.map(({ x, y }, i) => {
      const next = corners[(i + 1) % corners.length];
      return Math.atan2(next.y - y, next.x - x) + TURN / 4;
    });
    corners.forEach(({ x, y }, i) => {
      const from = normals[(i || corners.length) - 1];
      if (i === 0) this.context.moveTo(x + size * Math.cos(from), y + size * Math.sin(from));
      this.context.arc(x, y, size, from, normals[i], true);
    });
    this.context.closePath();
  }

  /**
   * A point of a body's frame, on the canvas.
   * @param {Point} local
   * @param {Pose} pose
   */
  place(local, pose) {
    return this.view.point(inWorld(local, pose));
  }

  /**
   * Makes the body's way between two frames the context's path.
   * @param {Track} track
   * @param {number} first
   * @param {number} last
   */
  trail(track, first, last) {
    this.context.beginPath();
    for (let i = Math.max(first, 0); i <= last; i++) {
      const pose = poseOf(track, i);
      if (pose) this.context.lineTo(this.view.x(pose.x), this.view.y(pose.y));
    }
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
