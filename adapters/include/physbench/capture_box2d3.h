// Saves a live Box2D 3.1 or 3.2 world as a scene, from C17 or C++11:
//   physbench_capture_result saved = physbench_save_scene(world, "level.toml", NULL);
#pragma once

#include <box2d/box2d.h>

#include "capture_box2d3_joints.h"
#include "capture_writer.h"

/// A member that is 0 has its default.
typedef struct physbench_capture_options {
  double pixels_per_meter;  ///< By default, b2GetLengthUnitsPerMeter().
  bool y_down;              ///< Whether the game draws y downward.
  double dt;                ///< Seconds a step; by default 1/60.
  double seconds;           ///< The length of the scene; by default 10.
  bool overwrite;           ///< Whether to replace a file that exists.
  /// Whether the game's pre-solve callback makes this shape solid only from above.
  bool (*is_one_way)(b2ShapeId shape);
} physbench_capture_options;

typedef struct physbench_capture_result {
  char error[256];   ///< Why no file was written; empty on success.
  char notes[2560];  ///< What was left out or changed, one a line. The scene repeats them.
} physbench_capture_result;

// From here to physbench_save_scene, nothing is for use by games.

typedef struct physbench_capture {
  physbench_writer out;
  physbench_capture_options options;
  b2WorldId world;
  b2BodyId* bodies;
  int body_count;
  // Room for all of the world's shapes, joints and chain points.
  b2ShapeId* shapes;
  b2ShapeId* segments;
  b2JointId* joints;
  physbench_point* points;
} physbench_capture;

static inline physbench_point physbench_point_of(b2Vec2 vector) {
  const physbench_point point = {vector.x, vector.y};
  return point;
}

static inline bool physbench_add_owner(b2ShapeId shape, void* context) {
  physbench_capture* capture = (physbench_capture*)context;
  capture->bodies[capture->body_count++] = b2Shape_GetBody(shape);
  return true;
}

#ifdef B2_NULL_ID  // Box2D 3.2.
static inline void physbench_query(physbench_capture* capture, b2AABB box, b2QueryFilter filter) {
  b2World_OverlapAABB(capture->world, b2Pos_zero, box, filter, physbench_add_owner, capture);
}

static inline bool physbench_is_locked(physbench_writer* out, b2BodyId body) {
  const b2MotionLocks locks = b2Body_GetMotionLocks(body);
  if (locks.linearX || locks.linearY) physbench_lose(out, "left out: lock of a body's x or y", 1);
  return locks.angularZ;
}
#else
static inline void physbench_query(physbench_capture* capture, b2AABB box, b2QueryFilter filter) {
  b2World_OverlapAABB(capture->world, box, filter, physbench_add_owner, capture);
}

static inline bool physbench_is_locked(physbench_writer* out, b2BodyId body) {
  (void)out;
  return b2Body_IsFixedRotation(body);
}
#endif

/// Every id starts with its index, which follows the order of creation until one is reused.
static inline int physbench_by_index(const void* a, const void* b) {
  return *(const int32_t*)a - *(const int32_t*)b;
}

static inline void physbench_sort_bodies(physbench_capture* capture) {
  int kept = 0;
  qsort(capture->bodies, (size_t)capture->body_count, sizeof(b2BodyId), physbench_by_index);
  for (int i = 0; i < capture->body_count; ++i) {
    const b2BodyId body = capture->bodies[i];
    if (!b2Body_IsValid(body) || !b2Body_IsEnabled(body)) continue;
    if (kept == 0 || capture->bodies[kept - 1].index1 != body.index1)
      capture->bodies[kept++] = body;
  }
  capture->body_count = kept;
}

/// Box2D lists no bodies. They are found by their shapes, by having moved, and by their joints.
static inline void physbench_find_bodies(physbench_capture* capture, int joint_count) {
  const b2AABB everywhere = {{-1e30F, -1e30F}, {1e30F, 1e30F}};
  const b2QueryFilter everything = {UINT64_MAX, UINT64_MAX};
  const b2BodyEvents events = b2World_GetBodyEvents(capture->world);
  physbench_query(capture, everywhere, everything);
  for (int i = 0; i < events.moveCount; ++i)
    capture->bodies[capture->body_count++] = events.moveEvents[i].bodyId;
  physbench_sort_bodies(capture);
  for (int known = 0; known < capture->body_count; physbench_sort_bodies(capture)) {
    known = capture->body_count;
    for (int i = 0; i < known; ++i) {
      const int count = b2Body_GetJoints(capture->bodies[i], capture->joints, joint_count);
      for (int k = 0; k < count; ++k) {
        const b2BodyId a = b2Joint_GetBodyA(capture->joints[k]);
        capture->bodies[capture->body_count++] =
            a.index1 != capture->bodies[i].index1 ? a : b2Joint_GetBodyB(capture->joints[k]);
      }
    }
  }
}

