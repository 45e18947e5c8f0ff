// The contacts of one step, as rows of the Jacobian. Entry i of each array belongs to batch i of
// the contact graph, and reaches only as far as the kinds that need it.
#pragma once

#include "contact_graph.hpp"

namespace physbench::tuned::detail {

struct alignas(32) PointRows {
  Lanes gap;   ///< At the start of the step, m. kFar if the point is absent.
  Lanes bias;  ///< The speed at which the gap may close in this substep; 0 in an overlap.
  Lanes mass;
};

/// What every kind of contact needs.
struct alignas(32) NormalRows {
  Lanes normal_x;
  Lanes normal_y;
  Lanes inverse_mass_a;
  Lanes inverse_mass_b;
  Lanes keep;  ///< See Softness.
  PointRows point;
};

/// What friction and torque add. Both points lie on one tangent, so they share one row of friction.
struct alignas(32) TurningRows {
  Lanes inverse_inertia_a;
  Lanes inverse_inertia_b;
  Lanes lever_a;
  Lanes lever_b;
  Lanes friction_lever_a;
  Lanes friction_lever_b;
  Lanes friction_mass;
};

/// What a second point adds.
struct alignas(32) SecondRows {
  Lanes lever_a;
  Lanes lever_b;
  PointRows point;
};

struct alignas(32) StepImpulses {
  Lanes normal;  ///< Summed over the step, if contacts are reported.
};

/// What the narrow phase found in a batch, a bit for each lane.
struct BatchNotes {
  std::uint8_t parted = 0;   ///< Has no point.
  std::uint8_t bouncy = 0;   ///< Closes fast enough to bounce.
  std::uint8_t second = 0;   ///< Has its second point.
  std::uint8_t special = 0;  ///< Has a surface speed or rolling resistance.
  std::uint8_t excused = 0;
};

struct ContactRows {
  std::vector<NormalRows> normals;
  std::vector<TurningRows> turning;
  std::vector<SecondRows> seconds;
  std::vector<StepImpulses> step_impulses;
  std::vector<BatchNotes> notes;
  bool outgrows_cache = false;  ///< Of one core, so that it pays to ask for memory ahead.
  std::uint32_t colors = 0;     ///< A bit for each that has a contact.
};

/// How many batches ahead memory is asked for: a batch, and then the bodies that it names.
inline constexpr Index kBatchesAhead = 8;
inline constexpr Index kBodiesAhead = 3;

template <class Record>
[[gnu::always_inline]] inline void prefetch(const Record& record) {
  for (std::size_t byte = 0; byte < sizeof(Record); byte += 64) {
    __builtin_prefetch(reinterpret_cast<const char*>(&record) + byte);
  }
}

template <class... Records>
[[gnu::always_inline]] inline void prefetch_bodies(const ContactBatch& batch,
                                                   const Records*... arrays) {
  for (int lane = 0; lane < kLanes; ++lane) {
    (__builtin_prefetch(arrays + batch.a[lane]), ...);
    (__builtin_prefetch(arrays + batch.b[lane]), ...);
  }
}

/// One contact's rows, in the world's orientation.
struct Touch {
  struct Point {
    float lever_a = 0;
    float lever_b = 0;
    float gap = kFar;
  };

  Vec normal;
  Point points[2];
  float friction_lever_a = 0;
  float friction_lever_b = 0;

  bool has(int i) const { return points[i].gap < 0.5F * kFar; }
  Row normal_row(int i) const { return {normal, points[i].lever_a, points[i].lever_b}; }
  Row friction_row() const { return {left(normal), friction_lever_a, friction_lever_b}; }
};

/// How a batch reaches its bodies' entries of one array. A batch of a shared color works on copies,
/// and adds up their changes afterward.
struct BodyAccess {
  BodyAccess(const ContactGraph& graph, int group, Index batch, Motion* motions)
      : base(motions),
        a(graph.batches[batch].a),
        b(graph.batches[batch].b),
        written_b(graph.groups[group].used_lanes(batch)),
        written_a(color_of(group) < kFirstKinematicColor ? written_b : 0) {}

  Motion* base;
  const Index* a;
  const Index* b;
  unsigned written_b;
  unsigned written_a;
};

/// The copies for a batch of a shared color.
class SplitBodies {
 public:
  /// Points `access` at the copies.
  explicit SplitBodies(BodyAccess& access);
  /// Changes of velocity are averaged over a body's copies, and impulses are summed.
  void merge(bool average) const;
  /// How often the body on a side of each lane appears in the batch.
  static void count(const BodyAccess& access, Lanes (&copies)[2]);

 private:
  BodyAccess original_;
  Motion copies_[2 * kLanes];
};

}  // namespace physbench::tuned::detail
