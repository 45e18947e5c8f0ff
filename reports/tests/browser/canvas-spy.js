// Reads back what the page draws, from the calls that reach its canvases and nothing else.

/** Runs in the page. */
export function spyOnCanvases() {
  const corner = ({ canvas }, x, y) => {
    canvas.drawn.corners.push({ x, y });
    canvas.path.push({ x, y });
  };
  const spies = {
    clearRect: ({ canvas }) => (canvas.drawn = { circles: [], corners: [], texts: [], marked: [] }),
    beginPath: ({ canvas }) => (canvas.path = []),
    arc: ({ canvas }, x, y, radius) => {
      canvas.drawn.circles.push({ x, y, radius });
      canvas.path.push({ x, y });
    },
    moveTo: corner,
    lineTo: corner,
    fillText: ({ canvas }, text) => canvas.drawn.texts.push(text),
    // Only a picked or blamed body has an outline of this width.
    stroke: ({ canvas, lineWidth }) => lineWidth === 2.5 && canvas.drawn.marked.push(canvas.path),
    fill: ({ canvas, fillStyle }) => {
      const circle = canvas.drawn.circles.at(-1);
      if (circle) circle.fill ??= fillStyle;
    },
  };
  for (const [name, spy] of Object.entries(spies)) {
    const original = CanvasRenderingContext2D.prototype[name];
    CanvasRenderingContext2D.prototype[name] = function (...values) {
      spy(this, ...values);
      return original.apply(this, values);
    };
  }
}

/**
 * The shapes on a canvas, in meters. The largest circle must be the post of yard.toml: with its
 * radius of 1 at the origin, it gives the scale and the place.
 * @param {import("playwright-core").Locator} canvas
 */
export async function drawnShapes(canvas) {
  const { circles, corners } = await canvas.evaluate((element) => element.drawn);
  const post = circles.reduce((a, b) => (b.radius > a.radius ? b : a));
  const scale = post.radius;
  const inMeters = ({ x, y, radius, fill }) => ({
    x: (x - post.x) / scale,
    y: (post.y - y) / scale,
    radius: radius / scale,
    fill,
  });
  return {
    scale,
    origin: { x: post.x, y: post.y },
    circles: circles.map(inMeters),
    corners: corners.map(inMeters),
  };
}
