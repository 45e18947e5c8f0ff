// Whether fast bodies end up on the far side of a wall.
#include <map>

#include "benchmarks/judges/bodies.hpp"
#include "benchmarks/judges/judge.hpp"
#include "benchmarks/judges/overlap/convex.hpp"

namespace physbench {
namespace {

constexpr double kTouching = 0.05;  // m

/// The unit vector across the wall, where it is thinnest; zero for a wall with no edge.
Vec2 thinnest_direction(const Body& wall) {
  const BodyState state = initial_state(wall);
  Vec2 thinnest;
  double least = kInfinity;
  for (const Shape& shape : wall.shapes) {
    for (std::size_t i = 0; i < shape.vertices.size(); ++i) {
      const Vec2 edge = shape.vertices[(i + 1) % shape.vertices.size()] - shape.vertices[i];
      const Vec2 across = rotated(perpendicular(edge), wall.angle) / length(edge);
      const double width = support(wall, state, across) + support(wall, state, -across);
      if (width < least) {
        least = width;
        thinnest = across;
      }
    }
  }
  return thinnest;
}

class TunnelingJudge : public Judge {
 public:
  TunnelingJudge(const Scene& scene, const Table& table)
      : bodies_(scene, table, "body"),
        wall_(read_body_id(scene, table, "wall")),
        across_(thinnest_direction(scene.world.bodies[wall_])) {
    if (across_ == Vec2{}) table.fail("wall", "must be a box, a polygon or a chain");
  }

  void observe(const Moment& moment, FrameMarks& /*marks*/) override {
    const BodyState* wall_state = find_body(moment.frame, wall_);
    if (wall_state == nullptr) return;
    const Body& wall = moment.bodies[wall_].body;
    const double low = -support(wall, *wall_state, -across_);
    const double high = support(wall, *wall_state, across_);
    bodies_.for_each(moment, [&](const Body& body, const BodyState& state) {
      if (state.id == wall_) return;
      const double offset = dot(center_of(body, state), across_) - (low + high) / 2;
      Flight& flight =
          flights_.try_emplace(state.id, offset < 0 ? 1.0 : -1.0, offset).first->second;
      const double gap =
          (flight.heading > 0 ? low : -high) - support(body, state, flight.heading * across_);
      // Within a step's travel is near enough: a body can bounce between two frames.
      flight.reached |= gap <= kTouching + std::abs(offset - flight.offset);
      flight.offset = offset;
      const bool beyond = flight.heading * offset > 0;
      flight.beyond_since =
          beyond ? flight.beyond_since.value_or(moment.step) : std::optional<int>();
    });
  }

  Measurements conclude(const Moment& last) override {
    if (flights_.empty()) return {};
    Measurement tunneled;
    Measurement reached;
    for (const auto& [id, flight] : flights_) {
      if (flight.beyond_since) tunneled = {tunneled.value + 1, flight.beyond_since, id, wall_};
      reached = flight.reached ? Measurement{reached.value + 1, reached.step, reached.body}
                               : Measurement{reached.value, last.step, id};
    }
    tunneled.value /= static_cast<double>(flights_.size());
    reached.value /= static_cast<double>(flights_.size());
    return {{"tunneled_share", tunneled}, {"reached_share", reached}};
  }

 private:
  struct Flight {
    Flight(double toward_wall, double start) : heading(toward_wall), offset(start) {}

    double heading;  ///< 1 or −1: the way to the wall along `across_`.
    double offset;   ///< From the wall's middle along `across_`.
    bool reached = false;
    std::optional<int> beyond_since;
  };

  Selection bodies_;
  BodyId wall_;
  Vec2 across_;
  std::map<BodyId, Flight> flights_;
};

}  // namespace

JudgeKind tunneling_judge() {
  return {
      .measure = "tunneling",
      .keys = {"body", "wall"},
      // One start in 20 may graze the wall's middle, where rounding decides.
      .metrics = {{"tunneled_share", "tunneled", "share", "The bodies that end up beyond the wall.",
                   Worse::Higher, 0.051, Combine::Mean},
                  {"reached_share", "reached the wall", "share",
                   "The bodies that came up to the wall or passed it.", Worse::Lower, 0,
                   Combine::Mean}},
      .seat = seat<TunnelingJudge>};
}

}  // namespace physbench
