// Short ways to describe a setting. In `code`, "{}" stands for the value.
/** @import { Setting } from "./types.js" */

/** @typedef {{ key: string, description: string, code: string }} Words */

/**
 * @param {Words} words
 * @param {number} shipped
 * @param {number[]} candidates
 * @returns {Setting}
 */
export function countSetting(words, shipped, candidates = []) {
  return { ...words, shipped, candidates, min: 1, max: 10000, whole: true };
}

/**
 * @param {Words} words
 * @param {number} shipped
 * @param {Partial<Setting>} more
 * @returns {Setting}
 */
export function numberSetting(words, shipped, more = {}) {
  return { ...words, shipped, min: 0, max: 1e9, ...more };
}

/**
 * A switch that is on as shipped.
 * @param {Words} words
 * @param {boolean[]} candidates
 * @returns {Setting}
 */
export function flagSetting(words, candidates = []) {
  return { ...words, shipped: true, candidates };
}
