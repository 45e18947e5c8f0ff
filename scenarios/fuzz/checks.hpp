// What must hold for any input that is accepted.
#pragma once

#include <cmath>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <string>

#include "scenarios/format/loader.hpp"
#include "scenarios/geometry/convex.hpp"
#include "scenarios/geometry/geometry.hpp"
#include "scenarios/import/importers.hpp"

namespace physbench::fuzz {

inline void require(bool holds, const char* what) {
  if (holds) return;
  std::fprintf(stderr, "broken promise: %s\n", what);
  std::abort();
}

inline Vec2 as_floats(Vec2 v) { return {static_cast<float>(v.x), static_cast<float>(v.y)}; }

inline void check_shape(const Shape& shape) {
  const std::size_t count = shape.vertices.size();
  const auto at = [&](std::size_t i) { return as_floats(shape.vertices[i % count]); };
  if (shape.kind == ShapeKind::Circle) return require(shape.radius > 0, "a circle has a size");
  require(is_well_formed(shape), "a shape is well formed");
  const bool polygon = shape.kind == ShapeKind::Polygon;
  require(polygon ? count >= 3 && count <= 8 : count >= 2, "the number of vertices");
  for (std::size_t i = 0; i < count - (polygon || shape.loop ? 0 : 1); ++i) {
    require(length(at(i + 1) - at(i)) > 0.005, "edges are over 5 mm in 32 bits");
    require(!polygon || cross(at(i + 1) - at(i), at(i + 2) - at(i + 1)) > 0, "convex in 32 bits");
  }
}

inline void check_scene(const Scene& scene) {
  const World& world = scene.world;
  require(scene.labels.size() == world.bodies.size(), "each body has a label");
  for (const Body& body : world.bodies) {
    const double sum = length(body.position) + length(body.velocity) + body.angle + body.inertia;
    require(std::isfinite(static_cast<float>(sum)), "a body fits in 32 bits");
    require(static_cast<float>(body.mass) > 0 && static_cast<float>(body.inertia) > 0,
            "it has mass");
    for (const Shape& shape : body.shapes) check_shape(shape);
  }
  for (const Joint& joint : world.joints) {
    require((joint.a != joint.b || joint.kind == JointKind::Target) &&
                std::max(joint.a, joint.b) < world.bodies.size(),
            "joint ends");
    require(!joint.limit || joint.limit->lower <= joint.limit->upper, "a limit is in order");
  }
}

/// The scene that an import writes must load, and be the one that it reported.
inline void check_import(
    const std::string& bytes, const std::string& file, const ImportOptions& options = {},
    const FileReader& read_file = [](auto&) { return std::nullopt; }) {
  ImportedScene imported;
  try {
    imported = import_document(parse_document(bytes, file), options, read_file);
  } catch (const InputError&) {
    return;
  }
  check_scene(imported.scene);
  require(parse_scene(imported.toml).hash == imported.scene.hash, "the written scene is the same");
}

}  // namespace physbench::fuzz
