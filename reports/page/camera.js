// Which part of the world the panels show. All of them share one camera.

/** @import { Point } from "./recording.js" */

/**
 * Maps the world onto one canvas. Points are projected here, in doubles, because a canvas
 * transform has only 32 bits and scenes may lie far from the origin.
 */
export class Projection {
  /**
   * @param {Point} center
   * @param {number} scale CSS pixels per meter.
   * @param {number} width
   * @param {number} height
   */
  constructor(center, scale, width, height) {
    this.center = center;
    this.scale = scale;
    this.width = width;
    this.height = height;
  }

  /** @param {number} x */
  x(x) {
    return this.width / 2 + (x - this.center.x) * this.scale;
  }

  /** @param {number} y */
  y(y) {
    return this.height / 2 - (y - this.center.y) * this.scale;
  }

  /** @param {Point} point */
  point({ x, y }) {
    return { x: this.x(x), y: this.y(y) };
  }

  /**
   * @param {number} x
   * @param {number} y
   */
  toWorld(x, y) {
    return {
      x: this.center.x + (x - this.width / 2) / this.scale,
      y: this.center.y - (y - this.height / 2) / this.scale,
    };
  }
}

/** An upright box in the world, m. */
export class Box {
  constructor(left = Infinity, bottom = Infinity, right = -Infinity, top = -Infinity) {
    this.left = left;
    this.bottom = bottom;
    this.right = right;
    this.top = top;
  }

  get width() {
    return this.right - this.left;
  }

  get height() {
    return this.top - this.bottom;
  }

  get size() {
    return Math.max(this.width, this.height);
  }

  get center() {
    return { x: (this.left + this.right) / 2, y: (this.bottom + this.top) / 2 };
  }

  /**
   * A box that also holds the square about a point.
   * @param {Point} point
   */
  with({ x, y }, radius = 0) {
    return new Box(
      Math.min(this.left, x - radius),
      Math.min(this.bottom, y - radius),
      Math.max(this.right, x + radius),
      Math.max(this.top, y + radius),
    );
  }

  /** @param {number} margin */
  grown(margin) {
    return new Box(
      this.left - margin,
      this.bottom - margin,
      this.right + margin,
      this.top + margin,
    );
  }

  /** @param {Point} point */
  holds({ x, y }) {
    return x >= this.left && x <= this.right && y >= this.bottom && y <= this.top;
  }
}

export class Camera {
  /** @param {Box} home Where the action is. */
  constructor(home) {
    this.home = this.box = home;
    this.center = home.center;
    this.zoom = 1;
  }

  /** @param {Box} box */
  show(box) {
    this.box = box;
    this.center = box.center;
    this.zoom = 1;
  }

  /**
   * @param {number} width
   * @param {number} height
   */
  project(width, height) {
    const scale = this.zoom * Math.min(width / this.box.width, height / this.box.height);
    return new Projection(this.center, scale, width, height);
  }

  /**
   * @param {number} factor
   * @param {Point} fixed The point of the world that stays where it is on the screen.
   */
  zoomBy(factor, fixed = this.center) {
    const zoom = Math.min(Math.max(this.zoom * factor, 1 / 4096), 4096);
    const share = 1 - this.zoom / zoom;
    this.panBy((fixed.x - this.center.x) * share, (fixed.y - this.center.y) * share);
    this.zoom = zoom;
  }

  /**
   * @param {number} x
   * @param {number} y
   */
  panBy(x, y) {
    this.center = { x: this.center.x + x, y: this.center.y + y };
  }
}