static inline bool physbench_fits_16_bits(uint64_t bits) {
  return bits >> 16 == 0 || bits >> 16 == UINT64_MAX >> 16 || bits >> 16 == UINT32_MAX >> 16;
}

static inline bool physbench_is_one_way(const physbench_capture* capture, b2ShapeId shape) {
  return capture->options.is_one_way && !b2Shape_IsSensor(shape) &&
         !physbench_is_dynamic(b2Shape_GetBody(shape)) && capture->options.is_one_way(shape);
}

static inline void physbench_write_surface(physbench_capture* capture, b2ShapeId shape) {
  physbench_writer* out = &capture->out;
  const b2SurfaceMaterial material = b2Shape_GetSurfaceMaterial(shape);
  const b2Filter filter = b2Shape_GetFilter(shape);
  physbench_number(out, "friction = ", material.friction);
  physbench_number_unless(out, 0, "restitution = ", material.restitution);
  physbench_number_unless(out, 0, "rolling_resistance = ", material.rollingResistance);
  // A scene's belt runs clockwise as drawn, and y_down mirrors the drawing.
  physbench_number_unless(out, 0, "surface_speed = ",
                          capture->options.y_down ? -material.tangentSpeed : material.tangentSpeed);
  if (b2Shape_IsSensor(shape)) physbench_put(out, "sensor = true\n");
  if (physbench_is_one_way(capture, shape)) {
    physbench_put(out, "one_way = true\n");
  } else if (!capture->options.is_one_way && b2Shape_ArePreSolveEventsEnabled(shape)) {
    physbench_lose(out, "left out: pre-solve callback of a shape", 1);
  }
  physbench_number_unless(out, 1, "category = ", (uint16_t)filter.categoryBits);
  physbench_number_unless(out, 0xFFFF, "mask = ", (uint16_t)filter.maskBits);
  physbench_number_unless(out, 0, "group = ", (int16_t)filter.groupIndex);
  if (!physbench_fits_16_bits(filter.categoryBits) || !physbench_fits_16_bits(filter.maskBits) ||
      (int16_t)filter.groupIndex != filter.groupIndex) {
    physbench_lose(out, "changed: collision filter, cut to 16 bits", 1);
  }
}

static inline bool physbench_same_material(b2ShapeId first, b2ShapeId second) {
  const b2SurfaceMaterial a = b2Shape_GetSurfaceMaterial(first);
  const b2SurfaceMaterial b = b2Shape_GetSurfaceMaterial(second);
  return a.friction == b.friction && a.restitution == b.restitution &&
         a.rollingResistance == b.rollingResistance && a.tangentSpeed == b.tangentSpeed;
}

/// At a chain's first segment, writes it whole: one chain for each stretch of one material.
static inline void physbench_write_chain(physbench_capture* capture, b2ShapeId shape) {
  const b2ChainId chain = b2Shape_GetParentChain(shape);
  b2ShapeId* segments = capture->segments;
  int count = 1;
  segments[0] = shape;
  if (B2_IS_NON_NULL(chain)) {
    b2Chain_GetSegments(chain, segments, 1);
    if (segments[0].index1 != shape.index1) return;
    count = b2Chain_GetSegments(chain, segments, b2Chain_GetSegmentCount(chain));
  }
  for (int first = 0, end = 0; first < count; first = end) {
    physbench_point* points = capture->points;
    points[0] = physbench_point_of(b2Shape_GetChainSegment(segments[first]).segment.point1);
    for (; end < count && (end == first || physbench_same_material(segments[first], segments[end]));
         ++end) {
      points[end - first + 1] =
          physbench_point_of(b2Shape_GetChainSegment(segments[end]).segment.point2);
    }
    const int links = end - first;
    const bool loop = links > 2 && points[0].x == points[links].x && points[0].y == points[links].y;
    // A scene's chain is solid to its right as drawn, and y_down mirrors the drawing.
    if (!physbench_chain(&capture->out, points, loop ? links : links + 1, loop,
                         capture->options.y_down))
      continue;
    if (!physbench_is_one_way(capture, segments[first]))
      physbench_put(&capture->out, "one_sided = true\n");
    if (!loop) physbench_lose(&capture->out, "left out: pair of ghost vertices", 1);
    physbench_write_surface(capture, segments[first]);
  }
}

