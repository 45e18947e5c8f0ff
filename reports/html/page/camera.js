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

export class Camera {
  /** @param {number[]} view Left, bottom, right and top of the action, m. */
  constructor([left, bottom, right, top]) {
    this.home = { x: (left + right) / 2, y: (bottom + top) / 2 };
    this.width = right - left;
    this.height = top - bottom;
    this.center = this.home;
    this.zoom = 1;
  }

  reset() {
    this.center = this.home;
    this.zoom = 1;
  }

  /**
   * @param {number} width
   * @param {number} height
   * @param {Point} center
   */
  project(width, height, center = this.center) {
    const scale = this.zoom * Math.min(width / this.width, height / this.height);
    return new Projection(center, scale, width, height);
  }

  /**
   * @param {number} factor
   * @param {Point} fixed The point of the world that stays where it is on the screen.
   */
  zoomBy(factor, fixed = this.center) {
    const zoom = Math.min(Math.max(this.zoom * factor, 1 / 64), 4096);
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
