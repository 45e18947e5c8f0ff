// Typed lookups in the page.

/**
 * The first match, which must exist.
 * @template {Element} T
 * @param {ParentNode} root
 * @param {string} selector
 * @param {new () => T} type
 * @returns {T}
 */
export function find(root, selector, type) {
  const found = root.querySelector(selector);
  if (!(found instanceof type)) throw new Error(`the page has no ${selector}`);
  return found;
}

/**
 * @template {Element} T
 * @param {ParentNode} root
 * @param {string} selector
 * @param {new () => T} type
 * @returns {T[]}
 */
export function findAll(root, selector, type) {
  return [...root.querySelectorAll(selector)].flatMap((each) => (each instanceof type ? each : []));
}

/**
 * The numbers in an attribute such as "0 0 6.6 12".
 * @param {string | undefined} text
 */
export function numbersIn(text) {
  return text ? text.split(" ").map(Number) : [];
}
