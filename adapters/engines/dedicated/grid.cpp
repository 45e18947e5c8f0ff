#include <algorithm>
#include <map>

#include "adapters/common/settings.hpp"
#include "custom_engine/dedicated/grid_mover.hpp"
#include "scenarios/geometry/vec2.hpp"
#include "structure.hpp"

namespace physbench::platformer {
namespace {

using Cell = dedicated::GridMover::Cell;

constexpr double kOnGrid = 0.01;   ///< Cells by which a box may miss the grid.
constexpr double kFarthest = 500;  ///< Cells from the first piece.

class GridWorld final : public WorldHandle {
 public:
  GridWorld(const World& world, double cell) : states_(starting_states(world)), cell_(cell) {
    for (const Body& body : world.bodies) {
      if (body.type == BodyType::Dynamic) add_piece(body);
    }
    for (const Body& body : world.bodies) {
      if (body.type == BodyType::Dynamic) continue;
      for (const Shape& shape : body.shapes) add_wall(upright_box(body, shape));
    }
  }

  void step(double dt) override { grid_.step(dt); }

  void read(std::vector<BodyState>& bodies) const override {
    for (BodyState state : states_) {
      if (const auto found = pieces_.find(state.id); found != pieces_.end()) {
        const Piece& piece = found->second;
        const auto position = grid_.position(piece.index);
        const auto velocity = grid_.velocity(piece.index);
        state.position += Vec2{position[0] - piece.start[0], position[1] - piece.start[1]} * cell_;
        state.velocity = Vec2{velocity[0], velocity[1]} * cell_;
      }
      bodies.push_back(state);
    }
  }

  /// A velocity starts a move by one cell, unless the piece is under way or blocked.
  void apply(const Command& command) override {
    const auto found = pieces_.find(command.body);
    const Vec2 wish = command.linear;
    if (found == pieces_.end() || wish == Vec2{}) return;
    const bool sideways = std::abs(wish.x) >= std::abs(wish.y);
    const int sign = (sideways ? wish.x : wish.y) > 0 ? 1 : -1;
    grid_.push(found->second.index, sideways ? Cell{sign, 0} : Cell{0, sign}, length(wish) / cell_);
  }

 private:
  struct Piece {
    std::size_t index = 0;
    Cell start{};
  };

  /// The first and the last cell that a box covers.
  std::array<Cell, 2> cells_of(const dedicated::Aabb& box) const {
    std::array<Cell, 2> corners{};
    for (std::size_t axis = 0; axis < 2; ++axis) {
      for (std::size_t end = 0; end < 2; ++end) {
        const double reach = (box.half[axis] / cell_ - 0.5) * (end == 0 ? -1 : 1);
        const double place = (box.center[axis] - origin_[axis]) / cell_ + reach;
        if (std::abs(place) > kFarthest || std::abs(place - std::round(place)) > kOnGrid) {
          throw Unsupported("needs boxes that fill whole cells of one grid");
        }
        corners[end][axis] = static_cast<int>(std::round(place));
      }
    }
    return corners;
  }

  void add_piece(const Body& body) {
    const dedicated::Aabb box = upright_box(body, body.shapes[0]);
    if (pieces_.empty()) origin_ = box.center;
    const std::array<Cell, 2> corners = cells_of(box);
    if (corners[0] != corners[1] || body.velocity != Vec2{}) {
      throw Unsupported("needs pieces of one cell that start at rest");
    }
    pieces_[body.id] = {grid_.add(corners[0]), corners[0]};
  }

  void add_wall(const dedicated::Aabb& box) {
    const std::array<Cell, 2> corners = cells_of(box);
    for (int x = corners[0][0]; x <= corners[1][0]; ++x) {
      for (int y = corners[0][1]; y <= corners[1][1]; ++y) grid_.walls.insert({x, y});
    }
  }

  std::vector<BodyState> states_;
  double cell_;                     ///< m.
  std::array<double, 2> origin_{};  ///< The center of cell (0, 0).
  std::map<BodyId, Piece> pieces_;
  dedicated::GridMover grid_;
};

class GridEngine final : public Engine {
 public:
  EngineInfo info() const override {
    SettingInfo cell = number_setting({"cell", "The side of a cell, m", "cell_size = {};"}, 1);
    cell.min = 1e-6;
    return describe("grid", {cell});
  }

  std::unique_ptr<WorldHandle> build(const World& world, const Settings& settings,
                                     Differences& differences) override {
    require_plain_bodies(world);
    if (world.gravity != Vec2{} || world.commands != std::vector{CommandKind::SetVelocity}) {
      throw Unsupported("needs no gravity, and pieces that are steered by velocity");
    }
    differences.approximations.emplace_back("commands: a velocity starts a move by one cell");
    return std::make_unique<GridWorld>(world, number_of(settings, "cell"));
  }
};

}  // namespace
}  // namespace physbench::platformer

int main() {
  physbench::platformer::GridEngine engine;
  return physbench::serve(engine);
}
