// A box-pushing puzzle: pieces live on whole cells and only glide between them for the eye, so
// nothing can drift.
#pragma once

#include <array>
#include <optional>
#include <set>
#include <vector>

namespace physbench::dedicated {

class GridMover {
 public:
  using Cell = std::array<int, 2>;

  std::set<Cell> walls;

  /// Returns the piece's index.
  std::size_t add(Cell cell) {
    pieces_.push_back({cell});
    return pieces_.size() - 1;
  }

  /// Starts a move by one cell, at `speed` cells a second, pushing at most one piece. Returns false
  /// if the piece is still under way or blocked.
  bool push(std::size_t index, Cell direction, double speed) {
    const Cell next = beside(pieces_[index].cell, direction);
    if (pieces_[index].left > 0 || walls.contains(next)) return false;
    if (const std::optional<std::size_t> crate = piece_at(next)) {
      const Cell beyond = beside(next, direction);
      if (pieces_[*crate].left > 0 || walls.contains(beyond) || piece_at(beyond)) return false;
      pieces_[*crate] = {beyond, direction, speed, 1};
    }
    pieces_[index] = {next, direction, speed, 1};
    return true;
  }

  void step(double dt) {
    constexpr double kArrived = 1e-9;
    for (Piece& piece : pieces_) {
      piece.left -= piece.speed * dt;
      if (piece.left < kArrived) piece = {piece.cell};
    }
  }

  /// Where to draw it, in cells.
  std::array<double, 2> position(std::size_t index) const {
    const Piece& piece = pieces_[index];
    return {piece.cell[0] - piece.direction[0] * piece.left,
            piece.cell[1] - piece.direction[1] * piece.left};
  }

  /// In cells a second.
  std::array<double, 2> velocity(std::size_t index) const {
    const Piece& piece = pieces_[index];
    return {piece.direction[0] * piece.speed, piece.direction[1] * piece.speed};
  }

 private:
  struct Piece {
    Cell cell{};  ///< It owns the cell from the moment that it sets out for it.
    Cell direction{};
    double speed = 0;
    double left = 0;  ///< Of the move under way, from 1 to 0.
  };

  static Cell beside(Cell cell, Cell direction) {
    return {cell[0] + direction[0], cell[1] + direction[1]};
  }

  std::optional<std::size_t> piece_at(Cell cell) const {
    for (std::size_t index = 0; index < pieces_.size(); ++index) {
      if (pieces_[index].cell == cell) return index;
    }
    return std::nullopt;
  }

  std::vector<Piece> pieces_;
};

}  // namespace physbench::dedicated