static inline void physbench_write_shape(physbench_capture* capture, b2ShapeId shape,
                                         bool dynamic) {
  physbench_writer* out = &capture->out;
  physbench_point points[B2_MAX_POLYGON_VERTICES];
  const b2ShapeType type = b2Shape_GetType(shape);
  bool opened = false;
  if (type == b2_circleShape) {
    const b2Circle circle = b2Shape_GetCircle(shape);
    opened = physbench_round(out, physbench_point_of(circle.center),
                             physbench_point_of(circle.center), circle.radius);
  } else if (type == b2_capsuleShape) {
    const b2Capsule capsule = b2Shape_GetCapsule(shape);
    opened = physbench_round(out, physbench_point_of(capsule.center1),
                             physbench_point_of(capsule.center2), capsule.radius);
  } else if (type == b2_polygonShape) {
    const b2Polygon polygon = b2Shape_GetPolygon(shape);
    points[0] = physbench_point_of(polygon.vertices[0]);
    for (int i = 1; i < polygon.count; ++i) points[i] = physbench_point_of(polygon.vertices[i]);
    opened = physbench_polygon(out, points, polygon.count, polygon.radius);
  } else if (dynamic) {
    physbench_lose(out, "left out: chain or edge on a dynamic body", 1);
  } else if (type == b2_segmentShape) {
    points[0] = physbench_point_of(b2Shape_GetSegment(shape).point1);
    points[1] = physbench_point_of(b2Shape_GetSegment(shape).point2);
    opened = physbench_chain(out, points, 2, false, false);
  } else {
    physbench_write_chain(capture, shape);
  }
  if (opened) physbench_write_surface(capture, shape);
}

static inline void physbench_write_mass(physbench_writer* out, b2BodyId body) {
  const b2MassData data = b2Body_GetMassData(body);
  const bool turns = !physbench_is_locked(out, body) && data.rotationalInertia > 0;
  physbench_number(out, "mass = ", data.mass);
  physbench_number(
      out, "inertia = ",
      turns ? data.rotationalInertia : data.mass * (1 + b2Dot(data.center, data.center)));
  physbench_pair(out, "center_of_mass = ", data.center.x, data.center.y);
  if (turns)
    physbench_number_unless(out, 0, "angular_velocity = ", b2Body_GetAngularVelocity(body));
  if (!turns) physbench_put(out, "fixed_rotation = true\n");
  physbench_number_unless(out, 0, "linear_damping = ", b2Body_GetLinearDamping(body));
  physbench_number_unless(out, 0, "angular_damping = ", b2Body_GetAngularDamping(body));
  physbench_number_unless(out, 1, "gravity_scale = ", b2Body_GetGravityScale(body));
  if (b2Body_IsBullet(body)) physbench_put(out, "bullet = true\n");
  if (!b2Body_IsAwake(body)) physbench_put(out, "awake = false\n");
  if (!b2Body_IsSleepEnabled(body))
    physbench_lose(out, "changed: body that never sleeps, allowed to", 1);
}

static inline void physbench_write_body(physbench_capture* capture, b2BodyId body) {
  physbench_writer* out = &capture->out;
  const bool dynamic = physbench_is_dynamic(body);
  const bool still = b2Body_GetType(body) == b2_staticBody;
  if (!dynamic && b2Body_GetType(body) == b2_dynamicBody) {
    physbench_lose(out, "changed: dynamic body with no mass, made kinematic", 1);
  }
  physbench_put(out, "\n[[body]]\n");
  physbench_name(out, "name", body);
  physbench_put(out, dynamic ? "" : still ? "type = \"static\"\n" : "type = \"kinematic\"\n");
  physbench_pair(out, "position = ", b2Body_GetPosition(body).x, b2Body_GetPosition(body).y);
  physbench_number_unless(out, 0, "angle = ", physbench_angle_of(b2Body_GetRotation(body)));
  if (!still)
    physbench_pair(out, "velocity = ", b2Body_GetLinearVelocity(body).x,
                   b2Body_GetLinearVelocity(body).y);
  if (!still && !dynamic)
    physbench_number_unless(out, 0, "angular_velocity = ", b2Body_GetAngularVelocity(body));
  if (dynamic) physbench_write_mass(out, body);
  const int count = b2Body_GetShapes(body, capture->shapes, b2Body_GetShapeCount(body));
  for (int i = count - 1; i >= 0; --i) physbench_write_shape(capture, capture->shapes[i], dynamic);
}

