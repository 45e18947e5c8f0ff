// Numbers as the replay shows them.

/** @param {number} meters */
export function lengthText(meters) {
  const short = meters < 1;
  const value = Number((short ? meters * 1000 : meters).toPrecision(short && meters < 0.1 ? 2 : 3));
  return `${value.toLocaleString("en-US", { maximumFractionDigits: 6 })} ${short ? "mm" : "m"}`;
}
