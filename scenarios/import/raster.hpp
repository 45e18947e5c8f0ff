#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <limits>
#include <vector>

#include "physbench/world.hpp"

namespace physbench {

/// Holds nothing, until `united` with something.
constexpr Bounds kNoBounds{
    std::numeric_limits<double>::infinity(), std::numeric_limits<double>::infinity(),
    -std::numeric_limits<double>::infinity(), -std::numeric_limits<double>::infinity()};

inline Bounds united(const Bounds& a, const Bounds& b) {
  return {std::min(a.left, b.left), std::min(a.bottom, b.bottom), std::max(a.right, b.right),
          std::max(a.top, b.top)};
}
inline Bounds united(const Bounds& box, Vec2 p) { return united(box, Bounds{p.x, p.y, p.x, p.y}); }
inline Bounds grown(const Bounds& box, double by) {
  return {box.left - by, box.bottom - by, box.right + by, box.top + by};
}
inline Vec2 middle_of(const Bounds& box) {
  return {(box.left + box.right) / 2, (box.bottom + box.top) / 2};
}

/// Eight flags for each square of a grid over an area. A large area gets larger squares.
class Raster {
 public:
  Raster(const Bounds& area, double side) : left_(area.left), bottom_(area.bottom), side_(side) {
    if (!(area.left < area.right && area.bottom < area.top)) return;
    const auto count = [&](double span) { return std::max(1.0, std::round(span / side_)); };
    while (count(area.right - left_) * count(area.top - bottom_) > kMostSquares) side_ *= 2;
    columns_ = static_cast<int>(count(area.right - left_));
    rows_ = static_cast<int>(count(area.top - bottom_));
    flags_.resize(static_cast<std::size_t>(size()));
  }

  double side() const { return side_; }
  /// Squares are numbered row by row, from 0 to this.
  int size() const { return columns_ * rows_; }
  std::uint8_t& operator[](int square) { return flags_[static_cast<std::size_t>(square)]; }
  /// False for the square −1.
  bool has(int square, int flags) const {
    return square >= 0 && (flags_[static_cast<std::size_t>(square)] & flags) != 0;
  }

  Vec2 center(int square) const {
    const int row = square / columns_;
    return {left_ + (square % columns_ + 0.5) * side_, bottom_ + (row + 0.5) * side_};
  }
  /// −1 outside the area.
  int square_at(Vec2 point) const {
    return square_of(std::floor((point.x - left_) / side_),
                     std::floor((point.y - bottom_) / side_));
  }
  /// −1 outside the area.
  int beside(int square, int columns, int rows) const {
    const int row = square / columns_;
    return square_of(square % columns_ + columns, row + rows);
  }

  /// Calls `visit` with each square whose center is in the box.
  template <typename Visit>
  void for_each(const Bounds& box, Visit visit) const {
    const auto first = [&](double offset, int count) {
      return static_cast<int>(std::clamp<double>(std::ceil(offset / side_ - 0.5), 0, count));
    };
    const int from = first(box.left - left_, columns_);
    const int to = first(box.right - left_, columns_);
    const int last_row = first(box.top - bottom_, rows_);
    for (int row = first(box.bottom - bottom_, rows_); from < to && row < last_row; ++row) {
      for (int column = from; column < to; ++column) visit(row * columns_ + column);
    }
  }

 private:
  static constexpr double kMostSquares = 1 << 18;

  int square_of(double column, double row) const {
    const bool inside = column >= 0 && column < columns_ && row >= 0 && row < rows_;
    return inside ? static_cast<int>(row * columns_ + column) : -1;
  }

  double left_;
  double bottom_;
  double side_;
  int columns_ = 0;
  int rows_ = 0;
  std::vector<std::uint8_t> flags_;
};

}  // namespace physbench
