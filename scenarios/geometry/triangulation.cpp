// Ear clipping, then edge flips toward the Delaunay triangulation, whose triangles are the least
// thin, then Hertel and Mehlhorn's removal of the diagonals that convexity does not need.
#include "triangulation.hpp"

#include <algorithm>
#include <map>
#include <numeric>

#include "vec2.hpp"

namespace physbench {
namespace {

using Edge = std::pair<std::size_t, std::size_t>;

double turn(Vec2 a, Vec2 b, Vec2 c) { return cross(b - a, c - b); }

class Mesh {
 public:
  explicit Mesh(std::span<const Vec2> points) : points_(points) {}

  bool clip_ears() {
    Piece ring(points_.size());
    std::iota(ring.begin(), ring.end(), 0);
    const auto ear_at = [&](std::size_t i) {
      return Piece{ring[(i + ring.size() - 1) % ring.size()], ring[i], ring[(i + 1) % ring.size()]};
    };
    std::vector<bool> is_ear(ring.size());
    for (const std::size_t i : ring) is_ear[i] = is_empty_ear(ear_at(i), ring);
    while (ring.size() >= 3) {
      const auto tip = std::find_if(ring.begin(), ring.end(), [&](auto i) { return is_ear[i]; });
      if (tip == ring.end()) return false;
      const auto at = static_cast<std::size_t>(tip - ring.begin());
      pieces_.emplace_back();
      place(pieces_.size() - 1, ear_at(at));
      ring.erase(tip);
      for (const std::size_t i : {(at + ring.size() - 1) % ring.size(), at % ring.size()}) {
        is_ear[ring[i]] = is_empty_ear(ear_at(i), ring);
      }
    }
    return true;
  }

  void flip_edges() {
    std::vector<Edge> pending = diagonals();
    // Enough for any real outline, and rounding cannot make the flips go round forever.
    for (std::size_t budget = 100 * points_.size(); budget > 0 && !pending.empty(); --budget) {
      const Edge edge = pending.back();
      pending.pop_back();
      const Piece quad = joined(edge);  // The diagonal runs from corner 0 to corner 2.
      if (quad.empty() || !is_convex(quad, true) || !in_circle(quad)) continue;
      const auto [left, right] = unlink(edge);
      place(left, {quad[1], quad[2], quad[3]});
      place(right, {quad[3], quad[0], quad[1]});
      for (std::size_t i = 0; i < 4; ++i) pending.emplace_back(quad[i], quad[(i + 1) % 4]);
    }
  }

  // Long diagonals go first, since they border the thinnest triangles.
  void merge(std::size_t most_corners) {
    std::vector<Edge> edges = diagonals();
    const auto span = [&](Edge edge) { return length(points_[edge.first] - points_[edge.second]); };
    std::stable_sort(edges.begin(), edges.end(), [&](Edge a, Edge b) { return span(a) > span(b); });
    for (const Edge& edge : edges) {
      const Piece both = joined(edge);
      if (both.size() > most_corners || !is_convex(both, false)) continue;
      const auto [left, right] = unlink(edge);
      pieces_[right].clear();
      place(left, both);
    }
  }

  std::vector<Piece> take() {
    std::erase_if(pieces_, [](const Piece& piece) { return piece.empty(); });
    return std::move(pieces_);
  }

 private:
  bool is_empty_ear(const Piece& ear, const Piece& ring) const {
    const Vec2 a = points_[ear[0]];
    const Vec2 b = points_[ear[1]];
    const Vec2 c = points_[ear[2]];
    // A vertex within rounding of the cut counts as on it.
    const double margin = -1e-12 * dot(c - a, c - a);
    return turn(a, b, c) > 0 && std::none_of(ring.begin(), ring.end(), [&](std::size_t i) {
             const Vec2 p = points_[i];
             return turn(a, b, p) >= 0 && turn(b, c, p) >= 0 && turn(c, a, p) >= margin &&
                    std::find(ear.begin(), ear.end(), i) == ear.end();
           });
  }

  bool is_convex(const Piece& piece, bool strictly) const {
    const auto corner = [&](std::size_t i) { return points_[piece[i % piece.size()]]; };
    for (std::size_t i = 0; i < piece.size(); ++i) {
      const double bend = turn(corner(i), corner(i + 1), corner(i + 2));
      if (bend < 0 || (strictly && bend == 0)) return false;
    }
    return true;
  }

  // Whether the angles at corners 1 and 3 add up to more than a half turn.
  bool in_circle(const Piece& quad) const {
    const Vec2 a = points_[quad[2]] - points_[quad[1]];
    const Vec2 b = points_[quad[0]] - points_[quad[1]];
    const Vec2 c = points_[quad[0]] - points_[quad[3]];
    const Vec2 d = points_[quad[2]] - points_[quad[3]];
    const double scale = length(a) * length(b) * length(c) * length(d);
    return cross(a, b) * dot(c, d) + dot(a, b) * cross(c, d) < -1e-9 * scale;
  }

  void place(std::size_t index, Piece piece) {
    for (std::size_t i = 0; i < piece.size(); ++i) {
      owners_[{piece[i], piece[(i + 1) % piece.size()]}] = index;
    }
    pieces_[index] = std::move(piece);
  }

  // Removes a diagonal, and returns the pieces on its two sides.
  Edge unlink(Edge edge) {
    return {owners_.extract(edge).mapped(), owners_.extract({edge.second, edge.first}).mapped()};
  }

  std::vector<Edge> diagonals() const {
    std::vector<Edge> edges;
    for (const auto& owner : owners_) {
      const auto [from, to] = owner.first;
      if (from < to && owners_.contains({to, from})) edges.push_back(owner.first);
    }
    return edges;
  }

  // The outline of the two pieces beside a diagonal, from one of its ends. Empty for other edges.
  Piece joined(Edge edge) const {
    Piece both;
    for (const Edge& side : {edge, Edge{edge.second, edge.first}}) {
      if (!owners_.contains(side)) return {};
      Piece piece = pieces_[owners_.at(side)];
      std::rotate(piece.begin(), std::find(piece.begin(), piece.end(), side.second), piece.end());
      both.insert(both.end(), piece.begin(), piece.end() - 1);
    }
    return both;
  }

  std::span<const Vec2> points_;
  std::vector<Piece> pieces_;
  std::map<Edge, std::size_t> owners_;  // The piece to the left of each directed edge.
};

}  // namespace

std::vector<Piece> split_along_diagonals(std::span<const Vec2> outline, std::size_t most_corners) {
  Mesh mesh(outline);
  if (!mesh.clip_ears()) return {};
  mesh.flip_edges();
  mesh.merge(most_corners);
  return mesh.take();
}

}  // namespace physbench
