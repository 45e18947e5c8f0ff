// Holds an engine's answers to queries against the exact geometry of the same frame.
#pragma once

#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "benchmarks/judges/overlap/box_tree.hpp"
#include "scenarios/model/moment.hpp"

namespace physbench {

struct AnswerFault {
  std::string_view what;  ///< Follows "the ray", as in "missed a shape".
  BodyId body = 0;
};

struct CheckedAnswer {
  std::optional<AnswerFault> fault;
  double error = 0;  ///< m. The farthest that a cast stopped from the surface that it names.
};

/// An answer is wrong only if it would still be wrong with the query moved by its tolerance, so
/// what merely grazes a shape may hit it or miss it.
class AnswerChecker {
 public:
  /// Takes in the moment that the next answers are about.
  void update(const Moment& moment);
  CheckedAnswer check(const Answer& answer);

 private:
  /// A convex part in the world. Its corners are among `points_`.
  struct Part {
    BodyId body = 0;
    ShapeIndex shape = 0;
    std::uint32_t first_point = 0;
    std::uint32_t point_count = 0;
    double radius = 0;
    bool one_sided = false;
  };
  /// Indices of the parts of one shape.
  using Parts = std::span<const std::uint32_t>;

  Convex convex(std::uint32_t part) const;
  void find_near(const Query& query, const Box& box, Vec2 way, double margin);
  Parts near_parts_of(const Hit& hit) const;
  template <typename Visit>
  void for_each_near_shape(Visit visit) const;
  /// Of what the query sweeps or holds, at a share of its way.
  Convex probe_at(const Query& query, double share);

  std::optional<AnswerFault> check_overlap(const Answer& answer);
  CheckedAnswer check_cast(const Answer& answer);
  std::string_view fault_of_hit(const Answer& answer, const Hit& hit, double& error);
  double latest_touch(const Answer& answer, Parts parts);

  std::vector<Vec2> points_;
  std::vector<Part> parts_;  ///< In order of body and shape.
  std::vector<BoxTree::Volume> volumes_;
  BoxTree tree_;
  std::vector<std::uint32_t> near_;  ///< In order: the parts that the query sees and comes near.
  std::vector<Vec2> probe_;
};

}  // namespace physbench
