// Short ways to describe a setting. In `code`, "{}" stands for the value.
/** @import { Setting } from "./types.js" */

/** @typedef {{ key: string, description: string, code: string }} Words */

// How far a search goes. The native engines have the same bounds.
export const MOST_SUBSTEPS = 32;
export const MOST_ITERATIONS = 128;
/** For an engine with substeps of its own, the calls of its step in each step of the scene. */
export const MOST_STEP_CALLS = 8;

/**
 * A measure of effort. A search tries it as shipped, and each power of 2 up to `most`.
 * @param {Words} words
 * @param {number} shipped
 * @param {number} most
 * @returns {Setting}
 */
export function effortSetting(words, shipped, most) {
  const powers = Array.from({ length: Math.log2(most) + 1 }, (_, i) => 2 ** i);
  const candidates = [...new Set([...powers, shipped])].sort((a, b) => a - b);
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
 * A switch. A search tries it both ways.
 * @param {Words} words
 * @param {boolean} shipped
 * @param {Partial<Setting>} more
 * @returns {Setting}
 */
export function flagSetting(words, shipped, more = {}) {
  return { ...words, shipped, candidates: [false, true], ...more };
}
