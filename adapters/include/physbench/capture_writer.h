// What capture_box2d3.h needs to write a scene's TOML, in C17 that is also C++11. Not for use by
// games: it may change in any version.
#pragma once

#include <math.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { PHYSBENCH_MOST_LOSSES = 32 };

typedef struct physbench_point {
  double x;
  double y;
} physbench_point;

/// With no file, it only counts the losses, which a scene lists before its bodies.
typedef struct physbench_writer {
  FILE* file;
  double pixels_per_meter;
  bool not_finite;
  const char* losses[PHYSBENCH_MOST_LOSSES];
  int loss_counts[PHYSBENCH_MOST_LOSSES];
} physbench_writer;

/// `what` must be a literal. Returns false, for the convenience of callers.
static inline bool physbench_lose(physbench_writer* out, const char* what, int count) {
  for (int i = 0; i < PHYSBENCH_MOST_LOSSES && count > 0 && !out->file; ++i) {
    if (out->losses[i] && strcmp(out->losses[i], what) != 0) continue;
    out->losses[i] = what;
    out->loss_counts[i] += count;
    break;
  }
  return false;
}

static inline void physbench_put(physbench_writer* out, const char* text) {
  if (out->file) fputs(text, out->file);
}

/// The shortest text that reads back as the same float, or else the same double, in any locale.
static inline void physbench_put_number(physbench_writer* out, double value) {
  char text[40];
  const bool is_float = fabs(value) < 1e38 && (double)(float)value == value;
  if (!isfinite(value)) out->not_finite = true;
  if (!out->file) return;
  for (int digits = 6; digits <= 17; ++digits) {
    snprintf(text, sizeof text, "%.*g", digits, value + 0.0);
    if (is_float ? strtof(text, NULL) == (float)value : strtod(text, NULL) == value) break;
  }
  const size_t whole = strspn(text, "+-0123456789e");
  const char* fraction = text + whole + strcspn(text + whole, "0123456789");
  fprintf(out->file, "%.*s%s%s", (int)whole, text, *fraction ? "." : "", fraction);
}

/// `before` is such as "angle = ".
static inline void physbench_number(physbench_writer* out, const char* before, double value) {
  physbench_put(out, before);
  physbench_put_number(out, value);
  physbench_put(out, "\n");
}

static inline void physbench_number_unless(physbench_writer* out, double usual, const char* before,
                                           double value) {
  if (value != usual) physbench_number(out, before, value);
}

static inline void physbench_put_pair(physbench_writer* out, const char* before, double x,
                                      double y) {
  physbench_put(out, before);
  physbench_put(out, "[");
  physbench_put_number(out, x);
  physbench_put(out, ", ");
  physbench_put_number(out, y);
  physbench_put(out, "]");
}

static inline void physbench_pair(physbench_writer* out, const char* before, double x, double y) {
  physbench_put_pair(out, before, x, y);
  physbench_put(out, "\n");
}

static inline void physbench_motor(physbench_writer* out, double speed, double max_force) {
  const double greatest = 1e18;  // Stands for no bound.
  physbench_number(out, "motor.speed = ", speed);
  physbench_number(out, "motor.max_force = ", fmin(max_force, greatest));
}

/// Whether a rod, a rope or an edge is long enough for a scene.
static inline bool physbench_spans(const physbench_writer* out, double length) {
  return length / out->pixels_per_meter > 0.0051;
}

static inline bool physbench_apart(const physbench_writer* out, physbench_point a,
                                   physbench_point b) {
  return physbench_spans(out, hypot(a.x - b.x, a.y - b.y) - 1e-6 * (fabs(a.x) + fabs(a.y)));
}

/// Joins neighbors that are too near each other. Returns how many points are left.
static inline int physbench_weld(physbench_writer* out, physbench_point* points, int count,
                                 bool closed) {
  int kept = 1;
  for (int i = 1; i < count; ++i) {
    if (physbench_apart(out, points[kept - 1], points[i])) points[kept++] = points[i];
  }
  while (closed && kept > 1 && !physbench_apart(out, points[0], points[kept - 1])) --kept;
  if (kept < count) physbench_lose(out, "changed: outline whose points within 5 mm were joined", 1);
  return kept;
}

/// The least distance between two parallel lines around a convex outline.
static inline double physbench_width(const physbench_point* points, int count) {
  double least = HUGE_VAL;
  for (int i = 0; i < count; ++i) {
    const physbench_point a = points[i];
    const physbench_point b = points[(i + 1) % count];
    double depth = 0;
    for (int k = 0; k < count; ++k) {
      depth =
          fmax(depth, fabs((b.x - a.x) * (points[k].y - a.y) - (b.y - a.y) * (points[k].x - a.x)));
    }
    least = fmin(least, depth / hypot(b.x - a.x, b.y - a.y));
  }
  return least;
}

/// Opens a shape's table. `before` is such as "chain = [".
static inline void physbench_outline(physbench_writer* out, const char* before,
                                     const physbench_point* points, int count, bool reversed) {
  physbench_put(out, "\n[[body.shape]]\n");
  for (int i = 0; i < count; ++i) {
    const physbench_point point = points[reversed ? count - 1 - i : i];
    physbench_put_pair(out, i == 0 ? before : ", ", point.x, point.y);
  }
  physbench_put(out, "]\n");
}

/// Each of these opens a shape's table and returns true, or leaves the shape out.
static inline bool physbench_round(physbench_writer* out, physbench_point from, physbench_point to,
                                   double radius) {
  if (radius / out->pixels_per_meter < 1e-4)
    return physbench_lose(out, "left out: circle with no size", 1);
  physbench_put(out, "\n[[body.shape]]\n");
  if (physbench_apart(out, from, to)) {
    physbench_pair(out, "capsule.from = ", from.x, from.y);
    physbench_pair(out, "capsule.to = ", to.x, to.y);
    physbench_number(out, "capsule.radius = ", radius);
  } else {
    physbench_number(out, "circle = ", radius);
    physbench_pair(out, "offset = ", (from.x + to.x) / 2, (from.y + to.y) / 2);
  }
  return true;
}

static inline bool physbench_polygon(physbench_writer* out, physbench_point* points, int count,
                                     double radius) {
  count = physbench_weld(out, points, count, true);
  if (count < 3 || physbench_width(points, count) / out->pixels_per_meter < 0.0011) {
    return physbench_lose(out, "left out: tiny or thin polygon", 1);
  }
  physbench_outline(out, "polygon = [", points, count, false);
  physbench_number_unless(out, 0, "corner_radius = ", radius);
  return true;
}

static inline bool physbench_chain(physbench_writer* out, physbench_point* points, int count,
                                   bool loop, bool reversed) {
  count = physbench_weld(out, points, count, loop);
  if (count < (loop ? 3 : 2)) return physbench_lose(out, "left out: chain or edge under 5 mm", 1);
  physbench_outline(out, "chain = [", points, count, reversed);
  if (loop) physbench_put(out, "loop = true\n");
  return true;
}
