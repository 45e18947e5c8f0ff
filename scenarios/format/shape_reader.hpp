#pragma once

#include <string_view>
#include <vector>

#include "scenarios/model/scene.hpp"

namespace physbench {

/// The tables that may give a key, nearest first: a shape, a body, their materials, the defaults.
class Layers {
 public:
  /// Puts `table`, then the material that it names under `material_key`, before these layers.
  Layers under(const Table& table, std::string_view material_key = "material") const;
  /// The first that has the key; if none has, the nearest.
  const Table& giving(std::string_view key) const;

 private:
  std::vector<Table> tables_;
};

/// A shape with no geometry yet, and with the surface keys of the layers, or else of `fallback`.
Shape read_surface(const Layers& layers, const Units& units, const Shape& fallback = {});

/// The shapes of the one outline that a body's or a shape's table has; none if it has none. They
/// are turned by `angle` before their offset is added.
std::vector<Shape> read_outline(const Table& table, const Shape& surface, double angle,
                                const Units& units);

}  // namespace physbench