static inline void physbench_write_world(physbench_capture* capture) {
  physbench_writer* out = &capture->out;
  const physbench_capture_options* options = &capture->options;
  const b2Counters counters = b2World_GetCounters(capture->world);
  int joint_count = 0;
  physbench_number(out, "\n[units]\npixels_per_meter = ", out->pixels_per_meter);
  if (options->y_down) physbench_put(out, "y_down = true\n");
  physbench_put(out, "\n[ensemble]\nsize = 5\n\n[world]\n");
  physbench_pair(out, "gravity = ", b2World_GetGravity(capture->world).x,
                 b2World_GetGravity(capture->world).y);
  physbench_number(out, "dt = ", options->dt > 0 ? options->dt : 1.0 / 60);
  physbench_number(out, "duration = ", options->seconds > 0 ? options->seconds : 10);
  if (b2World_IsSleepingEnabled(capture->world)) physbench_put(out, "sleep = true\n");
  for (int i = 0; i < capture->body_count; ++i) physbench_write_body(capture, capture->bodies[i]);
  for (int i = 0; i < capture->body_count; ++i) {
    b2JointId* own = capture->joints + joint_count;
    const int count = b2Body_GetJoints(capture->bodies[i], own, counters.jointCount);
    for (int k = 0; k < count; ++k) {
      if (b2Joint_GetBodyA(own[k]).index1 != capture->bodies[i].index1) continue;
      if (b2Body_IsEnabled(b2Joint_GetBodyB(own[k]))) capture->joints[joint_count++] = own[k];
    }
  }
  qsort(capture->joints, (size_t)joint_count, sizeof(b2JointId), physbench_by_index);
  for (int i = 0; i < joint_count; ++i) physbench_write_joint(out, capture->joints[i]);
  physbench_lose(out, "left out: body that is disabled, or is at rest and collides with nothing",
                 counters.bodyCount - capture->body_count);
  physbench_lose(out, "left out: joint of such a body", counters.jointCount - joint_count);
}

/// Through a draft, so that a failure leaves an earlier file whole. Returns the error, if any.
static inline const char* physbench_write_file(physbench_capture* capture, const char* path,
                                               char* draft, physbench_capture_result* result) {
  physbench_writer* out = &capture->out;
  FILE* earlier = capture->options.overwrite ? NULL : fopen(path, "rb");
  if (earlier) {
    fclose(earlier);
    return "the file exists already";
  }
  physbench_write_world(capture);
  if (out->not_finite) return "the world holds a number that is not finite";
  snprintf(draft, strlen(path) + sizeof ".tmp", "%s.tmp", path);
  out->file = fopen(draft, "wb");
  if (!out->file) return "cannot write it";
  physbench_put(out,
                "format = 1\npurpose = \"A world saved from a running Box2D 3 game.\"\nlaws = "
                "true\nnotes = [\n");
  for (int i = 0; i < PHYSBENCH_MOST_LOSSES && out->losses[i]; ++i) {
    const size_t used = strlen(result->notes);
    snprintf(result->notes + used, sizeof result->notes - used, "%s (%d)\n", out->losses[i],
             out->loss_counts[i]);
    fprintf(out->file, "  \"%s (%d)\",\n", out->losses[i], out->loss_counts[i]);
  }
  physbench_put(out, "]\n");
  physbench_write_world(capture);
  const bool whole = !ferror(out->file);
  if (fclose(out->file) == 0 && whole && rename(draft, path) == 0) return NULL;
  remove(draft);
  return "cannot write it";
}

/// Call it between steps. It changes nothing in the world. `options` may be null.
static inline physbench_capture_result physbench_save_scene(
    b2WorldId world, const char* path, const physbench_capture_options* options) {
  const b2Counters counters = b2World_GetCounters(world);
  const size_t shapes = (size_t)counters.shapeCount + 1;
  const size_t joint_ends = 2 * (size_t)counters.jointCount + 1;
  const size_t bodies = (size_t)counters.bodyCount + (size_t)b2World_GetBodyEvents(world).moveCount;
  const char* error = "there is too little memory";
  physbench_capture_result result;
  physbench_capture capture;
  memset(&result, 0, sizeof result);
  memset(&capture, 0, sizeof capture);
  if (options) capture.options = *options;
  capture.out.pixels_per_meter = capture.options.pixels_per_meter > 0
                                     ? capture.options.pixels_per_meter
                                     : b2GetLengthUnitsPerMeter();
  capture.world = world;
  capture.bodies = (b2BodyId*)calloc(shapes + bodies + joint_ends, sizeof(b2BodyId));
  capture.shapes = (b2ShapeId*)calloc(shapes, sizeof(b2ShapeId));
  capture.segments = (b2ShapeId*)calloc(shapes, sizeof(b2ShapeId));
  capture.joints = (b2JointId*)calloc(joint_ends, sizeof(b2JointId));
  capture.points = (physbench_point*)calloc(shapes, sizeof(physbench_point));
  char* draft = (char*)malloc(strlen(path) + sizeof ".tmp");
  if (capture.bodies && capture.shapes && capture.segments && capture.joints && capture.points &&
      draft) {
    physbench_find_bodies(&capture, counters.jointCount);
    error = physbench_write_file(&capture, path, draft, &result);
  }
  if (error) snprintf(result.error, sizeof result.error, "%.200s: %s", path, error);
  free(draft);
  free(capture.points);
  free(capture.joints);
  free(capture.segments);
  free(capture.shapes);
  free(capture.bodies);
  return result;
}
