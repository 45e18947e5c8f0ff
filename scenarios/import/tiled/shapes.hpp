// The geometry of Tiled's objects and tiles, in pixels with y down.
#pragma once

#include <vector>

#include "library.hpp"

namespace physbench::tiled {

/// An object's values, falling back on its template's.
struct Object {
  Field own;
  Field inherited;

  Field operator[](std::string_view key) const {
    return own[key] || own[key].is_null() ? own[key] : inherited[key];
  }
  Vec2 position() const { return {own["x"].number(0), own["y"].number(0)}; }
  Vec2 size() const { return {(*this)["width"].number(0), (*this)["height"].number(0)}; }
  /// Clockwise about its position, in radians.
  double angle() const;
};

/// The shape of an object that is no tile, around its position and before its rotation. Nothing
/// for a point or a text. Counts approximations under `name`.
std::optional<Shape> object_shape(const Object& object, const std::string& name, Losses& losses);

/// A tile's collision shapes, when it is drawn at `size` with its top left corner at the origin.
/// A tile that has none is a rectangle. `inherited` are the layer's properties and `own` the tile
/// object's, which may turn shapes on or off.
std::vector<LevelShape> tile_shapes(const PlacedTile& placed, Vec2 size,
                                    const Properties& inherited, const Properties& own,
                                    Losses& losses);

/// To a millionth of a pixel, which is below Tiled's precision and keeps written numbers short.
Vec2 tidy(Vec2 point);
/// Also tidies the points.
void translate(Shape& shape, Vec2 offset);
/// With y down, `bottom` is the smaller y.
Bounds extent(const Shape& shape);
bool is_upright_rectangle(const Shape& shape);

}  // namespace physbench::tiled
