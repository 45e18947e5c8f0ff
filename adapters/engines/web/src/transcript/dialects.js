// What a program needs of each library, beside the calls themselves.

/**
 * @typedef {object} Dialect
 * @property {string} name The package.
 * @property {string} root What the program calls the library.
 * @property {boolean} [isDefault] Whether that is the package's default export.
 * @property {string} reads The method, function or property by which the adapter reads a body.
 * @property {string} state The call that gives a body's state. The harness fills in the `$` words.
 * @property {string} helper Its source.
 */

/** @type {Dialect[]} */
export const DIALECTS = [
  {
    name: "planck",
    root: "planck",
    reads: "getPosition",
    state: "stateOf($body)",
    helper: `function stateOf(body) {
  const [{ x, y }, v] = [body.getPosition(), body.getLinearVelocity()];
  return { x, y, angle: body.getAngle(), vx: v.x, vy: v.y, spin: body.getAngularVelocity() };
}`,
  },
  {
    name: "@dimforge/rapier2d-compat",
    root: "RAPIER",
    reads: "translation",
    state: "stateOf($body)",
    helper: `function stateOf(body) {
  const [{ x, y }, v] = [body.translation(), body.linvel()];
  return { x, y, angle: body.rotation(), vx: v.x, vy: v.y, spin: body.angvel() };
}`,
  },
  {
    name: "box2d3-wasm",
    root: "load",
    isDefault: true,
    reads: "b2Body_GetPosition",
    state: "stateOf($body)",
    helper: `function stateOf(body) {
  const [{ x, y }, { c, s }] = [b2.b2Body_GetPosition(body), b2.b2Body_GetRotation(body)];
  const v = b2.b2Body_GetLinearVelocity(body);
  return { x, y, angle: atan2(s, c), vx: v.x, vy: v.y, spin: b2.b2Body_GetAngularVelocity(body) };
}`,
  },
  {
    name: "matter-js",
    root: "Matter",
    isDefault: true,
    reads: "isSleeping",
    state: "stateOf($body, $center_x, $center_y, $pixels_per_meter)",
    helper: `// In meters and seconds, at the origin from which the center of mass is (cx, cy). A body that is
// moved by hand is static, and has no velocity.
function stateOf(body, cx, cy, scale) {
  const { position, angle, isStatic } = body;
  const x = position.x / scale - (cos(angle) * cx - sin(angle) * cy);
  const y = position.y / scale - (sin(angle) * cx + cos(angle) * cy);
  if (isStatic) return { x, y, angle, vx: 0, vy: 0, spin: 0 };
  const v = Matter.Vector.mult(Matter.Body.getVelocity(body), 60 / scale);
  return { x, y, angle, vx: v.x, vy: v.y, spin: Matter.Body.getAngularVelocity(body) * 60 };
}`,
  },
];

/** Calls that change nothing. One that is missing here is written out, which does no harm. */
export const PURE = new RegExp(
  "(\\.(get|is|forEach)[A-Z]\\w*|_(Get|Is)\\w*|b2Compute\\w*|\\.(Vector|Vertices|Vec2)\\.\\w+|" +
    "\\.(translation|rotation|linvel|angvel|mass|worldCom|velocityAtPoint))$",
);

/** Keys under which an adapter keeps its own data in the library's objects. */
export const OWN_KEYS = new Set(["userData", "piece"]);
