// From physbench's shapes and joints to those of Box2D 3.
#pragma once

#include "adapters/common/pieces.hpp"
#include "version.hpp"

namespace physbench::box2d3 {

/// Box2D's linear slop, m. It allows no shorter rod or segment.
constexpr double kShortest = 0.005;

inline b2Filter filter_of(const Filter& filter) {
  return {filter.category, filter.mask, filter.group};
}

/// By the index in a shape's id. A snapshot keeps ids, and loses user data.
class Pieces {
 public:
  const Piece& operator[](b2ShapeId shape) const { return pieces_[index_of(shape)]; }
  void set(b2ShapeId shape, const Piece& piece) {
    if (index_of(shape) >= pieces_.size()) pieces_.resize(index_of(shape) + 1);
    pieces_[index_of(shape)] = piece;
  }

 private:
  static std::size_t index_of(b2ShapeId shape) { return static_cast<std::size_t>(shape.index1); }

  std::vector<Piece> pieces_;
};

/// `definition` has everything but the geometry, the material's values and the filter.
void add_shapes(b2BodyId handle, BodyId id, const std::vector<Shape>& shapes, b2ShapeDef definition,
                Pieces& pieces);
void remove_shapes(b2BodyId body);
void fetch_shapes(b2BodyId body, std::vector<b2ShapeId>& shapes);

/// For a target joint, `a` is a static body at the origin.
b2JointId add_joint(b2WorldId world, const Joint& joint, b2BodyId a, b2BodyId b);
void set_motor(b2JointId handle, JointKind kind, const JointMotor& motor);
/// Adds what add_joint changes in this world's joints.
void declare_joints(const World& world, Differences& differences);

void answer_query(b2WorldId world, const Pieces& pieces, const Query& query,
                  std::vector<Hit>& hits);

}  // namespace physbench::box2d3
